"""The same line is read as text and run as Python. The two must give the same number."""

import random

import pytest

from workings.autograder.notebooks.answers import find_answers
from workings.autograder.notebooks.document import Cell, Document
from workings.autograder.notebooks.slots import Slot
from workings.autograder.reading.lists import splittings
from workings.autograder.reading.numbers import read_number
from workings.solutions.definition.calculation import Calculation

STEP = Calculation.model_construct(formula="0")
IMPORTS = "from math import ceil, cos, e, exp, floor, log2, log10, pi, sin, sqrt, tanh"


def number(dice):
    digits = dice.randint(1, 999)
    return dice.choice(
        [f"{digits}", f"{digits / 100}", f".{digits}", f"{digits}e-2", f"{digits}.", "e", "pi"]
    )


def expression(dice, depth=3):
    if depth == 0:
        return number(dice)
    shapes = [
        "{a} + {b}", "{a} - {b}", "{a}*{b}", "({a})/{n}", "{a} / {n} / {m}", "-{a}", "{n} ** 2", "-{n}**-2",
        "2 ** 2 ** tanh({a})", "({a}) * ({b})", "sqrt(abs({a}))", "exp(sin({n}))", "log2({n})", "log10({n})",
        "cos({n})", "floor({n})", "ceil({n})", "sum([{a}, {b}])", "round({n} / 7, 3)",
    ]  # fmt: skip
    a, b = expression(dice, depth - 1), expression(dice, depth - 1)
    return dice.choice(shapes).format(a=a, b=b, n=number(dice), m=number(dice))


def read(typed, kind):
    document = Document([Cell(f"q1_x = {typed}  # mine", True, 1)], [], {})
    text = find_answers(document, [Slot("q1_x", 1, kind)]).written["q1_x"]
    pieces = splittings(text)[0] if kind == "numbers" else [text]
    return [float(read_number(piece, STEP)[0].value) for piece in pieces]


def ran(run, sandbox, lines):
    # Going through another name keeps the line from being treated as an answer line.
    cells = [f"x = {typed}\nq{index}_numbers = x" for index, typed in enumerate(lines)]
    values = [answer.value for answer in run(sandbox, IMPORTS, *cells).answers.values()]
    return [[float(each) for each in (value if isinstance(value, list) else [value])] for value in values]


@pytest.mark.parametrize("seed", range(3))
def test_reading_and_running_agree(run, sandbox, seed):
    dice = random.Random(seed)
    lines = [(expression(dice), "number") for _ in range(150)]
    for _ in range(50):
        shape = dice.choice(["[{}, {}]", "({}, {})", "{}, {}", "[{},\n {}]"])
        lines.append((shape.format(expression(dice, 2), expression(dice, 2)), "numbers"))
    for (typed, kind), value in zip(lines, ran(run, sandbox, [typed for typed, _ in lines]), strict=True):
        assert read(typed, kind) == pytest.approx(value, rel=1e-9, abs=1e-9), typed


@pytest.mark.parametrize(
    ("typed", "as_read", "as_run"),
    [("2^3", [8], [1]), ("0,73", [0.73], [0, 73]), ("41,274", [41274], [41, 274]), ("round(2.5)", [3], [2])],
)
def test_the_friendly_readings_differ_on_purpose(run, sandbox, typed, as_read, as_run):
    assert read(typed, "number") == as_read
    assert ran(run, sandbox, [typed]) == [as_run]
