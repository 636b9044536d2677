"""Represents a set of real numbers by the ends of its intervals, and compares and prints such sets."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from workings.solutions.formulas.conditions import EVERYTHING, NOTHING
from workings.solutions.formulas.trees import call, joined
from workings.solutions.language.expression import Name, Node, Number, parse
from workings.solutions.language.printing import as_text
from workings.solutions.language.tidy_formula import tidy


class End(NamedTuple):
    place: float
    is_closed: bool = False
    # How far rounding in earlier steps can move it.
    margin: float = 0


# The ends are in order. An isolated point, or a missing one, is two ends at the same place.
Intervals: TypeAlias = tuple[End, ...]

_SMALLEST = 1e-150
REALS: Intervals = (End(-math.inf), End(math.inf))


def have_same_ends(theirs: Intervals, ours: Intervals, places: int) -> bool:
    """The ends agree, allowing any that needs more than these decimal places to be rounded or cut off."""

    def is_near(place: float, end: End) -> bool:
        if math.isinf(end.place):
            return place == end.place
        is_exact = not end.margin and round(end.place, places) == end.place
        rounding = 0 if is_exact else min(10.0**-places, abs(end.place) / 2)
        return abs(place - end.place) <= end.margin + rounding + 1e-13 * abs(end.place)

    return len(theirs) == len(ours) and all(map(is_near, (end.place for end in theirs), ours))


def is_closed_alike(one: Intervals, other: Intervals) -> bool:
    return [end.is_closed for end in one] == [end.is_closed for end in other]


def complement(ends: Intervals) -> Intervals:
    inner = [end._replace(is_closed=not end.is_closed) for end in ends if math.isfinite(end.place)]
    first, last = ([] if End(side) in ends else [End(side)] for side in (-math.inf, math.inf))
    return (*first, *inner, *last)


def pieces_of(ends: Intervals) -> list[tuple[End, End]]:
    return list(zip(ends[::2], ends[1::2], strict=True))


def is_finite(ends: Intervals) -> bool:
    """The set is made of isolated points alone."""
    return all(low.place == high.place for low, high in pieces_of(ends))


def contains(ends: Intervals, place: float) -> bool:
    return End(place, True) in (end._replace(margin=0) for end in ends) or any(
        low.place < place < high.place for low, high in pieces_of(ends)
    )


def union(*sets: Intervals) -> Intervals:
    found: Intervals = ()
    for each in sets:
        found = _combined(found, each, operator.or_)
    return found


def intersection(one: Intervals, other: Intervals) -> Intervals:
    return _combined(one, other, operator.and_)


def difference(one: Intervals, other: Intervals) -> Intervals:
    return _combined(one, other, lambda kept, removed: kept and not removed)


def is_within(part: Intervals, whole: Intervals) -> bool:
    return not difference(part, whole)


def _combined(one: Intervals, other: Intervals, keeps: Callable[[bool, bool], bool]) -> Intervals:
    """Ends are the same only if their places are equal. The result has no margins."""

    def covers(ends: Intervals, start: float, stop: float) -> bool:
        return any(low.place <= start and stop <= high.place for low, high in pieces_of(ends))

    places = sorted({end.place for end in (*one, *other, *REALS)})
    gaps = [keeps(covers(one, *gap), covers(other, *gap)) for gap in pairwise(places)]
    ends = []
    for place, (before, after) in zip(places, pairwise([False, *gaps, False]), strict=True):
        holds = math.isfinite(place) and keeps(contains(one, place), contains(other, place))
        ends += [End(place, holds)] * (1 if before != after else 2 if holds != before else 0)
    return tuple(ends)


def as_condition(ends: Intervals, variable: str, places: int | None = None) -> Node:
    pieces = [_piece(low, high, Name(variable), places) for low, high in pieces_of(ends)]
    return joined("or", pieces) if pieces else NOTHING


def _piece(low: End, high: End, variable: Name, places: int | None) -> Node:
    if low.place == high.place:
        return call("==", variable, _spelt(low.place, places))
    if math.isinf(high.place):
        is_all = math.isinf(low.place)
        return (
            EVERYTHING
            if is_all
            else call(">=" if low.is_closed else ">", variable, _spelt(low.place, places))
        )
    below = call("<=" if high.is_closed else "<", variable, _spelt(high.place, places))
    if math.isinf(low.place):
        return below
    return call("and", call("<=" if low.is_closed else "<", _spelt(low.place, places), variable), below)


def _spelt(place: float, places: int | None) -> Node:
    """An end as a tree, which is exact for a short decimal, a fraction, a square root or a multiple of pi."""
    sign, size = "-" if place < 0 else "", abs(place)
    if size and not _SMALLEST < size < 1 / _SMALLEST:
        return Number(Fraction(place))
    if float(f"{size:.8g}") != size:
        for spelling, part in (("{}/{}", size), ("sqrt({}/{})", size**2), ("{}*pi/{}", size / math.pi)):
            near = Fraction(part).limit_denominator(100)
            if part < 1e4 and math.isclose(near, part, rel_tol=1e-14):
                return tidy(parse(sign + spelling.format(near.numerator, near.denominator)))
    return parse(f"{place:.15g}" if places is None or size < 0.1 else f"{place:.{places}f}")


def as_notation(ends: Intervals, places: int | None = None) -> str:
    """The set in interval notation, such as (-inf, 1] U {2}."""

    def spelt(end: End) -> str:
        return str(end.place) if math.isinf(end.place) else as_text(_spelt(end.place, places))

    pieces = [
        f"{{{spelt(low)}}}"
        if low.place == high.place
        else f"{'[' if low.is_closed else '('}{spelt(low)}, {spelt(high)}{']' if high.is_closed else ')'}"
        for low, high in pieces_of(ends)
    ]
    return " U ".join(pieces) or "{}"
