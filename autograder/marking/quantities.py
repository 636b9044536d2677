"""Checks the precision of a number that was given in another unit, or to significant figures."""

from collections.abc import Iterator

from workings.autograder.reading.numbers import Converted, Numeral
from workings.solutions.language.quantity import Quantity, Real
from workings.solutions.language.rounding import Precision

# With fewer digits than this, a number in a large unit is too rough, however many decimals it has.
_FEWEST_DIGITS = 3


def possible_places(number: Real, written: int) -> Iterator[int]:
    """The places that a number may have been rounded to. The zeros of 4600 may be only placeholders."""
    yield written
    while written <= 0 and number and number % 10 ** (1 - written) == 0:
        written -= 1
        yield written


def _digits(number: Real, places: int) -> int:
    return len(str(round(abs(number) * 10**places)))


def rescaled(allowed: Quantity, factor: float, offset: float) -> Quantity:
    value, low, high = (float(each) * factor + offset for each in (allowed.value, allowed.low, allowed.high))
    return Quantity(value, low, high)


def is_rounding_of(written: Converted, allowed: Quantity) -> bool:
    """The number is a rounding of the range in the student's own unit, to two digits or more."""
    if written.places is None:
        return False
    factor, offset = written.conversion
    own = rescaled(allowed, float(1 / factor), float(-offset / factor))
    return any(
        _digits(written.value, places) >= 2 and Precision(places).widen(own).holds(float(written.value))
        for places in possible_places(written.value, written.places)
    )


def is_precise_enough(numeral: Numeral, precision: Precision) -> bool:
    """A converted number is as fine as was asked, or has as many figures or decimals in its own unit."""
    written = numeral.converted
    if not written or (places := written.places) is None:
        return False
    if written.conversion.factor * 10.0**-places <= precision.unit_at(float(numeral.value)) * (1 + 1e-9):
        return True
    digits = _digits(written.value, places)
    if precision.significant:
        return digits >= precision.digits
    return places >= precision.digits > 0 and digits >= _FEWEST_DIGITS


def has_figures(numeral: Numeral, figures: int) -> bool:
    """The number may have been written to exactly these significant figures. Zero always passes."""
    written = numeral.converted or numeral
    return written.places is not None and any(
        not written.value or _digits(written.value, places) == figures
        for places in possible_places(written.value, written.places)
    )
