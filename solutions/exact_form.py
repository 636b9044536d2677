"""The exact form of an answer, such as e^2 / (e^2 + 1): its formula, with earlier steps written in.

Terms stay in the order that the student met them, and only rational arithmetic is carried out.
"""

from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from workings.solutions.explaining.latex_outline import LatexOutline
from workings.solutions.explaining.plain_steps import plain_step
from workings.solutions.formulas.trees import node_count, number
from workings.solutions.key import Key
from workings.solutions.language.evaluate import calculate
from workings.solutions.language.expression import Call, Name, Node, Number
from workings.solutions.language.functions.declaration import NoExactForm
from workings.solutions.language.library import CONSTANTS, FUNCTIONS, compiled
from workings.solutions.language.per_entry import entry_name, entry_trees, named_entries
from workings.solutions.language.quantity import Quantity, Undefined, single
from workings.solutions.language.rounding import show_briefly
from workings.solutions.language.shapes import flat

_CLOSED = {name for name, each in FUNCTIONS.items() if each.closed}
_INVERSES = {("negate", "negate"), ("ln", "exp"), ("exp", "ln")}
# A longer exact form would tell a student less than its decimals do, so it is not shown.
_MAX_NODES, _MAX_LATEX, _MAX_DENOMINATOR = 25, 130, 1000

# A form without its numbers, which is quick to hash: a name, or a function and then its arguments.
_Shape: TypeAlias = str | tuple["_Shape", ...]
# The printer writes x * π / 180 as x°, so it must see this number.
_HALF_TURN = "180"


def exact_forms(key: Key) -> dict[str, list[Node | None]]:
    """Every entry of every calculation, or None where it has no short closed form."""
    known: dict[str, Node | None] = {name: Name(name) for name in CONSTANTS if name not in key.values}
    known |= {name: _rational(each) for name, each in named_entries(key.givens.values)}
    forms = {}
    for name, step in key.graph.calculations.items():
        value = key.values[name]
        plain = plain_step(step.formula, key.values)
        trees = plain.trees if plain else entry_trees(compiled(step.formula), key.values)
        pairs = zip(trees, flat(value), strict=True)
        forms[name] = [_rational(each) or _written_in(tree, known) for tree, each in pairs]
        for position, form in enumerate(forms[name]):
            known[entry_name(name, position) if isinstance(value, tuple) else name] = form
    return forms


def _rational(quantity: Quantity) -> Number | None:
    return Number(quantity.value) if type(quantity.value) is Fraction else None


def _written_in(node: Node, known: Mapping[str, Node | None]) -> Node | None:
    if isinstance(node, Name):
        return known.get(node.name)
    if isinstance(node, Call):
        inside = tuple(filter(None, [_written_in(each, known) for each in node.arguments]))
        return _tidied(Call(node.function, inside)) if len(inside) == len(node.arguments) else None
    return node if isinstance(node, Number) and type(node.value) is Fraction else None


def _tidied(call: Call) -> Node | None:
    if all(isinstance(each, Number) for each in call.arguments):
        with suppress(Undefined):
            if rational := _rational(single(calculate(call, {}))):
                return rational
    if shorter := _without_identities(call):
        return shorter
    if gathered := _gathered(call):
        return _tidied(gathered)
    return call if call.function in _CLOSED and node_count(call) <= _MAX_NODES else None


def _without_identities(call: Call) -> Node | None:
    match call:
        case Call("+" | "-", [kept, Number(0)]) | Call("*" | "/" | "^", [kept, Number(1)]):
            return kept
        case Call("+", [Number(0), kept]) | Call("*", [Number(1), kept]):
            return kept
        case Call(outer, [Call(inner, [kept])]) if (outer, inner) in _INVERSES:
            return kept
        case Call("^", [Call("sqrt", [kept]), Number(2)]):
            return kept
        case Call("*" | "/", [Number(0) as zero, _]) | Call("*", [_, Number(0) as zero]):
            return zero
        case Call("exp", [Number(1)]):
            return Name("e")
    return None


def _gathered(call: Call) -> Call | None:
    """Merges two signs, or two rational factors, into one."""
    match call:
        case Call("-", [Number(0), taken]):
            return Call("negate", (taken,))
        case Call("+", [kept, Call("negate", [taken])]):
            return Call("-", (kept, taken))
        case Call("+" | "-" as sign, [kept, Number(value)]) if value < 0:
            return Call("-" if sign == "+" else "+", (kept, Number(-value)))
        case Call("*", [top, Call("/", [Number(1), bottom])]):
            return Call("/", (top, bottom))
        case Call("*", [Number(one), Call("*", [Number(other), rest])]):
            return Call("*", (Number(one * other), rest))
        case Call("/", [Call("*", [Number(top), rest]), Number(bottom)]):
            return Call("*", (Number(top / bottom), rest))
    return None


def exact_latex(form: Node | None) -> str | None:
    """None if the form is too long to show, or is just a number."""
    names: dict[str, str] = {}
    try:
        shape = form and _shape_of(form, names)
    except NoExactForm:
        return None
    if not shape or (isinstance(form, Number) and isinstance(shape, str)):
        return None
    latex = _outline_of(shape).filled({name: text for text, name in names.items()})
    return latex if len(latex) <= _MAX_LATEX else None


def _shape_of(node: Node, names: dict[str, str]) -> _Shape:
    """`names` gathers each number as it is printed, with the name that stands for it."""
    if isinstance(node, Call):
        return node.function, *[_shape_of(each, names) for each in node.arguments]
    if not isinstance(node, Number):
        return node.name if isinstance(node, Name) else node.text
    top, bottom = node.value.as_integer_ratio()
    if text := _as_decimal(top, bottom):
        return text if text == _HALF_TURN else names.setdefault(text, f"#{len(names)}")
    if not 1 < bottom <= _MAX_DENOMINATOR or abs(top) >= 10**12:
        raise NoExactForm
    fraction = "/", _shape_of(number(abs(top)), names), _shape_of(number(bottom), names)
    return fraction if top > 0 else ("negate", fraction)


@lru_cache(maxsize=4096)
def _as_decimal(top: int, bottom: int) -> str:
    """Empty if it would be printed rounded, and so must be written as a fraction."""
    is_exact = Decimal(f"{top / bottom:.12g}").as_integer_ratio() == (top, bottom)
    return show_briefly(Fraction(top, bottom)) if is_exact else ""


@lru_cache(maxsize=4096)
def _outline_of(shape: _Shape) -> LatexOutline:
    def tree(part: _Shape) -> Node:
        if isinstance(part, str):
            return number(part) if part == _HALF_TURN else Name(part)
        return Call(str(part[0]), tuple(map(tree, part[1:])))

    return LatexOutline(tree(shape))
