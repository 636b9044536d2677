"""The exact form of an answer, such as e^2 / (e^2 + 1): its formula, with earlier steps written in.

Terms stay in the order that the student met them, and only rational arithmetic is carried out.
"""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import islice

from workings.solutions.key import Key
from workings.solutions.language.evaluate import calculate
from workings.solutions.language.expression import Call, Name, Node, Number, walk
from workings.solutions.language.library import CONSTANTS, FUNCTIONS, compiled
from workings.solutions.language.per_entry import entry_name, entry_trees, named_entries
from workings.solutions.language.printing import as_latex
from workings.solutions.language.quantity import Quantity, Undefined, single
from workings.solutions.language.shapes import flat

_CLOSED = {name for name, each in FUNCTIONS.items() if each.closed}
_INVERSES = {("negate", "negate"), ("ln", "exp"), ("exp", "ln")}
# A longer exact form would tell a student less than its decimals do, so it is not shown.
_MAX_NODES, _MAX_LATEX, _MAX_DENOMINATOR = 25, 130, 1000


def exact_forms(key: Key) -> dict[str, list[Node | None]]:
    """Every entry of every calculation, or None where it has no short closed form."""
    known: dict[str, Node | None] = {name: Name(name) for name in CONSTANTS if name not in key.values}
    known |= {name: _rational(number) for name, number in named_entries(key.givens.values)}
    forms = {}
    for name, step in key.graph.calculations.items():
        value = key.values[name]
        pairs = zip(entry_trees(compiled(step.formula), key.values), flat(value), strict=True)
        forms[name] = [_rational(number) or _written_in(tree, known) for tree, number in pairs]
        for position, form in enumerate(forms[name]):
            known[entry_name(name, position) if isinstance(value, tuple) else name] = form
    return forms


def _rational(number: Quantity) -> Number | None:
    return Number(number.value) if isinstance(number.value, Fraction) else None


def _written_in(node: Node, known: Mapping[str, Node | None]) -> Node | None:
    match node:
        case Number(Fraction()):
            return node
        case Name(name):
            return known.get(name)
        case Call(function, arguments):
            inside = tuple(filter(None, (_written_in(each, known) for each in arguments)))
            if len(inside) == len(arguments):
                return _tidied(Call(function, inside))
    return None


def _tidied(call: Call) -> Node | None:
    if all(isinstance(each, Number) for each in call.arguments):
        with suppress(Undefined):
            if number := _rational(single(calculate(call, {}))):
                return number
    if shorter := _without_identities(call):
        return shorter
    if gathered := _gathered(call):
        return _tidied(gathered)
    return call if call.function in _CLOSED and not any(islice(walk(call), _MAX_NODES, None)) else None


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
    spelt = form and _with_fractions(form)
    if not spelt or isinstance(spelt, Number):
        return None
    latex = as_latex(spelt, {})
    return latex if len(latex) <= _MAX_LATEX else None


def _with_fractions(node: Node) -> Node | None:
    """Writes each non-terminating decimal as a fraction, as it would otherwise be printed rounded."""
    match node:
        case Number(Fraction() as value) if Fraction(f"{float(value):.12g}") != value:
            top, bottom = (Number(Fraction(each)) for each in abs(value).as_integer_ratio())
            if not 1 < bottom.value <= _MAX_DENOMINATOR or top.value >= 10**12:
                return None
            return Call("/", (top, bottom)) if value > 0 else Call("negate", (Call("/", (top, bottom)),))
        case Call(function, arguments):
            inside = tuple(filter(None, map(_with_fractions, arguments)))
            return Call(function, inside) if len(inside) == len(arguments) else None
    return node
