"""Works out where rounding or cutting off can take a number, and prints numbers."""

import math
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import cache

from workings.solutions.language.quantity import Origin, Quantity, Real, as_float, is_whole

DEFAULT_DECIMALS = 4
# The first two bound float error, in units of the last place and as a share of the value. Past the third, a
# float has no digit in that place.
_LEAST_ERROR, _RELATIVE_ERROR, _MAX_UNITS = 1e-8, 4e-15, 1e14
# A coarse range reaches at most this many units from its value, or half the value if that is more.
_MOST_UNITS = 1000
_TENS = [10**power for power in range(310)]

_DIGITS = Context(prec=700, rounding=ROUND_HALF_UP)
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True, slots=True)
class Precision:
    digits: int
    significant: bool = False

    def places_at(self, number: float) -> int:
        """Decimal places that this precision keeps of a number. Negative for tens, hundreds and so on."""
        return places_for_figures(number, self.digits) if self.significant else self.digits

    def unit_at(self, number: float) -> float:
        return 10.0 ** -self.places_at(number)

    def widen(self, number: Quantity, origin: Origin = None) -> Quantity:
        """Adds every value reached by rounding or cutting off at this precision or a finer one."""
        low, high = number.low, number.high
        if self.significant:
            low, high = rounded_ends(low, high, self.places_at(low), self.places_at(high))
        else:
            low, high = rounded_ends(low, high, self.digits, self.digits)
        return Quantity(number.value, low, high, origin)

    def show(self, number: Real, trim: bool = False) -> str:
        """The number at this precision. With `trim`, an exact value loses its trailing zeros."""
        nearest = as_float(number)
        places = self.places_at(nearest)
        # Only a number that ends in 0 can have anything to trim.
        if (text := rounded_quickly(nearest, places)) and not (trim and text[-1] == "0"):
            return text
        rounded = round_half_up(number, places)
        return spell(rounded.normalize(_DIGITS) if trim and rounded == number else rounded)

    def __str__(self) -> str:
        if not self.significant and not self.digits:
            return "a whole number"
        noun = "significant figure" if self.significant else "decimal"
        return f"{self.digits} {noun}{'s' if self.digits > 1 else ''}"


@dataclass(frozen=True, slots=True)
class StepRounding:
    """The rounding of a named step."""

    precision: Precision
    # The decimals that are kept of the scratch work inside it.
    decimals: int
    # The author has set this unasked step's precision, so an instruction to keep more figures leaves it
    # alone.
    is_fixed: bool = False

    def __call__(self, number: Quantity) -> Quantity:
        rounded = self.precision.widen(number, (self, number))
        if rounded.high - rounded.low > abs(rounded.low + rounded.high) / 2:
            # The width is capped, as along a chain of steps an interval would grow until it overflowed.
            value = as_float(number.value)
            most = max(abs(value) / 2, _MOST_UNITS * self.precision.unit_at(value))
            rounded.low, rounded.high = max(rounded.low, value - most), min(rounded.high, value + most)
        return rounded


def places_for_figures(number: float, figures: int) -> int:
    return min(figures - 1 - math.floor(math.log10(abs(number)) + 1e-13), 300) if number else figures


def rounded_ends(low: float, high: float, places_low: int, places_high: int) -> tuple[float, float]:
    low = _cut(low, places_low) if low >= 0 else -_round_up(-low, places_low)
    high = _round_up(high, places_high) if high >= 0 else -_cut(-high, places_high)
    return low, low if math.isclose(low, high, rel_tol=1e-14) else high


def _cut(size: float, places: int) -> float:
    scaled = size * 10.0**places
    if scaled >= _MAX_UNITS:
        return size
    units = int(scaled + (_LEAST_ERROR + scaled * _RELATIVE_ERROR))
    return units / _TENS[places] if places >= 0 else float(units * _TENS[-places])


def _round_up(size: float, places: int) -> float:
    """The highest result of rounding at `places` or more, which comes at the first place that rounds up."""
    while (scaled := size * 10.0**places) < _MAX_UNITS:
        error = _LEAST_ERROR + scaled * _RELATIVE_ERROR
        units = int(scaled + error)
        left_over = scaled - units
        if left_over > error:
            if left_over + error < 0.5:
                places += 1
                continue
            units += 1
        if not units:
            break
        return units / _TENS[places] if places >= 0 else float(units * _TENS[-places])
    return size


def round_half_up(number: Real, places: int) -> Decimal:
    """Rounds a half away from zero, as people do. Python's round() goes to the even digit."""
    is_exact = type(number) is Fraction
    exact = _DIGITS.divide(*number.as_integer_ratio()) if is_exact else Decimal(f"{number:.15g}")
    return _DIGITS.plus(_DIGITS.quantize(exact, _unit(places)))


def rounded_quickly(nearest: float, places: int) -> str:
    """What `round_half_up` and `spell` would print. Empty near a half, or at an extreme size."""
    if 0 <= places < 20 and (size := abs(nearest)) > 1e-4:
        units = size * 10**places
        if 1 <= units < 1e11 and abs(units % 1 - 0.5) > 1e-3:
            return f"{nearest:.{places}f}"
    return ""


@cache
def _unit(places: int) -> Decimal:
    return Decimal(1).scaleb(-places)


def has_many_digits(number: int) -> bool:
    """The whole number would lose a digit if it were printed to 12 figures."""
    return len(str(abs(number)).rstrip("0")) > 12


def spell(number: Decimal) -> str:
    """A number as it is printed for people, in a form that they can type back."""
    if (
        not number
        or -5 <= number.adjusted() < 12
        or (number.as_tuple().exponent == 0 and has_many_digits(int(number)))
    ):
        return f"{number:f}"
    mantissa, exponent = f"{number:e}".split("e")
    return f"{mantissa} × 10{str(int(exponent)).translate(_SUPERSCRIPTS)}"


def show_briefly(number: Real) -> str:
    """An exact decimal in full, and anything else to six figures."""
    nearest = as_float(number)
    if abs(nearest) >= 1e12 and is_whole(number) and has_many_digits(int(number)):
        return str(number)
    shown = f"{nearest:.12g}"
    if len(shown) > 6 and Decimal(shown).as_integer_ratio() != number.as_integer_ratio():
        shown = f"{nearest:.6g}"
    return shown if nearest and "e" not in shown else spell(_DIGITS.plus(Decimal(shown).normalize(_DIGITS)))


def is_rounding(written: Real, number: Real, places: int) -> bool:
    """The first is the second, rounded or cut off at these places."""
    rounded, unit = Fraction(round_half_up(number, places)), Fraction(10) ** -places
    is_raised = abs(float(rounded)) > abs(float(number)) and not math.isclose(rounded, number, rel_tol=1e-13)
    cut = rounded - (unit if rounded > 0 else -unit) if is_raised else rounded
    return any(math.isclose(written, each, rel_tol=1e-14) for each in (rounded, cut))
