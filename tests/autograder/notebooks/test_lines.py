"""Reading one answer line of a notebook."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workings.autograder.kinds.formula.fields import Formula
from workings.autograder.notebooks.answers import find_answers
from workings.autograder.notebooks.document import Cell, Document
from workings.autograder.notebooks.slots import Slot
from workings.solutions.definition.kind_registry import KINDS

NEIGHBOURS = {"q1_before": "1", "q1_after": "2", "q1_prose": "Last words."}


def find(lines, kind="number", above="", step=None):
    """Puts the lines between other answers, which must come to no harm."""
    source = f'q1_before = 1\n\n# (b)\n{lines}\n\n# (c) it\'s\nq1_after = 2\n\nq1_prose = """Last words."""'
    slots = [Slot("q1_x", 1, kind, step), Slot("q1_prose", 1, "text")]
    slots += [Slot(name, 1, "number") for name in ("q1_before", "q1_after")]
    found = find_answers(Document([Cell(above, True, None), Cell(source, True, 1)], [], {}), slots)
    assert NEIGHBOURS.items() <= found.written.items()
    return found


@pytest.mark.parametrize(
    "typed",
    [
        ".7311", "0.7311.", "p = 0.7311", "≈ 0.7311", "0,7311", "41 274", "41'274", "007", "−1.5",
        "73.11%", "73.11 percent", "1.5 bits", "2.5x10^-3", "2.5×10⁻³", "1/8", "e^2/(e^2+1)", "log2(20)",
        "log(20)", "math.sqrt(2)", "1 1/2", "0.88, 0.12", "[0.88 0.12]", "0,88; 0,12", "[1,\n  2]", "nan",
        "True", "9**9**9", "no idea", "sum([1, 2])", "73% - 2%", "41274 tokens",
    ],
)  # fmt: skip
def test_what_the_reader_can_read_is_handed_over_as_typed(typed):
    for line in (f"q1_x = {typed}", f"q1_x={typed}  # it's (nearly"):
        found = find(line)
        assert (found.written["q1_x"], found.code, found.flags) == (typed, {}, [])


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ('q1_x = "73%"', "73%"),
        ("q1_x = 'a # b'  # c", "a # b"),
        ("q1_x = [1,  # first\n 2]", "[1,  \n 2]"),
        ("q1_x = 0.5;", "0.5"),
        ("q1_x = 0.5; print(q1_x)", "0.5"),
        ("q1_x: float = 0.5", "0.5"),
        ("q1_x == 0.5", "0.5"),
        ("q1_x = 0.5\nq1_x == 0.7", "0.5"),
        ("q1_x = 0.5\nprint(q1_x)\nq1_x", "0.5"),
        ("q1_x = 0.4\nq1_x = 0.5", "0.5"),
        ("q1_x = 0.5\nq1_x = ...", "0.5"),
        ("q1_x = 1 + \\\n2", "1 +  2"),
        ("x = (1 +\nq1_x = 0.5", "0.5"),
        ("!pip install it's\n%matplotlib inline\nq1_x = 0.5", "0.5"),
        ("q1_x = 0.5\n'''\nq1_x = 0.7\n'''", "0.5"),
        ("q1_x = 0.5\ndef f():\n    q1_x = 3", "0.5"),
    ],
)
def test_python_round_a_value_is_left_behind(line, text):
    found = find(line)
    assert (found.written["q1_x"], found.flags) == (text, [])


@pytest.mark.parametrize("kind", list(KINDS))
@pytest.mark.parametrize(
    "line",
    ["q1_x = ...", "q1_x =", 'q1_x = """..."""', "q1_x = ...\nq1_x", "q1_x = ...\nimport math", "q1_x = ''"],
)
def test_an_untouched_line_is_absent(line, kind):
    found = find(line, kind)
    assert (found.written, found.code, found.flags) == (NEIGHBOURS, {}, [])


@pytest.mark.parametrize(
    ("line", "text", "cause"),
    [
        ("q1_x = [0.88, 0.12", "[0.88, 0.12", "bracket"),
        ('q1_x = """0.5', '"""0.5', "quote"),
        ("   q1_x = 0.5", "0.5", "indented"),
        ("q1_x =\n0.5", "0.5", "below"),
        ("q1_x = ...\n\n  0.5  # mine", "0.5", "below"),
        ("q1_x = 0.88,\n  0.12", "0.88, 0.12", "below"),
        ("q1_x = ... 0.5", "0.5", "dots"),
        ("q1_x = ....5", ".5", "dots"),
        ("Q1_X = 0.5", "0.5", "Q1_X"),
    ],
)
def test_a_slip_is_flagged_and_costs_no_other_answer(line, text, cause):
    found = find(line)
    assert found.written["q1_x"] == text
    [flag] = found.flags
    assert "q1_x" in flag and cause in flag


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ('"""One.\n\n# Two\nT = 2"""', "One.\n\n# Two\nT = 2"),
        (r'"""\frac{a}{T} \to \N \x"""', r"\frac{a}{T} \to \N \x"),
        ('"""It is "flat""""', 'It is "flat"'),
        ('"""As I put it:\nq1_after = 7 is too high."""', "As I put it:\nq1_after = 7 is too high."),
        ('("One, "\n "two.")', "One, two."),
        ('"""Never closed.\nAt all.', "Never closed.\nAt all."),
        ('"""One short.""', "One short."),
        ('"Over\ntwo lines."', "Over\ntwo lines."),
        ("“Curly.”", "Curly."),
        ("It's flatter (token #2\nwins less often.", "It's flatter (token #2\nwins less often."),
        ("it is flatter", "it is flatter"),
        ("flatter", "flatter"),
        ('"""...""" After the quotes.', "After the quotes."),
        ('"""..."""\nBelow the quotes.', "Below the quotes."),
        ('"""Closed early.""" And more.', 'Closed early.""" And more.'),
    ],
)
def test_prose_comes_whole(typed, text):
    assert find(f"q1_x = {typed}", "text").written["q1_x"] == text


