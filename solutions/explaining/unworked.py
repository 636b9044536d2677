"""Prints a formula for a hint, in symbols or with the student's numbers, and with nothing worked out."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

from workings.solutions.explaining.formula_lines import BLANK
from workings.solutions.explaining.wording import Wording, is_one_symbol
from workings.solutions.formulas.binding import BoundFormula
from workings.solutions.formulas.trees import COMPARISONS, call, node_count, number
from workings.solutions.language.evaluate import calculate
from workings.solutions.language.expression import (
    Call,
    Name,
    Node,
    Number,
    names_in,
    parsed,
    substitute,
    walk,
)
from workings.solutions.language.library import CONSTANTS, NAMED, resolve
from workings.solutions.language.per_entry import entry_name
from workings.solutions.language.printing import as_latex
from workings.solutions.language.quantity import Quantity, Undefined, Value
from workings.solutions.language.shapes import Complex, flat, is_matrix, is_of_numbers, items, reshaped

_MAX_LISTED = 20


class _NotPrinted(Exception):
    """The line would hold a number that the question does not show."""


class Unworked:
    def __init__(self, wording: Wording) -> None:
        self.wording, self.key, self.graph = wording, wording.key, wording.graph

    # What must not be printed

    @cached_property
    def _constant_answers(self) -> set[float]:
        """The answers that a formula may hold as plain numbers, such as a count of degrees of freedom."""

        def is_constant(node: Node) -> bool:
            if isinstance(node, Call):
                return node.function == "len" or all(map(is_constant, node.arguments))
            return not isinstance(node, Name) or (
                node.name in self.graph.calculations and is_constant_step[node.name]
            )

        is_constant_step: dict[str, bool] = {}
        for name, step in self.graph.calculations.items():
            is_constant_step[name] = is_constant(parsed(step.formula))
        values = (self.key.values[each] for each in self.graph.asked if is_constant_step.get(each))
        return {float(each.value) for each in values if isinstance(each, Quantity)} - {
            0,
            1,
            *self.wording.literals,
        }

    def has_a_constant_answer(self, text: str) -> bool:
        return any(float(each) in self._constant_answers for each in re.findall(r"\d+(?:\.\d+)?", text))

    def gives_a_formula_away(self, tree: Node) -> bool:
        """Another part asks for a general formula, and this tree is that formula with other names in it."""
        general = [
            _outline(value.tree, value.letters)
            for name, value in self.key.values.items()
            if isinstance(value, BoundFormula)
            and name in self.graph.asked
            and name != self.wording.name
            and not self.graph.needs[name] & self.key.values.keys()
        ]
        return any(node_count(tree) > 3 and _matches(each, node) for each in general for node in walk(tree))

    # Printing

    def _latex(self, tree: Node, leaf: Callable[[Node], Node | str | None]) -> str:
        """`leaf` gives the LaTeX or the tree that takes a node's place, or None to leave it."""
        texts: dict[str, str] = {}

        def named(text: str) -> Node:
            texts[name := f"#{len(texts)}"] = text
            return Name(name)

        def printed(node: Node, is_exponent: bool = False) -> Node:
            if isinstance(node, Number) and not is_exponent and float(node.value) in self._constant_answers:
                return named(BLANK)
            if isinstance(found := leaf(node), str):
                return named(found)
            if found and found != node:
                return printed(found)
            if not isinstance(node, Call):
                return node
            if text := self._in_its_own_notation(node, lambda each: self._latex(each, leaf)):
                return named(text)
            if shorter := _spelt_out(node):
                return printed(shorter)
            return Call(
                node.function,
                tuple(
                    printed(each, node.function == "^" and bool(x)) for x, each in enumerate(node.arguments)
                ),
            )

        return as_latex(printed(tree), texts)

    def _in_its_own_notation(self, node: Call, latex: Callable[[Node], str]) -> str:
        """A count, or the value, the derivative or a root of an earlier formula."""
        inside = node.arguments[0]
        if (declared := NAMED.get(node.function)) and declared.of_chemicals and declared.latex:
            return re.sub(r"#(\d)", lambda x: self._chemical(node.arguments[int(x[1]) - 1]), declared.latex)
        if node.function in ("at", "set") and isinstance(inside, Call) and inside.function == "roots":
            return self._in_its_own_notation(inside, latex)
        if (
            node.function == "sum"
            and isinstance(inside, Call)
            and inside.function in (*COMPARISONS, "and", "or")
        ):
            return rf"\text{{count}}\left({latex(inside)}\right)"
        if node.function == "roots":
            return rf"\text{{a root of}} \; {latex(inside)}"
        if node.function == "derivative":
            return re.sub(r"\([^()]*\)$", "", latex(inside)) + "'"
        if node.function == "at" and isinstance(self._value(inside), BoundFormula):
            place = latex(node.arguments[1])
            is_bracketed = (
                isinstance(node.arguments[1], Call | Name)
                and isinstance(self._value(node.arguments[1]), tuple)
                and place.startswith(r"\left(")
            )
            function = re.sub(r"(?<!\\left)\([^()]*\)$", "", latex(inside))
            return function + (place if is_bracketed else rf"\left({place}\right)")
        return ""

    def _chemical(self, node: Node) -> str:
        """A formula is printed only if the question or the step itself shows it."""
        if isinstance(node, Name) and node.name in self.graph.asked:
            return self._symbol(node.name)
        names = (each for name in names_in(node) for each in self.graph.needs.get(name, [name]))
        words = items(self._value(node) or ()) if self.wording.printed.issuperset(names) else ()
        return ", ".join(rf"\ce{{{each}}}" for each in words) or r"\ldots"

    def _value(self, tree: Node) -> Value | None:
        with suppress(Undefined):
            return calculate(resolve(tree), self.key.values)
        return None

    def _symbol(self, name: str) -> str:
        symbol = self.wording.symbol(name)
        return symbol if is_one_symbol(symbol) else rf"\left({symbol}\right)"

    def _is_variable(self, name: str) -> bool:
        return name not in self.key.values

    def in_symbols(self, tree: Node) -> str:
        def leaf(node: Node) -> Node | str | None:
            if isinstance(node, Call) and not names_in(node) <= self.wording.printed:
                return self.wording.as_printed(node)
            if not isinstance(node, Name) or node.name in CONSTANTS.keys() - self.key.values.keys():
                return None
            return as_latex(node, {}) if self._is_variable(node.name) else self._symbol(node.name)

        return self._latex(tree, leaf)

    def with_numbers(self, tree: Node) -> str:
        """Empty if that would take a number that the question does not print."""
        try:
            return self._latex(tree, self._number)
        except _NotPrinted:
            return ""

    def _number(self, node: Node) -> Node | str | None:
        match node:
            case Call("at", [Name(name), Number(place)]) if name in self.wording.printed and not is_matrix(
                self.key.values[name]
            ):
                return Name(entry_name(name, int(place) - 1))
            case Call():
                return None if names_in(node) <= self.wording.printed else self.wording.as_printed(node)
            case Name(entry):
                name, _, position = entry.partition("[")
                if self._is_variable(name):
                    return None if name in CONSTANTS else as_latex(node, {})
                index = int(position[:-1]) - 1 if position else None
                if name in self.graph.asked:
                    return self._symbol(name) if index is None else self._entry(name, index)
                return self._given(name, index)
        return None

    def _given(self, name: str, index: int | None) -> Node | str:
        value = self.key.values[name]
        if name not in self.wording.printed:
            whole = Name(name) if index is None else call("at", Name(name), number(index + 1))
            if name in self.graph.steps or not (found := self.wording.as_printed(whole)):
                raise _NotPrinted
            return found
        if isinstance(value, str):
            return _as_words(value)
        if not is_of_numbers(value) or (index is None and len(flat(value)) > _MAX_LISTED):
            raise _NotPrinted
        if index is not None or isinstance(value, Quantity):
            return self.key.givens.style(name)(flat(value)[index or 0].value)
        entries = [Name(entry_name(name, x)) for x in range(len(flat(value)))]
        return call("complex", *entries) if isinstance(value, Complex) else _as_tree(reshaped(entries, value))

    def _entry(self, name: str, position: int) -> str:
        value = self.key.values[name]
        row, column = divmod(position, len(items(items(value)[0])))
        return f"{{{self._symbol(name)}}}_{{{f'{row + 1},{column + 1}' if is_matrix(value) else row + 1}}}"


