"""The self-check that runs in a student's notebook."""

import contextlib
import json
import re
import subprocess
import sys
import warnings
import zipfile
from functools import cache
from types import SimpleNamespace

import nbformat
import pytest
from classroom import RECTANGLE, Classroom, filled
from hypothesis import given, settings
from hypothesis import strategies as st
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from workings.autograder.marking.sheet_result import mark_sheet
from workings.autograder.notebook_answers import slots_of
from workings.autograder.notebooks.answers import find_answers
from workings.autograder.notebooks.document import Cell, Document, read_document
from workings.autograder.notebooks.slots import Slot
from workings.generators.draw import Drawer
from workings.generators.handouts import self_check_rules
from workings.generators.handouts.self_check import Checker, judge, obeys
from workings.generators.handouts.sheet import Sheet
from workings.practice.notebooks import draw_sheet, write_practice
from workings.solutions import sanity
from workings.solutions.definition.catalog import Catalog

SHARES = """\
title: Shares
givens:
  a: {from: 11, to: 29}
  b: {from: 53, to: 97}
statement: Two piles hold {{ a }} and {{ b }}.
steps:
  total: {is: a + b, ask: Add them., places: 0, sanity: at_least(b)}
  p: {is: "[a, b] / total", ask: Find each share., unit: proportion, sanity: sums_to_one}
  larger:
    ask: Which is larger?
    options: {first: {text: The first, right: a > b}, second: {text: The second, right: b > a}}
"""


@cache
def problems():
    return [each for name in ("temperature", "classification") for each in Catalog(None).set(name).problems]


@cache
def drawn(seed):
    sheet = draw_sheet(problems(), Drawer.for_seed(seed))
    return sheet, "\n".join(map(json.dumps, self_check_rules.forms_of(sheet).items()))


def findings(seed, number, source):
    """What the checker makes of one answer cell, once Python has run it."""
    names = {}
    checker = Checker(names, drawn(seed)[1])
    checker.shell = SimpleNamespace(history_manager=SimpleNamespace(input_hist_raw=[source]))
    ran = SimpleNamespace(info=SimpleNamespace(raw_cell=source), success=False)
    with contextlib.suppress(Exception), warnings.catch_warnings(action="ignore"):
        exec(source, names)
        ran.success = True
    checker.remember(ran)
    return {form["name"]: checker.look(form)[1] for form in checker.forms[number]}


NUMERALS = [
    repr,
    "{:.4f}".format,
    "{:.2f}".format,
    "{:.6g}".format,
    "{:.5e}".format,
    "{:,.4f}".format,
    "{:,.0f}".format,
    "{:.4%}".format,
    "≈ {:.4f}".format,
    "{:.4f}.".format,
    lambda x: f"{x:.4f}".replace(".", ","),
    lambda x: f"{x:,.0f}".replace(",", "."),
    lambda x: f"{x:.4f}".replace("-", "−"),
    lambda x: f"{round(x * 10**6)}/10^6",
    lambda x: f"{round(x)}^1",
    lambda x: f"{x * 2}/2",
    lambda x: f"{x * 1.3:.4f}",
]
WRAPPERS = [
    "{}",
    "[{}]",
    "({})",
    '"{}"',
    '"[{}]"',
    "{}  # my 'best' try",
    "...{}",
    "...\n{}",
    "{},",
    "[\n{}\n]",
]


def spelling(data, part):
    answer = part.answer if isinstance(part.answer, list) else [part.answer]
    if part.kind in ("number", "numbers"):
        edge = data.draw(st.sampled_from(["value", "low", "high"]))
        numbers = [float(getattr(each, edge)) for each in part.key.accepted(part.name)[-1]]
        answer = map(data.draw(st.sampled_from(NUMERALS)), numbers)
    elif part.options:
        styles = [str, str.upper, repr, "({})".format, "{})".format, part.options.get]
        answer = map(data.draw(st.sampled_from(styles)), answer)
    text = data.draw(st.sampled_from([", ", ", ", ",", " ", "; ", " and ", ""])).join(answer)
    return data.draw(st.sampled_from(WRAPPERS)).format(text)


