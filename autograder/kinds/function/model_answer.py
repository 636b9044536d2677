"""Writes a problem's steps as a Python function, for a model answer. Nothing here runs it."""

import ast
import re
from collections.abc import Iterator, Mapping
from fractions import Fraction

from workings.solutions.definition.fields import Datum
from workings.solutions.formulas.trees import COMPARISONS
from workings.solutions.key import Key
from workings.solutions.language.constants import PHYSICAL
from workings.solutions.language.evaluate import Values, calculate
from workings.solutions.language.expression import Call, Name, Node, Number, Word, names_in, parse, substitute
from workings.solutions.language.library import FUNCTIONS, resolve
from workings.solutions.language.quantity import Undefined

_AS_IN_NUMPY = """
    abs all any cbrt ceil cos cosh cross cumsum degrees diag diff dot exp floor hypot log10 log2 mean median
    outer radians sign sin sinh sort sqrt sum tan tanh
"""
# A, B and C are the arguments, and ALL is every one. A function that is a formula in others needs no entry.
_PYTHON = {name: f"np.{name}(ALL)" for name in _AS_IN_NUMPY.split()} | {
    "+": "A + B", "-": "A - B", "*": "A * B", "/": "A / B", "^": "A ** B", "@": "A @ B", "negate": "-A",
    "<": "A < B", "<=": "A <= B", ">": "A > B", ">=": "A >= B", "==": "A == B", "!=": "A != B",
    "and": "np.all(np.broadcast_arrays(ALL), axis=0)", "or": "np.any(np.broadcast_arrays(ALL), axis=0)",
    "not": "np.logical_not(A)", "if": "np.where(A, B, C)", "[]": "np.array([ALL], dtype=float)",
    "ln": "np.log(A)", "log": "np.log(A) / np.log(B)", "asin": "np.arcsin(A)", "acos": "np.arccos(A)",
    "atan": "np.arctan(A)", "factorial": "math.factorial(int(A))", "choose": "math.comb(int(A), int(B))",
    "round": "np.sign(A) * np.floor(np.abs(A) * 10.0**B + 0.5) / 10.0**B",
    "len": "np.shape(A)[0]", "at": "A[np.int_(B) - 1]", "join": "np.hstack([ALL])", "head": "A[:int(B)]",
    "reverse": "A[::-1]", "sequence": "np.arange(A, B + 1.0)", "product": "np.prod(A)",
    "min": "np.min(np.hstack([ALL]))", "max": "np.max(np.hstack([ALL]))", "argmax": "np.argmax(A) + 1",
    "first": "np.argmax(A != 0) + 1", "reaching": "np.searchsorted(A, B - 1e-12) + 1",
    "norm": "np.linalg.norm(A)", "variance": "np.var(A, ddof=1)", "stdev": "np.std(A, ddof=1)",
    "pvariance": "np.var(A)", "pstdev": "np.std(A)", "normal_cdf": "statistics.NormalDist().cdf(A)",
    "normal_inv": "statistics.NormalDist().inv_cdf(A)", "transpose": "np.transpose(A)",
    "det": "np.linalg.det(A)", "inverse": "np.linalg.inv(A)", "trace": "np.trace(A)",
    "rank": "np.linalg.matrix_rank(A)", "identity": "np.eye(int(A))", "flatten": "np.ravel(A)",
    "row_sums": "np.sum(A, axis=-1, keepdims=True)",
}  # fmt: skip
_PLACE = re.compile(r"\b(?:[ABC]|ALL)\b")
_CONSTANTS = {"e": "np.e", "pi": "np.pi", "π": "np.pi", "true": "1", "false": "0"}
_IMPORTS = {"math.": "import math", "statistics.": "import statistics", "np.": "import numpy as np"}
_CONDITIONS = {*COMPARISONS, "and", "or", "not"}


class NoPython(Exception):
    """The message is the name of a function that has no spelling in Python."""


