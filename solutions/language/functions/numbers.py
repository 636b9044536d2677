"""Declares the functions for roots, rounding, exponentials, logarithms and counting."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from workings.solutions.language import quantity
from workings.solutions.language.functions import whole_number_lines
from workings.solutions.language.functions.declaration import (
    Function,
    Groups,
    Method,
    NoExactForm,
    Trait,
    calculator_key,
)
from workings.solutions.language.quantity import Quantity, Real, Undefined, as_float, exactly, lift, whole
from workings.solutions.language.rounding import Precision, round_half_up

_MAX_ROUND_PLACES = 20
_MAX_COUNT = 1000


def rational_at(known: int, gives: int, function: Callable[[Real], float]) -> Callable[..., Quantity]:
    """A function that is rational at one argument, as exp is at 0."""

    def at(number: Real) -> Real | int:
        nearest = as_float(number)
        return gives if nearest == known and number == known else function(nearest)

    return lift(at)


def _logarithm(function: Callable[..., Quantity]) -> Callable[..., Quantity]:
    """Keeps a logarithm's range finite where its argument could round to 0.

    A student must then keep a digit of the argument, which leaves at least half of it.
    """

    def log(number: Quantity, *base: Quantity) -> Quantity:
        kept = number
        if number.low == 0 < number.value:
            kept = Quantity(number.value, float(number.value) / 2, number.high)
        result = function(kept, *base)
        result.origin = log, number, *base
        return result

    return log


def _stepwise(function: Callable[[Real], int]) -> Callable[..., Quantity]:
    # Floats are rounded first, so that floor(ln(e^3)) is 3 and not 2.
    return lift(
        lambda number: function(float(f"{number:.14g}") if isinstance(number, float) else number), jumps=True
    )


def _count(number: Quantity) -> int:
    if not 0 <= whole(number) <= _MAX_COUNT:
        raise Undefined(f"a count from 0 to {_MAX_COUNT} is needed")
    return whole(number)


def round_to(number: Quantity, places: Quantity | None = None) -> Quantity:
    digits = whole(places) if places else 0
    if abs(digits) > _MAX_ROUND_PLACES:
        raise Undefined(f"round takes at most {_MAX_ROUND_PLACES} places")
    return lift(lambda each: Fraction(round_half_up(each, digits)))(number)


def _sympy_round(sympy: Any, number: Any, places: Any = 0) -> Any:
    if abs(places) > _MAX_ROUND_PLACES:
        raise NoExactForm
    scale = sympy.Integer(10) ** places
    return sympy.sign(number) * sympy.floor(abs(number) * scale + sympy.S.Half) / scale


_ln = _logarithm(rational_at(1, 0, math.log))
_log2, _log10 = (_logarithm(lift(partial(quantity.exact_log, base=Fraction(base)))) for base in (2, 10))


def _log2_by_hand(decimals: int) -> Callable[[Quantity], Quantity]:
    """A calculator with no log2 key needs two rounded logarithms and a division."""
    widen = Precision(decimals).widen
    routes = [(log, widen(log(exactly(2)))) for log in (_log10, _ln)]

    def log2(number: Quantity) -> Quantity:
        quotients = [quantity.divide(widen(log(number)), of_two) for log, of_two in routes if of_two.low]
        return _log2(number).spanning(*quotients).made_by(_log2, number)

    return log2


GROUPS: Groups = {
    "Numbers": [
        calculator_key(
            "abs(x)",
            quantity.absolute,
            traits=Trait.ZERO_WITH_ITS_ARGUMENT | Trait.KEEPS_DECIMALS_ENDING,
            on_complex="hypot(a, b)",
            sympy="Abs",
            precise=lambda _, x: abs(x),
            cost=1,
            derivative="du * u / abs(u)",
            breaks=("u",),
            latex=r"\left|#1\right|",
            python="np.abs(A)",
            aliases=("fabs", "absolute"),
        ),
        calculator_key(
            "sqrt(x)",
            lift(lambda x: quantity.exact_power(x, Fraction(1, 2))),
            traits=Trait.ZERO_WITH_ITS_ARGUMENT,
            on_complex=(
                "complex(sqrt((hypot(a, b) + a) / 2), sqrt((hypot(a, b) - a) / 2) * (-1 if b < 0 else 1))"
            ),
            sympy="sqrt",
            precise=lambda precise, x: precise.power(x, precise.mp.mpf(0.5)),
            derivative="du / (2 * sqrt(u))",
            breaks=("u",),
            latex=r"\sqrt{#1}",
            python="np.sqrt(A)",
        ),
        Function(
            "floor(x)",
            _stepwise(math.floor),
            traits=Trait.STEPWISE,
            sympy="floor",
            precise=lambda precise, x: precise.mp.floor(precise.snapped(x)),
            latex=r"\lfloor #1 \rfloor",
            python="np.floor(A)",
            rule=r"$\lfloor x \rfloor$ is $x$ rounded down to a whole number.",
            typed=True,
        ),
        Function(
            "ceil(x)",
            _stepwise(math.ceil),
            traits=Trait.STEPWISE,
            sympy="ceiling",
            precise=lambda precise, x: precise.mp.ceil(precise.snapped(x)),
            latex=r"\lceil #1 \rceil",
            python="np.ceil(A)",
            rule=r"$\lceil x \rceil$ is $x$ rounded up to a whole number.",
            typed=True,
            aliases=("ceiling",),
        ),
        Function(
            "round(x, places?)",
            round_to,
            traits=Trait.STEPWISE,
            sympy=_sympy_round,
            precise="round_half_up",
            python="np.sign(A) * np.floor(np.abs(A) * 10.0**B + 0.5) / 10.0**B",
            typed=True,
        ),
        Function(
            "mod(x, y)",
            "x - y * floor(x / y)",
            traits=Trait.REDUCES,
            latex=r"\left(@1 \bmod @2\right)",
            rule=r"$x \bmod y$ is the remainder when $x$ is divided by $y$.",
            lines=whole_number_lines.remainder,
        ),
        Function("hypot(x, y)", "sqrt(x^2 + y^2)", python="np.hypot(A, B)"),
    ],
    "Growth": [
        calculator_key(
            "exp(x)",
            rational_at(0, 1, math.exp),
            on_complex="polar(exp(a), b)",
            sympy="exp",
            precise=lambda precise, x: precise.mp.exp(precise.within(precise.LARGEST_EXPONENT, x)),
            derivative="du * exp(u)",
            latex="e^{#1}",
            python="np.exp(A)",
        ),
        calculator_key(
            "ln(x)",
            _ln,
            sympy="log",
            precise="ln",
            derivative="du / u",
            breaks=("u",),
            latex=r"\ln\left(#1\right)",
            python="np.log(A)",
        ),
        calculator_key(
            "log2(x)",
            _log2,
            sympy=lambda sympy, x: sympy.log(x) / sympy.log(2),
            precise=lambda precise, x: precise.ln(x) / precise.mp.ln2,
            by_hand=_log2_by_hand,
            derivative="du / (u * ln(2))",
            breaks=("u",),
            latex=r"\log_{2}\left(#1\right)",
            python="np.log2(A)",
        ),
        calculator_key(
            "log10(x)",
            _log10,
            sympy=lambda sympy, x: sympy.log(x) / sympy.log(10),
            precise=lambda precise, x: precise.ln(x) / precise.mp.ln10,
            derivative="du / (u * ln(10))",
            breaks=("u",),
            latex=r"\log_{10}\left(#1\right)",
            python="np.log10(A)",
        ),
        calculator_key(
            "log(x, base)",
            _logarithm(lift(quantity.exact_log)),
            sympy="log",
            precise=lambda precise, x, base: precise.divide(precise.ln(x), precise.ln(base)),
            derivative="(du / u - log(u, v) * dv / v) / ln(v)",
            breaks=("u",),
            latex=r"\log_{#2}\left(#1\right)",
            python="np.log(A) / np.log(B)",
        ),
        Function("sigmoid(x)", "1 / (1 + exp(-x))"),
        calculator_key(
            "tanh(x)",
            rational_at(0, 0, math.tanh),
            sympy="tanh",
            precise=lambda precise, x: precise.mp.tanh(precise.within(precise.LARGEST_EXPONENT, x)),
            derivative="du * (1 - tanh(u)^2)",
            python="np.tanh(A)",
        ),
    ],
    "Counting": [
        Function(
            "factorial(n)",
            lambda n: exactly(math.factorial(_count(n))),
            traits=Trait.COUNTING,
            sympy="factorial",
            precise="gamma_factorial",
            cost=60,
            latex="@1!",
            python="math.factorial(int(A))",
            methods=(Method("product(reverse(sequence(1, n)))", when="2 <= n <= 10"),),
            typed=True,
        ),
        Function(
            "choose(n, k)",
            lambda n, k: exactly(math.comb(_count(n), _count(k))),
            traits=Trait.COUNTING,
            sympy="binomial",
            precise="binomial",
            cost=180,
            latex=r"\binom{#1}{#2}",
            python="math.comb(int(A), int(B))",
            typed=True,
            noun="number of ways",
            rule=r"$\binom{n}{k} = \frac{n!}{k! \, (n - k)!}$ counts the ways to choose $k$ things from $n$.",
            methods=(
                Method(
                    "product(reverse(sequence(n - k + 1, n))) / product(reverse(sequence(1, k)))",
                    when="2 <= k <= 8 and k <= n",
                ),
            ),
            aliases=("binom", "binomial", "comb", "ncr"),
        ),
        Function(
            "arrange(n, k)",
            "choose(n, k) * factorial(k)",
            traits=Trait.COUNTING,
            typed=True,
            aliases=("perm", "npr"),
        ),
    ],
}
