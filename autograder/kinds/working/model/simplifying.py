"""Finds the form that a simplification must end in, and the lines that lead to it."""

import math
from contextlib import suppress
from fractions import Fraction
from itertools import product

from workings.autograder.kinds.working.polynomials import as_polynomial, as_tree, has_decimals, is_constant
from workings.solutions.formulas import forms, simplicity
from workings.solutions.formulas.terms import (
    TooLarge,
    arrangement,
    as_whole,
    collected,
    factors_of,
    is_sum,
    signed_terms,
)
from workings.solutions.formulas.trees import ONE, call, joined, number
from workings.solutions.language.expression import Call, Name, Node, Number, names_in, walk
from workings.solutions.language.tidy_formula import tidy

_MAX_TERMS = 16


def final_form(start: Node, form: str, variable: str) -> Node:
    """Raises Undecided."""
    if form != "simplified":
        return (
            _like(start, forms.expanded(start))
            if form == "expanded"
            else forms.factored(forms.cancelled(start))
        )
    options = [one := forms.cancelled(start), forms.factored(one)]
    if not _divides_by_a_letter(one):
        options = [_like(start, forms.expanded(one))]
    with suppress(TooLarge):
        # Roots and powers may collect further, but a sum of fractions is to become one fraction.
        if not _divides_by_a_letter(start) or not is_sum(start):
            options.append(_like(start, with_roots(collected(start))))
    finished = [each for each in options if _is_tidy(each, variable)] or options
    return min(finished, key=simplicity.size_of)


def _like(start: Node, node: Node) -> Node:
    """Writes a polynomial's coefficients as decimals, if the start does."""
    for letter in map(Name, names_in(start)) if has_decimals(start) else ():
        if (polynomial := as_polynomial(node, letter)) is not None:
            return as_tree(polynomial, letter, in_decimals=True)
    return node


def is_in_form(tree: Node, final: Node, form: str, variable: str) -> bool:
    """Raises Undecided."""
    if not simplicity.is_worked_out(tree) and simplicity.is_worked_out(final):
        return False
    letters = frozenset([variable])
    if form == "expanded":
        return forms.is_expanded(tree, letters)
    if form == "factored":
        return forms.is_factored(tree, letters)
    if arrangement(tree) == arrangement(final):
        return True
    return (_is_tidy(tree, variable) or not _is_tidy(final, variable)) and simplicity.is_as_simple(
        tree, final
    )


def _is_tidy(tree: Node, variable: str) -> bool:
    """No sum in it has a bracket left to multiply out, and no fraction is inside another."""
    sums = (each for each in walk(tree) if is_sum(each))
    fractions = (each for each in walk(tree) if isinstance(each, Call) and each.function == "/")
    return all(forms.is_expanded(each, frozenset([variable])) for each in sums) and not any(
        _divides_by_a_letter(side) for each in fractions for side in each.arguments
    )


def _divides_by_a_letter(tree: Node) -> bool:
    return any(
        power < 0 and not is_constant(factor) for each in walk(tree) for factor, power in factors_of(each)
    )


def with_roots(node: Node) -> Node:
    """Writes a power of a half as a square root."""
    if not isinstance(node, Call):
        return node
    arguments = tuple(map(with_roots, node.arguments))
    is_a_root = node.function == "^" and arguments[1] == call("/", ONE, number(2))
    return call("sqrt", arguments[0]) if is_a_root else Call(node.function, arguments)


def simplifying_lines(start: Node, final: Node) -> list[Node]:
    """Each stage after the start. Raises Undecided."""
    stages = []
    with suppress(TooLarge):
        if not _divides_by_a_letter(start):
            stages = (
                [multiplied_out(start), _like(start, forms.expanded(start))]
                if is_sum(final) or is_sum(start)
                else []
            )
        elif len(terms := list(signed_terms(start))) > 1:
            tops, below = over_one_denominator(terms)
            above = tidy(joined("+", tops))
            stages = [
                tidy(call("/", each, below)) for each in (above, multiplied_out(above), forms.expanded(above))
            ]
        else:
            stages = [tidy(call("/", *(joined("*", each) for each in _factored_lines(start))))]
    lines = {arrangement(start): start}
    for each in stages:
        # A stage that differs from the end only by sums of numbers, as 2x + 3 + 4 does, is worth a line.
        if arrangement(each) != arrangement(final) or simplicity.size_of(each) > simplicity.size_of(final):
            lines.setdefault(arrangement(each), each)
    return [*list(lines.values())[1:], final]


