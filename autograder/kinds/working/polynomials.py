"""Exact polynomials in one unknown, which may be a letter or a tree such as 2^x."""

import math
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import zip_longest
from typing import TypeAlias

from workings.solutions.formulas.regions import solve
from workings.solutions.formulas.trees import ZERO, call, joined
from workings.solutions.language.evaluate import calculate
from workings.solutions.language.expression import Call, Name, Node, Number, names_in, walk
from workings.solutions.language.library import CONSTANTS, resolve
from workings.solutions.language.quantity import Real, Undefined, single
from workings.solutions.language.tidy_formula import tidy

# The coefficients from the constant up, with no 0 at the end.
Polynomial: TypeAlias = tuple[Fraction, ...]

MAX_DEGREE = 8
_MAX_BITS = 200


def is_constant(node: Node) -> bool:
    return names_in(node) <= CONSTANTS.keys()


def has_decimals(node: Node) -> bool:
    return any(isinstance(each, Number) and each.value != int(each.value) for each in walk(node))


def value_of(node: Node) -> Real | None:
    """A Fraction if it is known to be rational. None if it has a letter or no value."""
    with suppress(Undefined):
        return single(calculate(resolve(node), {})).value if is_constant(node) else None
    return None


def as_polynomial(node: Node, unknown: Node) -> Polynomial | None:
    """None unless its coefficients are rational, and it is small."""
    if node == unknown:
        return Fraction(0), Fraction(1)
    if is_constant(node):
        return _trimmed([value]) if isinstance(value := value_of(node), Fraction) else None
    if not isinstance(node, Call) or node.function not in ("+", "-", "*", "/", "^", "negate"):
        return None
    sides = [side for each in node.arguments if (side := as_polynomial(each, unknown)) is not None]
    found = _operated(node.function, sides[0], sides[-1]) if len(sides) == len(node.arguments) else None
    if found is None or len(found) > MAX_DEGREE + 1:
        return None
    return (
        found
        if all(max(map(abs, each.as_integer_ratio())).bit_length() < _MAX_BITS for each in found)
        else None
    )


def _operated(sign: str, left: Polynomial, right: Polynomial) -> Polynomial | None:
    match sign:
        case "negate":
            return scaled(left, -1)
        case "+" | "-":
            return minus(left, scaled(right, -1) if sign == "+" else right)
        case "*":
            return times(left, right)
        case "/" if len(right) == 1:
            return scaled(left, 1 / right[0])
        case "^" if len(right) == 1 and right[0] in range(1, MAX_DEGREE + 1):
            return reduce(times, [left] * int(right[0]))
    return None


def _trimmed(coefficients: list[Fraction]) -> Polynomial:
    while coefficients and not coefficients[-1]:
        coefficients.pop()
    return tuple(coefficients)


def scaled(polynomial: Polynomial, factor: Fraction | int) -> Polynomial:
    return _trimmed([each * factor for each in polynomial])


def minus(one: Polynomial, other: Polynomial) -> Polynomial:
    return _trimmed([left - right for left, right in zip_longest(one, other, fillvalue=Fraction(0))])


def times(one: Polynomial, other: Polynomial) -> Polynomial:
    product = [Fraction(0)] * (len(one) + len(other))
    for power, left in enumerate(one):
        for more, right in enumerate(other):
            product[power + more] += left * right
    return _trimmed(product)


def content(polynomial: Polynomial) -> Fraction:
    """What divides it to leave whole coefficients with no common factor, the highest of them positive."""
    size = Fraction(
        math.gcd(*(each.numerator for each in polynomial)),
        math.lcm(*(each.denominator for each in polynomial)),
    )
    return size if polynomial[-1] > 0 else -size


def factors_in(polynomial: Polynomial) -> list[Polynomial]:
    """A linear factor for each rational root, and then what is left. Their product lacks only the content."""
    rest, found = scaled(polynomial, 1 / content(polynomial)), list[Polynomial]()
    roots = solve(call("==", as_tree(rest, Name("x")), ZERO), "x")[::2] if len(rest) > 2 else ()
    for root in sorted((Fraction(each.place).limit_denominator(int(rest[-1])) for each in roots), key=abs):
        while len(rest) > 2 and (quotient := _without_root(rest, root)):
            found.append((Fraction(-root.numerator), Fraction(root.denominator)))
            rest = scaled(quotient, Fraction(1, root.denominator))
    return [*found, rest] if len(rest) > 1 else found


def _without_root(polynomial: Polynomial, root: Fraction) -> Polynomial | None:
    carried = [Fraction(0)]
    for each in reversed(polynomial):
        carried.append(carried[-1] * root + each)
    return None if carried[-1] else tuple(reversed(carried[1:-1]))


def as_fraction(value: Fraction, in_decimals: bool = False) -> Node:
    """With `in_decimals`, a fraction whose decimal ends is written as that."""
    if value.denominator == 1 or (in_decimals and 10**10 % value.denominator == 0):
        return Number(value)
    return tidy(call("/", Number(Fraction(value.numerator)), Number(Fraction(value.denominator))))


def as_tree(polynomial: Polynomial, unknown: Node, in_decimals: bool = False) -> Node:
    terms = []
    for power, size in reversed([*enumerate(polynomial)]):
        raised = call("^", unknown, Number(Fraction(power)))
        if isinstance(as_fraction(size, in_decimals), Number):
            terms.append(call("*", Number(size), raised))
        else:
            above = call("*", Number(Fraction(size.numerator)), raised)
            terms.append(call("/", above, Number(Fraction(size.denominator))))
    return tidy(joined("+", terms)) if terms else ZERO


def as_product(size: Fraction, factors: list[Polynomial], unknown: Node) -> Node:
    powers = [
        call("^", as_tree(each, unknown), Number(Fraction(factors.count(each))))
        for each in dict.fromkeys(factors)
    ]
    return tidy(joined("*", [as_fraction(size), *powers]))
