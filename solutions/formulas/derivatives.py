"""Differentiates a resolved tree, by the rule that each function declares."""

from workings.solutions.formulas.trees import COMPARISONS, ONE, ZERO, call
from workings.solutions.language.expression import Call, Name, Node, names_in, substitute
from workings.solutions.language.library import FUNCTIONS, compiled
from workings.solutions.language.quantity import Undefined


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
    declared = FUNCTIONS.get(function)
    # A rule knows only u and v, so a function of any number of arguments must be given exactly two.
    if not declared or not declared.derivative or ("..." in declared.parameters and len(arguments) != 2):
        raise Undefined(f"{function} cannot be differentiated")
    u, v = arguments[0], arguments[-1]
    du, dv = derivative(u, variable), derivative(v, variable) if len(arguments) > 1 else ZERO
    rule = declared.derivative
    if declared.partial_derivatives and ZERO in (du, dv):
        in_u, in_v = declared.partial_derivatives
        rule = in_v if du == ZERO else in_u
    return substitute(compiled(rule), {"u": u, "v": v, "du": du, "dv": dv})
