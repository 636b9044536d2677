"""A function that hides a calculation shows it, and no step's id reaches a student."""

import re

import pytest

from workings.solutions.hints import hint_ladder
from workings.solutions.key import Key
from workings.solutions.parts import parts_of
from workings.solutions.rendering.markup import as_plain
from workings.solutions.variant import Variant
from workings.solutions.worked_solution import solve

DATA = "[9, 2, 7, 4, 3, 11]"
CASES = {
    f"is: 'median({DATA})'": ["In order: 2, 3, 4, 7, 9, 11", "Middle two values: 4, 7", "(4 + 7) / 2 = 5.5"],
    f"is: 'quartile({DATA}, 3)'": ["In order: 2, 3, 4, 7, 9, 11", "Upper half: 7, 9, 11", "Middle value: 9"],
    "is: 'stdev([1, 3, 8])'": [
        "Mean: (1 + 3 + 8) / 3 = 4",
        "Deviations from the mean: 1 − 4 = −3; 3 − 4 = −1; 8 − 4 = 4",
        "Sum of their squares: (−3)^2 + (−1)^2 + 4^2 = 26",
        "Sample variance: 26 / (3 − 1) = 13",
        "√(13) ≈ 3.6056",
    ],
    "is: 'slope([0, 2], [1, 7])'": [
        "Mean of x: (0 + 2) / 2 = 1",
        "Mean of y: (1 + 7) / 2 = 4",
        "Deviations of x: 0 − 1 = −1; 2 − 1 = 1",
        "Deviations of y: 1 − 4 = −3; 7 − 4 = 3",
        "Sum of their products, S_xy: (−1) × (−3) + 1 × 3 = 6",
        "Sum of squares, S_xx: (−1)^2 + 1^2 = 2",
        "6 / 2 = 3",
    ],
    "is: 'rank([[1, 2], [3, 6]])'": [
        "Add multiples of rows to the rows below: [1, 2; 0, 0]",
        "Rows that are not all 0: 1",
    ],
    "is: 'det([[0, 2, 0, 0], [3, 0, 0, 0], [3, 0, 1, 0], [0, 0, 0, 5]])'": [
        "Add multiples of rows to the rows below, with one swap of rows: "
        "[3, 0, 0, 0; 0, 2, 0, 0; 0, 0, 1, 0; 0, 0, 0, 5]",
        "Product of the diagonal, negated for the swap: −3 × 2 × 1 × 5 = −30",
    ],
    "set: roots(f)": [
        "Solve x^2 − 5x + 6 = 0.",
        "Use the quadratic formula, (−b ± √(b^2 − 4ac)) / (2a).",
        "x = (5 − √((−5)^2 − 4 × 1 × 6)) / (2 × 1) = 2",
        "x = (5 + √((−5)^2 − 4 × 1 × 6)) / (2 × 1) = 3",
    ],
    "formula: derivative(x * sin(x)), variables: [x]": [
        "d/dx (sin(x)) = cos(x)",
        "Product rule: d/dx (x sin(x)) = sin(x) + x cos(x)",
    ],
    "formula: 2 * x^3, variables: [x], up_to: constant": [
        "Raise the exponent, and divide by it: ∫ 6x^2 dx = 6 · x^3 / 3 + C = 2x^3 + C"
    ],
    "is: ceil(1 / third)": ["⌈1 / (1 / 3)⌉ = 3"],
}


@pytest.mark.parametrize(("step", "lines"), CASES.items())
def test_working_is_shown(written, step, lines):
    earlier = "f: {formula: x^2 - 5 * x + 6, variables: [x]}\n  third: {is: 1 / 3}"
    text = (
        f"givens: {{n: {{is: 1}}}}\nstatement: Work.\nsteps:\n  {earlier}\n  last: {{{step}, ask: Find it.}}"
    )
    assert [as_plain(each) for each in solve(written(text, n=1)).steps[-1].lines] == lines


