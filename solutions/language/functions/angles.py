"""Trigonometry, in radians."""

import math
from collections.abc import Callable

from workings.solutions.language.functions.declaration import Function, Groups, calculator_key
from workings.solutions.language.functions.numbers import rational_at
from workings.solutions.language.quantity import Quantity, Real, exactly, lift


def _wave(function: Callable[[Real], float], peak: float) -> Callable[[Quantity], Quantity]:
    at_the_ends = lift(lambda angle: 0 if abs(height := function(angle)) < 1e-15 * abs(angle) else height)

    def wave(angle: Quantity) -> Quantity:
        first = math.ceil((angle.low - peak) / math.pi)
        turns = [turn for turn in (first, first + 1) if peak + turn * math.pi <= angle.high]
        peaks = [exactly(1 - 2 * (turn % 2)) for turn in turns]
        return at_the_ends(angle).spanning(*peaks).made_by(wave, angle)

    return wave


GROUPS: Groups = {
    "Angles": [
        calculator_key("sin(x)", _wave(math.sin, peak=math.pi / 2), "sin", r"\sin\left(#1\right)"),
        calculator_key("cos(x)", _wave(math.cos, peak=0), "cos", r"\cos\left(#1\right)"),
        Function("tan(x)", "sin(x) / cos(x)", latex=r"\tan\left(#1\right)", typed=True),
        calculator_key("asin(x)", rational_at(0, 0, math.asin), "asin"),
        calculator_key("acos(x)", rational_at(1, 0, math.acos), "acos"),
        calculator_key("atan(x)", rational_at(0, 0, math.atan), "atan"),
        Function("radians(x)", "x * π / 180"),
        Function("degrees(x)", "x * 180 / π"),
    ]
}
