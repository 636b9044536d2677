"""Calls a student's function inside the worker, and turns what it returns into plain numbers."""

import ast
import math
import numbers
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import count
from types import FunctionType
from typing import Any

import numpy

from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.python_source import parse_source
from workings.autograder.reading.typed_text import MAX_ENTRIES
from workings.autograder.sandbox.protocol import MAX_DEPTH


class BadResult(Exception):
    """The message says what was returned."""


def function_in(source: str, name: str) -> object:
    """Runs the source and finds the function.

    A failing statement, such as the student's own test, is skipped unless it is an import or a definition.
    """
    names: dict[str, Any] = {"__name__": "answer"}
    statements = parse_source(source).body
    if len(statements) == 1 and isinstance(only := statements[0], ast.Expr):
        statements = ast.parse(f"{name} = {ast.unparse(only)}").body
    for statement in statements:
        try:
            exec(compile(ast.Module([statement], []), "<answer>", "exec", dont_inherit=True), names)
        except (Exception, SystemExit):
            if isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef):
                raise
    own = [each for each in names.values() if isinstance(each, FunctionType) and each.__globals__ is names]
    if not callable(found := names.get(name, own[0] if len(own) == 1 else None)):
        raise Unreadable(f"There is no function called {name} here. Begin it with `def {name}(`.")
    return found


def call(function: Callable[..., object], inputs: list[Any], as_arrays: bool) -> Any:
    result = function(*(_handed(each, as_arrays) for each in inputs))
    if result is None:
        raise BadResult("returned None. A function must `return` its result, not print it")
    return _plain(result, count(), MAX_DEPTH)


def describe(error: BaseException) -> str:
    if isinstance(error, BadResult):
        return str(error)
    return "raised " + f"{type(error).__name__}: {str(error)[:200]}".rstrip(": .")


def _handed(datum: Any, as_arrays: bool) -> Any:
    if isinstance(datum, dict):
        return {field: _handed(each, as_arrays) for field, each in datum.items()}
    if not as_arrays or not isinstance(datum, list):
        return datum
    # An array of whole numbers would refuse `x /= 2`.
    array = numpy.array(datum)
    return array.astype(float) if array.dtype.kind == "i" else array


def _plain(result: Any, counter: Iterator[int], depth: int) -> Any:
    if next(counter) > 2 * MAX_ENTRIES or depth < 0:
        raise BadResult("returned too long or too deep a list")
    result = result.tolist() if hasattr(result, "tolist") else result
    if isinstance(result, list | tuple | range):
        return [_plain(each, counter, depth - 1) for each in result]
    is_symbolic = type(result).__module__.startswith("sympy.") and result.is_real
    if not (isinstance(result, numbers.Real | Decimal) or is_symbolic):
        raise BadResult(f"returned a {type(result).__name__[:40]}, where numbers are asked for")
    if not math.isfinite(number := float(result)):
        raise BadResult(f"returned {number}")
    return int(number) if number.is_integer() and abs(number) < 1e15 else number
