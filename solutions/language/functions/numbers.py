"""Roots, rounding, growth and counting."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from workings.solutions.language import quantity
from workings.solutions.language.functions.declaration import Function, Groups, NoExactForm, calculator_key
from workings.solutions.language.quantity import Quantity, Real, Undefined, as_float, exactly, lift, whole
from workings.solutions.language.rounding import round_half_up

_MAX_ROUND_PLACES = 20
_MAX_COUNT = 1000


def rational_at(known: int, gives: int, function: Callable[[Real], float]) -> Callable[..., Quantity]:
    """A function that is rational at one argument, as exp is at 0."""

    def at(number: Real) -> Real | int:
        nearest = as_float(number)
        return gives if nearest == known and number == known else function(nearest)

    return lift(at)


def _logarithm(function: Callable[..., Quantity]) -> Callable[..., Quantity]:
    """Whoever rounds a small number to 0 must drop it, or keep a digit, which leaves at least half of it."""

    def log(number: Quantity, *base: Quantity) -> Quantity:
        kept = number
        if number.low == 0 < number.value:
            kept = Quantity(number.value, float(number.value) / 2, number.high)
        result = function(kept, *base)
        result.origin = log, number, *base
        return result

    return log


def _stepwise(function: Callable[[Real], int]) -> Callable[..., Quantity]:
    # Float error must not push ln(e^3) below 3.
    return lift(
        lambda number: function(float(f"{number:.14g}") if isinstance(number, float) else number), jumps=True
    )


def _count(number: Quantity) -> int:
    if not 0 <= whole(number) <= _MAX_COUNT:
        raise Undefined(f"a count from 0 to {_MAX_COUNT} is needed")
    return whole(number)


def _round(number: Quantity, places: Quantity | None = None) -> Quantity:
    digits = whole(places) if places else 0
    if abs(digits) > _MAX_ROUND_PLACES:
        raise Undefined(f"round takes at most {_MAX_ROUND_PLACES} places")
    return lift(lambda each: Fraction(round_half_up(each, digits)))(number)


def _sympy_round(sympy: Any, number: Any, places: Any = 0) -> Any:
    if abs(places) > _MAX_ROUND_PLACES:
        raise NoExactForm
    scale = sympy.Integer(10) ** places
    return sympy.sign(number) * sympy.floor(abs(number) * scale + sympy.S.Half) / scale


def _log_to(base: int) -> Function:
    return calculator_key(
        f"log{base}(x)",
        _logarithm(lift(partial(quantity.exact_log, base=Fraction(base)))),
        lambda sympy, number: sympy.log(number) / sympy.log(base),
        rf"\log_{{{base}}}\left(#1\right)",
    )


GROUPS: Groups = {
    "Numbers": [
        calculator_key("abs(x)", quantity.absolute, "Abs", r"\left|#1\right|"),
        calculator_key(
            "sqrt(x)", lift(lambda x: quantity.exact_power(x, Fraction(1, 2))), "sqrt", r"\sqrt{#1}"
        ),
        Function("floor(x)", _stepwise(math.floor), sympy="floor", latex=r"\lfloor #1 \rfloor", typed=True),
        Function("ceil(x)", _stepwise(math.ceil), sympy="ceiling", latex=r"\lceil #1 \rceil", typed=True),
        Function("round(x, places?)", _round, sympy=_sympy_round, typed=True),
        Function("mod(x, y)", "x - y * floor(x / y)"),
        Function("hypot(x, y)", "sqrt(x^2 + y^2)"),
    ],
    "Growth": [
        calculator_key("exp(x)", rational_at(0, 1, math.exp), "exp", "e^{#1}"),
        calculator_key("ln(x)", _logarithm(rational_at(1, 0, math.log)), "log", r"\ln\left(#1\right)"),
        _log_to(2),
        _log_to(10),
        calculator_key(
            "log(x, base)", _logarithm(lift(quantity.exact_log)), "log", r"\log_{#2}\left(#1\right)"
        ),
        Function("sigmoid(x)", "1 / (1 + exp(-x))"),
        calculator_key("tanh(x)", rational_at(0, 0, math.tanh), "tanh"),
    ],
    "Counting": [
        Function(
            "factorial(n)",
            lambda n: exactly(math.factorial(_count(n))),
            sympy="factorial",
            latex="@1!",
            typed=True,
        ),
        Function(
            "choose(n, k)",
            lambda n, k: exactly(math.comb(_count(n), _count(k))),
            sympy="binomial",
            latex=r"\binom{#1}{#2}",
            typed=True,
        ),
        Function("arrange(n, k)", "choose(n, k) * factorial(k)", typed=True),
    ],
}
