"""The hints that a step's formula yields: what it needs, its rule, and its first line.

Nothing here is worked out. An earlier part appears only as a symbol, and a given only as the question prints it.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from workings.solutions.explaining.differentiation import differentiating_rules
from workings.solutions.explaining.formula_lines import BLANK
from workings.solutions.explaining.layout import MAX_TERMS, parsed
from workings.solutions.explaining.quoting import first_sentence
from workings.solutions.explaining.unworked import Unworked, size
from workings.solutions.explaining.wording import Wording, in_a_list
from workings.solutions.formulas.binding import BoundFormula, presentable
from workings.solutions.formulas.trees import COMPARISONS
from workings.solutions.key import Key
from workings.solutions.language.evaluate import calculate
from workings.solutions.language.expression import Call, Name, Node, names_in, substitute, walk
from workings.solutions.language.library import FUNCTIONS, resolve
from workings.solutions.language.quantity import Undefined
from workings.solutions.rendering.filled_text import split_at_slots

_MAX_INLINED, _MAX_STAGES, _MAX_RULES = 12, 6, 2
# Only a note that tells what to do is repeated. One that states a fact may state another part's answer.
_INSTRUCTION = re.compile(
    r"(?:Find|Take|Add|Subtract|Multiply|Divide|Raise|Square|Put|Count|Read|Average|Write|Convert|Work|Sort|Weight|Pass|Calculate|Compute)\b"
)
_PICKING = ("at", "[]", "set", "join")


class Clues:
    def __init__(self, key: Key, name: str) -> None:
        self.key, self.graph, self.name = key, key.graph, name
        self.wording = Wording(key, name)
        self._unworked = Unworked(self.wording)
        self._own = key.graph.steps[name].own_names - key.values.keys()

    # Trees

    @cached_property
    def _repeated(self) -> dict[Node, Node]:
        """The earlier parts, by their formulas."""
        names = list(self.graph.steps)
        earlier = [
            each
            for each in names[: names.index(self.name)]
            if each in self.graph.calculations and each in self.graph.asked
        ]
        trees = {parsed(self.graph.sources[each]): Name(each) for each in earlier}
        return {tree: name for tree, name in trees.items() if names_in(tree)}

    def _reusing(self, node: Node) -> Node:
        if node in self._repeated:
            return self._repeated[node]
        return (
            Call(node.function, tuple(map(self._reusing, node.arguments))) if isinstance(node, Call) else node
        )

    def tree(self, source: str) -> Node:
        """An expression, with the name of an earlier part wherever it repeats that part."""
        return self._reusing(parsed(source))

    def _definition(self, name: str) -> Node | None:
        """What a student works out for themselves: an unasked step, or a given that the question leaves to them."""
        if name in self.graph.sources and name not in self.graph.asked:
            return self.tree(self.graph.sources[name])
        given = self.graph.givens.get(name)
        if given and given.formula and name not in self.graph.borrowed and name not in self.wording.printed:
            tree = parsed(given.formula)
            is_mentioned = any(name in names_in(each.tree) for each in self.wording.mentions_of(name))
            # A constant that the author has hidden stays hidden.
            if (
                not is_mentioned
                and names_in(tree)
                and names_in(tree) & self.key.values.keys() <= self.wording.printed
            ):
                return tree
        return None

    def _reached(self, trees: Iterable[Node]) -> list[str]:
        """The names that these need, through what is unasked, with each after those that it needs."""
        found: dict[str, None] = {}

        def visit(tree: Node, own: frozenset[str]) -> None:
            for node in walk(tree):
                if (
                    isinstance(node, Name)
                    and node.name in self.key.values
                    and node.name not in {*found, *own}
                ):
                    if definition := self._definition(node.name):
                        step = self.graph.steps.get(node.name)
                        visit(definition, step.own_names if step else frozenset())
                    found[node.name] = None

        for tree in trees:
            visit(tree, self._own)
        return list(found)

    def earlier_parts(self, tree: Node) -> list[str]:
        return [each for each in self._reached([tree]) if each in self.graph.asked]

    def is_printed(self, tree: Node) -> bool:
        """The question prints some given that the tree needs, or an entry of one."""
        places = (
            each
            for name in self._reached([tree])
            for each in self.wording.mentions_of(name)
            if name in names_in(each.tree)
        )
        return any(each.is_printed for each in places)

    def is_read_off(self, tree: Node) -> bool:
        """The tree only picks out values, so that to point at them would be to give the answer."""
        if isinstance(tree, Name) and (definition := self._definition(tree.name)):
            return self.is_read_off(definition)
        if not isinstance(tree, Call):
            return True
        if tree.function == "at":
            is_formula = isinstance(tree.arguments[0], Name) and isinstance(
                self.key.values.get(tree.arguments[0].name), BoundFormula
            )
            return not is_formula and self.is_read_off(tree.arguments[0])
        return tree.function in _PICKING and all(map(self.is_read_off, tree.arguments))

    # What is needed

    def needed(self, trees: Iterable[Node]) -> str:
        reached = [each for each in self._reached(trees) if each != self.name]
        givens = [each for each in reached if each in self.key.givens.values and not self._definition(each)]
        phrases = self.wording.phrases(givens)
        constants = [
            f"the value of ${self.wording.symbol(each)}$"
            for each in reached
            if each in self.graph.constants
            and each not in self.key.givens.values
            and each not in self.graph.steps
        ]
        answers = [self.wording.answer_to(each) for each in self.graph.asked if each in reached]
        if not phrases:
            return f"You need {in_a_list([*answers, *constants])}." if answers or constants else ""
        rest = f" You also need {in_a_list([*answers, *constants])}." if answers or constants else ""
        return f"From the question, you need {in_a_list(phrases)}.{rest}"

    def looking_back(self) -> str:
        """For a part that uses no value: the results that come just before it."""
        names = list(self.graph.asked)
        before = (
            [each for each in names[: names.index(self.name)] if each in self.graph.sources]
            if self.name in names
            else []
        )
        return f"Look back at {in_a_list(map(self.wording.answer_to, before[-2:]))}." if before else ""

    # The rule

    def function_rules(self, tree: Node) -> str:
        """How the functions that hide a calculation are worked."""
        trees = [*filter(None, map(self._definition, self._reached([tree]))), tree]
        calls = [node for each in trees for node in walk(each) if isinstance(node, Call)]
        rules = dict.fromkeys(filter(None, map(self._rule_of, calls)))
        return " ".join(list(rules)[:_MAX_RULES])

    def _rule_of(self, call: Call) -> str:
        if call.function == "derivative":
            with suppress(Undefined):
                if isinstance(
                    formula := calculate(resolve(call.arguments[0]), self.key.values), BoundFormula
                ):
                    return differentiating_rules(presentable(formula.tree), formula.letters[0])
        return FUNCTIONS[call.function].rule if call.function in FUNCTIONS else ""

    def instruction(self, name: str) -> str:
        """What an unasked step's note says to do, if it shows nothing but printed givens."""
        note = self.graph.steps[name].note if name in self.graph.steps else None
        if not note or not _INSTRUCTION.match(sentence := first_sentence(note)):
            return ""
        shown = {each for slot in split_at_slots(sentence)[1] for each in names_in(parsed(slot.expression))}
        is_safe = shown <= self.wording.printed and not self._unworked.has_a_constant_answer(sentence)
        return self.key.givens.fill(sentence) if is_safe else ""

    def _stages(self, tree: Node) -> tuple[dict[str, Node], Node]:
        """The unasked steps that get a symbol of their own, and the tree. Short ones are written in."""
        stages, inlined = dict[str, Node](), dict[str, Node]()
        for name in self._reached([tree]):
            if definition := self._definition(name):
                definition = substitute(definition, inlined)
                is_formula = isinstance(self.key.values[name], BoundFormula)
                is_short = size(definition) <= _MAX_INLINED and not self.instruction(name) and not is_formula
                (inlined if is_short else stages)[name] = definition
        return stages, substitute(tree, inlined)

    def rule(self, tree: Node, lead: str = "Work out") -> str:
        """The formula in symbols, stage by stage. Empty if the question gives no way to name what is in it."""
        stages, tree = self._stages(tree)
        names = [each for each in self._reached([tree]) if not self._definition(each)]
        hidden = [
            each for each in names if each in self.key.givens.values and each not in self.wording.printed
        ]
        meanings = [self.wording.meaning(each) for each in hidden]
        if not all(meanings) or len(set(meanings)) < len(meanings):
            return ""
        if len(stages) > _MAX_STAGES or self._unworked.gives_a_formula_away(self._inlined(tree)):
            return " ".join(filter(None, map(self.instruction, list(stages)[:_MAX_STAGES])))
        sentences = []
        for name, definition in stages.items():
            symbol, formula = self.wording.symbol(name), self._unworked.in_symbols(definition)
            said = self.instruction(name).rstrip(".") or ("Then find" if sentences else "First find")
            sentences.append(f"{said}{':' if self.instruction(name) else ''} ${symbol} = {formula}$.")
        last = f"{f'Then {lead.lower()}' if sentences else lead} ${self._unworked.in_symbols(tree)}$"
        legend = self._legend(names)
        text = " ".join(
            [
                *sentences,
                f"{last}. Here {legend}."
                if legend and sentences
                else f"{last}, where {legend}."
                if legend
                else f"{last}.",
            ]
        )
        return text + (f" The question leaves you to find ${BLANK}$." if BLANK in text else "")

    def _legend(self, names: Iterable[str]) -> str:
        explained = [
            f"${self.wording.symbol(each)}$ {self.wording.meaning(each)}"
            for each in names
            if each in self.wording.invented
        ]
        return in_a_list(explained) if explained else ""

    # The first line

    def _inlined(self, tree: Node) -> Node:
        """With the unasked calculations written in, for as long as it stays short."""
        inlined: dict[str, Node] = {}
        for name in self._reached([tree]):
            if (definition := self._definition(name)) and not isinstance(self.key.values[name], BoundFormula):
                written = substitute(definition, inlined)
                inlined |= {name: written} if size(written) <= 8 * MAX_TERMS else {}
        return substitute(tree, inlined)

    def first_line(self, tree: Node) -> str:
        """The arithmetic with this student's numbers in it, or else that of its first stage."""
        whole = self._inlined(tree)
        if self._unworked.gives_a_formula_away(whole):
            return ""
        stages = [
            (self.instruction(each), self._inlined(x))
            for each in self._reached([tree])
            if (x := self._definition(each)) and not isinstance(self.key.values[each], BoundFormula)
        ]
        for position, (said, each) in enumerate([("", whole), *stages]):
            if line := self._unworked.first_line(each, is_whole=not position):
                legend = self._legend(
                    x
                    for x in self._reached([each])
                    if x in self.graph.asked and self.wording.symbol(x) in line
                )
                return f"{said} {line}{f', where {legend}' if legend else ''}.".strip()
        return ""

    def comparisons(self, conditions: Iterable[Node]) -> str:
        """What settles these conditions, with no word of which way."""
        pairs: dict[frozenset[str], list[str]] = {}
        for sides in self._compared(conditions):
            if all(named := [self._named(each) for each in sides]):
                pairs.setdefault(frozenset(named), named)
        told = [f"{one} with {other}" for one, other in list(pairs.values())[: _MAX_RULES + 1]]
        return f"Compare {in_a_list(told)}." if told else ""

    def _compared(self, conditions: Iterable[Node]) -> Iterator[tuple[Node, ...]]:
        for condition in conditions:
            yield from (
                each.arguments
                for each in walk(condition)
                if isinstance(each, Call) and each.function in COMPARISONS
            )

    def _named(self, side: Node) -> str:
        side = self._inlined(side)
        if isinstance(side, Name) and side.name in self.graph.asked:
            return self.wording.answer_to(side.name)
        line = self._unworked.with_numbers(side)
        legend = self._legend(self.earlier_parts(side))
        return line and f"${line}${f' (where {legend})' if legend else ''}"
