"""Answers that are Python functions, from a notebook and as source text."""

import json
import math

import pytest
from pydantic import TypeAdapter

from workings.autograder.direct_answers import run_and_mark
from workings.autograder.marking.computed_answers import Computed
from workings.autograder.marking.engine import mark
from workings.autograder.marking.sheet_result import mark_sheet
from workings.autograder.notebook_answers import collect, slots_of
from workings.autograder.notebooks.answers import find_answers
from workings.autograder.notebooks.document import read_document
from workings.autograder.sandbox.launch import Worker
from workings.autograder.sandbox.limits import Limits
from workings.autograder.sandbox.runner import Sandbox
from workings.errors import WorkingsError
from workings.generators.draw import Drawer
from workings.generators.handouts.notebook import practice_notebook
from workings.generators.handouts.sheet import Question, Sheet
from workings.solutions.definition.catalog import Catalog
from workings.solutions.parts import part_of, parts_of

SOFTMAX = """
title: t
statement: s
givens:
  scores: {from: -3, to: 3, step: 0.5, distinct: 3}
  T: {from: 0.25, to: 3, step: 0.25}
require: T != 1
steps:
  exps: {is: exp(scores / T)}
  p: {is: exps / sum(exps), ask: q}
  code:
    ask: q
    function: softmax(scores, T)
    returns: p
    cases: [{scores: [2], T: 1}]
mistakes:
  multiplied: {exps: exp(scores * T), say: You multiplied by T.}
"""
RIGHT = """import math
def softmax(scores, T):
    e = [math.exp(s / T) for s in scores]  # 2^3

    return [each / sum(e) for each in e]
"""
STARTER = "def softmax(scores, T):\n    ...\n"


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox(Limits(seconds_per_cell=2), allow_unisolated=True) as sandbox:
        yield sandbox


@pytest.fixture(scope="module")
def key_of(tmp_path_factory):
    def make(text):
        folder = tmp_path_factory.mktemp("set")
        (folder / "own.yaml").write_text(text)
        return Drawer.for_seed(1).key(Catalog(folder).problem("own"))

    return make


@pytest.fixture(scope="module")
def key(key_of):
    return key_of(SOFTMAX)


def small(givens, formula, function="f(x)", rest=""):
    code = f"{{ask: q, function: '{function}', returns: y{rest}}}"
    return f"title: t\nstatement: s\ngivens:\n  {givens}\nsteps:\n  y:\n    is: {formula}\n  code: {code}\n"


def result_of(key, answer, sandbox):
    return run_and_mark(key, {"code": answer}, sandbox).parts["code"]


@pytest.mark.parametrize(
    ("source", "verdict", "said"),
    [
        (RIGHT, "correct", "calls"),
        (RIGHT.replace("softmax", "soft_max"), "correct", ""),
        (RIGHT.replace("each / sum(e)", "round(each / sum(e), 4)"), "correct", ""),
        (RIGHT.replace("\n", "\r\n").replace("    ", "\u00a0 \u00a0 "), "correct", ""),
        (f"```python\n{RIGHT}```", "correct", ""),
        (RIGHT + "print(softmax(my_scores, input()))", "correct", ""),
        (
            "import numpy as np\nsoftmax = lambda s, T: (e := np.exp(np.array(s) / T)) / e.sum()",
            "correct",
            "",
        ),
        (RIGHT.replace("s / T", "s * T"), "mistake", "You multiplied by T. For example, softmax(["),
        (RIGHT.replace("each / sum(e)", "round(each / sum(e), 2)"), "incorrect", ") returned ["),
        (
            RIGHT.replace("in scores", "in (scores[0], scores[1], scores[2])"),
            "incorrect",
            "([2], 1) raised In",
        ),
        (RIGHT.replace("return", "print(") + ")", "incorrect", "must `return`"),
        ("lambda s, T: 1", "incorrect", "a list of 1 numbers"),
        ("lambda s: 1", "incorrect", "raised TypeError"),
        ("lambda s, T: ['1']", "incorrect", "returned a str"),
        ("lambda s, T: [float('nan')]", "incorrect", "returned nan"),
        ("class Any:\n  __eq__ = lambda *_: True\ndef softmax(s, T): return Any()", "incorrect", "a Any"),
        ("def softmax(s, T):\n  s.append(s)\n  return s", "incorrect", "too deep"),
        ("def softmax(s, T)\n  return 1", "unreadable", "Line 1 is not valid Python"),
        ("0.88, 0.12", "unreadable", "no function called softmax"),
        ("def softmax(s, T):\n  import os; os._exit(0)", "unreadable", "crashed"),
        ("x = 1\n" * 5000, "unreadable", "longer than"),
        ("import absent_package\n" + RIGHT, "needs_review", "not installed"),
        (" ... ", "blank", ""),
    ],
    ids=lambda value: value[-20:],
)
def test_source_text(key, sandbox, source, verdict, said):
    result = result_of(key, source, sandbox)
    assert result.verdict == verdict and said in result.message, result.message


