"""Decides whether a formula is about as simple as the key, and finds the key's simplest form."""

from collections import Counter
from contextlib import suppress

from workings.solutions.formulas import forms
from workings.solutions.formulas.terms import arrangement, factors_of, is_sum, terms_of
from workings.solutions.formulas.trees import ZERO, Undecided
from workings.solutions.language.expression import Call, Name, Node, Number, names_in, walk

_ARITHMETIC = ("+", "-", "*", "/", "^", "negate")
# An answer may be larger than the key by this share of the key's size, or by one symbol.
_SPARE = 0.25


def size_of(node: Node) -> int:
    """Counts letters, numbers and functions.

    A fraction of numbers is one, and the 1 of 1/x is not counted.
    """
    match node:
        case Call("/", [Number(), Number()]):
            return 1
        case Call("/", [Number(1), below]):
            return size_of(below)
        case Call(function, arguments):
            return sum(map(size_of, arguments)) + (function not in _ARITHMETIC)
    return 1


def simplest(tree: Node) -> Node:
    """The author's own spelling, unless it can be cancelled or collected to a shorter one."""
    options = [tree]
    with suppress(Undecided):
        options += [one := forms.cancelled(tree), forms.factored(one)]
    return min(options, key=lambda each: (not is_worked_out(each), size_of(each)))


def is_as_simple(answer: Node, key: Node) -> bool:
    if not is_worked_out(answer) and is_worked_out(key):
        return False
    return size_of(answer) <= size_of(key) + max(1, _SPARE * size_of(key)) or _is_standard(answer)


def is_worked_out(tree: Node) -> bool:
    """Nothing in it is left to add, to multiply or to cancel."""
    return not any(map(has_work_left, walk(tree))) and forms.is_in_lowest_terms(tree)


def has_work_left(node: Node) -> bool:
    """The outermost operation has terms to collect, or factors to multiply or cancel."""
    match node:
        case Call("+" | "-"):
            terms = list(terms_of(node))
            kinds = {_kind_of(term) for term in terms}
            return len(kinds) < len(terms) or ZERO in terms
        case Call("^", [Call("^"), _]):
            return True
        case Call("*" | "/" | "^"):
            factors = [(each, power) for each, power in factors_of(node) if not _is_one(each)]
            numbers = [power for each, power in factors if isinstance(each, Number)]
            bases = Counter(arrangement(_base(each)) for each, _ in factors if not isinstance(each, Number))
            return sorted(numbers) not in ([], [1], [-1], [-1, 1]) or bases.total() > len(bases)
    return False


def _is_one(node: Node) -> bool:
    return isinstance(node, Number) and abs(node.value) == 1


def _kind_of(term: Node) -> frozenset[object]:
    return frozenset(
        (arrangement(each), power) for each, power in factors_of(term) if not isinstance(each, Number)
    )


def _base(factor: Node) -> Node:
    match factor:
        case Call("exp"):
            return Name("e")
        case Call("^", [base, _]):
            return base
    return factor


def _is_standard(tree: Node) -> bool:
    """A polynomial that is multiplied out, or a product or quotient of such."""
    if any(isinstance(each, Call) and each.function not in _ARITHMETIC for each in walk(tree)):
        return False
    sums = [factor for factor, _ in factors_of(tree) if is_sum(factor)]
    inside = [each for one in sums for term in terms_of(one) for each in factors_of(term)]
    return all(not names_in(factor) or (isinstance(factor, Name) and power > 0) for factor, power in inside)
