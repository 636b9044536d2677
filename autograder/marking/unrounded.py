"""Recognises an answer with nothing rounded in it, which must equal the key and gets no range."""

import math
import re
from collections.abc import Iterator
from fractions import Fraction

from workings.autograder.reading.numbers import Numeral
from workings.solutions.language.quantity import Quantity, Real, as_float, history, is_whole
from workings.solutions.language.rounding import Precision, is_rounding
from workings.solutions.ranges.allowance import Allowance

_LITERAL = re.compile(r"(\d*)(?:[.,](\d+))?(?<=\d)((?:[eE][-+]?\d{1,3})?)")
# A sheet tells students to keep at least this many significant figures of any number.
_FEWEST_FIGURES = 3
# A rounded result often ends in one or two zeros, which people leave off.
_MOST_ZEROS_DROPPED = 2
_FLOAT_ERROR = 1e-9


def is_bare(numeral: Numeral, precision: Precision, is_huge: bool) -> bool:
    """A plain number that shows no sign of rounding, such as 1 or 0.5 where 4 decimals are asked."""
    if numeral.places is None or numeral.rounding_error:
        return False
    missing = precision.places_at(as_float(numeral.value)) - numeral.places
    if is_huge and numeral.places == 0:
        return True
    return missing > _MOST_ZEROS_DROPPED or (missing > 0 and numeral.value == int(numeral.value))


def is_exact_arithmetic(numeral: Numeral, right: Quantity, precision: Precision, decimals: int) -> bool:
    """The answer is arithmetic with no rounded number: each is too short, or is in the key's working."""
    if not numeral.arithmetic:
        return False
    long_ones = _long_literals(numeral.arithmetic.text, precision, decimals)
    return all(is_in_the_working(each, right) for each in long_ones)


def is_in_the_working(number: Real, right: Quantity) -> bool:
    """The number occurs in the key's working.

    A student who gives 1.2 for 0.02 + 1.2 has more likely left out a term than rounded.
    """
    return any(abs(each.value) == abs(number) for each in history(right))


def _long_literals(text: str, precision: Precision, decimals: int) -> Iterator[Fraction]:
    # A comma is not a decimal comma if the text also has a point, or a call such as C(80,2).
    has_commas = "." not in text and not re.search(r"[^\W\d] ?[(\[]", text)
    for whole, fraction, exponent in _LITERAL.findall(text if has_commas else text.replace(",", " ")):
        figures = len((whole + fraction).lstrip("0"))
        is_long = figures >= _FEWEST_FIGURES or len(fraction) >= decimals
        if is_long if fraction else precision.significant and figures >= precision.digits:
            yield Fraction(f"{whole or 0}.{fraction or 0}{exponent}")


def is_the_key(number: Real, allowance: Allowance, position: int, precision: Precision) -> bool:
    """It equals this entry of the key, or that entry rounded or cut off as asked."""
    right = allowance.coarse[position].value
    places = precision.places_at(float(right))
    # Whole numbers are compared exactly, as two large ones can be equal as floats.
    are_counts = is_whole(number) and is_whole(right)
    if number == right if are_counts else math.isclose(number, right, rel_tol=_FLOAT_ERROR):
        return True
    if is_rounding(number, right, places) and (places < 0 or not are_counts):
        return True
    # Even exact work has a range if it starts from a measurement or from the student's own rounded answer.
    reach = allowance.unrounded[position]
    if reach.high - reach.low <= _FLOAT_ERROR * abs(reach.low):
        return False
    is_as_asked = is_rounding(number, number, places)
    return (precision.widen(reach) if is_as_asked else reach).holds(float(number))