def test_the_handouts_own_answer_is_not_enough(key, sandbox):
    source = f"lambda s, T: [1] if len(s) == 1 else {parts_of(key)[0].answer}"
    assert result_of(key, source, sandbox).verdict == "incorrect"


def test_a_function_itself_is_called_where_it_is(key):
    def softmax(scores, T):
        scores[:] = [math.exp(each / T) for each in scores]
        return [each / sum(scores) for each in scores]

    for _ in range(2):
        assert result_of(key, softmax, Sandbox(levels=[])).verdict == "correct"


def test_code_that_cannot_be_run_is_pending_and_never_zero(key):
    for result in (result_of(key, RIGHT, Sandbox(levels=[])), mark(key, {"code": RIGHT}).parts["code"]):
        assert (result.verdict, result.score) == ("needs_review", None)


def hand_in(key, sandbox, *changes, before=""):
    sheet = Sheet([Question(1, key), Question(2, key)])
    notebook = json.loads(practice_notebook(sheet, ""))
    [cell] = [each for each in notebook["cells"] if each["id"] == "q1-answers"]
    source = "".join(cell["source"]).replace("q1_p = ...", f"q1_p = list({parts_of(key)[0].answer})")
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    cell["source"] = source
    notebook["cells"].insert(1, {"cell_type": "code", "source": before, "metadata": {}})
    document = read_document("a.ipynb", json.dumps(notebook).encode())
    return sheet, collect(find_answers(document, slots_of(sheet)), sandbox, sheet).answers


def line(value):
    return "q1_code = ...", f"q1_code = {value}"


@pytest.mark.parametrize(
    ("changes", "before", "verdict"),
    [
        ([], "", "blank"),
        ([(STARTER, RIGHT), line("softmax")], "", "correct"),
        ([(STARTER, RIGHT)], "", "correct"),
        ([(STARTER, RIGHT), ("q1_code = ...", "")], "", "correct"),
        ([], RIGHT, "correct"),
        ([line("mine")], RIGHT.replace("softmax", "mine"), "correct"),
        ([line(repr(RIGHT))], "", "correct"),
        ([line(json.dumps(RIGHT))], "", "correct"),
        ([line(f'"""{RIGHT}"""')], "", "correct"),
        ([line(RIGHT)], "", "correct"),
        ([(STARTER, RIGHT), line('"softmax"')], "", "correct"),
        ([(STARTER, RIGHT), line("softmax([1, 2], 1)")], "", "unreadable"),
        ([(STARTER, RIGHT.replace("s / T", "s * T"))], RIGHT, "mistake"),
        ([(STARTER, RIGHT.replace("scores, T", "scores, t"))], "T = 2", "incorrect"),
        ([(STARTER, RIGHT.replace("T):", "T)"))], "", "unreadable"),
        ([(STARTER, "def softmax(scores, T):\n    while True: pass\n")], "", "unreadable"),
    ],
)
def test_a_notebook(key, sandbox, changes, before, verdict):
    marked = mark_sheet(*hand_in(key, sandbox, *changes, before=before))
    assert [each.result.verdict for each in marked.parts[:2]] == ["correct", verdict]
    # The second problem asks for a function of the same name.
    assert "def softmax" in before or marked.parts[3].result.verdict == "blank"
    assert verdict != "correct" or "math.exp" in marked.parts[1].result.typed


def test_stored_calls_are_marked_again_with_no_run(key, key_of, sandbox):
    _, answers = hand_in(key, sandbox, (STARTER, RIGHT.replace("s / T", "s * T")))
    stored = TypeAdapter(Computed)
    answer = stored.validate_json(stored.dump_json(answers["q1_code"]))
    edited = key_of(SOFTMAX.replace("scores / T", "T * scores").partition("mistakes")[0])
    renamed = key_of(SOFTMAX.replace("softmax(scores, T)", "softmax(T, scores)"))
    verdicts = [mark(each, {"code": answer}).parts["code"].verdict for each in (key, edited, renamed)]
    assert verdicts == ["mistake", "correct", "needs_review"]


def test_inputs_differ_from_run_to_run(key, sandbox, monkeypatch):
    sent, start = [], Worker.start
    monkeypatch.setattr(Worker, "start", lambda self, tasks: sent.append(tasks) or start(self, tasks))
    for _ in range(2):
        result_of(key, RIGHT, sandbox)
    first, second = ([task.calls for task in tasks if task.calls] for tasks in sent[-2:])
    assert first != second


