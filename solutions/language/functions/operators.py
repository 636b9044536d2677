"""Declares the operators: arithmetic, comparisons and logic."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from workings.solutions.language import quantity
from workings.solutions.language.functions.declaration import Function, Trait, calculator_key
from workings.solutions.language.quantity import lift


def _sympy_power(sympy: Any, base: Any, exponent: Any) -> Any:
    # Other powers stay unevaluated, as sympy would factorise the base or write out a million digits.
    is_cheap = not (base.is_number and exponent.is_Rational) or (exponent.q <= 2 and abs(exponent.p) <= 12)
    return sympy.Pow(base, exponent, evaluate=is_cheap or base is sympy.E)


def _comparison(sign: str, relation: Callable[[Any, Any], bool], on_complex: str | None = None) -> Function:
    return Function(
        sign,
        partial(quantity.compare, relation),
        on_complex=on_complex,
        precise=lambda precise, x, y: precise.compare(relation, x, y),
        python=f"A {sign} B",
    )


ARITHMETIC = [
    calculator_key(
        "+",
        quantity.add,
        on_complex="complex(a + c, b + d)",
        sympy=lambda _, x, y: x + y,
        precise="add",
        cost=1,
        derivative="du + dv",
        python="A + B",
    ),
    calculator_key(
        "-",
        quantity.subtract,
        on_complex="complex(a - c, b - d)",
        sympy=lambda _, x, y: x - y,
        precise="subtract",
        cost=1,
        derivative="du - dv",
        python="A - B",
    ),
    calculator_key(
        "*",
        quantity.multiply,
        on_complex="complex(a * c - b * d, a * d + b * c)",
        sympy=lambda _, x, y: x * y,
        precise=lambda _, x, y: x * y,
        cost=1,
        derivative="du * v + u * dv",
        partial_derivatives=("du * v", "u * dv"),
        python="A * B",
    ),
    calculator_key(
        "/",
        quantity.divide,
        traits=Trait.ZERO_WITH_ITS_ARGUMENT,
        on_complex="complex((a * c + b * d) / (c^2 + d^2), (b * c - a * d) / (c^2 + d^2))",
        sympy=lambda _, x, y: x / y,
        precise="divide",
        cost=1,
        derivative="(du * v - u * dv) / v^2",
        partial_derivatives=("du / v", "-u * dv / v^2"),
        python="A / B",
    ),
    calculator_key(
        "^",
        quantity.power,
        traits=Trait.ZERO_WITH_ITS_ARGUMENT,
        on_complex="exp(complex(c, d) * complex(ln(hypot(a, b)), arg(complex(a, b))))",
        sympy=_sympy_power,
        precise="power",
        cost=4,
        derivative="u^v * (dv * ln(u) + v * du / u)",
        partial_derivatives=("v * du * u^(v - 1)", "dv * ln(u) * u^v"),
        breaks=("u",),
        python="A ** B",
        aliases=("pow", "power"),
    ),
    calculator_key(
        "negate",
        quantity.negate,
        traits=Trait.ZERO_WITH_ITS_ARGUMENT,
        on_complex="complex(-a, -b)",
        sympy=lambda _, x: -x,
        precise=lambda _, x: -x,
        cost=1,
        derivative="-du",
        python="-A",
    ),
]
CONDITIONS = [
    Function(
        "and",
        lift(lambda *truths: int(all(truths)), jumps=True),
        precise=lambda precise, *truths: precise.mp.mpf(all(truths)),
        python="np.all(np.broadcast_arrays(ALL), axis=0)",
    ),
    # `high_precision` evaluates `or` itself, as one side may have no value.
    Function(
        "or",
        lift(lambda *truths: int(any(truths)), jumps=True),
        python="np.any(np.broadcast_arrays(ALL), axis=0)",
    ),
    Function(
        "not",
        lift(lambda condition: int(not condition), jumps=True),
        precise=lambda precise, truth: precise.mp.mpf(not truth),
        python="np.logical_not(A)",
    ),
    _comparison("<", operator.lt),
    _comparison("<=", operator.le),
    _comparison(">", operator.gt),
    _comparison(">=", operator.ge),
    _comparison("==", operator.eq, on_complex="a == c and b == d"),
    _comparison("!=", operator.ne, on_complex="a != c or b != d"),
]