def _factored_lines(term: Node) -> tuple[list[Node], list[Node]]:
    """The factors above and below the line of one fraction."""
    above, below = list[Node]([ONE]), list[Node]([ONE])
    for factor, power in factors_of(term):
        for piece, times in factors_of(
            forms.factored(forms.cancelled(factor)) if is_sum(factor) else factor, power
        ):
            (above if times > 0 else below).append(call("^", piece, number(abs(times))))
    return above, below


def over_one_denominator(terms: list[tuple[int, Node]]) -> tuple[list[Node], Node]:
    """Each term's numerator over the lowest common denominator, and that denominator."""
    split = [_split(term) for _, term in terms]
    size = math.lcm(*(each.denominator for each, _, _ in split))
    common: dict[Node, int] = {}
    for _, _, below in split:
        common |= {factor: max(power, common.get(factor, 0)) for factor, power in below.items()}
    tops = []
    for (sign, _), (coefficient, above, below) in zip(terms, split, strict=True):
        missing = [
            call("^", factor, number(power - below.get(factor, 0))) for factor, power in common.items()
        ]
        tops.append(tidy(joined("*", [Number(sign * coefficient * size), *above, *missing])))
    return tops, tidy(
        joined("*", [number(size), *(call("^", each, number(power)) for each, power in common.items())])
    )


def _split(term: Node) -> tuple[Fraction, list[Node], dict[Node, int]]:
    """A term's coefficient, its factors above the line, and the powers of those below."""
    coefficient, above, below = Fraction(1), list[Node](), dict[Node, int]()
    for factor, power in factors_of(term):
        if abs(power) > _MAX_TERMS:
            raise TooLarge
        pieces = (
            factors_of(forms.factored(factor), power) if power < 0 and is_sum(factor) else [(factor, power)]
        )
        for piece, times in pieces:
            if isinstance(piece, Number) and piece.value:
                coefficient *= Fraction(piece.value) ** times
            elif times > 0:
                above.append(call("^", piece, number(times)))
            else:
                below[piece] = below.get(piece, 0) - times
    return coefficient, above, below


def multiplied_out(node: Node) -> Node:
    """With its brackets opened, and its like terms not yet collected. Raises TooLarge."""
    return _as_sum([_like(node, with_roots(collected(each))) for each in _opened(node)])


def _as_sum(terms: list[Node]) -> Node:
    """Unlike `tidy`, it leaves two numbers at the end of a sum apart."""
    total, *rest = terms
    for term in rest:
        is_negative = (isinstance(term, Call) and term.function == "negate") or (
            isinstance(term, Number) and term.value < 0
        )
        total = call("-", total, tidy(call("negate", term))) if is_negative else call("+", total, term)
    return total


def _opened(node: Node) -> list[Node]:
    match node:
        case Call("+" | "-"):
            return [
                each if sign > 0 else call("negate", each)
                for sign, term in signed_terms(node)
                for each in _opened(term)
            ]
        case Call("negate", [inside]):
            return [call("negate", each) for each in _opened(inside)]
        case Call("/", [top, bottom]) if is_constant(bottom):
            return [call("/", each, bottom) for each in _opened(top)]
        case Call("^", [base, exponent]) if is_sum(base) and (times := as_whole(exponent) or 0) > 1:
            if times > _MAX_TERMS:
                raise TooLarge
            return [
                each
                for sign, term in signed_terms(collected(joined("*", [base] * times)))
                for each in [term if sign > 0 else call("negate", term)]
            ]
        case Call("*", [left, right]):
            one, other = _opened(left), _opened(right)
            if len(one) * len(other) > _MAX_TERMS:
                raise TooLarge
            return [call("*", *pair) for pair in product(one, other)]
    return [node]
