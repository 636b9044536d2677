"""What one part is worked from, as a student sees it: printed givens, earlier parts, and unasked steps."""

from collections.abc import Iterable
from functools import cached_property

from workings.solutions.explaining.wording import Wording
from workings.solutions.formulas.binding import BoundFormula
from workings.solutions.formulas.trees import node_count
from workings.solutions.language.expression import Call, Name, Node, names_in, parsed, substitute, walk

_PICKING = ("at", "[]", "set", "join")
_MAX_INLINED = 100


class Dependencies:
    def __init__(self, wording: Wording) -> None:
        self.wording, self.key, self.graph = wording, wording.key, wording.graph
        self._definitions: dict[str, Node | None] = {}

    @cached_property
    def _repeated(self) -> dict[Node, Node]:
        """The earlier parts, by their formulas."""
        names = list(self.graph.steps)
        earlier = (
            self.graph.calculations.keys()
            & self.graph.asked.keys()
            & {*names[: names.index(self.wording.name)]}
        )
        trees = {parsed(self.graph.sources[each]): Name(each) for each in names if each in earlier}
        return {tree: name for tree, name in trees.items() if names_in(tree)}

    def reusing(self, node: Node) -> Node:
        """The tree, with the name of an earlier part wherever it repeats that part."""
        if node in self._repeated:
            return self._repeated[node]
        if isinstance(node, Call):
            return Call(node.function, tuple(map(self.reusing, node.arguments)))
        return node

    def definition(self, name: str) -> Node | None:
        """The formula of an unasked step, or of a given that the question leaves a student to work out."""
        if name not in self._definitions:
            is_unasked = name in self.graph.sources and name not in self.graph.asked
            # A chemical formula is no arithmetic to write out.
            is_unasked = is_unasked and not self.graph.steps[name].takes_text
            self._definitions[name] = (
                self.reusing(parsed(self.graph.sources[name])) if is_unasked else self._left_to_work_out(name)
            )
        return self._definitions[name]

    def _left_to_work_out(self, name: str) -> Node | None:
        given, printed = self.graph.givens.get(name), self.wording.printed
        if not given or not given.formula or name in self.graph.borrowed or name in printed:
            return None
        tree = parsed(given.formula)
        is_mentioned = any(name in names_in(each.tree) for each in self.wording.mentions_of(name))
        # A constant that the author has hidden stays hidden.
        inputs = names_in(tree) & self.key.values.keys()
        return tree if inputs and inputs <= printed and not is_mentioned else None

    def is_formula(self, name: str) -> bool:
        return isinstance(self.key.values.get(name), BoundFormula)

    def is_hidden(self, name: str) -> bool:
        """It is a given that the question does not print."""
        return (
            name in self.key.givens.values and name not in self.wording.printed and not self.definition(name)
        )

    def reached(self, trees: Iterable[Node]) -> list[str]:
        """The names that these need, through what is unasked, with each after those that it needs."""
        found: dict[str, None] = {}

        def visit(tree: Node) -> None:
            for node in walk(tree):
                if (
                    isinstance(node, Name)
                    and node.name in self.key.values
                    and node.name not in found
                    and node.name != self.wording.name
                ):
                    if definition := self.definition(node.name):
                        visit(definition)
                    found[node.name] = None

        for tree in trees:
            visit(tree)
        return list(found)

    def unasked(self, tree: Node) -> dict[str, Node]:
        """The definition of all that a student works out on the way, in order."""
        return {name: found for name in self.reached([tree]) if (found := self.definition(name))}

    def inlined(self, tree: Node) -> Node:
        """With the unasked calculations written in, for as long as it stays short."""
        written: dict[str, Node] = {}
        for name, definition in self.unasked(tree).items():
            if (
                not self.is_formula(name)
                and node_count(whole := substitute(definition, written)) <= _MAX_INLINED
            ):
                written[name] = whole
        return substitute(tree, written)

    def is_read_off(self, tree: Node) -> bool:
        """The tree only picks values out, so that to point at them would be to give the answer."""
        match tree:
            case Name(name) if definition := self.definition(name):
                return self.is_read_off(definition)
            case Call("at", [inside, _]):
                return not (isinstance(inside, Name) and self.is_formula(inside.name)) and self.is_read_off(
                    inside
                )
            case Call(function, arguments):
                return function in _PICKING and all(map(self.is_read_off, arguments))
        return True
