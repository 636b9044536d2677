"""Tests whether a formula is expanded, factored or in lowest terms, and rewrites it in those forms."""

import math
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from typing import Any

from workings.solutions.formulas.terms import as_whole, factors_of, is_sum, terms_of
from workings.solutions.formulas.trees import ONE, Undecided, call, joined, number
from workings.solutions.language.expression import Call, Node, Number, names_in, walk
from workings.solutions.language.tidy_formula import tidy

# sympy cannot be interrupted, so it is given only polynomials that are small enough to be quick.
_MAX_DEGREE, _MAX_TERMS, _MAX_DIGITS = 24, 1000, 30


def is_expanded(tree: Node, letters: frozenset[str]) -> bool:
    """No bracket is left to multiply out, and like terms are collected."""
    kinds = []
    for term in terms_of(tree):
        powers: Counter[Node] = Counter()
        for factor, power in factors_of(term):
            if is_sum(factor) and power > 0 and names_in(factor) & letters:
                return False
            if not isinstance(factor, Number):
                powers[factor] += power
        kinds.append(frozenset(powers.items()))
    return len(set(kinds)) == len(kinds)


def is_factored(tree: Node, letters: frozenset[str]) -> bool:
    """No factor splits further over the rational numbers, nor has a whole number to take out."""
    sums = [factor for factor, _ in factors_of(tree) if is_sum(factor) and names_in(factor) & letters]
    return all(map(_is_prime, sums))


@lru_cache(maxsize=1024)
def _is_prime(factor: Node) -> bool:
    polynomial = _Polynomial(factor).polynomial
    content, parts = polynomial.factor_list()
    has_a_common_number = abs(content) != 1 and all(each.is_Integer for each in polynomial.coeffs())
    return sum(times for _, times in parts) <= 1 and not has_a_common_number


def is_in_lowest_terms(tree: Node) -> bool:
    """No fraction in it has a factor both above and below its line."""
    for term in terms_of(tree):
        factors = list(factors_of(term))
        if all(power > 0 for _, power in factors):
            continue
        above, below = (
            joined("*", [ONE, *(factor for factor, power in factors if (power > 0) == side)])
            for side in (True, False)
        )
        both = _Polynomial(above, below)
        top, bottom = both.polynomials
        whole_numbers = [int(each) for each in (*top.coeffs(), *bottom.coeffs()) if each.is_Integer]
        is_whole = len(whole_numbers) == len(top.coeffs()) + len(bottom.coeffs())
        if top.gcd(bottom).total_degree() or (is_whole and math.gcd(*whole_numbers) > 1):
            return False
    return True


def cancelled(tree: Node) -> Node:
    """As one fraction in lowest terms."""
    both = _Polynomial(*_over_one_line(tree))
    top, bottom = both.polynomials
    if bottom.is_zero:
        raise Undecided("it divides by zero")
    top, bottom = top.cancel(bottom, include=True)
    return tidy(call("/", both.as_tree(top), both.as_tree(bottom)))


def _over_one_line(node: Node) -> tuple[Node, Node]:
    match node:
        case Call("negate", [inside]):
            return _over_one_line(call("*", number(-1), inside))
        case Call("^", [base, exponent]) if times := as_whole(exponent):
            top, bottom = (call("^", each, number(abs(times))) for each in _over_one_line(base))
            return (top, bottom) if times > 0 else (bottom, top)
        case Call("+" | "-" | "*" | "/" as sign, [left, right]):
            (top, bottom), (over, under) = _over_one_line(left), _over_one_line(right)
            over, under = (under, over) if sign == "/" else (over, under)
            is_product = sign in "*/"
            above = (
                call("*", top, over)
                if is_product
                else call(sign, call("*", top, under), call("*", over, bottom))
            )
            if any(islice(walk(above), _MAX_TERMS, None)):
                raise Undecided("it is too large to check its form")
            return above, tidy(call("*", bottom, under))
    return node, ONE


def expanded(tree: Node) -> Node:
    whole = _Polynomial(tree)
    return whole.as_tree(whole.polynomial)


def factored(tree: Node) -> Node:
    coefficient, above, below = Fraction(1), list[Node](), list[Node]()
    for factor, power in factors_of(tree):
        whole = _Polynomial(factor)
        content, parts = whole.polynomial.factor_list()
        coefficient *= Fraction(content.p, content.q) ** power
        for part, times in sorted(parts, key=lambda each: len(each[0].terms())):
            (above if power > 0 else below).append(call("^", whole.as_tree(part), number(abs(power) * times)))
    top, bottom = number(coefficient.numerator), number(coefficient.denominator)
    return tidy(call("/", joined("*", [top, *above]), joined("*", [bottom, *below])))


class _Polynomial:
    """Trees as polynomials. Whatever is no sum, product or power, such as sin(x), counts as a letter."""

    def __init__(self, *trees: Node) -> None:
        import sympy

        self.sympy, self.letters = sympy, dict[Node, Any]()
        expressions, degrees = zip(*map(self._converted, trees), strict=True)
        degree = max(degrees)
        if degree > _MAX_DEGREE or math.comb(degree + len(self.letters), degree) > _MAX_TERMS:
            raise Undecided("it is too large to check its form")
        self.letters = dict(
            sorted(self.letters.items(), key=lambda each: (isinstance(each[0], Call), str(each[0])))
        )
        symbols = [*self.letters.values()] or [sympy.Dummy()]
        self.polynomials = [sympy.Poly(each, *symbols, domain="QQ") for each in expressions]
        self.polynomial = self.polynomials[0]

    def _converted(self, node: Node) -> tuple[Any, int]:
        """The sympy expression, and an upper bound on its degree."""
        match node:
            case Number(value) if len(str(Fraction(value))) <= 2 * _MAX_DIGITS:
                return self.sympy.Rational(*value.as_integer_ratio()), 0
            case Call("negate", [inside]):
                return self._converted(call("*", number(-1), inside))
            case Call("/", [top, bottom]) if top != ONE:
                return self._converted(call("*", top, call("/", ONE, bottom)))
            case Call("/", [_, bottom]) if isinstance(size := tidy(bottom), Number) and size.value:
                return self._converted(Number(1 / size.value))
            case Call("+" | "-" | "*" as sign, sides):
                (one, first), (other, second) = map(self._converted, sides)
                if sign == "*":
                    return one * other, first + second
                return one + other if sign == "+" else one - other, max(first, second)
            case Call("^", [base, exponent]) if (times := as_whole(exponent) or 0) > 0:
                one, degree = self._converted(base)
                is_huge = one.is_Rational and len(str(one)) * times > 10 * _MAX_DIGITS
                if is_huge or degree * times > _MAX_DEGREE:
                    raise Undecided("it is too large to check its form")
                return one**times, degree * times
        return self.letters.setdefault(node, self.sympy.Dummy()), 1

    def as_tree(self, polynomial: Any) -> Node:
        terms = []
        for powers, size in polynomial.terms():
            raised = [
                call("^", each, number(power)) for each, power in zip(self.letters, powers, strict=False)
            ]
            terms.append(call("/", joined("*", [number(size.p), *raised]), number(size.q)))
        return tidy(joined("+", terms))
