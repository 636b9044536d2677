"""Every line of a worked solution is true as it is printed."""

import random
import re

import pytest
from oracle import printed_lines as calculator

from workings.solutions.language.quantity import Undefined
from workings.solutions.parts import part_of
from workings.solutions.rendering.markup import as_plain
from workings.solutions.worked_solution import solve

# These lines state what is to be solved, or name a place. They claim nothing.
NO_CLAIM = (
    "Solve ",
    "The condition is",
    "Test a number",
    "Use the quadratic",
    "So ",
    "Collect the terms",
    "**",
)


def false_lines(key):
    """The false lines of its solution, and how many claims were checked."""
    false, count = [], 0
    for step in solve(key).steps:
        kind, equation = part_of(key, step.name).kind, None
        for line in step.lines:
            maths = [as_plain(each) for each in re.findall(r"\$[^$]+\$", line.rpartition(": ")[2])]
            equation = maths[0] if line.startswith("Solve ") else equation
            for claim in [] if line.startswith(NO_CLAIM) else maths:
                if not re.search(" [=≈<>≤≥≠] ", claim):
                    continue
                if equation and re.match(r"\w [=≈] ", claim) and " or " not in claim:
                    is_true = calculator.solves(equation, claim)
                elif kind == "working":
                    is_true = all(calculator.holds_at(claim, each.value) for each in key.values[step.name])
                elif kind in ("region", "equation"):
                    continue
                else:
                    is_true = calculator.is_true(claim)
                count += 1
                false += [] if is_true else [f"{key.problem.id}: {claim}"]
        if step.exact:
            numbers = [as_plain(each) for each in re.findall(r"\$[^$]+\$", step.exact)]
            for exact, value in zip(numbers, part_of(key, step.name).numbers, strict=True):
                is_true = float(calculator.value_of(exact)) == pytest.approx(float(value.value), rel=1e-9)
                false += [] if is_true else [f"{key.problem.id}: exactly {exact}"]
    return false, count


@pytest.mark.parametrize(
    ("line", "is_true"),
    [
        ("1 − Φ(1.64) ≈ 0.0502", False),
        ("1 − Φ(1.64) ≈ 0.0505", True),
        ("103.0 × sin(28°) ≈ 48.3579", False),
        ("103.005 × sin(28°) ≈ 48.3579", True),
        ("1 / 3 = 0.3333", False),
        ("tanh(30) = 1", False),
        ("sin(30°) = 0.5", True),
        ("2 × 10^(−23) / 3 ≈ 6.66 × 10^(−24)", False),
        ("(1 + i) / 3 ≈ 0.333 + 0.334i", False),
        ("d/dx (x^2 sin(x)) = 2x sin(x)", False),
        ("∫ 6x^2 dx = 2x^3 + C", True),
        ("∫ 6x^2 dx = 3x^3 + C", False),
        ("0.05 < 0.05", False),
    ],
)
def test_the_calculator_tells_true_from_false(line, is_true):
    assert calculator.is_true(line) == is_true


def test_every_line_of_every_problem(keys):
    false, counts = zip(*map(false_lines, keys), strict=True)
    assert [line for lines in false for line in lines] == []
    assert sum(counts) > 2000


SHAPES = [
    "A + B", "A - B", "A * B", "A / B", "(A - B) / C", "A^2 - B", "-A^2", "A / (B / C)", "A - (B - C)",
    "sqrt(abs(A))", "ln(abs(A) + 1) * B", "exp(-abs(A) / 50)", "A * sin(radians(90 * tanh(B)))",
    "tan(tanh(A))", "2^-tanh(A)", "1 - normal_cdf(tanh(A) * 3)", "degrees(atan(A / B))", "floor(3 * A)",
    "ceil(A / B)", "round(A, 2) * B", "mean([A, B, C])", "stdev([A, B, C, 1])", "median([A, B, C, 2])",
    "max(A, B) / 3", "hypot(A, B)", "A * 1e-9", "A * 1e13", "log2(abs(A) + 2)", "A / 3 * 3",
    "A if A > B else B / 7", "sigmoid(tanh(A))", "det([[A, B], [C, 2]])", "sum(diff([A, B, C])^2)",
    "cbrt(A)", "mod(A, 3)", "1 / A / B",
]  # fmt: skip
PRECISIONS = [
    "",
    "",
    *(f", places: {each}" for each in (1, 2, 6)),
    *(f", figures: {each}" for each in (2, 3, 5)),
]


def random_problem(dice):
    names, steps = ["a", "b", "c"], []
    for position in range(5):
        formula = re.sub("[ABC]", lambda _: dice.choice(names[-3:]), dice.choice(SHAPES))
        ask = ", ask: Find it." if position == 4 or dice.random() < 0.6 else ""
        steps.append(f'  s{position}: {{is: "{formula}"{ask}{dice.choice(PRECISIONS)}}}')
        names.append(f"s{position}")
    givens = "givens: {a: {is: 1}, b: {is: 1}, c: {is: 1}}"
    return f"{givens}\nstatement: Work.\nsteps:\n" + "\n".join(steps)


def test_every_line_of_random_problems(written):
    dice, false, count = random.Random(7), [], 0
    for _ in range(130):
        try:
            a, b, c = dice.randint(1, 30), dice.randint(-999, 999) / 100, dice.randint(1, 9999) / 56
            key = written(random_problem(dice), a=a, b=b, c=c)
        except Undefined:
            continue
        lines, checked = false_lines(key)
        false, count = [*false, *lines], count + checked
    assert false == []
    assert count > 500