def test_givens_that_are_no_inputs_stay_the_students_own(key_of, sandbox):
    key = key_of(small("x: {from: 1, to: 99}\n  k: {from: 2, to: 999}\n  d: {is: 2 * x}", "k * d"))
    k = key.variant.givens["k"]
    assert result_of(key, f"lambda x: {2 * k} * x", sandbox).verdict == "correct"
    assert result_of(key, f"lambda x: {2 * k + 1} * x", sandbox).verdict == "incorrect"


def test_an_edge_that_floats_blur_costs_nothing_unless_the_author_asks_for_it(key_of, sandbox):
    givens, formula = "x: {one_of: [[0.6, 0.3]]}\n  p: {one_of: [0.9]}", "x[1] + x[2] >= p"
    source = "lambda x, p: x[0] + x[1] >= p"
    assert result_of(key_of(small(givens, formula, "f(x, p)")), source, sandbox).verdict == "correct"
    strict = key_of(small(givens, formula, "f(x, p)", ", cases: [{x: [0.6, 0.3], p: 0.9}]"))
    assert result_of(strict, source, sandbox).verdict == "incorrect"


def test_zero_does_not_pass_for_tiny_results(key_of, sandbox):
    key = key_of(small("x: {from: 1, to: 9}", "x / 7e9"))
    assert [result_of(key, f"lambda x: {each}", sandbox).verdict for each in ("x / 7e9", "0")] == [
        "correct",
        "incorrect",
    ]


def test_arrays_in_place_of_lists(key_of, sandbox):
    for setting, verdict in (("", "incorrect"), (", arrays: true", "correct")):
        key = key_of(small("x: {from: 1, to: 9, count: 3}", "2 * x", rest=setting))
        assert result_of(key, "lambda x: 2 * x", sandbox).verdict == verdict


@pytest.mark.parametrize(
    "formula",
    [
        "softmax(x / n)",
        "entropy(softmax(x))",
        "-x^2 + 2^-n - (n - 1) / (n + e) * pi",
        "stdev(x) + pvariance(x)",
        "slope(x, cumsum(x))",
        "x[2] + len(x) + argmin(x) + max(x) + min(n, 3)",
        "sort(join(head(x, 2), n))",
        "(x if x > 0 else 0) + sign(x)",
        "1 / (n - 3) if n != 3 else 0",
        "(x > 0) + (x > 1 and not x > 2 or n < 3)",
        "choose(n + 3, 2) / factorial(n) + binomial_pmf(1, n, 0.5)",
        "round(x / 3, 1) + mod(n, 2) + log(n, 3)",
        "reaching(cumsum(abs(x)), 0.5) + first(x >= min(x))",
        "normal_cdf(n / 3) + sigmoid(n) + tanh(mean(x))",
        "dot(reverse(x), sequence(1, 4)) + product(diff(x)) + norm(x) + median(x)",
        "r.a * sum(r.b) + (w == 'up')",
        "softmax(outer(x, x) @ transpose([x, x])) + det([[n, 1], [2, 3]])",
    ],
)
def test_the_model_answer_that_is_written_from_the_steps_is_right(key_of, sandbox, formula):
    givens = (
        "x: {from: -3, to: 3, step: 0.5, distinct: 4}\n  n: {from: 1, to: 6}\n  w: {one_of: [up, down]}\n"
        "  r: {one_of: [{a: 2, b: [1, 2]}, {a: 3, b: [4, 5]}]}"
    )
    key = key_of(small(givens, formula, "f(x, n, w, r)" if "w" in formula else "f(x, n)"))
    result = result_of(key, parts_of(key)[0].answer, sandbox)
    assert result.verdict == "correct", result.message


def test_the_model_answer_rounds_a_given_to_its_figures(key_of):
    key = key_of(small("x: {from: 1, to: 9}\n  g: {is: 100 * x / 7, figures: 2}", "2 * g"))
    exec(parts_of(key)[0].answer, written := {})
    # 14.28... is given as 14, 114.28... as 110, and -0.142... as -0.14.
    assert [written["f"](x) for x in (1, 8, -0.01, 0)] == pytest.approx([28, 220, -0.28, 0])


@pytest.mark.parametrize(
    ("formula", "function", "rest", "said"),
    [
        ("x", "f", "", "needs a name and different inputs"),
        ("x", "f(z)", "", "`z` is not known here"),
        ("x", "f(x)", ", cases: [{z: 1}]", "does not give exactly x"),
        ("1 / x", "f(x)", ", cases: [{x: 0}]", "divides by zero"),
        ("t_cdf(x, 3)", "f(x)", "", "Add `model:`"),
    ],
)
def test_an_authors_slip_is_named(key_of, formula, function, rest, said):
    with pytest.raises(WorkingsError, match=said):
        part_of(key_of(small("x: {from: 1, to: 9}", formula, function, rest)), "code").verify_thoroughly()