@settings(max_examples=1500, deadline=None, derandomize=True, database=None)
@given(st.data())
@pytest.mark.slow
def test_no_answer_with_credit_is_refused_and_none_that_is_correct_is_doubted(data):
    seed = data.draw(st.integers(0, 3))
    question = data.draw(st.sampled_from(drawn(seed)[0].questions))
    source = "\n\n".join(f"{question.variable(part)} = {spelling(data, part)}" for part in question.parts)
    sheet = Sheet([question])
    written = find_answers(Document([Cell(source, True, question.number)], [], {}), slots_of(sheet)).written
    found = findings(seed, question.number, source)
    for each in mark_sheet(sheet, written).parts:
        if each.result.score:
            advice = [] if each.result.verdict == "correct" else ["advice"]
            assert found[each.variable] in ["fine", "unjudged", *advice], (each.variable, source)


def test_plainly_typed_answers_are_judged_and_not_passed_over():
    for question in drawn(0)[0].questions:
        numeric = [part for part in question.parts if part.kind in ("number", "numbers")]
        for typed, expected in [("{}", "fine"), ("...", "blank"), ("[{}, 1, 1, 1]", "shape")]:
            for part in numeric:
                name, answer = question.variable(part), str(part.answer).strip("[]")
                if not part.step.may_stop_at:
                    assert findings(0, question.number, f"{name} = {typed.format(answer)}")[name] == expected


@pytest.mark.parametrize(
    ("kind", "text", "finding"),
    [
        ("choice", '"B"', "fine"),
        ("choice", "a, b", "shape"),
        ("choice", "d", "shape"),
        ("choice", "the second", "unjudged"),
        ("choices", '["a", "c"]', "fine"),
        ("order", "c, a, b", "fine"),
        ("order", "c, a, a", "shape"),
        ("text", '"""..."""', "blank"),
    ],
)
def test_letters(kind, text, finding):
    assert judge({"use": {"choice": "one", "order": "each"}.get(kind), "letters": "abc"}, text)[0] == finding


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@pytest.mark.parametrize("name", sanity.TESTS)
@given(st.lists(st.tuples(st.integers(-4, 6), st.integers(-4, 6)), min_size=1, max_size=3))
def test_each_sanity_rule_means_the_same_as_in_the_marker(name, pairs):
    numbers, argument = ([each / 4 for each in column] for column in zip(*pairs, strict=True))
    rule = sanity.Rule(name, argument)
    test, limits = self_check_rules.as_test(rule)
    assert obeys(test, list(map(float, limits)), numbers, [0] * len(numbers)) == rule.passes(numbers, 0)


@pytest.mark.parametrize(("limit", "is_shown"), [("width * height", False), ("width * height + 9e5", True)])
def test_a_rule_that_would_give_the_answer_away_is_left_out(tmp_path, limit, is_shown):
    room = Classroom(tmp_path, 1, RECTANGLE.replace("places: 0,", f"places: 0, sanity: at_most({limit}),"))
    width, height = room.sides("001")
    text = room.handout("001").read_text()
    assert ("must be at most" in text) == is_shown
    assert str(width * height) not in text.replace(",", "")


@pytest.fixture(scope="module", params=["--no-otter", "--otter"])
def shares(request, tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("room"), 1, SHARES, ("--set", "shapes", request.param))
    room.has_otter = request.param == "--otter"
    room.a, room.b = map(int, re.search(r"hold (\d+) and (\d+)", room.handout("001").read_text()).groups())
    return room


