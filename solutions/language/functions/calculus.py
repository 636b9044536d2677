"""The further functions that a calculus course writes in its formulas."""

from typing import cast

from workings.solutions.language.functions.declaration import Function, Groups
from workings.solutions.language.quantity import Undefined, Value


def _key(name: str, body: str, latex: str = "") -> Function:
    return Function(f"{name}(x)", body, latex=rf"{latex}\left(#1\right)" if latex else None, typed=True)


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
        _key("sec", "1 / cos(x)", r"\sec"),
        _key("csc", "1 / sin(x)", r"\csc"),
        _key("cot", "cos(x) / sin(x)", r"\cot"),
        _key("asec", "acos(1 / x)"),
        _key("acsc", "asin(1 / x)"),
        _key("acot", "atan(1 / x)"),
        _key("sinh", "(exp(x) - exp(-x)) / 2", r"\sinh"),
        _key("cosh", "(exp(x) + exp(-x)) / 2", r"\cosh"),
        _key("sech", "1 / cosh(x)"),
        _key("csch", "1 / sinh(x)"),
        _key("coth", "1 / tanh(x)", r"\coth"),
        _key("asinh", "ln(x + sqrt(x^2 + 1))"),
        _key("acosh", "ln(x + sqrt(x^2 - 1))"),
        _key("atanh", "ln((1 + x) / (1 - x)) / 2"),
        _key("sign", "(x > 0) - (x < 0)"),
        Function("cbrt(x)", "sign(x) * abs(x)^(1 / 3)", latex=r"\sqrt[3]{#1}", typed=True),
        Function("derivative(formula, letter?)", _derivative, on_lists=True),
        Function("roots(formula)", _roots, on_lists=True),
    ]
}
