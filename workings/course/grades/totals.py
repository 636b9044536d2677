"""A student's total for the course."""

from collections.abc import Mapping
from typing import NamedTuple


class Weighted(NamedTuple):
    percent: float
    weight: float


def mean(results: Mapping[str, Weighted]) -> float | None:
    weight = sum(each.weight for each in results.values())
    return sum(each.percent * each.weight for each in results.values()) / weight if weight else None


def to_drop(results: Mapping[str, Weighted], count: int) -> list[str]:
    """The assignments whose removal helps most. With weights, those are not always the lowest.

    One is always kept. This is Dinkelbach's method: drop those that pull furthest below the total, and
    repeat with the new total until it rises no more.
    """
    counted = {name: each for name, each in results.items() if each.weight}
    count, dropped, total = min(count, len(counted) - 1), list[str](), -1.0
    while count > 0:
        worst = sorted(counted, key=lambda name: counted[name].weight * (counted[name].percent - total))[
            :count
        ]
        rest = mean({name: each for name, each in counted.items() if name not in worst}) or 0
        if rest <= total:
            break
        dropped, total = worst, rest
    return [name for name in counted if name in dropped]