def _as_words(text: str) -> str:
    words = re.sub(r"[^\w ]|_", " ", text)
    return rf"\text{{{words}}}"


def _as_tree(nested: Node | tuple[Node, ...]) -> Node:
    return Call("[]", tuple(map(_as_tree, nested))) if isinstance(nested, tuple) else nested


def _spelt_out(node: Call) -> Node | None:
    """A function that has neither a notation nor a name for students is written as its formula."""
    if node.function in ("set", "join", "any", "all"):
        return node.arguments[0] if len(node.arguments) == 1 else Call("[]", node.arguments)
    function = NAMED.get(node.function)
    if (
        function
        and isinstance(function.body, str)
        and not (function.noun or function.latex or function.typed)
    ):
        return substitute(parsed(function.body), dict(zip(function.parameters, node.arguments, strict=True)))
    return None


def _outline(tree: Node, letters: tuple[str, ...]) -> Node:
    return substitute(tree, dict.fromkeys(letters, Name("")))


def _matches(outline: Node, node: Node) -> bool:
    """The node is the outline, with anything in place of its letters."""
    if outline == Name(""):
        return True
    if isinstance(outline, Call) and isinstance(node, Call):
        return (
            outline.function == node.function
            and len(outline.arguments) == len(node.arguments)
            and all(map(_matches, outline.arguments, node.arguments))
        )
    return outline == node