def test_a_student_works_through_the_handout_in_a_real_kernel(shares, tmp_path):
    def cells(**answers):
        notebook = nbformat.reads(json.dumps(filled(shares.handout("001"), answers)), as_version=4)
        return {cell.id: cell.source for cell in notebook.cells}

    handout, total = cells(), shares.a + shares.b
    check = handout["q1-check"]
    right = f"[each / q1_total for each in ({shares.a}, {shares.b})]"
    steps = {
        "no package": "import sys; sys.modules['workings'] = None",
        "too early": check,
        "shadow": "sum = len = min = max = int = 3",
        "start": handout["start-checker"],
        "not run": check,
        "untouched": handout["q1-answers"],
        "blank": check,
        "slips": cells(q1_total="[1, 2]", q1_p="[0.9, 0.9]", q1_larger='"c"')["q1-answers"],
        "advice": check,
        "invalid": cells(q1_total=f"{total} items", q1_p="20%, 80%", q1_larger="b")["q1-answers"],
        "lenient": check,
        "wrong code": cells(q1_total=total, q1_p="[1 / 2] * 3", q1_larger='"a"')["q1-answers"],
        "code judged": check,
        "code": cells(q1_total=total, q1_p=right, q1_larger='"a"')["q1-answers"],
        "start again": handout["start-checker"],
        "good": check,
    }
    if shares.has_otter:
        steps["result"] = "a = grader.check('q1')"
        steps["spoil"] = "q1_p = [7, 7]"
        steps["results"] = "print(type(grader).__module__, a.passed_all, grader.check('q1').passed_all)"
        steps["export"] = handout["export"]
    (tmp_path / "renamed (1).ipynb").write_bytes(shares.handout("001").read_bytes())
    (tmp_path / "another.ipynb").write_text("{}")
    (tmp_path / "tests").mkdir()
    notebook = nbformat.v4.new_notebook(cells=[new_code_cell(each) for each in steps.values()])
    NotebookClient(notebook, allow_errors=True, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = {name: cell.outputs for name, cell in zip(steps, notebook.cells, strict=True)}
    said = {name: "".join(each.get("text", "") for each in shown) for name, shown in outputs.items()}

    assert [name for name, shown in outputs.items() if any("ename" in each for each in shown)] == ["invalid"]
    assert "First start the checker" in said["too early"]
    assert said["not run"].count("Not seen yet") == said["blank"].count("Nothing is filled in") == 3
    for advice in ["you gave 2, not 1", "must add to 1", "from a to b"]:
        assert advice in said["advice"]
    assert "you gave 3, not 2" in said["code judged"]
    assert "costs no marks" in said["lenient"]
    assert {name for name in said if "Passed the form check" in said[name]} >= {"lenient", "good"}
    assert not any("Passed" in said[name] for name in ["not run", "blank", "advice", "code judged"])
    assert "not a mark" in said["good"]
    if shares.has_otter:
        assert said["results"].endswith("otter.check.notebook True False\n")
        [export] = tmp_path.glob("*.zip")
        assert sorted(zipfile.ZipFile(export).namelist()) == ["__zip_filename__", "renamed (1).ipynb"]


def test_a_practice_notebook_checks_itself_with_the_standard_library_alone():
    cells = json.loads(write_practice(problems()[:2], seed=1))["cells"]
    script = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    ran = subprocess.run([sys.executable, "-I", "-S", "-"], input=script.encode(), capture_output=True)
    assert (ran.stderr, ran.stdout.count(b"BLANK")) == (b"", len(re.findall(r"(?m)^q\d+_\w+ = ", script)))


@pytest.mark.parametrize("typed", ["e^2", "grader", "otter", "check_answers", "source", "log2(8)"])
def test_the_checker_makes_no_written_answer_need_running(shares, typed):
    content = json.dumps(filled(shares.handout("001"), {"q1_total": typed})).encode()
    slots = [Slot("q1_total", 1, "number")]
    found = find_answers(read_document("hw.ipynb", content), slots)
    assert (found.written, found.code, found.flags) == ({"q1_total": typed}, {}, [])


def test_checks_cost_nothing_in_a_notebook_that_is_run(shares):
    notebook = filled(shares.handout("001"), {"q1_total": f"int('{shares.a + shares.b}')"})
    start, *rest = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    call = (
        "grader.check('q1'); grader.check_all(); grader.export()" if shares.has_otter else "check_answers(1)"
    )
    no_otter = new_code_cell("import sys; assert 'otter' not in sys.modules")
    notebook["cells"] = [start, *rest[1:], new_code_cell(call), no_otter, rest[0]]
    shares.hand_in("hw.ipynb", json.dumps(notebook))
    grade = shares.grade("--run-unisolated")["001"]
    assert (grade["score"], grade["flags"]) == (1, [])


# Scratch work above the answer cell, the answer, and whether it can be worked out again elsewhere.
WAYS = [
    ("", "input()", False),
    ("x = input()", "x", False),
    ("def ask():\n    return int(input())", "ask()", False),
    ("xs = []\nxs.append(int(input()))", "sum(xs)", False),
    ("with open('mine.txt') as file:\n    x = int(file.read())", "x", False),
    ("import pathlib\nx = pathlib.Path('mine.txt').read_text()", "int(x)", False),
    ("{total}", "_ + 0", False),
    ("x = {total}", "x / 0", False),
    ("x = {total} / 0", "x", False),
    ("import random", "random.random()", False),
    ("import random\nrandom.seed(1)", "{total} + int(random.random())", True),
    ("x = input()\nx = {total}", "x", True),
    ("x = input()\ndef same(x):\n    return x", "same({total})", True),
    ("x = input()", "sum(x for x in [{total}])", True),
    ("x = input()", "{total}", True),
    ("x = {total}\nx = x + 0", "x^1", True),
]


def test_the_check_passes_just_the_code_that_the_marker_can_run(tmp_path):
    room = Classroom(tmp_path, len(WAYS), SHARES)
    (tmp_path / "mine.txt").write_text("80")
    session = []
    for number, (scratch, typed, _) in enumerate(WAYS, start=1):
        handout = room.handout(f"{number:03}")
        total = sum(map(int, re.search(r"hold (\d+) and (\d+)", handout.read_text()).groups()))
        answers = {"q1_total": typed.format(total=total), "q1_p": "[0.2, 0.8]", "q1_larger": '"a"'}
        notebook = filled(handout, answers)
        cells = {cell["id"]: cell for cell in notebook["cells"]}
        above = new_code_cell(scratch.format(total=total))
        notebook["cells"].insert(notebook["cells"].index(cells["q1-answers"]), above)
        room.hand_in(f"{number}.ipynb", json.dumps(notebook))
        typist = f"get_ipython().kernel.raw_input = lambda *_: '{total}'"
        start, box, check = (
            "".join(cells[each]["source"]) for each in ("start-checker", "q1-answers", "q1-check")
        )
        session += [typist, start, above.source, box, check]
    notebook = nbformat.v4.new_notebook(cells=list(map(new_code_cell, session)))
    NotebookClient(notebook, allow_errors=True, resources={"metadata": {"path": tmp_path}}).execute()
    passes = ["Passed" in "".join(each.text for each in cell.outputs) for cell in notebook.cells[4::5]]
    room.grade("--run-unisolated")
    earns = [room.part(f"{number:03}", "total")["score"] == 1 for number in range(1, len(WAYS) + 1)]
    assert passes == earns == [works for *_, works in WAYS]


@pytest.mark.parametrize(
    ("text", "finding"),
    [
        ('"""..."""', ("blank", "Nothing is filled in yet.")),
        ('"""\n1) 2(x - 1) < 6\n[1, 4[\n"""', ("unjudged", "")),
        ('"""\n2x = 14\n\nx = 14/(2\n"""', ("shape", "Line 2 has a bracket that is never closed.")),
    ],
)
def test_a_working_is_checked_for_open_brackets(text, finding):
    assert judge({"lines": True}, text) == finding


@pytest.mark.parametrize(
    ("source", "finding"),
    [
        ("df = pd.read_csv('trips.csv')\nq1_x = df.dropna()", "unjudged"),
        ("df = pd.read_csv('mine.csv')\nq1_x = df.dropna()", "code"),
        ("q1_w = 3\n# Draw here.\n\nq1_x = plt.show()", "blank"),
        ("q1_w = 3\nplt.plot([1, 2])\nq1_x = plt.show()", "unjudged"),
    ],
)
def test_a_given_file_is_within_reach_and_an_undrawn_plot_is_blank(source, finding):
    checker = Checker({}, json.dumps([1, [{"name": "q1_x"}]]), "trips.csv")
    checker.shell = SimpleNamespace(history_manager=SimpleNamespace(input_hist_raw=[source]))
    checker.origins.note(source, "cell")
    assert checker.look({"name": "q1_x"})[1] == finding