@pytest.mark.parametrize(
    ("above", "lines", "kind"),
    [
        ("x = 2", "q1_x = x^2", "number"),
        ("e = 3", "q1_x = e + 1", "number"),
        ("import math", "q1_x = math.log(20)", "number"),
        ("from math import log", "q1_x = log(20)", "number"),
        ("from math import *", "q1_x = log(20)", "number"),
        ("def sum(v): return 0", "q1_x = sum([1, 2])", "number"),
        ("%time y = 3", "q1_x = y", "number"),
        ("%%time\ny = 3", "q1_x = y", "number"),
        ("", "q1_x = q1_before / 2", "number"),
        ("", "q1_x = 7 // 2", "number"),
        ("", "q1_x = 41_274", "number"),
        ("", "q1_x = len([1, 2])", "number"),
        ("", "q1_x = 1\nq1_x += 1", "number"),
        ("", "q1_x, y = 1, 2", "number"),
        ("", "if True:\n    q1_x = 1\nelse:\n    q1_x = 2", "number"),
        ("", "q1_x = [0.25] * 4", "numbers"),
        ("", "q1_x = []\nfor s in (1, 2):\n    q1_x.append(s)", "numbers"),
        ("", "q1_x = [s / 2 for s in (1, 2)]", "numbers"),
        ("best = 'b'", "q1_x = best", "choice"),
        ("import sympy", "q1_x = sympy.exp(a)", "formula"),
        ("p = 2", 'q1_x = f"It is {p}."', "text"),
        ("mine = 'Words.'", "q1_x = mine", "text"),
    ],
)
def test_what_depends_on_the_notebook_is_code(above, lines, kind):
    found = find(lines, kind, above)
    assert (found.code, found.written, found.flags) == ({"q1_x": lines}, NEIGHBOURS, [])


