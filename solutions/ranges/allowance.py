"""Works out the numbers that are accepted for an answer: what honest rounding can reach, and a margin."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeAlias

from workings.solutions.language.quantity import (
    Quantity,
    Real,
    add,
    add_all,
    all_hold,
    as_float,
    exactly,
    history,
    is_whole,
    negate,
    subtract,
)
from workings.solutions.language.rounding import Precision, StepRounding, round_half_up, show_briefly
from workings.solutions.ranges.affine import Form
from workings.solutions.ranges.error_propagation import DETOUR_UNITS, Propagators, detour_limit

Ranges: TypeAlias = tuple[Quantity, ...]


class Distance(NamedTuple):
    """A distance from a number: a share of it, or so many units of its last place, whichever is larger."""

    share: float
    units: int

    def at(self, number: float, precision: Precision) -> float:
        return max(self.share * abs(number), self.units * precision.unit_at(number))


# The margin allows for routes that no rule foresees. It is this many units of the last place.
MARGIN_UNITS = 3
# The margin can grow to this share of the value, where later operations magnify rounding.
_MARGIN_SHARE = 1e-4
# Certification rejects a range that is wider than this, so it also serves as a quick bound.
WIDE = Distance(0.01, 50)
# If rounding can move an answer further than this, the part says how many figures to keep.
MAGNIFIED = Distance(1e-4, 100)
# Nothing further than this from the coarse range is accepted.
FAR = Distance(0.05, 1000)
# A student may keep only this many figures of a small number in their working. Each is tried in turn, until
# the range is no longer wide.
_FIGURES = 1, 2, 3
# This is a second test of width, for small answers, where even a few units are a large share.
_LOOSE = Distance(0.04, MARGIN_UNITS)

# A float holds this many significant figures.
ALL_FIGURES = 15
TINY = Precision(3, significant=True)
_TINY_SHARE = 0.02
HUGE = Precision(4, significant=True)
# From this size an answer is asked to figures. The limit is higher where `places` is set, as for money.
_HUGE, _HUGE_WITH_PLACES = 1e9, 1e12
_MOST_FIGURES_OF_A_MEASUREMENT = 6


class Allowance:
    """Accepts the ranges that it is given. This serves for a count, and for an author's own tolerance."""

    # True if `inner` may be narrower than `ranges`.
    may_be_wider = False

    def __init__(self, coarse: Ranges, ranges: Ranges | None = None, unrounded: Ranges | None = None) -> None:
        self.coarse, self._given, self._unrounded = coarse, ranges or coarse, unrounded

    @property
    def ranges(self) -> Ranges:
        """All that is accepted."""
        return self._given

    @property
    def foreseen(self) -> Ranges:
        """What the known routes can reach, without the margin."""
        return self._given

    @property
    def inner(self) -> Ranges:
        """A part of the ranges that is quick to find."""
        return self._given

    @property
    def unrounded(self) -> Ranges:
        """Where a calculation with no rounding ends. It has a width only if its inputs have one."""
        return self._unrounded or self._given

    @property
    def carried(self) -> Ranges:
        """The values that a student may carry from this answer into later steps."""
        return self.coarse

    def holds(self, numbers: Sequence[float], with_margin: bool = True) -> bool:
        return all_hold(self._given, numbers)

    def plainly_holding(self, numbers: Sequence[float]) -> Ranges | None:
        """A part of the ranges that holds these numbers, if a quick look finds one."""
        return self._given if all_hold(self._given, numbers) else None

    def is_within(self, distance: Distance, numbers: Sequence[float], slack: float = 0) -> bool:
        """A quick test of how near the numbers are to the coarse range."""
        return True


def tiny_allowance(coarse: Ranges, decimals: Precision) -> Allowance:
    """The allowance for an answer that is so small that these decimals could show it as 0."""
    exact, one_figure = [exactly(each.value) for each in coarse], Precision(1, significant=True)
    ranges = [one_figure.widen(each).spanning(each.within(_TINY_SHARE * abs(each.low))) for each in exact]
    # A student who rounds 0.00007 to 0.0001 has followed the instruction on decimals, and is right.
    rounded = [exactly(Fraction(round_half_up(each.value, decimals.digits))) for each in coarse]
    ranges = [each.spanning(end) if end.value else each for each, end in zip(ranges, rounded, strict=True)]
    return Allowance(coarse, tuple(ranges), tuple(exact))


