"""Differentiates a resolved tree. The result has no value wherever a rule's own formula has none."""

from workings.solutions.formulas.trees import COMPARISONS, ONE, ZERO, call
from workings.solutions.language.expression import Call, Name, Node, names_in, substitute
from workings.solutions.language.library import compiled
from workings.solutions.language.quantity import Undefined

# In the arguments u and v, and their derivatives du and dv.
_RULES = {
    "+": "du + dv", "-": "du - dv", "negate": "-du", "*": "du * v + u * dv", "/": "(du * v - u * dv) / v^2",
    "^": "u^v * (dv * ln(u) + v * du / u)", "sqrt": "du / (2 * sqrt(u))", "abs": "du * u / abs(u)",
    "exp": "du * exp(u)", "ln": "du / u", "log2": "du / (u * ln(2))", "log10": "du / (u * ln(10))",
    "log": "(du / u - log(u, v) * dv / v) / ln(v)", "sin": "du * cos(u)", "cos": "-du * sin(u)",
    "asin": "du / sqrt(1 - u^2)", "acos": "-du / sqrt(1 - u^2)", "atan": "du / (1 + u^2)",
    "tanh": "du * (1 - tanh(u)^2)", "max": "du if u > v else dv", "min": "du if u < v else dv",
}  # fmt: skip
# Simpler rules for when the first, or the second, argument is constant.
_FIRST_CONSTANT = {"*": "u * dv", "/": "-u * dv / v^2", "^": "dv * ln(u) * u^v"}
_SECOND_CONSTANT = {"*": "du * v", "/": "du / v", "^": "v * du * u^(v - 1)"}


def derivative(node: Node, variable: str) -> Node:
    if variable not in names_in(node):
        return ZERO
    if not isinstance(node, Call):
        return ONE
    function, arguments = node.function, node.arguments
    if function in COMPARISONS:
        return ZERO
    if function == "if":
        return call("if", arguments[0], *(derivative(each, variable) for each in arguments[1:]))
    if function == "^" and arguments[0] == Name("e"):
        return call("*", derivative(arguments[1], variable), node)
    if function not in _RULES or (function in ("max", "min") and len(arguments) != 2):
        raise Undefined(f"{function} cannot be differentiated")
    u, v = arguments[0], arguments[-1]
    du, dv = derivative(u, variable), derivative(v, variable) if len(arguments) > 1 else ZERO
    simpler = _FIRST_CONSTANT if du == ZERO else _SECOND_CONSTANT if dv == ZERO else {}
    return substitute(compiled(simpler.get(function, _RULES[function])), {"u": u, "v": v, "du": du, "dv": dv})
