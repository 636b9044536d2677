"""Solves a condition in one variable, giving the intervals on which it holds."""

import math
from functools import lru_cache

from workings.solutions.formulas.critical_points import between, break_expressions, critical_points
from workings.solutions.formulas.high_precision import Budget, PreciseFormula
from workings.solutions.formulas.intervals import End, Intervals
from workings.solutions.formulas.trees import Letter, Undecided, perturbations, uses
from workings.solutions.language.expression import Call, Node, names_in, walk
from workings.solutions.language.functions.declaration import Trait
from workings.solutions.language.functions.precise import mp
from workings.solutions.language.library import having

MAX_INTERVALS = 12
_FAR_OUT = [side * (13 + step * math.sqrt(0.3)) for side in (-1, 1) for step in range(1, 90)]


@lru_cache(maxsize=4096)
def solve(condition: Node, variable: str, looks_far: bool = False) -> Intervals:
    """Where a resolved condition holds. It does not hold where it has no value. Raises Undecided."""
    return solve_within(condition, variable, Budget(), looks_far)


def solve_within(condition: Node, variable: str, budget: Budget, looks_far: bool = False) -> Intervals:
    """As `solve`, on a budget that several conditions may share."""
    ends = _ends(condition, variable, budget, looks_far)
    for moved in perturbations(condition):
        others = _ends(moved, variable, budget, looks_far)
        if len(others) != len(ends):
            continue
        for position, (end, other) in enumerate(zip(ends, others, strict=True)):
            if math.isfinite(end.place - other.place):
                ends[position] = end._replace(margin=end.margin + 1.01 * abs(end.place - other.place))
    return tuple(ends)


def _ends(condition: Node, variable: str, budget: Budget, looks_far: bool) -> list[End]:
    calls = [each for each in walk(condition) if isinstance(each, Call) and variable in names_in(each)]
    if any(each.function in having(Trait.STEPWISE | Trait.COUNTING) for each in calls):
        raise Undecided("a region cannot be found with floors or factorials in it")
    letter, curve = Letter(variable), PreciseFormula(condition, budget)
    critical = critical_points(break_expressions(condition), letter, {}, budget, looks_far)
    gaps = [bool(curve.at({variable: place})) for place in between(critical, letter)]
    ends = [End(-math.inf)] if gaps[0] else []
    for point, before, after in zip(critical, gaps, gaps[1:], strict=False):
        holds = bool(curve.at({variable: point}))
        # An isolated point, or a missing one, needs two ends at the same place.
        ends += [End(float(point), holds)] * (1 if before != after else 2 if holds != before else 0)
    ends += [End(math.inf)] if gaps[-1] else []
    if len(ends) > 2 * MAX_INTERVALS:
        raise Undecided(f"it has more than {MAX_INTERVALS} separate pieces")
    # A periodic function's zeros were sought only near 0, so check that the result also holds far out.
    for place in _FAR_OUT if uses(condition, *having(Trait.PERIODIC)) else ():
        is_inside = sum(end.place < place for end in ends) % 2
        if bool(curve.at({variable: mp.mpf(place)})) != is_inside:
            raise Undecided("it repeats too far from 0")
    return ends
