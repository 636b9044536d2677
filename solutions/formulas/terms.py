"""Splits a formula into terms and factors, and collects like terms."""

from collections import Counter
from collections.abc import Hashable, Iterator
from fractions import Fraction
from itertools import product
from typing import TypeAlias

from workings.solutions.formulas.trees import ONE, ZERO, call, joined, number
from workings.solutions.language.expression import Call, Name, Node, Number
from workings.solutions.language.library import MAX_NODES
from workings.solutions.language.quantity import Undefined
from workings.solutions.language.tidy_formula import tidy

# Each product of bases and their powers, with its coefficient.
_Collected: TypeAlias = dict[frozenset[tuple[Node, Fraction]], Fraction]
_MAX_TERMS, _MAX_POWER = MAX_NODES // 10, 100


class TooLarge(Undefined):
    """The formula is too large to work with. Drawing other givens would not help."""

    def __init__(self) -> None:
        super().__init__("the formula is too large")


def is_sum(node: Node) -> bool:
    return isinstance(node, Call) and node.function in ("+", "-")


def terms_of(node: Node) -> Iterator[Node]:
    """The terms of a sum, without their signs. A bracket that is subtracted stays one term."""
    if isinstance(node, Call) and is_sum(node):
        yield from terms_of(node.arguments[0])
        yield from terms_of(node.arguments[1]) if node.function == "+" else node.arguments[1:]
    else:
        yield node


def as_whole(node: Node) -> int | None:
    match tidy(node):
        case Number(value) if value == int(value):
            return int(value)
    return None


def factors_of(node: Node, power: int = 1) -> Iterator[tuple[Node, int]]:
    """The factors of a product or a quotient, each with its power."""
    match node:
        case Call("*" | "/" as sign, [left, right]):
            yield from factors_of(left, power)
            yield from factors_of(right, power if sign == "*" else -power)
        case Call("negate", [inside]):
            yield number(-1), power
            yield from factors_of(inside, power)
        case Call("^", [base, exponent]) if (times := as_whole(exponent)) is not None:
            yield from factors_of(base, power * times)
        case _:
            yield node, power


def arrangement(node: Node) -> Hashable:
    """A key that is equal for two formulas that differ only in order, in spelling, or by + 0 and * 1."""
    return _arrangement(tidy(node))


def _arrangement(node: Node) -> Hashable:
    terms = Counter(_arranged_term(sign, term) for sign, term in signed_terms(node, 1))
    return frozenset(terms.items())


def signed_terms(node: Node, sign: int = 1) -> Iterator[tuple[int, Node]]:
    """The terms of a sum, each with 1 if it is added and -1 if it is subtracted."""
    if isinstance(node, Call) and is_sum(node):
        yield from signed_terms(node.arguments[0], sign)
        yield from signed_terms(node.arguments[1], sign if node.function == "+" else -sign)
    else:
        yield sign, node


def _arranged_term(sign: int, term: Node) -> Hashable:
    coefficient, factors = Fraction(sign), Counter[tuple[Hashable, bool]]()
    for factor, power in factors_of(term):
        if isinstance(factor, Number) and factor.value and abs(power) <= _MAX_POWER:
            coefficient *= Fraction(factor.value) ** power
        else:
            factors[_arranged_factor(factor), power > 0] += power
    return coefficient, frozenset(factors.items())


def _arranged_factor(factor: Node) -> Hashable:
    match factor:
        case Call("exp", [exponent]):
            return _arranged_factor(call("^", Name("e"), exponent))
        case Call("sqrt", [base]):
            return _arranged_factor(call("^", base, Number(Fraction(1, 2))))
        case Call(function, arguments):
            return _arrangement(factor) if is_sum(factor) else (function, *map(_arrangement, arguments))
    return factor


def collected(node: Node) -> Node:
    """Multiplied out, with like terms collected. Powers of sums stay as they are."""
    terms = []
    for bases, coefficient in _collect(node).items():
        above, below = [number(coefficient.numerator)], [number(coefficient.denominator)]
        for base, power in sorted(bases, key=repr):
            size = call("/", number(abs(power.numerator)), number(power.denominator))
            (above if power > 0 else below).append(call("^", base, size))
        terms.append(tidy(call("/", joined("*", above), joined("*", below))))
    return tidy(joined("+", terms)) if terms else ZERO


def _collect(node: Node) -> _Collected:
    match node:
        case Number(Fraction() as value) if type(node) is Number:
            return {frozenset(): value} if value else {}
        case Call("negate", [inside]):
            return {bases: -coefficient for bases, coefficient in _collect(inside).items()}
        case Call("-", [left, right]):
            return _collect(call("+", left, call("negate", right)))
        case Call("+", [left, right]):
            return _total([*_collect(left).items(), *_collect(right).items()])
        case Call("*", [left, right]):
            return _times(_collect(left), _collect(right))
        case Call("/", [top, bottom]):
            return _times(_collect(top), _raised(bottom, Fraction(-1)))
        case Call("sqrt", [base]):
            return _raised(base, Fraction(1, 2))
        case Call("^", [base, exponent]) if (power := _as_fraction(exponent)) is not None:
            return _raised(base, power)
    return {frozenset([(node, Fraction(1))]): Fraction(1)}


def _as_fraction(node: Node) -> Fraction | None:
    terms = _collect(node)
    power = terms.get(frozenset(), Fraction(0))
    return power if terms.keys() <= {frozenset()} and abs(power) <= _MAX_POWER else None


def _raised(base: Node, power: Fraction) -> _Collected:
    if not power:
        return _collect(ONE)
    # Only a whole power is applied to each factor, as a root of a negative factor has no value.
    if power.denominator == 1 and not is_sum(base) and len(terms := _collect(base)) == 1:
        [(bases, coefficient)] = terms.items()
        return {frozenset((each, own * power) for each, own in bases): coefficient**power.numerator}
    match base:
        case Call("*", [left, right]) if power.denominator == 1:
            return _times(_raised(left, power), _raised(right, power))
    return _collect(base) if power == 1 else {frozenset([(base, power)]): Fraction(1)}


def _times(one: _Collected, other: _Collected) -> _Collected:
    if len(one) * len(other) > _MAX_TERMS:
        raise TooLarge
    terms = []
    for (bases, coefficient), (more, factor) in product(one.items(), other.items()):
        powers = dict(bases)
        for base, power in more:
            powers[base] = powers.get(base, 0) + power
        terms.append((frozenset(each for each in powers.items() if each[1]), coefficient * factor))
    return _total(terms)


def _total(terms: list[tuple[frozenset[tuple[Node, Fraction]], Fraction]]) -> _Collected:
    found: _Collected = {}
    for bases, coefficient in terms:
        found[bases] = found.get(bases, 0) + coefficient
    return {bases: coefficient for bases, coefficient in found.items() if coefficient}
