"""Evaluates a formula to 100 digits, within a budget of work.

The work is counted and not timed, so a verdict never depends on the speed of the machine. Import this late,
as mpmath is slow to load.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeAlias

from workings.solutions.formulas.trees import Undecided, perturbations
from workings.solutions.language.expression import Call, Name, Node, Number, walk
from workings.solutions.language.functions import precise
from workings.solutions.language.functions.declaration import Function
from workings.solutions.language.functions.precise import NoValue, Precise, mp, precisely
from workings.solutions.language.library import FUNCTIONS

Point: TypeAlias = Mapping[str, Precise]

# Work is counted in additions, and this many take a few seconds.
MAX_WORK = 400_000


class Budget:
    def __init__(self) -> None:
        self.left = MAX_WORK

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise Undecided("it takes too long to compare")


_FUNCTIONS: dict[str, Callable[..., Precise]] = {
    name: getattr(precise, each.precise) if isinstance(each.precise, str) else partial(each.precise, precise)
    for name, each in FUNCTIONS.items()
    if each.precise
}
_COSTS = {name: each.cost for name, each in FUNCTIONS.items()}
_CONSTANTS = {"e": +mp.e, "pi": +mp.pi, "π": +mp.pi, "true": mp.one, "false": mp.zero}

_Program: TypeAlias = Callable[[Point], Precise]


def _program(node: Node) -> _Program:
    match node:
        case Number(value):
            constant = precisely(value)
            return lambda _: constant
        case Name(name):
            return lambda point: point[name] if name in point else _named(name)
        case Call(function, [Call("[]", entries)]) if function in _FUNCTIONS and FUNCTIONS[function].on_lists:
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


class PreciseFormula:
    """A resolved tree, ready to be worked out at many points."""

    def __init__(self, tree: Node, budget: Budget) -> None:
        self.tree, self.budget = tree, budget
        calls = [node.function for node in walk(tree) if isinstance(node, Call)]
        self._cost = 1 + sum(_COSTS.get(function, Function.cost) for function in calls)
        budget.spend(len(calls))
        self._program = _program(tree)
        self._perturbations: list[PreciseFormula] | None = None

    def value(self, point: Point) -> Precise:
        """Raises NoValue."""
        self.budget.spend(self._cost)
        return self._program(point)

    def at(self, point: Point) -> Precise | None:
        return _or_none(self.value, point)

    def slack(self, point: Point) -> Precise:
        """How far the rounded numbers in it can move its value."""
        if self._perturbations is None:
            self._perturbations = [PreciseFormula(each, self.budget) for each in perturbations(self.tree)]
        value = self.value(point) if self._perturbations else 0
        moved = [each.at(point) for each in self._perturbations]
        # The extra 1% allows for curvature, as each number's effect is measured on one side only.
        return 1.01 * sum(abs(each - value) for each in moved if each is not None)
