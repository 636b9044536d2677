"""Works out formulas to 100 digits. What cancels to the last few of them is exactly 0.

Every operation is bounded in size, and the work is counted, so a verdict never depends on the clock.
Import this late, as mpmath takes a while to load.
"""

import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial, reduce
from typing import Any, TypeAlias

import mpmath

from workings.solutions.formulas.trees import Undecided, wobbles
from workings.solutions.language.expression import Call, Name, Node, Number, walk

Precise: TypeAlias = Any
Point: TypeAlias = Mapping[str, Precise]

# A context of our own. The functions used here leave its precision alone, so threads can share it.
mp = mpmath.MPContext()
mp.dps = 100
_DUST_BITS = 280
_DUST = mp.ldexp(1, -_DUST_BITS)
_LARGEST_EXPONENT, _LARGEST_ANGLE, _LARGEST_COUNT = 10**9, 10**30, 10**6
# In additions, which come to a few seconds.
MAX_WORK = 400_000
_COSTS = dict.fromkeys(("+", "-", "*", "/", "negate", "abs"), 1) | {"^": 4, "factorial": 60, "choose": 180}
_COST_OF_A_FUNCTION = 8


class NoValue(Exception):
    pass


class Pole(NoValue):
    """There is no value at this one point, as with 1/x or ln(x) at 0."""


class Budget:
    def __init__(self) -> None:
        self.left = MAX_WORK

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise Undecided("it takes too long to compare")


def precisely(value: Fraction | float) -> Precise:
    top, bottom = value.as_integer_ratio()
    return mp.mpf(top) / bottom


def add(one: Precise, other: Precise) -> Precise:
    total = one + other
    return mp.zero if one and mp.mag(total) < mp.mag(one) - _DUST_BITS else total


def _subtract(one: Precise, other: Precise) -> Precise:
    return add(one, -other)


def _divide(top: Precise, bottom: Precise) -> Precise:
    if not bottom:
        raise Pole
    return top / bottom


def _within(limit: float, value: Precise) -> Precise:
    if abs(value) > limit:
        raise NoValue
    return value


def _snapped(value: Precise) -> Precise:
    """A whole number, if that is all but what it is."""
    nearest = mp.nint(value)
    return value if _subtract(value, nearest) else nearest


def _power(base: Precise, exponent: Precise) -> Precise:
    if not base:
        if exponent <= 0:
            raise Pole
        return base
    _within(_LARGEST_EXPONENT, exponent * (abs(mp.mag(base)) + 1))
    if base > 0:
        return base**exponent
    # A negative number has a real cube root, fifth root and so on.
    for root in range(1, 16, 2):
        if mp.isint(top := _snapped(exponent * root)):
            return (-base) ** exponent * (-1 if int(top) % 2 else 1)
    raise NoValue


def _ln(value: Precise) -> Precise:
    if value <= 0:
        raise NoValue if value else Pole
    return mp.ln(value) if _subtract(value, 1) else mp.zero


def _wave(function: Callable[[Precise], Precise], angle: Precise) -> Precise:
    height = function(_within(_LARGEST_ANGLE, angle))
    return height if abs(height) > _DUST * abs(angle) else mp.zero


def _factorial(count: Precise) -> Precise:
    count = _snapped(_within(_LARGEST_COUNT, count))
    if count < 0 and mp.isint(count):
        raise Pole
    return mp.gamma(count + 1)


def _choose(count: Precise, taken: Precise) -> Precise:
    top = _factorial(count)
    try:
        return top / (_factorial(taken) * _factorial(count - taken))
    except Pole:
        return mp.zero


def _round(value: Precise, places: Precise = 0) -> Precise:
    scale = mp.mpf(10) ** _within(20, places)
    return mp.sign(value) * mp.floor(_snapped(abs(value) * scale + 0.5)) / scale


def _compare(relation: Callable[[Precise, int], bool], one: Precise, other: Precise) -> Precise:
    return mp.mpf(relation(_subtract(one, other), 0))