def test_a_derivative_that_the_author_wrote_out_is_recognised(written):
    key = written("""
statement: Let $f(x) = \\ln(x^2 + 4)$.
steps:
  last: {formula: 2 * x / (x^2 + 4), variables: [x], ask: Find $f'(x)$.}
""")
    assert as_plain(solve(key).steps[0].lines[-1]).startswith(
        "Chain rule: d/dx (ln(x^2 + 4)) = 1 / (x^2 + 4) · 2x"
    )


def test_roots_that_the_author_drew_are_solved_for(written):
    key = written("""
givens: {low: {is: 2}, high: {is: 5}}
statement: Solve ${{= x^2 - (low + high) * x + low * high }} = 0$.
steps:
  both: {set: "[low, high]", ask: Give both solutions.}
""")
    assert as_plain(solve(key).steps[0].lines[-1]) == "x = (7 + √((−7)^2 − 4 × 1 × 10)) / (2 × 1) = 5"
    assert as_plain(hint_ladder(parts_of(key)[0])[-1]).startswith("Solve x^2 − 7x + 10 = 0. Make one side 0")


def test_a_method_that_fails_leaves_the_plain_line(written):
    """The real part could round to 0, so the tangent of the argument has no range."""
    steps = "x: {is: n / 3000000}\n  z: {is: 'arg(complex(x, 1)) * 2', ask: Find it.}"
    key = written(f"givens: {{n: {{is: 1}}}}\nstatement: Work.\nsteps:\n  {steps}", n=1)
    assert [as_plain(each) for each in solve(key).steps[-1].lines] == ["1.5708 × 2 ≈ 3.1416"]


def test_the_closing_check_names_the_part_by_its_question(written):
    key = written("statement: Work.\nsteps:\n  sure: {is: 1 / 4, unit: proportion, ask: Find the chance.}")
    assert (
        solve(key).check == "In “Find the chance”, the answer must lie between 0 and 1. That holds for 0.25."
    )


def test_no_id_is_shown(keys, ladders):
    checked = 0
    for key in keys:
        content = key.problem.set.content(key.problem.path.name).decode()
        ids = [each for each in (*key.graph.steps, *key.graph.givens) if re.search("[a-z]_[a-z]{2}", each)]
        # An id that the author has also written as words is the problem's own wording.
        ids = [each for each in ids if each.replace("_", " ").lower() not in content.lower()]
        solution = solve(key)
        texts = [solution.check, *(x for step in solution.steps for x in (step.note, *step.lines))]
        texts += [
            hint for part, rungs in ladders if part.key is key and part.kind != "function" for hint in rungs
        ]
        shown = " ".join(texts)
        assert [each for each in ids if re.search(rf"\b{each.replace('_', '[ _]')}\b", shown)] == []
        checked += len(ids)
    assert checked > 200


def test_students_with_the_same_givens_keep_their_own_letters_and_decimals(written):
    options = "{up: {text: Up, right: true}, down: {text: Down}}"
    steps = f"  x: {{is: 2 / 3, ask: Divide.}}\n  y: {{ask: Pick., options: {options}}}"
    problem = written(f"statement: S\nsteps:\n{steps}").problem
    for decimals, order, answers in [
        (4, ["up", "down"], ["0.6667", "a"]),
        (4, ["down", "up"], ["0.6667", "b"]),
        (2, ["down", "up"], ["0.67", "b"]),
    ]:
        key = Key(problem, Variant({}, orders={"y": order}), decimals)
        assert [step.answer for step in solve(key).steps] == answers


def test_a_step_is_laid_out_again_for_a_list_of_another_length(written):
    text = "givens: {x: {is: [1, 2]}}\nstatement: '{{ x }}'\nsteps:\n  s: {is: sum(x), ask: Add.}"
    problem = written(text, x=[1, 2]).problem
    for x, line in [([1, 2], "1 + 2 = 3"), ([4, -5, 6], "4 + (−5) + 6 = 5"), ([2] * 13, "Sum of all 13: 26")]:
        assert as_plain(solve(Key(problem, Variant({"x": x}))).steps[0].lines[-1]) == line