def as_function(key: Key, signature: str, inputs: list[str], result: str) -> str:
    """Other givens are written in as this variant has them."""
    body = [*_lines(key, inputs, result, set()), f"return {result}"]
    source = "\n    ".join([f"def {signature}:", *body])
    imports = "".join(f"{line}\n" for prefix, line in _IMPORTS.items() if prefix in source)
    return f"{imports}\n{source}".strip()


def _lines(key: Key, inputs: list[str], name: str, done: set[str]) -> Iterator[str]:
    """What it takes to give this name its value."""
    if name in done or name not in key.values:
        return
    done.add(name)
    if name in key.graph.constants:
        yield f"{name} = {float(key.graph.constants[name].value)!r}"
        return
    variable, (owner, _, field) = name.replace(".", "_"), name.partition(".")
    given = None if field else key.graph.givens.get(name)
    formula = given.formula if given else key.graph.sources.get(name)
    if owner in inputs or not formula:
        datum = _datum(key, name)
        value = (f"{owner}[{field!r}]" if field else name) if owner in inputs else repr(datum)
        if isinstance(datum, list):
            value = f"np.array({value}{'' if isinstance(datum[0], str) else ', dtype=float'})"
        yield from [f"{variable} = {value}"] if value != variable else []
        return
    tree = parse(formula)
    for needed in sorted(names_in(tree)):
        yield from _lines(key, inputs, needed, done)
    if given and given.places is not None:
        tree = Call("round", (tree, Number(Fraction(given.places))))
    yield _assignment(variable, tree, key.values)
    if given and given.figures:
        places = f"{given.figures - 1} - floor(log10(abs({name}) + ({name} == 0)))"
        yield _assignment(variable, parse(f"round({name}, {places})"), key.values)


def _assignment(variable: str, tree: Node, values: Values) -> str:
    # Parsed and printed again, to drop the brackets that are not needed.
    return f"{variable} = {ast.unparse(ast.parse(_spelt(tree, values)))}"


def _datum(key: Key, name: str) -> Datum:
    found: Datum = {**key.variant.givens, key.graph.definition.uses or "": key.variant.shared}
    for field in name.split("."):
        assert isinstance(found, Mapping)
        found = found[field]
    return found


def _spelt(node: Node, values: Values) -> str:
    match node:
        case Number(number):
            return repr(float(number)).removesuffix(".0")
        case Word(text):
            return repr(text)
        case Name(name):
            return name.replace(".", "_") if name in values else _constant(name)
    function, template = node.function, _PYTHON.get(node.function)
    if template is None:
        if not isinstance(body := FUNCTIONS[function].body, str):
            raise NoPython(function)
        arguments = dict(zip(FUNCTIONS[function].parameters, node.arguments, strict=True))
        return _spelt(substitute(parse(body), arguments), values)
    spelt = [f"({_spelt(each, values)})" for each in node.arguments]
    if function == "if" and not _is_list(node.arguments[0], values):
        # The branch that is not taken may have no value.
        template = "B if A else C"
    elif function in ("min", "max") and len(spelt) == 1:
        template = f"np.{function}(A)"
    elif function in ("+", "-", "negate"):
        # numpy adds true to true and gets true.
        is_condition = [isinstance(each, Call) and each.function in _CONDITIONS for each in node.arguments]
        spelt = [f"(1 * {each})" if flag else each for each, flag in zip(spelt, is_condition, strict=True)]
    places = dict(zip("ABC", [*spelt, "0"], strict=False)) | {"ALL": ", ".join(spelt)}
    return _PLACE.sub(lambda place: places[place[0]], template)


def _constant(name: str) -> str:
    return _CONSTANTS.get(name) or repr(float(PHYSICAL[name][0].value))


def _is_list(node: Node, values: Values) -> bool:
    try:
        return isinstance(calculate(resolve(node), values), tuple)
    except Undefined:
        return False
