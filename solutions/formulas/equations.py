"""Decides whether two equations have the same solutions, each repeated as often.

So rearranging and scaling keep an equation, and so does a factor that is never zero. Squaring both sides,
or a factor such as x, does not.
"""

from contextlib import suppress
from functools import lru_cache
from itertools import chain

from workings.solutions.formulas.critical_points import between, break_expressions, critical_points
from workings.solutions.formulas.derivatives import derivative
from workings.solutions.formulas.equivalence import Letters, sample_point
from workings.solutions.formulas.high_precision import Budget, Point, PreciseFormula
from workings.solutions.formulas.trees import Letter, Solutions, Undecided
from workings.solutions.language.expression import Node, names_in
from workings.solutions.language.functions.precise import Precise, mp
from workings.solutions.language.quantity import Undefined

_LINES, _POINTS = 4, 8
_NEAR, _NEARER = mp.mpf("1e-9"), mp.mpf("1e-13")


@lru_cache(maxsize=4096)
def solutions(theirs: Node, ours: Node, letters: Letters, positive: frozenset[str]) -> Solutions:
    """Compares two resolved residuals, along lines on which one letter varies. Raises Undecided."""
    budget = Budget()
    answer, key = PreciseFormula(theirs, budget), PreciseFormula(ours, budget)
    used = [each.name for each in letters if each.name in names_in(theirs) | names_in(ours)]
    points = [_made_positive(sample_point(letters, turn), positive) for turn in range(_POINTS)]
    is_a_multiple = _is_a_multiple(answer, key, points)
    if is_a_multiple and not any(any(break_expressions(each, with_poles=False)) for each in (theirs, ours)):
        return Solutions.SAME

    def found(solved: PreciseFormula, other: PreciseFormula) -> set[bool]:
        """For each solution of the first that is found, whether the other has it too."""
        centre = (_made_positive(_centre(solved.tree, used, each, budget), positive) for each in points[:2])
        shares: set[bool] = set()
        for turn, base in enumerate(chain(points[:_LINES], centre) if len(used) > 1 else points[:1]):
            if len(shares) == 2 or (shares and turn >= _LINES):
                break
            for name in used:
                places = _solved_at(solved, name, base, name in positive)
                shares |= {_share(solved, other, {**base, name: place}, name) for place in places}
        return shares

    # Most wrong answers miss all of the key's solutions, so their own need not be found.
    if (kept := found(key, answer)) == {False}:
        return Solutions.OTHER
    is_lacking, has_more = False in kept, False in (allowed := found(answer, key))
    if is_lacking or has_more:
        is_one_sided = is_lacking != has_more and True in kept
        return Solutions.OTHER if not is_one_sided else Solutions.MORE if has_more else Solutions.FEWER
    if not (kept or allowed or is_a_multiple) and len(used) > 1:
        raise Undecided("no solution of either equation was found")
    return Solutions.SAME if kept or allowed or is_a_multiple else Solutions.OTHER


def _solved_at(curve: PreciseFormula, name: str, base: Point, is_positive: bool) -> list[Precise]:
    critical = critical_points([*break_expressions(curve.tree), curve.tree], Letter(name), base, curve.budget)
    places = [each for each in (*critical, *between(critical, Letter(name))) if each > 0 or not is_positive]
    return [each for each in places if curve.at({**base, name: each}) == 0]


def _centre(tree: Node, names: list[str], start: Point, budget: Budget) -> Point:
    """A point near the residual's turning point. Lines through it meet even a small circle."""
    point = dict(start)
    for name in names:
        with suppress(Undefined):
            turns = critical_points([derivative(tree, name)], Letter(name), point, budget)
            point[name] = turns[0] + start[name] / 1000 if turns else start[name]
    return point


def _made_positive(point: Point, names: frozenset[str]) -> Point:
    return {name: abs(value) if name in names else value for name, value in point.items()}


def _is_a_multiple(answer: PreciseFormula, key: PreciseFormula, points: list[Point]) -> bool:
    pairs = [(answer.at(each), key.at(each)) for each in points]
    if all(one == other == 0 for one, other in pairs):
        return True
    ratios = [(one or 0) / other for one, other in pairs if other]
    return len(ratios) > 2 and all(each and abs(each / ratios[0] - 1) < 1e-25 for each in ratios)


def _share(solved: PreciseFormula, other: PreciseFormula, point: Point, name: str) -> bool:
    """Given that the first is zero at the point, whether the other is zero there to the same order."""
    if (level := other.at(point)) is None:
        return False
    for side in (1, -1):
        ratios = []
        for step in (_NEAR, _NEARER):
            beside = {**point, name: point[name] + side * step * (abs(point[name]) or 1)}
            rise, other_rise = solved.at(beside), other.at(beside)
            if rise and other_rise is not None:
                ratios.append((other_rise - level) / rise)
        if len(ratios) == 2:
            if level:
                return bool(abs(level) <= other.slack(point) + solved.slack(point) * abs(ratios[0]))
            return bool(ratios[1] and abs(ratios[0] / ratios[1] - 1) < 0.1)
    return not level
