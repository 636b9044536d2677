"""The functions that work on one number at a time, and on a list entry by entry."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from statistics import NormalDist

from workings.solutions import quantity
from workings.solutions.quantity import Quantity, Real, Undefined, exactly, lift, whole
from workings.solutions.rounding import round_half_up

MAX_ROUND_PLACES = 20
_MAX_COUNT = 1000


def _keeping(known: int, gives: int, function: Callable[[Real], float]) -> Callable[..., Quantity]:
    """A function that is rational at one argument, as exp is at 0."""
    return lift(lambda number: gives if number == known else function(number))


def _logarithm(function: Callable[..., Quantity]) -> Callable[..., Quantity]:
    """Whoever rounds a small number to 0 must drop it, or keep a digit, which leaves at least half of it."""

    def log(number: Quantity, *base: Quantity) -> Quantity:
        if number.low == 0 < number.value:
            number = Quantity(number.value, float(number.value) / 2, number.high)
        return function(number, *base)

    return log


def _wave(function: Callable[[Real], float], peak: float) -> Callable[[Quantity], Quantity]:
    at_the_ends = lift(lambda angle: 0 if abs(height := function(angle)) < 1e-15 * abs(angle) else height)

    def wave(angle: Quantity) -> Quantity:
        first = math.ceil((angle.low - peak) / math.pi)
        turns = [turn for turn in (first, first + 1) if peak + turn * math.pi <= angle.high]
        return at_the_ends(angle).spanning(*[exactly(1 - 2 * (turn % 2)) for turn in turns])

    return wave


def _stepwise(function: Callable[[Real], int]) -> Callable[..., Quantity]:
    # Float error must not push ln(e^3) below 3.
    return lift(lambda number: function(float(f"{number:.14g}") if isinstance(number, float) else number))


def _count(number: Quantity) -> int:
    if not 0 <= whole(number) <= _MAX_COUNT:
        raise Undefined(f"a count from 0 to {_MAX_COUNT} is needed")
    return whole(number)


def _round(number: Quantity, places: Quantity | None = None) -> Quantity:
    digits = whole(places) if places else 0
    if abs(digits) > MAX_ROUND_PLACES:
        raise Undefined(f"round takes at most {MAX_ROUND_PLACES} places")
    return lift(lambda each: Fraction(round_half_up(each, digits)))(number)


def _t_cdf(t: Real, freedom: Real) -> float:
    import mpmath

    if freedom <= 0:
        raise Undefined("the degrees of freedom must be positive")
    tail = float(
        mpmath.betainc(float(freedom) / 2, 0.5, 0, float(freedom / (freedom + t * t)), regularized=True)
    )
    return 1 - tail / 2 if t > 0 else tail / 2


def _chi2_cdf(size: Real, freedom: Real) -> float:
    import mpmath

    if size < 0 or freedom <= 0:
        raise Undefined("chi-squared needs positive numbers")
    return float(mpmath.gammainc(float(freedom) / 2, 0, float(size) / 2, regularized=True))


def _inverse(cdf: Callable[[Real, Real], float], low: float) -> Callable[..., Quantity]:
    def quantile(probability: Real, freedom: Real) -> float:
        below, above = low, 1e4
        if not cdf(below, freedom) < probability < cdf(above, freedom):
            raise Undefined("a probability between 0 and 1 is needed")
        for _ in range(60):
            middle = (below + above) / 2
            below, above = (middle, above) if cdf(middle, freedom) < probability else (below, middle)
        return above

    return lift(quantile)


def _all(*conditions: Quantity) -> Quantity:
    return lift(lambda *truths: int(all(truths)))(*conditions)


def _any(*conditions: Quantity) -> Quantity:
    return lift(lambda *truths: int(any(truths)))(*conditions)


_RELATIONS = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "==": operator.eq, "!=": operator.ne,
}  # fmt: skip

OPERATORS: dict[str, Callable[..., Quantity]] = {
    "+": quantity.add,
    "-": quantity.subtract,
    "*": quantity.multiply,
    "/": quantity.divide,
    "^": quantity.power,
    "negate": quantity.negate,
    "and": _all,
    "or": _any,
    "not": lift(lambda condition: int(not condition)),
    **{sign: partial(quantity.compare, relation) for sign, relation in _RELATIONS.items()},
}

# Keyed by how each is called. A `?` marks an argument that can be left out.
ENTRYWISE: dict[str, Callable[..., Quantity]] = {
    "abs(x)": quantity.absolute,
    "sqrt(x)": lift(lambda number: quantity.exact_power(number, Fraction(1, 2))),
    "exp(x)": _keeping(0, 1, math.exp),
    "ln(x)": _logarithm(_keeping(1, 0, math.log)),
    "log2(x)": _logarithm(lift(lambda number: quantity.exact_log(number, Fraction(2)))),
    "log10(x)": _logarithm(lift(lambda number: quantity.exact_log(number, Fraction(10)))),
    "log(x, base)": _logarithm(lift(quantity.exact_log)),
    "sin(x)": _wave(math.sin, peak=math.pi / 2),
    "cos(x)": _wave(math.cos, peak=0),
    "asin(x)": _keeping(0, 0, math.asin),
    "acos(x)": _keeping(1, 0, math.acos),
    "atan(x)": _keeping(0, 0, math.atan),
    "tanh(x)": _keeping(0, 0, math.tanh),
    "floor(x)": _stepwise(math.floor),
    "ceil(x)": _stepwise(math.ceil),
    "round(x, places?)": _round,
    "factorial(n)": lambda n: exactly(math.factorial(_count(n))),
    "choose(n, k)": lambda n, k: exactly(math.comb(_count(n), _count(k))),
    "normal_cdf(z)": lift(lambda z: NormalDist().cdf(float(z))),
    "normal_inv(p)": lift(lambda p: NormalDist().inv_cdf(float(p))),
    "t_cdf(t, df)": lift(_t_cdf),
    "t_inv(p, df)": _inverse(_t_cdf, low=-1e4),
    "chi2_cdf(x, df)": lift(_chi2_cdf),
    "chi2_inv(p, df)": _inverse(_chi2_cdf, low=0),
}
