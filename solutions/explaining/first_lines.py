"""Finds the first line of arithmetic that a student would write for a formula."""

from contextlib import suppress
from fractions import Fraction

from workings.solutions.explaining.unworked import Unworked
from workings.solutions.formulas.trees import node_count
from workings.solutions.language import matrix_algebra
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
from workings.solutions.language.functions.operators import CONDITIONS
from workings.solutions.language.library import BY_ENTRY, NAMED, resolve
from workings.solutions.language.per_entry import entry_trees
from workings.solutions.language.quantity import Undefined
from workings.solutions.language.shapes import Complex, items

_MAX_NODES = 50
_WITH_NUMBERS = "With your numbers, that is"
# These are written out entry by entry with no value being looked at.
_TRANSPARENT = {*BY_ENTRY, *matrix_algebra.OPERATIONS, "sum", "product", "cumsum", "join", "[]", "at"}
_TRANSPARENT -= {each.name for each in CONDITIONS}


class FirstLines:
    """Each line is a sentence without its full stop. It is empty if it would add nothing to the rule."""

    def __init__(self, unworked: Unworked) -> None:
        self.unworked, self.values = unworked, unworked.key.values

    def as_it_stands(self, tree: Node, lead: str = _WITH_NUMBERS) -> str:
        line = (
            self.unworked.with_numbers(tree)
            if isinstance(tree, Call) and node_count(tree) <= _MAX_NODES
            else ""
        )
        return f"{lead} ${line}$" if line and line != self.unworked.in_symbols(tree) else ""

    def written_out(self, tree: Node, lead: str = "") -> str:
        """With its lists and its functions written out as arithmetic on single numbers."""
        is_set = isinstance(tree, Call) and tree.function == "set"
        whole = tree = tree.arguments[0] if is_set and isinstance(tree, Call) else tree
        if opening := _opening(tree):
            label, tree = opening
            lead = f"Start with the {label}:"
            if isinstance(tree, Call) and tree.function == "sort":
                values = self.unworked.with_numbers(tree.arguments[0])
                return values and f"Start by putting these in order: ${values}$"
        entries = self._entries(tree)
        place = next((x for x, each in enumerate(entries) if isinstance(each, Call)), None)
        if place is None or node_count(entries[place]) > _MAX_NODES:
            return ""
        line = self.unworked.with_numbers(entries[place])
        if len(entries) > 1 and not lead:
            which = "one of them" if is_set else f"entry {place + 1}" if place else "the first entry"
            lead = f"For {which}, work out"
        if not lead and names_in(whole) <= self.unworked.graph.steps.keys():
            lead = "Written out, that is"
        return f"{lead or _WITH_NUMBERS} ${line}$" if line and line != self.unworked.in_symbols(whole) else ""

    def _counted(self, node: Node) -> Node:
        if isinstance(node, Call) and node.function == "len":
            return Number(Fraction(len(items(calculate(node.arguments[0], self.values)))))
        if isinstance(node, Call):
            return Call(node.function, tuple(map(self._counted, node.arguments)))
        return node

    def _is_transparent(self, node: Node) -> bool:
        match node:
            case Name(name):
                return not isinstance(self.values.get(name), Complex | str)
            case Call("at", [_, position]):
                return names_in(position) <= self.unworked.wording.printed
        return not isinstance(node, Call) or node.function in _TRANSPARENT

    def _entries(self, tree: Node) -> tuple[Node, ...]:
        """A tree for each entry, or none if to find them would take some of the working."""
        with suppress(Undefined):
            if all(map(self._is_transparent, walk(tree := self._counted(resolve(tree))))):
                entries = entry_trees(tree, self.values)
                # What cannot be written out, such as a large determinant, comes back as its value.
                numbers = {each for each in walk(tree) if isinstance(each, Number)}
                if all(x in numbers for each in entries for x in walk(each) if isinstance(x, Number)):
                    return entries
        return ()


def _opening(tree: Node) -> tuple[str, Node] | None:
    """The first stage of the innermost function whose method has stages, and what that stage is called."""
    if not isinstance(tree, Call):
        return None
    if inner := next(filter(None, map(_opening, tree.arguments)), None):
        return inner
    function = NAMED.get(tree.function)
    # Which method applies may depend on an answer, so only a start that they all share is used.
    starts = {each.stages[0] if each.stages else each.result for each in function.methods} if function else ()
    if not function or len(starts) != 1 or "..." in function.parameters:
        return None
    [start], arguments = starts, dict(zip(function.parameters, tree.arguments, strict=False))
    first = substitute(parsed(start if isinstance(start, str) else start.formula), arguments)
    if isinstance(start, str):
        return _opening(first)
    if first == tree and tree.function != "sort":
        return None
    for node in walk(first):
        if isinstance(node, Call) and node.function in NAMED and NAMED[node.function].noun:
            return NAMED[node.function].noun, node
    return "first term", first
