"""Declares the functions of complex numbers, and applies real functions to complex arguments."""

import math
from collections.abc import Callable, Sequence

from workings.solutions.language.functions.declaration import Function, Groups, Method
from workings.solutions.language.quantity import Quantity, Undefined, Value, exactly, lift, single
from workings.solutions.language.shapes import Complex

# Higher powers are worked in polar form.
_MAX_MULTIPLIED = 16


def as_complex(value: Value) -> Complex:
    return value if isinstance(value, Complex) else Complex(single(value), exactly(0))


def apply(
    function: Function, arguments: Sequence[Value], calculate: Callable[[str, dict[str, Value]], Value]
) -> Value:
    """Applies a function that is declared for real numbers to arguments of which one or more is complex."""
    if not function.on_complex:
        raise Undefined(f"`{function.name}` cannot take a complex number")
    base, exponent = arguments[0], arguments[-1]
    if (
        function.name == "^"
        and isinstance(exponent, Quantity)
        and abs(exponent.value) in range(_MAX_MULTIPLIED + 1)
    ):
        factors = " * ".join("z" * abs(int(exponent.value))) or "complex(1, 0)"
        return calculate(f"1 / ({factors})" if exponent.value < 0 else factors, {"z": base})
    parts = [part for each in arguments for part in as_complex(each)]
    return calculate(function.on_complex, dict(zip("abcd", parts, strict=False)))


def _arg(value: Value) -> Quantity:
    number = as_complex(value)
    return lift(math.atan2)(number.imag, number.real)


GROUPS: Groups = {
    "Complex numbers": [
        Function("complex(re, im)", lambda re, im: Complex(single(re), single(im)), on_lists=True),
        Function(
            "polar(r, angle)",
            "complex(r * cos(angle), r * sin(angle))",
            latex=r"@1\left(\cos @2 + i \sin @2\right)",
        ),
        Function("re(z)", lambda z: as_complex(z).real, on_lists=True, latex=r"\text{Re}\left(#1\right)"),
        Function("im(z)", lambda z: as_complex(z).imag, on_lists=True, latex=r"\text{Im}\left(#1\right)"),
        Function("conj(z)", "complex(re(z), -im(z))", latex=r"\overline{#1}"),
        Function(
            "arg(z)",
            _arg,
            on_lists=True,
            noun="argument",
            rule=(
                "The argument is the angle from the positive real axis. Sketch the number to see its "
                "quadrant."
            ),
            methods=(
                Method("atan(im(z) / re(z))", when="re(z) > 0"),
                Method("atan(im(z) / re(z)) + π", when="re(z) < 0 and im(z) >= 0"),
                Method("atan(im(z) / re(z)) - π", when="re(z) < 0"),
            ),
        ),
    ]
}
NAMES = {each.name for each in GROUPS["Complex numbers"]}
