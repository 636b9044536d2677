"""Reads a line of work such as 14/8 = 7/4 = 1.75, and finds the first equality in it that is false."""

import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from workings.autograder.marking.written_numbers import Reading
from workings.autograder.reading.notation.characters import EQUALS, Unreadable, tidy
from workings.autograder.reading.numbers import Numeral
from workings.solutions.formulas.trees import with_numbers
from workings.solutions.language.evaluate import calculate
from workings.solutions.language.expression import Name, Node, Number
from workings.solutions.language.library import resolve
from workings.solutions.language.quantity import Quantity, Real, Undefined, Value, exactly, single

_MOST_SIDES = 20


class Side(NamedTuple):
    text: str
    # Empty for a label, such as the p in p = 0.5.
    readings: list[Reading]


def sides_of(text: str, read: Callable[[str], list[Reading]]) -> list[Side]:
    sides = []
    for side in map(str.strip, EQUALS.split(tidy(text))[-_MOST_SIDES:]):
        sides.append(Side(side, []))
        with suppress(Unreadable):
            sides[-1].readings.extend(read(side) if re.search(r"(?<![A-Za-z_])\d", side) else [])
    return sides


def first_false(sides: list[Side], givens: set[Real]) -> str:
    """Empty if every equality holds, as nearly as its decimals say. The `givens` were not rounded."""
    for left, right in pairwise(sides):
        if not (left.readings and right.readings) or _goes_on_from(left, right, givens):
            continue
        if not any(_agree(one, other, givens) for one in left.readings for other in right.readings):
            return f"{left.text} does not equal {right.text}. Work that step out again."
    return ""


def _goes_on_from(left: Side, right: Side, givens: set[Real]) -> bool:
    """The next side starts with this one's result, as in 3 + 4 = 7 * 2 = 14. The arithmetic is sound."""
    start = re.match(r"\(*(-?\d*\.?\d+)\)* *[-+*/^x]", right.text)
    if not start:
        return False
    result = Numeral(float(start[1]), len(start[1].partition(".")[2]))
    return any(_agree(each, (result,), givens) for each in left.readings)


def _agree(one: Reading, other: Reading, givens: set[Real]) -> bool:
    return len(one) != len(other) or all(
        bool(left.wrong_unit or right.wrong_unit or left.bounds or right.bounds)
        or _span(left, givens).meets(_span(right, givens))
        for left, right in zip(one, other, strict=True)
    )


def _span(numeral: Numeral, givens: set[Real]) -> Quantity:
    """What it may have been before it was rounded or cut off."""
    own = numeral.converted
    places, scale = (own.places, abs(float(own.conversion.factor))) if own else (numeral.places, 1)
    if places is not None:
        return exactly(numeral.value).within(
            10.0**-places * (0.99 if places else 0.5) * scale + numeral.rounding_error
        )
    rounded: dict[str, Value] = {}

    def loosened(number: Number) -> Node:
        _, digits, exponent = Decimal(repr(float(number.value))).as_tuple()
        if number.value % 1 == 0 or len(digits) < 2 or number.value in givens:
            return number
        rounded[name := str(len(rounded))] = exactly(number.value).within(10.0 ** int(exponent))
        return Name(name)

    margin = 0.0
    with suppress(Undefined):
        if numeral.arithmetic:
            span = single(calculate(resolve(with_numbers(numeral.arithmetic.tree, loosened)), rounded))
            margin = (
                (span.high - span.low) / 2 * (abs(float(numeral.value / span.value)) if span.value else 1)
            )
    return exactly(numeral.value).within(margin + 1e-9 * abs(float(numeral.value)))
