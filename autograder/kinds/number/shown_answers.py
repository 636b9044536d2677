"""Finds whether a question shows its own numeric answer, as arithmetic or in another unit."""

import math
from collections.abc import Iterator
from contextlib import suppress

from workings.autograder.kinds.number.forms import is_in_lowest_terms
from workings.autograder.reading.notation import units
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.notation.complexes import LETTERS, complex_value
from workings.autograder.reading.notation.questions import expressions_in, quantities_in
from workings.solutions.caching import cached_on_first
from workings.solutions.key import Key
from workings.solutions.language.evaluate import calculate
from workings.solutions.language.expression import Call, Name, Node, Number
from workings.solutions.language.library import compiled, names_used, resolve
from workings.solutions.language.quantity import Quantity, Undefined
from workings.solutions.language.shapes import Complex, flat

_PURE_NUMBERS = ("proportion", "percent", "percentage points", "times", "bits", "nats", "tokens")
# An author may convert with a rounded factor, such as 1.609 km to the mile.
_ROUNDED_FACTOR = 0.01


def shown_arithmetic(key: Key, name: str) -> Iterator[Node]:
    """What the question shows that equals the answer, or an entry of it."""
    right = key.values[name]
    if isinstance(right, Complex):
        equal = (tree for tree in expressions_in(key.shown_texts, LETTERS) if _gives(tree, right))
    else:
        equal = (tree for tree, value in _shown_numbers(key) if any(_is_equal(value, x) for x in flat(right)))
    return (tree for tree in equal if not _is_only_a_given(tree, key, name))


def _gives(tree: Node, right: Complex) -> bool:
    with suppress(Undefined):
        return all(map(_is_equal, complex_value(tree), right))
    return False


@cached_on_first
def _shown_numbers(key: Key) -> list[tuple[Node, Quantity]]:
    """Each piece of arithmetic that the question shows, with its value. All of its parts look at these."""
    found = []
    for tree in expressions_in(key.shown_texts):
        with suppress(Undefined):
            if isinstance(value := calculate(resolve(tree), {}), Quantity):
                found.append((tree, value))
    return found


def _is_equal(shown: Quantity, right: Quantity) -> bool:
    return math.isclose(shown.value, right.value, rel_tol=1e-9, abs_tol=1e-300)


def _is_only_a_given(tree: Node, key: Key, name: str) -> bool:
    """What is shown is a plain given, such as 1/2 or 3 × 10^8, that equals the answer only by chance."""
    match tree:
        case Call("*", [Number(), Call("^", [Number(10), _])]):
            return True
    formula = compiled(key.graph.sources[name])
    is_a_quotient = isinstance(formula, Number) or (isinstance(formula, Call) and formula.function == "/")
    return is_in_lowest_terms(tree) and not is_a_quotient


def is_a_given_scaled(key: Key, name: str) -> bool:
    """The answer is a list or a matrix from the question, times a number from the question."""

    def is_given(node: Node) -> bool:
        if isinstance(node, Call):
            return node.function in ("[]", "negate", "/") and all(map(is_given, node.arguments))
        return not isinstance(node, Name) or node.name in key.givens.values

    match compiled(key.graph.sources[name]):
        case Call("*" | "/", sides) if type(key.values[name]) is tuple and all(map(is_given, sides)):
            return not all(type(calculate(each, key.values)) is tuple for each in sides)
    return False


def shows_another_unit(key: Key, name: str) -> bool:
    """The task is to convert a quantity that the question shows."""
    step, right = key.graph.calculations[name], key.values[name]
    # A conversion uses only one given. That is tested first, as Pint is slow to load.
    if step.unit in _PURE_NUMBERS or not step.unit or len(_givens_behind(key, name)) > 1:
        return False
    for amount, word in quantities_in(key.shown_texts):
        with suppress(Unreadable):
            unit, asked = units.plain_unit(word), units.plain_unit(step.unit)
            conversion = units.is_spelt_as_a_unit(unit) and units.conversion(unit, asked)
            if conversion and (conversion.factor != 1 or conversion.offset):
                converted = amount * conversion.factor + conversion.offset
                if any(math.isclose(converted, each.value, rel_tol=_ROUNDED_FACTOR) for each in flat(right)):
                    return True
    return False


def _givens_behind(key: Key, name: str) -> frozenset[str]:
    steps = [*key.graph.behind[name], name]
    return frozenset().union(*(names_used(key.graph.sources[each]) for each in steps)) & {*key.givens.values}
