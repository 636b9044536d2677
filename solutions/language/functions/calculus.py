"""Declares the reciprocal and hyperbolic functions, and those that take a formula."""

from typing import cast

from workings.solutions.language.functions.declaration import Function, Groups, Trait
from workings.solutions.language.quantity import Undefined, Value


def _derivative(formula: Value, *letter: Value) -> Value:
    if not hasattr(formula, "derivative"):
        raise Undefined("only a formula has a derivative")
    return cast("Value", formula.derivative(*letter))


def _roots(formula: Value) -> Value:
    if not hasattr(formula, "roots"):
        raise Undefined("only a formula has roots")
    return cast("Value", formula.roots())


GROUPS: Groups = {
    "Calculus": [
        Function(
            "sec(x)", "1 / cos(x)", latex=r"\sec\left(#1\right)", traits=Trait.TAKES_AN_ANGLE, typed=True
        ),
        Function(
            "csc(x)",
            "1 / sin(x)",
            latex=r"\csc\left(#1\right)",
            traits=Trait.TAKES_AN_ANGLE,
            aliases=("cosec",),
            typed=True,
        ),
        Function(
            "cot(x)", "cos(x) / sin(x)", latex=r"\cot\left(#1\right)", traits=Trait.TAKES_AN_ANGLE, typed=True
        ),
        Function("asec(x)", "acos(1 / x)", typed=True),
        Function("acsc(x)", "asin(1 / x)", typed=True),
        Function("acot(x)", "atan(1 / x)", typed=True),
        Function(
            "sinh(x)",
            "(exp(x) - exp(-x)) / 2",
            latex=r"\sinh\left(#1\right)",
            python="np.sinh(A)",
            typed=True,
        ),
        Function(
            "cosh(x)",
            "(exp(x) + exp(-x)) / 2",
            latex=r"\cosh\left(#1\right)",
            python="np.cosh(A)",
            typed=True,
        ),
        Function("sech(x)", "1 / cosh(x)", typed=True),
        Function("csch(x)", "1 / sinh(x)", aliases=("cosech",), typed=True),
        Function("coth(x)", "1 / tanh(x)", latex=r"\coth\left(#1\right)", typed=True),
        Function("asinh(x)", "ln(x + sqrt(x^2 + 1))", typed=True),
        Function("acosh(x)", "ln(x + sqrt(x^2 - 1))", typed=True),
        Function("atanh(x)", "ln((1 + x) / (1 - x)) / 2", typed=True),
        Function("sign(x)", "(x > 0) - (x < 0)", python="np.sign(A)", aliases=("sgn",), typed=True),
        Function(
            "cbrt(x)", "sign(x) * abs(x)^(1 / 3)", latex=r"\sqrt[3]{#1}", typed=True, python="np.cbrt(A)"
        ),
        Function("derivative(formula, letter?)", _derivative, on_lists=True, noun="derivative"),
        Function(
            "roots(formula)",
            _roots,
            on_lists=True,
            noun="roots",
            rule="A root is where the formula equals 0.",
        ),
    ]
}
