"""Works out many similar expressions at once, on plain floats. What they share is worked out once."""

import operator
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from workings.solutions.language.evaluate import calculate
from workings.solutions.language.expression import Call, ExpressionError, Name, Node, Number, Word
from workings.solutions.language.library import CONSTANTS, TABLES, resolve
from workings.solutions.language.quantity import Quantity, Value, as_float, exactly
from workings.solutions.language.shapes import Complex, is_of_numbers

# A float or an array of them. Words and formulas stay as they are, and NaN stands for no value.
Floats: TypeAlias = Any

NO_VALUE = np.float64("nan")
# The most work in one run, counted in additions. Expressions that are not reached have no value.
MAX_WORK = 150_000
# The work of a function that numpy does not do here, for each entry. A quantile is found by bisection.
_SLOW, _SLOWEST = 20, 2000

_QUICK: dict[str, Callable[..., Floats]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "^": operator.pow,
    "@": operator.matmul, "negate": operator.neg, "abs": operator.abs, "sqrt": np.sqrt, "exp": np.exp,
    "ln": np.log, "log2": np.log2, "log10": np.log10, "sin": np.sin, "cos": np.cos,
    "sum": np.add.reduce, "cumsum": np.add.accumulate, "transpose": np.transpose,
    "len": lambda entries: np.float64(len(entries)),
    "[]": lambda *entries: np.array(entries, float),
    "row_sums": lambda rows: np.add.reduce(rows, -1, keepdims=rows.ndim > 1),
    "if": lambda test, one, other: np.where(test, one, other) if test.ndim else one if test else other,
}  # fmt: skip


def as_floats(value: Value) -> Floats:
    if isinstance(value, Quantity):
        return np.float64(as_float(value.value))
    if isinstance(value, str | Complex) or not is_of_numbers(value):
        return value
    return np.array([as_floats(each) for each in value])


def _as_value(floats: Floats) -> Value:
    if isinstance(floats, np.ndarray):
        return tuple(map(_as_value, floats))
    if not isinstance(floats, float):
        value: Value = floats
        return value
    # Twelve digits undo float error, which would make a count or a comparison fail.
    nearest = float(f"{floats:.12g}")
    return exactly(Fraction(nearest) if nearest.is_integer() else float(floats))


def _by_the_language(function: str, *arguments: Floats) -> Floats:
    values = {str(position): _as_value(each) for position, each in enumerate(arguments)}
    return as_floats(calculate(Call(function, tuple(map(Name, values))), values))


class Program:
    """Each different node has a slot, and a run gives the value in every slot."""

    def __init__(self) -> None:
        # The slot of each name and number.
        self.leaves: dict[Node, int] = {}
        self._calls: dict[tuple[str, tuple[int, ...]], int] = {}
        self._steps: list[tuple[int, Callable[..., Floats], tuple[int, ...], int]] = []

    def __len__(self) -> int:
        return len(self.leaves) + len(self._calls)

    def add(self, node: Node, slots: Mapping[str, int] = {}) -> int:
        """Adds a resolved tree. A name in `slots` stands for an earlier tree, and any other is an input."""
        if not isinstance(node, Call):
            if isinstance(node, Name) and node.name in slots:
                return slots[node.name]
            return self.leaves.setdefault(node, len(self))
        function, arguments = call = node.function, tuple([self.add(each, slots) for each in node.arguments])
        if call not in self._calls:
            self._calls[call] = slot = len(self)
            cost = (
                0 if function in _QUICK else _SLOWEST if function in TABLES and "inv" in function else _SLOW
            )
            self._steps.append(
                (slot, _QUICK.get(function) or partial(_by_the_language, function), arguments, cost)
            )
        return self._calls[call]

    def inputs(self, values: Mapping[str, Floats]) -> list[Floats]:
        """The slots before a run."""
        slots: list[Floats] = [NO_VALUE] * len(self)
        for leaf, slot in self.leaves.items():
            if isinstance(leaf, Name):
                name = leaf.name
                slots[slot] = values[name] if name in values else as_floats(CONSTANTS.get(name, ""))
            elif isinstance(leaf, Number):
                slots[slot] = np.float64(as_float(leaf.value))
            elif isinstance(leaf, Word):
                slots[slot] = leaf.text
        return slots

    def run(self, inputs: list[Floats], most: float = MAX_WORK) -> list[Floats]:
        """Works out as many slots as `inputs` has."""
        slots = inputs.copy()
        with np.errstate(all="ignore"):
            for slot, function, arguments, cost in self._steps:
                if slot >= len(slots):
                    break
                operands = [slots[each] for each in arguments]
                if (most := most - (cost * max(map(_size, operands)) if cost else 1)) < 0:
                    break
                try:
                    slots[slot] = function(*operands)
                except (ArithmeticError, ValueError, TypeError, AttributeError):
                    # An edit can put a list, a word or a formula where it makes no sense.
                    continue
        return slots


def _size(floats: Floats) -> int:
    return floats.size if isinstance(floats, np.ndarray) else 1


def is_numeric(floats: Floats) -> bool:
    return isinstance(floats, float) or (isinstance(floats, np.ndarray) and floats.dtype == float)


def values_of(trees: Iterable[Node], values: Mapping[str, Floats]) -> list[Floats]:
    """The value of each tree as it is typed. NaN for one that is not made of numbers."""
    program, slots = Program(), []
    for tree in trees:
        try:
            slots.append(program.add(resolve(tree)))
        except ExpressionError:
            slots.append(program.add(Word("")))
    worked = program.run(program.inputs(values))
    return [worked[each] if is_numeric(worked[each]) else NO_VALUE for each in slots]
