"""The signs of the language: arithmetic, comparisons and logic."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from workings.solutions.language import quantity
from workings.solutions.language.functions.declaration import Function
from workings.solutions.language.quantity import Quantity, lift


def _sympy_power(sympy: Any, base: Any, exponent: Any) -> Any:
    # Left to itself, sympy factorises the base or writes out a million digits.
    is_cheap = not (base.is_number and exponent.is_Rational) or (exponent.q <= 2 and abs(exponent.p) <= 12)
    return sympy.Pow(base, exponent, evaluate=is_cheap or base is sympy.E)


def _arithmetic(sign: str, body: Callable[..., Quantity], sympy: Callable[..., Any]) -> Function:
    return Function(sign, body, sympy=sympy, closed=True, typed=True)


_RELATIONS = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "==": operator.eq, "!=": operator.ne,
}  # fmt: skip

ARITHMETIC = [
    _arithmetic("+", quantity.add, lambda _, x, y: x + y),
    _arithmetic("-", quantity.subtract, lambda _, x, y: x - y),
    _arithmetic("*", quantity.multiply, lambda _, x, y: x * y),
    _arithmetic("/", quantity.divide, lambda _, x, y: x / y),
    _arithmetic("^", quantity.power, _sympy_power),
    _arithmetic("negate", quantity.negate, lambda _, x: -x),
]
CONDITIONS = [
    Function("and", lift(lambda *truths: int(all(truths)), jumps=True)),
    Function("or", lift(lambda *truths: int(any(truths)), jumps=True)),
    Function("not", lift(lambda condition: int(not condition), jumps=True)),
    *(Function(sign, partial(quantity.compare, relation)) for sign, relation in _RELATIONS.items()),
]
