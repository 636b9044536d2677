"""The z, t, χ² and F distributions as they are read from printed tables."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from statistics import NormalDist

from workings.solutions.language.library import BY_ENTRY
from workings.solutions.language.quantity import Quantity, Real, exactly, lift

Lookup = Callable[..., Quantity]
_Pick = Callable[[Sequence[int], Real], int]

_AREA_PLACES = 4
# Stands for a table's last row, which is headed ∞.
_ENDLESS = 10**5
# The degrees of freedom that have a row or a column.
_T_ROWS = (*range(1, 31), 40, 50, 60, 80, 100, 120, _ENDLESS)
_CHI2_ROWS = (*range(1, 31), *range(40, 101, 10))
_F_COLUMNS = (*range(1, 11), 12, 15, 20, 24, 30, 40, 60, 120, _ENDLESS)
_F_ROWS = (*range(1, 31), 40, 60, 120, _ENDLESS)


def _rounded(number: Quantity, places: int) -> Quantity:
    return BY_ENTRY["round"](number, exactly(places))


_cut_to_hundredths = lift(lambda z: Fraction(math.trunc(round(z * 100, 9)), 100))


def _area(shorten: Lookup, z: Quantity) -> Quantity:
    area = _rounded(BY_ENTRY["normal_cdf"](shorten(z)), _AREA_PLACES)
    # The table ends before the area reaches 0 or 1.
    return area if 0 < area.value < 1 else BY_ENTRY["normal_cdf"](z)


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
    function: str, margins: Sequence[Sequence[int]], places: int, pick: _Pick | None, *arguments: Quantity
) -> Quantity:
    area, *freedoms = arguments
    for position, rows in enumerate(margins):
        if pick and 0 < freedoms[position].value <= rows[-1]:
            freedoms[position] = exactly(pick(rows, freedoms[position].value))
    return _rounded(BY_ENTRY[function](area, *freedoms), places)


def _critical_values(
    function: str, symbol: str, decimals: Sequence[int], *margins: Sequence[int]
) -> dict[str, Lookup]:
    picks = {"": None, ", by the row below": _row_below, ", by the nearest row": _nearest_row}
    return {
        f"{symbol} to {places} decimals{how}": partial(_critical, function, margins, places, pick)
        for how, pick in picks.items()
        for places in decimals
    }


# For each function, the ways in which it is looked up, by their descriptions.
TABLES: dict[str, dict[str, Lookup]] = {
    "normal_cdf": {
        "z rounded to 2 decimals": partial(_area, partial(_rounded, places=2)),
        "z cut to 2 decimals": partial(_area, _cut_to_hundredths),
    },
    "normal_inv": {
        "z to 3 decimals": lambda area: _rounded(BY_ENTRY["normal_inv"](area), 3),
        "the nearest z in a table": lift(partial(_score, min)),
        "the higher of two z in a table": lift(partial(_score, max)),
        "midway between two z in a table": lift(partial(_score, lambda scores: (scores[0] + scores[-1]) / 2)),
    },
    "t_inv": _critical_values("t_inv", "t", [3], _T_ROWS),
    "chi2_inv": _critical_values("chi2_inv", "χ²", [3, 2], _CHI2_ROWS),
    "f_inv": _critical_values("f_inv", "F", [3, 2], _F_COLUMNS, _F_ROWS),
}


def table_slot(function: str) -> str:
    """The name under which a set of values says how this function is looked up. No given can have it."""
    return f"{function}()"
