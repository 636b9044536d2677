"""Every function of the expression language, and the check that an expression uses them rightly."""

import math
from collections.abc import Callable
from functools import cache
from itertools import islice

from workings.problems.errors import suggest
from workings.solutions.expression import Call, ExpressionError, Node, names_in, parse, substitute, walk
from workings.solutions.functions import ENTRYWISE, OPERATORS
from workings.solutions.lists import LISTWISE
from workings.solutions.quantity import Quantity, divide, exactly
from workings.solutions.rounding import Precision

MAX_NODES = 5000

CONSTANTS = {"e": exactly(math.e), "pi": exactly(math.pi), "true": exactly(1), "false": exactly(0)}
# The definitions below use this spelling, which a given cannot take over.
CONSTANTS["π"] = CONSTANTS["pi"]

# Written in the language itself, so ranges, exact forms and worked steps need nothing more.
DEFINED = {
    "tan(x)": "sin(x) / cos(x)",
    "radians(x)": "x * π / 180",
    "degrees(x)": "x * 180 / π",
    "hypot(x, y)": "sqrt(x^2 + y^2)",
    "mod(x, y)": "x - y * floor(x / y)",
    "sigmoid(x)": "1 / (1 + exp(-x))",
    "arrange(n, k)": "choose(n, k) * factorial(k)",
    "normal_pdf(z)": "exp(-z^2 / 2) / sqrt(2 * π)",
    "binomial_pmf(k, n, p)": "choose(n, k) * p^k * (1 - p)^(n - k)",
    "binomial_cdf(k, n, p)": "sum(binomial_pmf(sequence(0, k), n, p))",
    "poisson_pmf(k, rate)": "rate^k * exp(-rate) / factorial(k)",
    "poisson_cdf(k, rate)": "sum(poisson_pmf(sequence(0, k), rate))",
    "any(conditions)": "sum(conditions) > 0",
    "all(conditions)": "sum(not conditions) == 0",
    "argmin(list)": "argmax(-list)",
    "dot(x, y)": "sum(x * y)",
    "norm(list)": "sqrt(sum(list^2))",
    "mean(list)": "sum(list) / len(list)",
    "variance(list)": "sum((list - mean(list))^2) / (len(list) - 1)",
    "pvariance(list)": "sum((list - mean(list))^2) / len(list)",
    "stdev(list)": "sqrt(variance(list))",
    "pstdev(list)": "sqrt(pvariance(list))",
    "covariance(x, y)": "dot(x - mean(x), y - mean(y)) / (len(x) - 1)",
    "correlation(x, y)": "covariance(x, y) / (stdev(x) * stdev(y))",
    "slope(x, y)": "covariance(x, y) / variance(x)",
    "intercept(x, y)": "mean(y) - slope(x, y) * mean(x)",
    "softmax(list)": "exp(list) / sum(exp(list))",
    "entropy(p)": "-sum(p * log2(p + (p == 0)))",
}


def _name(signature: str) -> str:
    return signature.partition("(")[0]


SIGNATURES = {_name(signature): signature for signature in (*ENTRYWISE, *LISTWISE, *DEFINED)}
BY_ENTRY = OPERATORS | {_name(signature): function for signature, function in ENTRYWISE.items()}
BY_LIST = {_name(signature): function for signature, function in LISTWISE.items()}
_SYNTAX = {*OPERATORS, "if", "[]"}


@cache
def by_hand(decimals: int) -> dict[str, Callable[..., Quantity]]:
    """The functions as a calculator with no log2 key works them: two rounded logarithms and a division."""
    widen = Precision(decimals).widen
    routes = [(BY_ENTRY[key], widen(BY_ENTRY[key](exactly(2)))) for key in ("log10", "ln")]

    def log2(number: Quantity) -> Quantity:
        quotients = [divide(widen(log(number)), log_of_two) for log, log_of_two in routes if log_of_two.low]
        return BY_ENTRY["log2"](number).spanning(*quotients)

    return BY_ENTRY | {"log2": log2}


def _parameters(signature: str) -> list[str]:
    return signature.partition("(")[2].rstrip(")").split(", ")


def resolve(node: Node) -> Node:
    """Checks every call, and writes out the functions that the language defines in itself."""
    if not isinstance(node, Call):
        return node
    arguments = tuple(resolve(each) for each in node.arguments)
    if node.function in _SYNTAX:
        return Call(node.function, arguments)
    signature = _checked_signature(node)
    if signature not in DEFINED:
        return Call(node.function, arguments)
    written_out = substitute(
        compiled(DEFINED[signature]), dict(zip(_parameters(signature), arguments, strict=True))
    )
    if any(islice(walk(written_out), MAX_NODES, None)):
        raise ExpressionError("it is too large. Split it into steps")
    return written_out


def _checked_signature(call: Call) -> str:
    if call.function == "log" and len(call.arguments) == 1:
        raise ExpressionError("log could mean base 10, base 2 or base e. Write log10, log2 or ln")
    if call.function not in SIGNATURES:
        raise ExpressionError(f"`{call.function}` is not a function. {suggest(call.function, SIGNATURES)}")
    signature = SIGNATURES[call.function]
    parameters = _parameters(signature)
    fewest = sum(each != "..." and not each.endswith("?") for each in parameters)
    most = math.inf if "..." in parameters else len(parameters)
    if not fewest <= len(call.arguments) <= most:
        raise ExpressionError(f"`{call.function}` is written {signature.replace('?', '')}")
    return signature


@cache
def compiled(text: str) -> Node:
    """An author's expression, ready to evaluate."""
    return resolve(parse(text))


@cache
def names_used(text: str) -> frozenset[str]:
    return names_in(compiled(text))
