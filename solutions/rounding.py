"""Where rounding or cutting off can take a number, and how numbers are printed."""

import math
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from workings.solutions.quantity import Quantity, Real

DEFAULT_DECIMALS = 4

_DIGITS = Context(prec=700, rounding=ROUND_HALF_UP)
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True, slots=True)
class Precision:
    digits: int
    significant: bool = False

    def places_at(self, number: float) -> int:
        """Decimal places that this precision keeps of a number. Negative for tens, hundreds and so on."""
        if not self.significant or not number:
            return self.digits
        return min(self.digits - 1 - math.floor(math.log10(abs(number)) + 1e-13), 300)

    def unit_at(self, number: float) -> float:
        return 10.0 ** -self.places_at(number)

    def widen(self, number: Quantity) -> Quantity:
        """Adds every value reached by rounding or cutting off at this precision or a finer one."""
        low, high = number.low, number.high
        low = _cut(low, self.places_at(low)) if low >= 0 else -_round_up(-low, self.places_at(low))
        high = _round_up(high, self.places_at(high)) if high >= 0 else -_cut(-high, self.places_at(high))
        if math.isclose(low, high, rel_tol=1e-14):
            return Quantity(number.value, low, low)
        return Quantity(number.value, low, high)

    def show(self, number: Real, trim: bool = False) -> str:
        """The number at this precision. With `trim`, an exact value loses its trailing zeros."""
        rounded = round_half_up(number, self.places_at(float(number)))
        return spell(rounded.normalize(_DIGITS) if trim and rounded == number else rounded)

    def __str__(self) -> str:
        if not self.significant and not self.digits:
            return "a whole number"
        noun = "significant figure" if self.significant else "decimal"
        return f"{self.digits} {noun}{'s' * (self.digits > 1)}"


def _in_units(size: float, places: int) -> tuple[int, float, float]:
    """Whole units of the last place, the part of a unit left over, and how much of that is float error."""
    scaled = size * 10.0**places
    if scaled >= 1e14:
        return 0, 0.0, math.inf
    error = 1e-8 + scaled * 4e-15
    units = math.floor(scaled + error)
    return units, scaled - units, error


def _from_units(units: int, places: int) -> float:
    return float(units / 10**places if places >= 0 else units * 10**-places)


def _cut(size: float, places: int) -> float:
    units, _, error = _in_units(size, places)
    return size if error == math.inf else _from_units(units, places)


def _round_up(size: float, places: int) -> float:
    """The most that rounding at `places` or more can give: it comes at the first place that rounds up."""
    while True:
        units, left_over, error = _in_units(size, places)
        if left_over <= error:
            return _from_units(units, places) if units else size
        if left_over + error >= 0.5:
            return _from_units(units + 1, places)
        places += 1


def round_half_up(number: Real, places: int) -> Decimal:
    """Rounds as people do, where Python rounds a half to the even digit."""
    if isinstance(number, Fraction):
        exact = _DIGITS.divide(number.numerator, number.denominator)
    else:
        exact = Decimal(f"{number:.15g}")
    return _DIGITS.plus(exact.quantize(Decimal(1).scaleb(-places), context=_DIGITS))


def spell(number: Decimal) -> str:
    """A number as it is printed for people, in a form that they can type back."""
    if not number or -5 <= number.adjusted() < 12:
        return f"{number:f}"
    mantissa, exponent = f"{number:e}".split("e")
    return f"{mantissa} × 10{str(int(exponent)).translate(_SUPERSCRIPTS)}"


def show_briefly(number: Real, figures: int = 12) -> str:
    """An exact decimal in full, and anything else to six figures."""
    nearest = float(number)
    full = f"{nearest:.{figures}g}"
    is_exact = Decimal(full).as_integer_ratio() == number.as_integer_ratio()
    shown = full if is_exact else f"{nearest:.6g}"
    return shown if nearest and "e" not in shown else spell(Decimal(shown).normalize(_DIGITS) + 0)
