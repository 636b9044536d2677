"""Declares the trigonometric functions, which work in radians."""

import math
from collections.abc import Callable

from workings.solutions.language.functions.declaration import Function, Groups, Trait, calculator_key
from workings.solutions.language.functions.numbers import rational_at
from workings.solutions.language.quantity import Quantity, Real, exactly, lift


def _periodic(function: Callable[[Real], float], peak: float) -> Callable[[Quantity], Quantity]:
    at_the_ends = lift(lambda angle: 0 if abs(height := function(angle)) < 1e-15 * abs(angle) else height)

    def wave(angle: Quantity) -> Quantity:
        first = math.ceil((angle.low - peak) / math.pi)
        turns = [turn for turn in (first, first + 1) if peak + turn * math.pi <= angle.high]
        peaks = [exactly(1 - 2 * (turn % 2)) for turn in turns]
        return at_the_ends(angle).spanning(*peaks).made_by(wave, angle)

    return wave


GROUPS: Groups = {
    "Angles": [
        calculator_key(
            "sin(x)",
            _periodic(math.sin, peak=math.pi / 2),
            traits=Trait.TAKES_AN_ANGLE | Trait.PERIODIC,
            sympy="sin",
            precise=lambda precise, x: precise.periodic(precise.mp.sin, x),
            derivative="du * cos(u)",
            latex=r"\sin\left(#1\right)",
            python="np.sin(A)",
        ),
        calculator_key(
            "cos(x)",
            _periodic(math.cos, peak=0),
            traits=Trait.TAKES_AN_ANGLE | Trait.PERIODIC,
            sympy="cos",
            precise=lambda precise, x: precise.periodic(precise.mp.cos, x),
            derivative="-du * sin(u)",
            latex=r"\cos\left(#1\right)",
            python="np.cos(A)",
        ),
        Function(
            "tan(x)",
            "sin(x) / cos(x)",
            traits=Trait.TAKES_AN_ANGLE,
            latex=r"\tan\left(#1\right)",
            python="np.tan(A)",
            typed=True,
        ),
        calculator_key(
            "asin(x)",
            rational_at(0, 0, math.asin),
            sympy="asin",
            precise=lambda precise, x: precise.mp.asin(precise.within(1, precise.snapped(x))),
            derivative="du / sqrt(1 - u^2)",
            breaks=("u - 1", "u + 1"),
            latex=r"\arcsin\left(#1\right)",
            python="np.arcsin(A)",
        ),
        calculator_key(
            "acos(x)",
            rational_at(1, 0, math.acos),
            sympy="acos",
            precise=lambda precise, x: precise.mp.acos(precise.within(1, precise.snapped(x))),
            derivative="-du / sqrt(1 - u^2)",
            breaks=("u - 1", "u + 1"),
            latex=r"\arccos\left(#1\right)",
            python="np.arccos(A)",
        ),
        calculator_key(
            "atan(x)",
            rational_at(0, 0, math.atan),
            traits=Trait.JUMPS_AT_POLES,
            sympy="atan",
            precise=lambda precise, x: precise.mp.atan(x),
            derivative="du / (1 + u^2)",
            latex=r"\arctan\left(#1\right)",
            python="np.arctan(A)",
        ),
        Function("radians(x)", "x * π / 180", python="np.radians(A)"),
        Function("degrees(x)", "x * 180 / π", python="np.degrees(A)"),
    ]
}
