"""Affine forms: a number as its exact value, plus a multiple of each error that went into it.

An error that enters twice with opposite signs cancels, where an interval would count it twice. Each form also
keeps an interval, as that is the tighter of the two where nothing cancels.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from workings.solutions.language.quantity import (
    Quantity,
    add,
    add_all,
    divide,
    exactly,
    multiply,
    negate,
    subtract,
)
from workings.solutions.language.rounding import rounded_ends

# A function is treated as linear if it departs from its line by less than this share of the range.
_STRAIGHT = 1e-3
# Ranges are widened by 1% to cover what that approximation leaves out.
_SAFETY = 1.01


@dataclass(slots=True, eq=False)
class Error:
    """One source of error, which may be anything from `low` to `high`."""

    low: float
    high: float
    # The last place kept, if the error is a rounding in scratch work.
    unit: float = 0
    # It arises only on a route other than the author's, and is left out of the interval.
    is_detour: bool = False


class Rounded(NamedTuple):
    """Where a number has just been rounded, and how far down and up that can have moved it."""

    places: int
    low: float
    high: float


class Form(Quantity):
    __slots__ = ("errors", "last")
    value: float

    def __init__(
        self, value: float, low: float, high: float, errors: dict[Error, float], last: Rounded | None = None
    ) -> None:
        Quantity.__init__(self, value, low, high)
        self.errors, self.last = errors, last

    @classmethod
    def of(cls, number: Quantity) -> "Form":
        """A form with the number's range, as one error that is independent of all others."""
        value = float(number.value)
        errors = {} if number.is_sharp else {Error(number.low - value, number.high - value): 1.0}
        return cls(value, number.low, number.high, errors)

    @property
    def radius(self) -> float:
        return max(self.high - self.value, self.value - self.low)

    @property
    def largest_unit(self) -> float:
        """The most that one unit of any scratch rounding moves it."""
        return max((abs(factor) * error.unit for error, factor in self.errors.items()), default=0)

    def rounded(self, places: int, is_scratch: bool = True) -> "Form":
        """Rounded or cut off at these places or more, or left as it is."""
        low, high = rounded_ends(self.low, self.high, places, places)
        if low == high and self.is_sharp:
            return self
        unit = 10.0**-places
        down = max(low - self.high, -unit if self.high > 0 else -unit / 2)
        up = min(high - self.low, unit if self.low < 0 else unit / 2)
        # A number is rounded only once at a place: after the terms are rounded, their sum needs no rounding.
        _, done_down, done_up = self.last if self.last and self.last.places <= places else (0, 0, 0)
        error = Error(min(down - done_down, 0), max(up - done_up, 0), unit if is_scratch else 0.0)
        last = Rounded(places, min(down, done_down), max(up, done_up))
        return Form(self.value, low, high, {**self.errors, error: 1.0}, last)

    def reaching(self, others: Sequence[Quantity]) -> "Form":
        """Widened to hold the others."""
        both = self.spanning(*others) if others else self
        if (both.low, both.high) == (self.low, self.high):
            return self
        errors = {**self.errors, Error(both.low - self.low, both.high - self.high): 1.0}
        return Form(self.value, both.low, both.high, errors)

    def with_detours(self, others: Sequence[Quantity], most: float) -> "Form":
        both = self.spanning(*others)
        error = Error(max(both.low - self.low, -most), min(both.high - self.high, most), is_detour=True)
        if error.low == error.high:
            return self
        return Form(self.value, self.low, self.high, {**self.errors, error: 1.0}, self.last)

    def detour_reach(self) -> tuple[float, float]:
        """How far down and up detours can move it. Nobody takes them all, so they are added in quadrature."""
        down = up = 0.0
        for error, factor in self.errors.items():
            if error.is_detour:
                low, high = sorted((error.low * factor, error.high * factor))
                down, up = math.hypot(down, low), math.hypot(up, high)
        return down, up


def apply(operation: Callable[..., Quantity], arguments: Sequence[Form]) -> Form:
    """Any operation on quantities, carried out on forms."""
    result = operation(*arguments)
    value = float(result.value)
    if not any(each.errors for each in arguments):
        return Form.of(result)
    try:
        slopes, below, above = _line(operation, arguments, value)
    except (ArithmeticError, ValueError):
        return Form.of(result)
    errors = {error: slopes[0] * factor for error, factor in arguments[0].errors.items()}
    for slope, argument in zip(slopes[1:], arguments[1:], strict=True):
        for error, factor in argument.errors.items():
            errors[error] = errors.get(error, 0.0) + slope * factor
    if above - below > _STRAIGHT * (result.high - result.low):
        errors[Error(below, above)] = 1.0
    down = up = 0.0
    for error, factor in errors.items():
        if not error.is_detour:
            down += factor * (error.low if factor > 0 else error.high)
            up += factor * (error.high if factor > 0 else error.low)
    low, high = max(result.low, value + _SAFETY * down), min(result.high, value + _SAFETY * up)
    last = _last_rounding(slopes, arguments) if operation in (add, add_all, subtract, negate) else None
    return Form(value, min(low, value), max(high, value), errors, last)


def _last_rounding(signs: Sequence[float], terms: Sequence[Form]) -> Rounded | None:
    ends = [
        (term.last.places, sign * end)
        for sign, term in zip(signs, terms, strict=True)
        if term.last
        for end in term.last[1:]
    ]
    if not ends:
        return None
    places, moves = zip(*ends, strict=True)
    return Rounded(max(places), min(moves), max(moves))


def _line(
    operation: Callable[..., Quantity], arguments: Sequence[Form], value: float
) -> tuple[Sequence[float], float, float]:
    """The slope in each argument, and how far below and above that line the operation can be."""
    first, last = arguments[0], arguments[-1]
    if operation is add or operation is add_all:
        return [1.0] * len(arguments), 0, 0
    if operation is subtract:
        return (1.0, -1.0), 0, 0
    if operation is negate:
        return (-1.0,), 0, 0
    if operation is multiply:
        rest = first.radius * last.radius
        return (last.value, first.value), -rest, rest
    if operation is divide:
        straight = (first.radius + abs(value) * last.radius) / abs(last.value)
        rest = straight * last.radius / min(abs(last.low), abs(last.high))
        return (1 / last.value, -value / last.value), -rest, rest
    return _measured_line(operation, arguments, value)


def _measured_line(
    operation: Callable[..., Quantity], arguments: Sequence[Form], value: float
) -> tuple[Sequence[float], float, float]:
    """Estimates the slopes by finite differences, so that a function need not declare its derivative."""
    centre = [each.value for each in arguments]
    known: dict[tuple[float, ...], float] = {}

    def at(*point: float) -> float:
        if point not in known:
            known[point] = float(operation(*map(exactly, point)).value)
        return known[point]

    slopes = []
    for index, each in enumerate(arguments):
        # An argument that only a detour can move has a range of zero width, so a small step is used.
        nudge = 1e-6 * (abs(each.value) or 1) if each.is_sharp else 0.0
        ends = each.low - nudge, each.high + nudge
        heights = [at(*centre[:index], end, *centre[index + 1 :]) for end in ends] if each.errors else [0, 0]
        slopes.append((heights[1] - heights[0]) / (ends[1] - ends[0]))
    middle = tuple((each.low + each.high) / 2 for each in arguments)
    gaps = [
        at(*point) - value - sum(slope * (x - x0) for slope, x, x0 in zip(slopes, point, centre, strict=True))
        for point in (middle, *product(*[{each.low, each.high} for each in arguments]))
    ]
    return slopes, min(0, *gaps), max(0, *gaps)
