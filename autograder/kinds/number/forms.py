"""Recognises and writes a finished number: a decimal, a fraction, or an exact form such as 5√2."""

import math
from fractions import Fraction
from typing import NamedTuple

from workings.solutions.formulas.simplicity import has_work_left
from workings.solutions.formulas.terms import factors_of, terms_of
from workings.solutions.language.expression import Call, Name, Node, Number, walk
from workings.solutions.language.quantity import Real

_ROOTS = {"sqrt": 2, "cbrt": 3}
_MAX_RADICAND, _MAX_DENOMINATOR = 10**9, 1000


class NumberForm(NamedTuple):
    """What an answer may be written as. A whole number always serves."""

    decimal: bool = True
    fraction: bool = False
    exact: bool = False
    # The answer may be given in another unit than the one that is asked for.
    converts: bool = True

    def takes(self, arithmetic: Node) -> bool:
        return self.fraction if is_in_lowest_terms(arithmetic) else self.exact and is_simplified(arithmetic)


def is_in_lowest_terms(tree: Node) -> bool:
    """It is one fraction of whole numbers, with nothing to cancel."""
    match tree:
        case Call("negate", [inside]):
            return is_in_lowest_terms(inside)
        case Call("/", [Call("negate", [top]), bottom]):
            return is_in_lowest_terms(Call("/", (top, bottom)))
        case Call("/", [Number(top), Number(bottom)]) if top == int(top) and bottom == int(bottom):
            return bottom > 1 and math.gcd(int(top), int(bottom)) == 1
    return False


def is_simplified(tree: Node) -> bool:
    """It is made of whole numbers, pi, e, logarithms and roots, with no root to shorten or to divide by."""
    if any(map(has_work_left, walk(tree))) or not any(map(_is_irrational, walk(tree))):
        return False
    return all(_is_simple_term(term, may_hold_a_sum=True) for term in terms_of(tree))


def _is_simple_term(term: Node, may_hold_a_sum: bool) -> bool:
    factors = [
        each for each in factors_of(term) if each[0] not in (Number(Fraction(1)), Number(Fraction(-1)))
    ]
    numbers = [each.value for each, _ in factors if isinstance(each, Number)]
    if any(each != int(each) for each in numbers) or (len(numbers) > 1 and math.gcd(*map(int, numbers)) > 1):
        return False
    others = [(each, power) for each, power in factors if not isinstance(each, Number)]
    roots = [power for each, power in others if isinstance(each, Call) and each.function in _ROOTS]
    if roots not in ([], [1]):
        return False
    if may_hold_a_sum and len(others) == 1 and others[0][1] == 1 and len([*terms_of(others[0][0])]) > 1:
        return all(_is_simple_term(each, may_hold_a_sum=False) for each in terms_of(others[0][0]))
    return all(_is_irrational(each) for each, _ in others)


def _is_irrational(node: Node) -> bool:
    match node:
        case Name("pi" | "e") | Call("exp", [Number()]):
            return True
        case Call("ln", [Number(value)]):
            return value > 1
        case Call("sqrt" | "cbrt" as root, [Number(value)]) if (
            value == int(value) and 1 < value < _MAX_RADICAND
        ):
            return _outside_a_root(int(value), _ROOTS[root]) == 1
    return False


def _outside_a_root(radicand: int, degree: int) -> int:
    """The largest whole number that can be taken out."""
    return next(
        each for each in range(round(radicand ** (1 / degree)), 0, -1) if radicand % each**degree == 0
    )


def spelt_exactly(number: Real) -> str | None:
    """As a fraction, a multiple of a square root, or a multiple of π. None if it is none of these."""
    if isinstance(number, Fraction):
        return str(number)
    sign, size = "-" if number < 0 else "", abs(number)
    if ratio := _as_ratio(size):
        return f"{sign}{ratio}"
    if (
        size < 1e4
        and (square := _as_ratio(size**2))
        and square.numerator * square.denominator < _MAX_RADICAND
    ):
        outside = _outside_a_root(radicand := square.numerator * square.denominator, 2)
        return sign + _multiple(Fraction(outside, square.denominator), f"√{radicand // outside**2}")
    turns = _as_ratio(size / math.pi)
    return sign + _multiple(turns, "π") if turns else None


def _as_ratio(size: float) -> Fraction | None:
    near = Fraction(size).limit_denominator(_MAX_DENOMINATOR)
    return near if math.isclose(near, size, rel_tol=1e-13) else None


def _multiple(times: Fraction, of: str) -> str:
    above = "" if times.numerator == 1 else times.numerator
    return f"{above}{of}" if times.denominator == 1 else f"{above}{of}/{times.denominator}"
