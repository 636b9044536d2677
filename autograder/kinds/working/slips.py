"""Tells a slip, which leaves a line much as it should be, from a line that belongs to no such problem."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from itertools import zip_longest

from workings.autograder.kinds.working.polynomials import (
    Polynomial,
    as_polynomial,
    content,
    scaled,
)
from workings.solutions.formulas.conditions import comparisons_in, is_solved
from workings.solutions.formulas.terms import arrangement, factors_of, signed_terms
from workings.solutions.formulas.trees import ZERO, call, joined, uses
from workings.solutions.language.expression import Call, Name, Node, Number, walk


def is_a_slip(line: Node, before: Node, following: Iterable[Node], variable: str) -> bool:
    """`following` are the right lines that could have come after `before`."""
    return any(
        _differs_in_one_coefficient(line, each, variable, may_divide=each is before)
        or _shares_its_terms(line, each, variable)
        for each in (before, *following)
    )


def _residuals(line: Node) -> list[Node]:
    """What a line compares with 0. The cases of an equation are multiplied together."""
    gaps = [call("-", *each.arguments) for each in comparisons_in(line)]
    return [joined("*", gaps)] if uses(line, "or") and uses(line, "==") else gaps or [line]


def _differs_in_one_coefficient(line: Node, right: Node, variable: str, may_divide: bool) -> bool:
    theirs, ours = (
        [as_polynomial(each, Name(variable)) for each in _residuals(one)] for one in (line, right)
    )
    # Any guess, such as x = 100, is one coefficient away from the answer.
    is_one_answer = (len(comparisons_in(each)) == 1 and is_solved(each, variable) for each in (line, right))
    if len(theirs) != len(ours) or any(is_one_answer):
        return False
    return all(
        one is not None
        and other
        and any(_is_one_apart(one, scaled(other, each)) for each in _scales(right, one, other, may_divide))
        for one, other in zip(theirs, ours, strict=True)
    )


def _scales(right: Node, theirs: Polynomial, ours: Polynomial, may_divide: bool) -> set[Fraction]:
    """What both sides may have been multiplied by, in the same step as the slip."""
    if not comparisons_in(right):
        return {Fraction(1)}
    terms = [
        term for each in comparisons_in(right) for side in each.arguments for _, term in signed_terms(side)
    ]
    sizes = [size for each in terms if (size := _coefficient(each))]
    denominators = {each.denominator for each in sizes}
    scales = {Fraction(each) for each in (1, math.prod(denominators), math.lcm(*denominators))}
    scales |= {1 / content(tuple(sizes))} if sizes and may_divide else set()
    scales |= {theirs[-1] / ours[-1]} if len(theirs) == len(ours) > 2 else set()
    return {sign * each for each in scales for sign in (1, -1)}


def _coefficient(term: Node) -> Fraction:
    numbers = [
        (each, power) for each, power in factors_of(term) if isinstance(each, Number) and abs(power) == 1
    ]
    return math.prod(
        (Fraction(each.value) ** power if each.value else Fraction(0) for each, power in numbers),
        start=Fraction(1),
    )


def _is_one_apart(one: Polynomial, other: Polynomial) -> bool:
    pairs = list(zip_longest(one, other, fillvalue=0))
    return sum(left != right for left, right in pairs) == 1 and any(
        left == right != 0 for left, right in pairs
    )


def _shares_its_terms(line: Node, right: Node, variable: str) -> bool:
    """It has the letter as often, and at least half of the same terms, whatever their signs."""
    if [*walk(line)].count(Name(variable)) != [*walk(right)].count(Name(variable)):
        return False
    theirs, ours = (Counter(_terms_in(each, variable)) for each in (line, right))
    return bool(theirs) and 2 * (theirs & ours).total() >= max(theirs.total(), ours.total())


def _terms_in(node: Node, variable: str) -> Iterator[Hashable]:
    """Its numbers, functions and terms such as 3x, at any depth. The bare letter and 0 are in most lines."""
    if node in (Name(variable), ZERO):
        return
    if isinstance(node, Call) and any(
        isinstance(each, Call) and each.function not in ("*", "^", "negate") for each in walk(node)
    ):
        yield from (
            [node.function]
            if node.function.isalpha() and node.function not in ("and", "or", "negate")
            else []
        )
        yield from (each for argument in node.arguments for each in _terms_in(argument, variable))
    else:
        yield frozenset([arrangement(node), arrangement(call("negate", node))])
