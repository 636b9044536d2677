"""The working of an inequality: its boundaries, and then a test in each stretch between them."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from workings.solutions.explaining.figures import Figure
from workings.solutions.explaining.formula_lines import is_short, latex, varies
from workings.solutions.explaining.solving import solving_lines
from workings.solutions.explaining.true_lines import value_of
from workings.solutions.formulas.conditions import comparisons_in, is_solved
from workings.solutions.formulas.intervals import Intervals
from workings.solutions.formulas.terms import factors_of
from workings.solutions.formulas.trees import ZERO
from workings.solutions.language.expression import Name, Node, walk


def region_lines(
    condition: Node, letter: str, ends: Intervals, shown: Sequence[Node], decimals: int
) -> list[str]:
    """`shown` holds the question's formulas. One may be 0 at the ends of a condition that is solved."""
    places = sorted({each.place for each in ends if math.isfinite(each.place)})
    if not places or not is_short(condition):
        return []
    if not is_solved(condition, letter):
        lines = [f"The condition is ${latex(condition)}$. First find its boundaries."]
        for left, right in _boundaries(condition, letter):
            lines += solving_lines(left, right, letter, places, decimals)
    elif formula := next(
        (each for each in shown if varies(each, letter) and _is_zero_at(each, letter, places)), None
    ):
        lines = solving_lines(formula, ZERO, letter, places, decimals)
    else:
        return []
    tests = []
    for point in _test_points(places):
        fits = sum(end.place < point for end in ends) % 2
        tests.append(
            f"${latex(Name(letter))} = {Figure.scratch(point, 12).latex}$ {'fits' if fits else 'fails'}"
        )
    return [*lines, f"Test a number from each stretch: {'; '.join(tests)}."]


def _boundaries(condition: Node, letter: str) -> Iterator[tuple[Node, Node]]:
    """The equations where it may change: each comparison as an equality, and each denominator as 0."""
    yield from ((each.arguments[0], each.arguments[1]) for each in comparisons_in(condition))
    below = (factor for node in walk(condition) for factor, power in factors_of(node) if power < 0)
    yield from ((each, ZERO) for each in dict.fromkeys(below) if varies(each, letter))


def _is_zero_at(formula: Node, letter: str, places: list[float]) -> bool:
    values = [value_of(formula, **{letter: each}) for each in places]
    return all(each is not None and abs(float(each)) < 1e-9 for each in values)


def _test_points(places: list[float]) -> Iterator[Fraction]:
    """The roundest number in each stretch."""
    yield Fraction(min(math.ceil(places[0]) - 1, 0))
    for low, high in pairwise(places):
        middle = Fraction((low + high) / 2)
        options = (Fraction(0), *(round(middle, digits) for digits in range(13)))
        yield next((each for each in options if low < float(each) < high), middle)
    yield Fraction(max(math.floor(places[-1]) + 1, 0))
