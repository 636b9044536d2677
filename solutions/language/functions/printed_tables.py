"""The ways in which students read the z, t, χ² and F distributions from printed tables."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from statistics import NormalDist

from workings.solutions.language.functions.numbers import round_to
from workings.solutions.language.quantity import Quantity, Real, exactly, lift

Lookup = Callable[..., Quantity]
_Pick = Callable[[Sequence[int], Real], int]

_AREA_PLACES = 4
# Stands for a table's last row, which is headed ∞.
_INFINITE = 10**5
# The degrees of freedom that have a row or a column.
T_ROWS = (*range(1, 31), 40, 50, 60, 80, 100, 120, _INFINITE)
CHI2_ROWS = (*range(1, 31), *range(40, 101, 10))
F_COLUMNS = (*range(1, 11), 12, 15, 20, 24, 30, 40, 60, 120, _INFINITE)
F_ROWS = (*range(1, 31), 40, 60, 120, _INFINITE)
# Tables differ in their levels outside these two. Between them, each level is at most 2.5 times the last.
_LOWEST_LEVEL, _HIGHEST_LEVEL, _WIDEST_RATIO = 0.01, 0.1, 2.5
# Many F tables have only these two levels.
_F_LEVELS = 0.01, 0.05
# A z table gives the area itself down to this, so bounds are needed only below it.
_END_OF_THE_Z_TABLE = 0.001


def _rounded(number: Quantity, places: int) -> Quantity:
    return round_to(number, exactly(places))


_cut_to_hundredths = lift(lambda z: Fraction(math.trunc(round(z * 100, 9)), 100))


def _area(cdf: Lookup, shorten: Lookup, z: Quantity) -> Quantity:
    area = _rounded(cdf(shorten(z)), _AREA_PLACES)
    # A table ends before the area rounds to 0 or 1, so the exact area is used there.
    return area if 0 < area.value < 1 else cdf(z)


def _score(pick: Callable[[list[Fraction]], Fraction], area: Real) -> Fraction:
    """The z whose printed area is nearest. 0.95 lies midway between two, so people take either."""
    normal = NormalDist()
    below = math.floor(normal.inv_cdf(float(area)) * 100)
    scores = [Fraction(each, 100) for each in (below, below + 1)]
    gaps = [round(abs(round(normal.cdf(float(z)), _AREA_PLACES) - float(area)), 9) for z in scores]
    return pick([z for z, gap in zip(scores, gaps, strict=True) if gap == min(gaps)])


def _row_below(rows: Sequence[int], freedom: Real) -> int:
    return max((row for row in rows if row <= freedom), default=rows[0])


def _nearest_row(rows: Sequence[int], freedom: Real) -> int:
    """Critical values change with 1 / df, so a large df is nearest to the last row."""
    return min(rows, key=lambda row: abs(1 / row - 1 / freedom))


def _critical(
    quantile: Lookup, margins: Sequence[Sequence[int]], places: int, pick: _Pick | None, *arguments: Quantity
) -> Quantity:
    area, *freedoms = arguments
    for position, rows in enumerate(margins):
        if pick and 0 < freedoms[position].value <= rows[-1]:
            freedoms[position] = exactly(pick(rows, freedoms[position].value))
    return _rounded(quantile(area, *freedoms), places)


def critical_values(
    quantile: Lookup, symbol: str, decimals: Sequence[int], *margins: Sequence[int]
) -> dict[str, Lookup]:
    picks = {"": None, ", by the row below": _row_below, ", by the nearest row": _nearest_row}
    return {
        f"{symbol} to {places} decimals{how}": partial(_critical, quantile, margins, places, pick)
        for how, pick in picks.items()
        for places in decimals
    }


def areas(cdf: Lookup) -> dict[str, Lookup]:
    """The ways to look up the area below a z."""
    return {
        "z rounded to 2 decimals": partial(_area, cdf, partial(_rounded, places=2)),
        "z cut to 2 decimals": partial(_area, cdf, _cut_to_hundredths),
    }


def scores(quantile: Lookup) -> dict[str, Lookup]:
    """The ways to look up the z that has an area below it."""
    return {
        "z to 3 decimals": lambda area: _rounded(quantile(area), 3),
        "the nearest z in a table": lift(partial(_score, min)),
        "the higher of two z in a table": lift(partial(_score, max)),
        "midway between two z in a table": lift(partial(_score, lambda both: (both[0] + both[-1]) / 2)),
    }


def are_adjacent_levels(low: float, high: float) -> bool:
    return high <= _LOWEST_LEVEL or low >= _HIGHEST_LEVEL or high <= _WIDEST_RATIO * low * (1 + 1e-9)


def are_adjacent_f_levels(low: float, high: float) -> bool:
    return (low, high) == _F_LEVELS or low >= _F_LEVELS[1] or are_adjacent_levels(low, high)


def is_beyond_the_z_table(low: float, high: float) -> bool:
    return high <= _END_OF_THE_Z_TABLE
