"""The numbers of a worked solution, and the digits that each is printed with."""

import math
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Self

from workings.solutions.key import Key
from workings.solutions.language.expression import Name
from workings.solutions.language.printing import number_as_latex
from workings.solutions.language.quantity import Quantity, Real, Value, as_float, exactly
from workings.solutions.language.rounding import (
    has_many_digits,
    places_for_figures,
    round_half_up,
    rounded_quickly,
    show_briefly,
    spell,
)
from workings.solutions.language.shapes import items
from workings.solutions.rendering.filled_text import Style

_LEAST_FIGURES = 3
_POWER_OF_TEN = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_NO_NUMBER = exactly(0.0)


def _as_decimal(text: str) -> Decimal:
    return Decimal(text.replace(" × 10", "e").translate(_POWER_OF_TEN) if "×" in text else text)


class Figure:
    """A number, and how it is printed."""

    __slots__ = ("_as_written", "is_exact", "latex", "places", "text", "value")

    def __init__(self, value: Real, text: str, places: int, is_exact: bool) -> None:
        self.value, self.text, self.places, self.is_exact = value, text, places, is_exact
        self.latex = number_as_latex(text) if "×" in text else text
        self._as_written: Quantity | None = None

    @classmethod
    def _written(cls, value: Real, written: Decimal, is_exact: bool) -> Self:
        return cls(value, spell(written), -int(written.as_tuple().exponent), is_exact)

    @classmethod
    def at(cls, value: Real, places: int, trim: bool = True) -> Self:
        if text := rounded_quickly(nearest := as_float(value), places):
            if isinstance(value, float):
                is_exact = math.isclose(float(text), value, rel_tol=1e-15)
            else:
                is_exact = not 10**places % value.denominator
            if is_exact and trim and places:
                whole, _, decimals = text.rstrip("0").partition(".")
                text, places = f"{whole}.{decimals}" if decimals else whole, len(decimals)
            return cls(value, text, places, is_exact)
        # Zeros that only fill up a whole number would read as digits, so the digits themselves are kept.
        written = round_half_up(value, places if abs(nearest) >= 1e12 else max(places, 0))
        is_exact = written == value or (type(value) is float and math.isclose(written, value, rel_tol=1e-15))
        is_trimmed = is_exact and trim and places > 0
        return cls._written(value, Decimal(f"{written:f}".rstrip("0")) if is_trimmed else written, is_exact)

    @classmethod
    def scratch(cls, value: Real, decimals: int) -> Self:
        """A number on the way to an answer. A small one keeps a few figures, and is never shown as 0."""
        if abs(nearest := as_float(value)) >= 1e12:
            # A product of measurements can be whole too, but it ends in zeros that a count seldom has.
            is_measured = not value % 1000 and has_many_digits(int(value))
            return cls.spelt(value, show_briefly(nearest if is_measured else value))
        return cls.at(value, max(decimals, places_for_figures(nearest, _LEAST_FIGURES)))

    @classmethod
    def spelt(cls, value: Real, text: str) -> Self:
        written = _as_decimal(text)
        return cls._written(value, written, written.as_integer_ratio() == value.as_integer_ratio())

    @property
    def as_written(self) -> Quantity:
        """What a reader takes it for."""
        if self._as_written is None:
            is_same = self.is_exact and type(self.value) is Fraction
            written = self.value if is_same else Fraction(*_as_decimal(self.text).as_integer_ratio())
            self._as_written = exactly(written)
        return self._as_written

    def finer(self, digits: int) -> "Figure":
        return self if self.is_exact or not digits else Figure.at(self.value, self.places + digits)

    def is_rounding_of(self, number: Real) -> bool:
        if text := rounded_quickly(as_float(number), self.places):
            return text == self.text
        return round_half_up(number, self.places) == _as_decimal(self.text)


class Figures(dict[str, Figure | None]):
    """The figure of each entry of a key's values, under a name such as `p[2]`.

    A constant such as pi has none. Each is worked out when it is first wanted, and only once.
    """

    def __init__(self, key: Key) -> None:
        self._key, self._lists = key, dict[str, list[Figure]]()
        # The key's values, and those that are worked out on the way to them.
        self.named_values = dict(key.values)

    def __missing__(self, entry: str) -> Figure | None:
        name, _, position = entry.partition("[")
        found = self[entry] = (
            self.of(name)[int(position[:-1] or 1) - 1] if name in self.named_values else None
        )
        return found

    def add(self, value: Value) -> Name:
        # No given or step can have such a name.
        self.named_values[name := f"#{len(self.named_values)}"] = value
        return Name(name)

    def of(self, name: str) -> list[Figure]:
        """Those of all its entries."""
        if name not in self._lists:
            self._lists[name] = self._worked_out(name)
        return self._lists[name]

    def _worked_out(self, name: str) -> list[Figure]:
        value, key = self.named_values[name], self._key
        if isinstance(value, Quantity):
            numbers = [value]
        else:
            numbers = [
                x if isinstance(x, Quantity) else _NO_NUMBER for row in items(value) for x in items(row)
            ]
        if name not in key.graph.steps and name in key.values:
            style = key.givens.style(name)
            return [_figure_of_given(each, style) for each in numbers]
        step = key.graph.calculations.get(name)
        if not step or not (step.ask or step.places is not None or step.figures):
            return [Figure.scratch(each.value, key.decimals) for each in numbers]
        precision = key.precision(name)
        if precision.significant:
            return [Figure.at(x.value, precision.places_at(as_float(x.value)), trim=False) for x in numbers]
        return [Figure.at(each.value, precision.digits) for each in numbers]


# Equal givens are one object for a whole class.
@lru_cache(maxsize=8192)
def _figure_of_given(number: Quantity, style: Style) -> Figure:
    return Figure.spelt(number.value, style(number.value))
