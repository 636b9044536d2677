"""Takes an expression apart into the pieces that a person would see in it."""

from collections.abc import Iterator
from itertools import combinations, islice
from typing import NamedTuple

from workings.autograder.diagnosis.edits import Path, node_at, places
from workings.solutions.formulas.trees import call, joined
from workings.solutions.language.expression import Call, Node, Number, walk

MAX_PIECES = 400
_OPPOSITES = {"+": "-", "*": "/"}


class Member(NamedTuple):
    """A term of a sum, or a factor of a product."""

    path: Path
    tree: Node
    # False if it is subtracted, or divided by.
    is_direct: bool


class Piece(NamedTuple):
    tree: Node
    # The nodes of the whole expression that it is made of.
    paths: frozenset[Path]
    # It is only some of the terms of a sum or of the factors of a product, which need not mean anything.
    is_fragment: bool = False

    def overlaps(self, other: "Piece") -> bool:
        return any(
            one[: len(two)] == two or two[: len(one)] == one for one in self.paths for two in other.paths
        )


def members(node: Node, sign: str, path: Path = (), is_direct: bool = True) -> Iterator[Member]:
    """A fraction such as 1/2 counts as one factor."""
    if isinstance(node, Call) and node.function in (sign, _OPPOSITES[sign]) and not _is_fraction(node):
        yield from members(node.arguments[0], sign, (*path, 0), is_direct)
        yield from members(node.arguments[1], sign, (*path, 1), is_direct == (node.function == sign))
    else:
        yield Member(path, node, is_direct)


def _is_fraction(node: Call) -> bool:
    return node.function == "/" and all(isinstance(each, Number) for each in node.arguments)


def _grouped(chosen: list[Member], sign: str, is_fragment: bool) -> Piece:
    direct, opposed = ([each.tree for each in chosen if each.is_direct is wanted] for wanted in (True, False))
    tree = joined(sign, direct or opposed)
    if direct and opposed:
        tree = call("/", tree, joined("*", opposed)) if sign == "*" else joined("-", [tree, *opposed])
    return Piece(tree, frozenset(each.path for each in chosen), is_fragment)


def _groups(chain: list[Member], sign: str) -> Iterator[Piece]:
    for side in ([each for each in chain if each.is_direct is wanted] for wanted in (True, False)):
        if 1 < len(side) < len(chain):
            yield _grouped(side, sign, is_fragment=False)
    but_one = (chain[:each] + chain[each + 1 :] for each in range(len(chain)))
    runs = (chain[start:end] for start, end in combinations(range(len(chain) + 1), 2))
    for groups in (but_one, runs, map(list, combinations(chain, 2))):
        yield from (_grouped(each, sign, is_fragment=True) for each in groups if 1 < len(each) < len(chain))


def pieces_of(tree: Node) -> list[Piece]:
    """Its subtrees, and the groups of terms or factors that other brackets would make."""
    inner: set[Path] = set()
    subtrees, groups = list[Piece](), list[Piece]()
    for path, node in places(tree):
        # The start of a * b * c is a subtree only because operators group from the left.
        parent = node_at(tree, path[:-1])
        is_start = (
            path in inner
            and not path[-1]
            and getattr(parent, "function", "") == getattr(node, "function", "")
        )
        subtrees += [] if is_start else [Piece(node, frozenset([path]))]
        for sign in _OPPOSITES if path not in inner else ():
            chain = list(members(node, sign, path))
            inner |= {each.path[:end] for each in chain for end in range(len(path) + 1, len(each.path))}
            groups += islice(_groups(chain, sign), MAX_PIECES // 4)
    return [*subtrees, *groups][:MAX_PIECES]


def pieces_by_hand(tree: Node) -> Iterator[Piece]:
    """The pieces that a student meets who works out a binomial coefficient from factorials."""
    for node in walk(tree):
        if isinstance(node, Call) and node.function in ("choose", "arrange"):
            n, k = node.arguments
            whole, taken, left = (call("factorial", each) for each in (n, k, call("-", n, k)))
            found = [whole, left, call("/", whole, left)]
            found += [taken, call("*", taken, left)] if node.function == "choose" else []
            yield from (Piece(each, frozenset()) for each in found)
