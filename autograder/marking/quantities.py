"""What is particular to judging a physical quantity: conversions, and significant figures."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress

from workings.autograder.reading.notation import units
from workings.autograder.reading.notation.units import plain_unit
from workings.autograder.reading.numbers import Converted, Numeral
from workings.solutions.key import Ranges
from workings.solutions.language.quantity import Quantity, Real, Undefined, all_hold
from workings.solutions.language.rounding import Precision

# Each ratio between everyday units, and the base unit that it goes with. A prefix goes with any.
_RATIOS = {
    1e3: "", 1e6: "", 1e2: "meter", 1e4: "meter", 60: "second", 3600: "second", 3.6: "second",
    math.degrees(1): "radian",
}  # fmt: skip
_KELVINS_AT_FREEZING = 273.15
# With fewer digits than this, a large unit hides the precision that was asked for.
_FEWEST_DIGITS = 3


def possible_places(number: Real, written: int) -> Iterator[int]:
    """The zeros that end 4600 may be there only to hold the place."""
    yield written
    while written <= 0 and number and number % 10 ** (1 - written) == 0:
        written -= 1
        yield written


def _digits(number: Real, places: int) -> int:
    return len(str(round(abs(number) * 10**places)))


def _mapped(allowed: Quantity, factor: float, offset: float) -> Quantity:
    value, low, high = (float(each) * factor + offset for each in (allowed.value, allowed.low, allowed.high))
    return Quantity(value, low, high)


def is_rounding_of(written: Converted, allowed: Quantity) -> bool:
    """In the student's own unit, to two digits or more."""
    if written.places is None:
        return False
    factor, offset = written.conversion
    own = _mapped(allowed, float(1 / factor), float(-offset / factor))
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
    """Zero has no significant figures to count."""
    written = numeral.converted or numeral
    return written.places is not None and any(
        not written.value or _digits(written.value, places) == figures
        for places in possible_places(written.value, written.places)
    )


def unconverted(reading: Sequence[Numeral], right: Ranges, asked: str, precision: Precision) -> Ranges | None:
    """The right ranges, as they come out with the conversion left undone that would explain this answer."""
    numbers = [float(each.value) for each in reading]
    slips = [(base, ratio**power, 0.0) for ratio, base in _RATIOS.items() for power in (1, -1)]
    slips += [("kelvin", 1, sign * _KELVINS_AT_FREEZING) for sign in (1, -1)]
    if written := reading[0].converted:
        slips.append(("", float(written.conversion.factor), float(written.conversion.offset)))
    for base, factor, offset in slips if len(numbers) == len(right) and all(numbers) else ():
        with suppress(Undefined):
            ranges = tuple(_mapped(each, factor, offset) for each in right)
            # Two digits can agree by chance.
            rounding = precision if precision.significant else Precision(_FEWEST_DIGITS, significant=True)
            # Pint is loaded only now, so that an ordinary wrong answer does without it.
            if all_hold(map(rounding.widen, ranges), numbers) and _involves(asked, base):
                return ranges
    return None


def explain_unconverted(numeral: Numeral, asked: str) -> str:
    if numeral.converted and numeral.converted.unit.lower() == asked.lower():
        return f"Capitals matter in a unit: {numeral.converted.unit} is not {asked}."
    return (
        "A unit has not been converted. Check that the units in your work match each other and your answer."
    )


def _involves(asked: str, base: str) -> bool:
    return any(not base or base in dict(unit.dimension) for unit in units.meanings(plain_unit(asked)))