_RELATIONS = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq,
    "!=": operator.ne,
}  # fmt: skip
_FUNCTIONS: dict[str, Callable[..., Precise]] = {
    "+": add, "-": _subtract, "*": operator.mul, "/": _divide, "^": _power, "negate": operator.neg,
    "abs": abs, "sqrt": lambda x: _power(x, mp.mpf(0.5)),
    "exp": lambda x: mp.exp(_within(_LARGEST_EXPONENT, x)),
    "tanh": lambda x: mp.tanh(_within(_LARGEST_EXPONENT, x)),
    "ln": _ln, "log": lambda x, base: _divide(_ln(x), _ln(base)),
    "log2": lambda x: _ln(x) / mp.ln2, "log10": lambda x: _ln(x) / mp.ln10,
    "sin": partial(_wave, mp.sin), "cos": partial(_wave, mp.cos), "atan": mp.atan,
    "asin": lambda x: mp.asin(_within(1, _snapped(x))), "acos": lambda x: mp.acos(_within(1, _snapped(x))),
    "floor": lambda x: mp.floor(_snapped(x)), "ceil": lambda x: mp.ceil(_snapped(x)), "round": _round,
    "factorial": _factorial, "choose": _choose,
    "max": lambda *all_: max(all_), "min": lambda *all_: min(all_), "sum": lambda *all_: reduce(add, all_),
    "and": lambda *truths: mp.mpf(all(truths)), "not": lambda truth: mp.mpf(not truth),
    **{sign: partial(_compare, relation) for sign, relation in _RELATIONS.items()},
}  # fmt: skip
_CONSTANTS = {"e": +mp.e, "pi": +mp.pi, "π": +mp.pi, "true": mp.one, "false": mp.zero}

_Program: TypeAlias = Callable[[Point], Precise]


def _program(node: Node) -> _Program:
    match node:
        case Number(value):
            constant = precisely(value)
            return lambda _: constant
        case Name(name):
            return lambda point: point[name] if name in point else _named(name)
        case Call("max" | "min" | "sum" as function, [Call("[]", entries)]):
            return _program(Call(function, entries))
        case Call("if", arguments):
            test, chosen, otherwise = map(_program, arguments)
            return lambda point: (chosen if test(point) else otherwise)(point)
        case Call("or", arguments):
            sides = list(map(_program, arguments))
            return lambda point: mp.mpf(any(_or_none(side, point) for side in sides))
        case Call(function, arguments) if function in _FUNCTIONS:
            work, parts = _FUNCTIONS[function], list(map(_program, arguments))
            return lambda point: work(*[part(point) for part in parts])
    return lambda _: _named("")


def _named(name: str) -> Precise:
    if name not in _CONSTANTS:
        raise NoValue
    return _CONSTANTS[name]


def _or_none(program: _Program, point: Point) -> Precise | None:
    try:
        return program(point)
    except NoValue:
        return None


class Curve:
    """A resolved tree, ready to be worked out at many points."""

    def __init__(self, tree: Node, budget: Budget) -> None:
        self.tree, self.budget = tree, budget
        calls = [node.function for node in walk(tree) if isinstance(node, Call)]
        self._cost = 1 + sum(_COSTS.get(function, _COST_OF_A_FUNCTION) for function in calls)
        budget.spend(len(calls))
        self._program = _program(tree)
        self._wobbles: list[Curve] | None = None

    def value(self, point: Point) -> Precise:
        """Raises NoValue."""
        self.budget.spend(self._cost)
        return self._program(point)

    def at(self, point: Point) -> Precise | None:
        return _or_none(self.value, point)

    def slack(self, point: Point) -> Precise:
        """How far the rounded numbers in it can move its value."""
        if self._wobbles is None:
            self._wobbles = [Curve(each, self.budget) for each in wobbles(self.tree)]
        value = self.value(point) if self._wobbles else 0
        moved = [each.at(point) for each in self._wobbles]
        # The hundredth allows for the curve's bending between the value and its margin.
        return 1.01 * sum(abs(each - value) for each in moved if each is not None)