@pytest.mark.parametrize(
    ("above", "typed", "kind"),
    [
        ("b = 3", "b", "choice"),
        ("b = 3", "B)", "choice"),
        ("T = 2", "T = 2", "choice"),
        ("a = c = 3", "[a, c]", "choices"),
        ("a = c = 3", "a and c", "choices"),
        ("a = c = 3", "c > a > b", "order"),
        ("from math import exp\na, b, T = 1, 2, 3", "exp((a - b) / T)", "formula"),
        ("bits = 3", "1.5 bits", "number"),
        ("p = 3", "p = 0.5", "number"),
        ("import math", "exp(2)", "number"),
        ("from math import *", "ln(2)", "number"),
        ("v = [e for e in (1, 2)]\ndef f(e): pi = 3", "e * pi", "number"),
    ],
)
def test_names_that_only_look_alike_do_not_make_code(above, typed, kind):
    assert find(f"q1_x = {typed}", kind, above).written["q1_x"] == typed


def test_a_formula_owns_just_the_letters_of_its_step():
    step = Formula.model_construct(variables={"theta": (0, 1)})
    assert "q1_x" in find("q1_x = 2 * theta", "formula", "theta = k = 1", step).written
    assert "q1_x" in find("q1_x = k * theta", "formula", "theta = k = 1", step).code


SIGNS = [*"\"'()[]{}#\\;:,=.%! \n", '"""', "'''", "...", "1", "x", "if ", "\\\n"]


@given(st.lists(st.sampled_from(SIGNS), max_size=12), st.sampled_from(list(KINDS)))
def test_no_line_costs_another_answer(signs, kind):
    find("q1_x = " + "".join(signs), kind)


@pytest.mark.parametrize("kind", ["number", "choices", "text"])
@pytest.mark.parametrize("unit", ["(", "-", "1+", "a.", "\\'", '"a" ', " ", "a,", "x = "])
def test_an_enormous_line_costs_no_other_answer(unit, kind):
    for repeats in (5000, 60_000):
        find(f"q1_x = {unit * repeats}y", kind)


@pytest.mark.parametrize(
    ("typed", "is_flagged"),
    [
        ('"""2x = 14\nx = 7"""', False),
        ('"""\n2x = 14\nx = 7\n"""', False),
        ("'''2x = 14\nx = 7'''  # done", False),
        ('"""2x = 14\nx = 7"""\nx = 3\nprint(q1_x)', False),
        ('["2x = 14",\n  "x = 7"]', False),
        ('("2x = 14"\n "x = 7")', False),
        ('"2x = 14"\n"x = 7"', False),
        ('"""2x = 14\nx = 7', True),
        ('"""2x = 14\nx = 7"', True),
        ('"2x = 14\nx = 7"', True),
        ("“““2x = 14\nx = 7”””", True),
        ("2x = 14\nx = 7", True),
        ("2x = 14\nx = 7\nimport math", True),
        ("\n2x = 14\nx = 7", True),
        ('"""..."""\n2x = 14\nx = 7', True),
        ('"""...""" 2x = 14\nx = 7', True),
        ('"""2x = 14"""\n"""x = 7"""', False),
    ],
)
def test_a_working_keeps_its_lines_wherever_its_quotes_are(typed, is_flagged):
    found = find(f"q1_x = {typed}", "working")
    assert (found.written["q1_x"], found.code, bool(found.flags)) == ("2x = 14\nx = 7", {}, is_flagged)


def test_code_below_a_closed_working_stays_code():
    assert find('q1_x = """x = 7"""\nx = 3', "working").written["q1_x"] == "x = 7"


@pytest.mark.parametrize("typed", ["steps", '"\\n".join(steps)', 'f"x = {steps}"'])
def test_a_working_that_python_builds_is_run(typed):
    assert list(find(f"q1_x = {typed}", "working", above="steps = 7").code) == ["q1_x"]