class RoundingAllowance(Allowance):
    """Accepts what rounding can reach.

    Propagating errors is slow, so it is done only for an answer that is neither plainly right nor plainly
    wrong.
    """

    may_be_wider = True

    def __init__(
        self,
        coarse: Ranges,
        step: StepRounding,
        kept: Callable[[], int | None] = lambda: None,
        propagators: Propagators | None = None,
    ) -> None:
        """`kept` gives the figures that the student is told to keep.

        It is a callable, as that is slow too.
        """
        self.coarse, self._step, self._kept, self._propagators = coarse, step, kept, propagators

    def holds(self, numbers: Sequence[float], with_margin: bool = True) -> bool:
        if not self.is_within(FAR, numbers):
            return False
        if all_hold(self.rounded, numbers):
            return True
        if not with_margin:
            return all_hold(self.foreseen, numbers)
        return all_hold(self.inner, numbers) or all_hold(self.ranges, numbers)

    def plainly_holding(self, numbers: Sequence[float]) -> Ranges | None:
        if not self.is_within(WIDE, numbers):
            return None
        if all_hold(self.rounded, numbers):
            return self.rounded
        return self.inner if all_hold(self.inner, numbers) else None

    def is_within(self, distance: Distance, numbers: Sequence[float], slack: float = 0) -> bool:
        for each, number in zip(self.coarse, numbers, strict=False):
            gap = each.low - number if number < each.low else number - each.high
            if gap > 0 and gap > self._distance(distance, each) + slack:
                return False
        return True

    def _distance(self, distance: Distance, number: Quantity) -> float:
        precision = self._step.precision
        least = 0 if precision.significant else distance.units * 10.0**-self._step.decimals
        return max(
            distance.share * abs(number.low), least, (MARGIN_UNITS + 1) * precision.unit_at(number.low)
        )

    @cached_property
    def ranges(self) -> Ranges:
        margins = map(self._with_margin, self.coarse, [each.largest_unit for each in self._forms])
        return tuple(map(Quantity.spanning, self.foreseen, self.inner, margins))

    @cached_property
    def foreseen(self) -> Ranges:
        ranges = _with_remainders([self._with_detours(each) for each in self._forms], self._step.precision)
        limits = [self._distance(FAR, each) for each in self.coarse]
        return tuple(
            Quantity(coarse.value, max(each.low, coarse.low - far), min(each.high, coarse.high + far))
            for each, coarse, far in zip(ranges, self.coarse, limits, strict=True)
        )

    @cached_property
    def rounded(self) -> Ranges:
        """The exact values, rounded or cut off as asked."""
        widen = self._step.precision.widen
        return tuple([widen(exactly(each.value)) for each in self.coarse])

    @cached_property
    def inner(self) -> Ranges:
        precision, scratch = self._step.precision, 10.0**-self._step.decimals
        return tuple(
            self._with_margin(each, precision.unit_at(each.low) if precision.significant else scratch)
            for each in self.coarse
        )

    @cached_property
    def unrounded(self) -> Ranges:
        return tuple(self._propagated(ALL_FIGURES, is_instructed=True))

    @property
    def carried(self) -> Ranges:
        is_loose = any(is_wide(each, self._step.precision, MAGNIFIED) for each in self.coarse)
        return self.foreseen if is_loose else self.coarse

    @cached_property
    def _forms(self) -> list[Form]:
        if kept := self._kept():
            return self._propagated(kept, is_instructed=True)
        for figures in _FIGURES:
            forms = self._propagated(figures)
            if not any(
                is_wide(each, self._step.precision, distance) for each in forms for distance in (WIDE, _LOOSE)
            ):
                break
        return forms

    def _propagated(self, figures: int, is_instructed: bool = False) -> list[Form]:
        propagator = (self._propagators or Propagators()).keeping(figures, is_instructed)
        # The step's own rounding is left off here, and is applied after the detours have been added.
        return [propagator.form(_before_its_rounding(each), self._step) for each in self.coarse]

    def _with_detours(self, form: Form) -> Quantity:
        """Adds the detours, which move it a few units at most, unless later operations magnify them."""
        most = DETOUR_UNITS * max(form.largest_unit / 2, self._step.precision.unit_at(form.value))
        down, up = form.detour_reach()
        low, high = form.low - min(down, most), form.high + min(up, most)
        # No detour changes the sign.
        low = max(low, 0) if form.low > 0 else low
        high = min(high, 0) if form.high < 0 else high
        return self._step.precision.widen(Quantity(form.value, low, high))

    def _with_margin(self, number: Quantity, unit: float) -> Quantity:
        """`unit` is how far one unit of rounding in the scratch work can move the answer."""
        exact, precision = exactly(number.value), self._step.precision
        if not _has_other_routes(number, self._step.decimals):
            return precision.widen(exact)
        asked = precision.unit_at(exact.low)
        # The margin must not reach zero, or a student could earn the mark by guessing 0.
        size = abs(exact.low) / 2 if abs(exact.low) >= asked else math.inf
        units = min(MARGIN_UNITS * asked, detour_limit(exact.low, asked))
        most = min(max(units, _MARGIN_SHARE * abs(exact.low)), size)
        reached = precision.widen(exact.within(min(MARGIN_UNITS * unit, most)))
        limited = Quantity(
            exact.value, max(reached.low, exact.low - most), min(reached.high, exact.high + most)
        )
        return limited.spanning(precision.widen(exact))


