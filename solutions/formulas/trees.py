"""Small helpers and types for formula trees, including numbers that are known only to a margin."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction
from functools import partial, reduce
from typing import NamedTuple

from workings.solutions.language.expression import Call, Name, Node, Number, walk
from workings.solutions.language.library import CONSTANTS

ZERO, ONE = Number(Fraction(0)), Number(Fraction(1))
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")


class Undecided(ArithmeticError):
    """A comparison could not be settled within the limits, so a person must mark it.

    The message is a clause.
    """


@dataclass(frozen=True, slots=True)
class Rounded(Number):
    """A number that an honest student may have as anything within the margin."""

    margin: float


class Letter(NamedTuple):
    name: str
    # None for all real numbers.
    span: tuple[Fraction, Fraction] | None = None
    is_whole: bool = False


class Likeness(Enum):
    SAME = auto()
    # They agree wherever both have a value, but the answer has none somewhere that the key has.
    NARROWER = auto()
    DIFFERENT = auto()


class Solutions(Enum):
    SAME = auto()
    MORE = auto()
    FEWER = auto()
    OTHER = auto()


class Overlap(Enum):
    SAME = auto()
    BUT_FOR_THE_BOUNDARY = auto()
    DIFFERENT = auto()


def call(function: str, *arguments: Node) -> Node:
    return Call(function, arguments)


def joined(function: str, nodes: Iterable[Node]) -> Node:
    """Joins one or more nodes with this operator, grouped from the left."""
    return reduce(partial(call, function), nodes)


def number(value: int | str) -> Node:
    return Number(Fraction(value))


def with_numbers(node: Node, change: Callable[[Number], Node]) -> Node:
    if isinstance(node, Call):
        return Call(node.function, tuple(with_numbers(each, change) for each in node.arguments))
    return change(node) if isinstance(node, Number) else node


def node_count(tree: Node) -> int:
    return 1 + sum(map(node_count, tree.arguments)) if isinstance(tree, Call) else 1


def uses(tree: Node, *functions: str) -> bool:
    return any(isinstance(node, Call) and node.function in functions for node in walk(tree))


def constants_in(tree: Node, letters: Iterable[str]) -> list[str]:
    """A formula's arbitrary constants, which are its names other than these letters, as they first appear."""
    known = {*letters, *CONSTANTS}
    return [*dict.fromkeys(x.name for x in walk(tree) if isinstance(x, Name) and x.name not in known)]


def rounded_in(tree: Node) -> list[Rounded]:
    return list(dict.fromkeys(node for node in walk(tree) if isinstance(node, Rounded)))


def as_rounded(tree: Node, places: int) -> Node:
    """The tree with each decimal treated as rounded or cut off at these places."""

    def loosened(each: Number) -> Node:
        if each.value == int(each.value) or isinstance(each, Rounded):
            return each
        return Rounded(each.value, min(10.0**-places, abs(float(each.value)) / 2))

    return with_numbers(tree, loosened)


def perturbations(tree: Node) -> Iterator[Node]:
    """The tree with one rounded number at a time moved by its margin."""
    for moved in rounded_in(tree):
        yield _with_one_moved(tree, moved)


def _with_one_moved(tree: Node, moved: Rounded) -> Node:
    shifted = Number(Fraction(moved.value) + Fraction(moved.margin))
    return with_numbers(tree, lambda each: shifted if each == moved else each)


def as_roughly_rounded(tree: Node) -> Node:
    """The tree with each decimal of two digits or more treated as rounded at its own last place."""

    def loosened(each: Number) -> Node:
        _, digits, exponent = Decimal(repr(float(each.value))).as_tuple()
        is_rough = each.value != int(each.value) and len(digits) > 1
        return Rounded(each.value, 10.0 ** int(exponent) / 2) if is_rough else each

    return with_numbers(tree, loosened)
