"""Tells a slip, which leaves a line much as it should be, from junk or the working for other numbers."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from itertools import zip_longest

from workings.autograder.kinds.working.polynomials import Polynomial, as_polynomial, content, minus, scaled
from workings.solutions.formulas.conditions import comparisons_in, is_solved
from workings.solutions.formulas.terms import arrangement, factors_of, signed_terms
from workings.solutions.formulas.trees import COMPARISONS, ZERO, call, joined, uses
from workings.solutions.language.expression import Call, Name, Node, Number, walk
from workings.solutions.language.tidy_formula import tidy

# A line that has lost or gained a term with the letter must keep this many others.
_ENOUGH_TERMS = 3


def is_a_slip(line: Node, before: Node, following: Iterable[Node], variable: str) -> bool:
    """`following` are the right lines that could have come after `before`."""
    letter = Name(variable)
    return any(
        _differs_in_one_coefficient(line, each, letter, may_divide=each is before)
        or _differs_in_one_term(line, each, letter)
        for each in (before, *following)
    )


def _differs_in_one_coefficient(line: Node, right: Node, letter: Name, may_divide: bool) -> bool:
    # Any guess, such as x = 100, is one coefficient away from the answer.
    if any(len(comparisons_in(each)) == 1 and is_solved(each, letter.name) for each in (line, right)):
        return False
    theirs, ours = _sides(line, letter), _sides(right, letter)
    scales = _scales(right, may_divide) if comparisons_in(right) else {Fraction(1)}
    return 0 < len(theirs) == len(ours) and all(
        _is_one_apart(one, other, scales) for one, other in zip(theirs, ours, strict=True)
    )


def _sides(line: Node, letter: Name) -> list[tuple[Polynomial, Polynomial]]:
    """Those of each comparison, if all are polynomials. The cases of an equation are multiplied together."""
    pairs = [each.arguments for each in comparisons_in(line)] or [(line, ZERO)]
    if uses(line, "or") and uses(line, "=="):
        pairs = [(joined("*", (call("-", *each) for each in pairs)), ZERO)]
    sides = [one for pair in pairs for each in pair if (one := as_polynomial(each, letter)) is not None]
    return list(zip(sides[::2], sides[1::2], strict=True)) if len(sides) == 2 * len(pairs) else []


def _scales(right: Node, may_divide: bool) -> set[Fraction]:
    """What both sides may have been multiplied by, in the same step as the slip."""
    terms = [
        term for each in comparisons_in(right) for side in each.arguments for _, term in signed_terms(side)
    ]
    sizes = tuple(filter(None, map(_coefficient, terms)))
    denominators = {each.denominator for each in sizes}
    scales = {Fraction(each) for each in (1, math.prod(denominators), math.lcm(*denominators))}
    scales |= {1 / content(sizes)} if sizes and may_divide else set()
    return {sign * each for each in scales for sign in (1, -1)}


def _coefficient(term: Node) -> Fraction:
    sizes = (
        Fraction(each.value) ** power if each.value else Fraction(0)
        for each, power in factors_of(term)
        if isinstance(each, Number) and abs(power) == 1
    )
    return math.prod(sizes, start=Fraction(1))


def _is_one_apart(
    theirs: tuple[Polynomial, Polynomial], ours: tuple[Polynomial, Polynomial], scales: set[Fraction]
) -> bool:
    gap, right = minus(*theirs), minus(*ours)
    if len(scales) > 1 and len(gap) == len(right) > 2:
        scales = scales | {gap[-1] / right[-1]}
    for scale in scales:
        pairs = list(zip_longest(gap, scaled(right, scale), fillvalue=0))
        if sum(one != other for one, other in pairs) != 1 or not any(
            one == other != 0 for one, other in pairs
        ):
            continue
        # Until the letter is on one side, its terms or else the numbers must be as they were, side by side.
        own, rights = _halves(theirs, Fraction(1)), _halves(ours, abs(scale))
        if min(map(len, theirs)) < 2 or own[0] == rights[0] or own[1] == rights[1]:
            return True
    return False


def _halves(sides: Iterable[Polynomial], scale: Fraction) -> tuple[set[Polynomial], set[Polynomial]]:
    """The sizes of the letter's terms on each side, and of the numbers."""
    sizes = [tuple(map(abs, scaled(each, scale))) for each in sides]
    return {each[1:] for each in sizes}, {each[:1] for each in sizes}


def _differs_in_one_term(line: Node, right: Node, letter: Name) -> bool:
    """Any of its signs may be wrong too."""
    theirs, ours = (Counter(_terms_in(tidy(each), letter)) for each in (line, right))
    shared = (theirs & ours).total()
    is_same_shape = [*walk(line)].count(letter) == [*walk(right)].count(letter)
    is_same_shape = is_same_shape and _functions_in(line) == _functions_in(right)
    return shared >= max(theirs.total() - 1, ours.total() - 1, 1 if is_same_shape else _ENOUGH_TERMS)


def _functions_in(line: Node) -> set[str]:
    """Leaves out the signs, which a slip may change."""
    names = {each.function for each in walk(tidy(line)) if isinstance(each, Call)}
    return names - {"+", "-", "*", "negate", *COMPARISONS}


def _terms_in(node: Node, letter: Name) -> Iterator[Hashable]:
    """Its numbers and its terms such as 3x, at any depth. The bare letter and 0 are in most lines."""
    is_one_term = all(each.function in ("*", "^", "negate") for each in walk(node) if isinstance(each, Call))
    if isinstance(node, Call) and not is_one_term:
        power = node.arguments[1:] if node.function == "^" and isinstance(node.arguments[1], Number) else ()
        for each in node.arguments[: len(node.arguments) - len(power)]:
            yield from _terms_in(each, letter)
    elif node not in (letter, ZERO):
        yield frozenset([arrangement(node), arrangement(call("negate", node))])