def show_ranges(ranges: Ranges) -> str:
    return "; ".join(map(_span, ranges))


def _span(number: Quantity) -> str:
    if number.is_sharp:
        return (
            show_briefly(number.value)
            if abs(number.low) >= 1e12 and is_whole(number.value)
            else f"{number.low:.12g}"
        )
    # The ends are rounded outwards, to about a hundredth of the width.
    scale = 10.0 ** (2 - math.floor(math.log10(number.high - number.low)))
    low, high = math.floor(number.low * scale + 1e-3) / scale, math.ceil(number.high * scale - 1e-3) / scale
    return f"{low:.12g} to {high:.12g}"


def half_width(number: Quantity) -> float:
    value = as_float(number.value)
    return max(number.high - value, value - number.low)


def is_wide(number: Quantity, precision: Precision, distance: Distance = WIDE) -> bool:
    return half_width(number) > distance.at(as_float(number.value), precision)


def is_tiny(numbers: Ranges, precision: Precision) -> bool:
    """The answer is not zero, and yet every entry could be cut off to zero."""
    if precision.significant or not precision.digits:
        return False
    unit = (1 - 1e-9) * 10.0**-precision.digits
    for each in numbers:
        if abs(as_float(each.value)) >= unit:
            return False
    return any(each.value and not any(map(_is_float_noise, history(each))) for each in numbers)


def is_huge(numbers: Ranges, has_places: bool) -> bool:
    """The answer is too large for a calculator to show its decimals, and is not an exact count."""
    least = _HUGE_WITH_PLACES if has_places else _HUGE
    return any(abs(each.low) >= least and not _is_a_count(each.value) for each in numbers)


def _is_a_count(value: Real) -> bool:
    is_short = is_whole(value) and abs(value) < 10**ALL_FIGURES
    return is_short and len(str(abs(value)).rstrip("0")) > _MOST_FIGURES_OF_A_MEASUREMENT


def _is_float_noise(number: Quantity) -> bool:
    """The number is only float error, where the exact result is 0, as in sqrt(2)^2 - 2."""
    if not number.origin or not isinstance(number.value, float):
        return False
    operation, *arguments = number.origin
    sizes = [abs(float(each.value)) for each in arguments]
    is_log_of_one = len(sizes) == 1 and math.isclose(sizes[0], 1)
    return (operation in (add, subtract, add_all) or is_log_of_one) and abs(number.value) < 1e-14 * sum(sizes)


def _before_its_rounding(number: Quantity) -> Quantity:
    return number.origin[1] if number.origin and type(number.origin[0]) is StepRounding else number


def _has_other_routes(number: Quantity, decimals: int) -> bool:
    """The number takes two operations or more, and not all of them come out exactly."""
    operations, is_inexact = 0, False
    for node in history(number):
        operation = node.origin and node.origin[0]
        if operation and operation is not negate and type(operation) is not StepRounding:
            operations += 1
            is_inexact = is_inexact or not Precision(decimals).widen(exactly(node.value)).is_sharp
            if operations > 1 and is_inexact:
                return True
    return False


def _with_remainders(ranges: list[Quantity], precision: Precision) -> list[Quantity]:
    """Widens a list of shares, as a student may find one of them as the whole less the others."""
    whole = sum(float(each.value) for each in ranges)
    if len(ranges) < 2 or not (math.isclose(whole, 1) or math.isclose(whole, 100)):
        return ranges
    lows, highs = sum(each.low for each in ranges), sum(each.high for each in ranges)
    widened = []
    for each in ranges:
        most = DETOUR_UNITS * precision.unit_at(float(each.value))
        low, high = round(whole) - (highs - each.high), round(whole) - (lows - each.low)
        low, high = max(low, each.low - most, 0), min(high, each.high + most)
        widened.append(Quantity(each.value, min(low, each.low), max(high, each.high)))
    return widened
