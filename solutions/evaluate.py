"""Computes the value and range of a resolved expression."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from workings.solutions.expression import Call, Name, Node, Number
from workings.solutions.library import BY_ENTRY, BY_LIST, CONSTANTS, compiled
from workings.solutions.quantity import Quantity, Undefined, Value, exactly, single, truth

Values = Mapping[str, Value]
Functions = Mapping[str, Callable[..., Quantity]]
Entry = TypeVar("Entry")


def calculate(expression: str, values: Values, functions: Functions = BY_ENTRY) -> Value:
    return evaluate(compiled(expression), values, functions)


def evaluate(node: Node, values: Values, functions: Functions = BY_ENTRY) -> Value:
    try:
        return _evaluate(node, values, functions)
    except OverflowError:
        raise Undefined("a number in it is too large") from None
    except ZeroDivisionError:
        raise Undefined("it divides by zero") from None
    except ValueError:
        raise Undefined("a function in it has no value there, as log has none at 0") from None


def _evaluate(node: Node, values: Values, functions: Functions) -> Value:
    if isinstance(node, Name):
        if node.name in values:
            return values[node.name]
        if node.name in CONSTANTS:
            return CONSTANTS[node.name]
        raise Undefined(f"`{node.name}` has no value")
    if not isinstance(node, Call):
        return exactly(node.value) if isinstance(node, Number) else node.text
    if node.function == "if":
        return _branch(node, values, functions)
    arguments = [_evaluate(each, values, functions) for each in node.arguments]
    if node.function in functions:
        return broadcast(lambda *each: _apply(node.function, each, functions), arguments)
    if node.function == "[]":
        return tuple(arguments)
    return BY_LIST[node.function](*arguments)


def _apply(function: str, arguments: Sequence[Value], functions: Functions) -> Value:
    for argument in arguments:
        if isinstance(argument, str):
            if function in ("==", "!="):
                return truth((arguments[0] == arguments[1]) == (function == "=="))
            raise Undefined(f"the word '{argument}' is used as a number")
    return functions[function](*arguments)


def _branch(node: Call, values: Values, functions: Functions) -> Value:
    test, chosen, otherwise = node.arguments
    condition = _evaluate(test, values, functions)
    if isinstance(condition, Quantity) and condition.is_sharp:
        return _evaluate(chosen if condition.value else otherwise, values, functions)
    return broadcast(
        _either, [condition, *(_evaluate(each, values, functions) for each in (chosen, otherwise))]
    )


def _either(condition: Value, chosen: Value, otherwise: Value) -> Value:
    taken, other = (chosen, otherwise) if single(condition).value else (otherwise, chosen)
    if isinstance(taken, Quantity) and isinstance(other, Quantity) and not single(condition).is_sharp:
        return taken.spanning(other)
    return taken


def broadcast(function: Callable[..., Entry], arguments: Sequence[Any]) -> Entry | tuple[Entry, ...]:
    """Applies a function entry by entry, repeating the arguments that are not lists."""
    lengths = {len(each) for each in arguments if isinstance(each, tuple)}
    if not lengths:
        return function(*arguments)
    if len(lengths) > 1:
        raise Undefined(f"lists of {min(lengths)} and {max(lengths)} entries cannot be combined")
    length = lengths.pop()
    rows = zip(*[each if isinstance(each, tuple) else (each,) * length for each in arguments], strict=True)
    results = []
    for row in rows:
        if any(isinstance(each, tuple) for each in row):
            raise Undefined("a list of lists cannot be used here")
        results.append(function(*row))
    return tuple(results)
