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

_PYTHON = {name: each.python for name, each in FUNCTIONS.items() if each.python} | {
    "if": "np.where(A, B, C)",
    "[]": "np.array([ALL], dtype=float)",
}
_PYTHON_OF_ONE = {name: each.python_of_one for name, each in FUNCTIONS.items() if each.python_of_one}
_PLACE = re.compile(r"\b(?:[ABC]|ALL)\b")
_CONSTANTS = {"e": "np.e", "pi": "np.pi", "π": "np.pi", "true": "1", "false": "0"}
_IMPORTS = {"math.": "import math", "statistics.": "import statistics", "np.": "import numpy as np"}
_CONDITIONS = {*COMPARISONS, "and", "or", "not"}


class NoPython(Exception):
    """The message is the name of a function that has no spelling in Python."""


def as_function(key: Key, signature: str, inputs: list[str], result: str) -> str:
    """The source of the function. Givens that are not inputs are written in with this variant's values."""
    body = [*_lines(key, inputs, result, set()), f"return {result}"]
    source = "\n    ".join([f"def {signature}:", *body])
    imports = "".join(f"{line}\n" for prefix, line in _IMPORTS.items() if prefix in source)
    return f"{imports}\n{source}".strip()


def _lines(key: Key, inputs: list[str], name: str, done: set[str]) -> Iterator[str]:
    """The lines of Python that give this name its value, after those for the names that it needs."""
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
    # Parsing and printing the code again drops the brackets that are not needed.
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
        # np.where would evaluate both branches, and the one that is not taken may have no value.
        template = "B if A else C"
    elif function in _PYTHON_OF_ONE and len(spelt) == 1:
        template = _PYTHON_OF_ONE[function]
    elif function in ("+", "-", "negate"):
        # In numpy True + True is True, so conditions are turned into numbers first.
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
