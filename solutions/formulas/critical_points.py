"""Finds a formula's zeros, corners, jumps and ends of domain, as one letter varies.

Between two such points a formula is smooth and keeps its sign, so one sample there is enough.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce
from itertools import combinations, pairwise, zip_longest
from typing import TypeAlias

from workings.solutions.formulas.high_precision import Budget, Point, PreciseFormula
from workings.solutions.formulas.trees import COMPARISONS, Letter, call, uses
from workings.solutions.language.expression import Call, Name, Node, Number, names_in, substitute
from workings.solutions.language.functions.declaration import Trait
from workings.solutions.language.functions.precise import NoValue, Precise, add, mp, precisely
from workings.solutions.language.library import FUNCTIONS, compiled, having

_Height: TypeAlias = Callable[[Precise], Precise | None]
# Coefficients, from the constant up.
_Polynomial: TypeAlias = list[Precise]

_BREAKS = {name: [*map(compiled, each.breaks)] for name, each in FUNCTIONS.items() if each.breaks}
_COMPARING = {*COMPARISONS, *having(Trait.PICKS_AN_ARGUMENT)}
_MAX_DEGREE = 24
_MAX_STEPS = 150
_BESIDE, _SAME = mp.mpf("1e-40"), mp.mpf("1e-22")
_SIZES = sorted({*(1.7**power for power in range(-12, 27)), *(step / 3 for step in range(1, 31))})
_WHOLE_LINE = [mp.mpf(each) for each in (*(-size for size in reversed(_SIZES)), 0, *_SIZES)]
_FAR_SIZES = [mp.mpf(10) ** power for power in (8, 12, 20, 40, 100)]
_FAR_LINE = [*(-size for size in reversed(_FAR_SIZES)), *_WHOLE_LINE, *_FAR_SIZES]
# A periodic function's zeros are sought only this near to 0.
NEAR = 13
_NEAR_LINE = mp.linspace(-NEAR, NEAR, 79)


def break_expressions(node: Node, with_poles: bool = True) -> Iterator[Node]:
    """The expressions at whose zeros the formula may have a corner, a jump or an end, innermost first."""
    if not isinstance(node, Call):
        return
    for each in node.arguments:
        yield from break_expressions(each, with_poles)
    match node.function, node.arguments:
        case ("^", [_, Number(exponent)]) if exponent == int(exponent) and exponent > 0:
            pass
        case "^", [Number() | Name("e"), _]:
            pass
        case "/", [_, inside] if with_poles:
            yield inside
        case function, [inside, *_] if function in _BREAKS:
            yield from (substitute(each, {"u": inside}) for each in _BREAKS[function])
        case function, sides if function in _COMPARING:
            yield from (call("-", *pair) for pair in combinations(sides, 2))


def factors(node: Node) -> Iterator[Node]:
    """Splits an expression into factors, so that each of its zeros is a zero of one of them."""
    match node:
        case Call("*", sides):
            for side in sides:
                yield from factors(side)
        case Call(function, [inside, *_]) if function in having(Trait.ZERO_WITH_ITS_ARGUMENT):
            yield from factors(inside)
        case Call("-", [inside, Number(0)]):
            yield from factors(inside)
        case _:
            yield node


def critical_points(
    expressions: Iterable[Node], letter: Letter, point: Point, budget: Budget, looks_far: bool = False
) -> list[Precise]:
    """The zeros of these expressions, in order. Each search also looks beside the zeros already found.

    A zero beyond a million, as of ln(x) - 20, is sought only with `looks_far`, unless it is a polynomial's.
    """
    grid = _FAR_LINE if looks_far else _WHOLE_LINE
    if letter.span:
        grid = mp.linspace(*map(precisely, letter.span), 25)
    found: list[Precise] = []
    for factor in dict.fromkeys(factor for each in expressions for factor in factors(each)):
        if letter.name not in names_in(factor):
            continue
        try:
            zeros = _roots(_ratio(factor, letter.name, point, budget)[0], budget)
        except NoValue:
            beside = [each + side * _BESIDE * (abs(each) or 1) for each in found for side in (-1, 0, 1)]
            height = partial(_height, PreciseFormula(factor, budget), letter.name, point)
            # A periodic function has infinitely many zeros, so only those near the origin are found.
            places = _NEAR_LINE if not letter.span and uses(factor, *having(Trait.PERIODIC)) else grid
            zeros = _zeros(height, _with_turns(height, sorted({*places, *beside})))
        budget.spend(len(zeros) * len(found))
        found += [zero for zero in zeros if not any(abs(zero - each) <= _SAME * abs(each) for each in found)]
    return sorted(each for each in found if not letter.span or grid[0] <= each <= grid[-1])


def between(critical: list[Precise], letter: Letter) -> list[Precise]:
    """A point before the critical points, one in each gap between them, and one after."""
    if letter.span:
        low, high = map(precisely, letter.span)
    else:
        low, high = (
            (critical[0] - 1 - abs(critical[0]), critical[-1] + 1 + abs(critical[-1]))
            if critical
            else (-1, 2)
        )
    # The points are off centre, as the middle of a gap is often special too.
    return [one + (other - one) * mp.euler for one, other in pairwise([low, *critical, high])]


def _height(curve: PreciseFormula, name: str, point: Point, place: Precise) -> Precise | None:
    return curve.at({**point, name: place})


def _with_turns(height: _Height, grid: list[Precise]) -> list[tuple[Precise, Precise | None]]:
    """The values on the grid and at each turning point near zero, where zeros can hide between samples."""

    def slope(place: Precise) -> Precise | None:
        step = mp.mpf("1e-30") * (abs(place) or 1)
        ahead, behind = height(place + step), height(place - step)
        return None if ahead is None or behind is None else add(ahead, -behind) / step

    heights, turns = [(place, height(place)) for place in grid], []
    for (low, before), (_, middle), (high, after) in zip(heights, heights[1:], heights[2:], strict=False):
        if before and middle and after and before / middle > 1.001 and after / middle >= 1:
            turns += _zeros(slope, [(low, slope(low)), (high, slope(high))])
    return sorted([*heights, *((turn, height(turn)) for turn in turns)], key=lambda each: each[0])


def _zeros(height: _Height, heights: list[tuple[Precise, Precise | None]]) -> list[Precise]:
    found = [place for place, level in heights if level == 0]
    for (low, before), (high, after) in pairwise(heights):
        if before and after and (before < 0) != (after < 0):
            found.append(_crossing(height, low, before, high, after))
    return sorted(found)


def _crossing(height: _Height, old: Precise, at_old: Precise, new: Precise, at_new: Precise) -> Precise:
    """Finds a zero by false position with the Illinois rule, bisecting while the ends are far apart."""
    for _ in range(_MAX_STEPS):
        if old * new > 0 and not 0.25 < old / new < 4:
            place = mp.sign(new) * mp.sqrt(old * new)
        elif abs(new - old) > 0.01 * max(abs(old), abs(new)):
            place = (old + new) / 2
        else:
            place = new - at_new * (new - old) / (at_new - at_old)
        level = height(place)
        if not level or place == new:
            return place
        old, at_old = (new, at_new) if (level < 0) != (at_new < 0) else (old, at_old / 2)
        new, at_new = place, level
    return new


def _roots(polynomial: _Polynomial, budget: Budget) -> list[Precise]:
    """Every real root. There is at most one between two roots of the derivative."""
    while polynomial and not polynomial[-1]:
        polynomial = polynomial[:-1]
    if len(polynomial) < 3:
        return [-polynomial[0] / polynomial[1]] if len(polynomial) == 2 else []

    def height(place: Precise) -> Precise:
        budget.spend(2 * len(polynomial))
        return reduce(lambda total, each: add(total * place, each), reversed(polynomial))

    bound = 2 + 2 * max(abs(each / polynomial[-1]) for each in polynomial)
    turns = _roots([power * each for power, each in enumerate(polynomial)][1:], budget)
    return _zeros(height, [(place, height(place)) for place in sorted({-bound, mp.zero, *turns, bound})])


def _times(one: _Polynomial, other: _Polynomial) -> _Polynomial:
    if len(one) + len(other) > _MAX_DEGREE + 2:
        raise NoValue
    product = [mp.zero] * (len(one) + len(other) - 1)
    for power, left in enumerate(one):
        for more, right in enumerate(other):
            product[power + more] = add(product[power + more], left * right)
    return product


def _ratio(node: Node, name: str, point: Point, budget: Budget) -> tuple[_Polynomial, _Polynomial]:
    """The expression as one polynomial over another. Raises NoValue if it is no such thing."""
    if name not in names_in(node):
        return [PreciseFormula(node, budget).value(point)], [mp.one]
    if isinstance(node, Name):
        return [mp.zero, mp.one], [mp.one]
    if not isinstance(node, Call) or node.function not in ("+", "-", "*", "/", "^", "negate"):
        raise NoValue
    sides = [_ratio(each, name, point, budget) for each in node.arguments]
    (top, bottom), (over, under) = sides[0], sides[-1]
    budget.spend(4 * len(top + bottom) * len(over + under))
    if node.function == "negate":
        return [-each for each in top], bottom
    if node.function == "*":
        return _times(top, over), _times(bottom, under)
    if node.function == "/":
        return _times(top, under), _times(bottom, over)
    if node.function == "^":
        if len(over + under) > 2 or not mp.isint(over[0]) or abs(over[0]) > _MAX_DEGREE:
            raise NoValue
        top, bottom = (reduce(_times, [each] * abs(int(over[0])), [mp.one]) for each in (top, bottom))
        return (top, bottom) if over[0] >= 0 else (bottom, top)
    sign = 1 if node.function == "+" else -1
    terms = zip_longest(_times(top, under), _times(over, bottom), fillvalue=mp.zero)
    return [add(one, sign * other) for one, other in terms], _times(bottom, under)
