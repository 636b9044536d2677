"""The hints that a step's formula yields: what it needs, its rule, and its first line.

Nothing here is worked out. An earlier part appears only as a symbol, and a given only as it is printed.
"""

import re
from collections.abc import Iterable
from contextlib import suppress

from workings.solutions.explaining.dependencies import Dependencies
from workings.solutions.explaining.differentiation import differentiating_rules
from workings.solutions.explaining.first_lines import FirstLines
from workings.solutions.explaining.formula_lines import BLANK, latex
from workings.solutions.explaining.quoting import first_sentence
from workings.solutions.explaining.solving import solving_rule
from workings.solutions.explaining.unworked import Unworked
from workings.solutions.explaining.wording import Wording, in_a_list, quoted_ask
from workings.solutions.formulas.binding import BoundFormula, presentable
from workings.solutions.formulas.trees import COMPARISONS, ZERO, node_count
from workings.solutions.key import Key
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
from workings.solutions.language.library import FUNCTIONS, resolve
from workings.solutions.language.quantity import Undefined
from workings.solutions.rendering.filled_text import split_at_slots

_MAX_INLINED, _MAX_STAGES, _MAX_RULES = 12, 6, 2
# Only a note that tells what to do is repeated. One that states a fact may state another part's answer.
_INSTRUCTION = re.compile(
    r"(?:Find|Take|Add|Subtract|Multiply|Divide|Raise|Square|Put|Count|Read|Average|Write|Convert|Work|Sort"
    r"|Weight|Pass|Calculate|Compute)\b"
)


class Clues:
    def __init__(self, key: Key, name: str) -> None:
        self.key, self.graph, self.name = key, key.graph, name
        self.wording = Wording(key, name)
        self.needs = Dependencies(self.wording)
        self._unworked = Unworked(self.wording)

    def tree(self, source: str) -> Node:
        return self.needs.reusing(parsed(source))

    def earlier_parts(self, tree: Node) -> list[str]:
        return [each for each in self.needs.reached([tree]) if each in self.graph.asked]

    # What is needed

    def needed(self, trees: Iterable[Node]) -> str:
        """The givens in the question's own words, and the earlier parts."""
        trees = list(map(self.needs.reusing, trees))
        reached, givens = self.needs.reached(trees), self.key.givens.values
        if trees and all(map(self.needs.is_read_off, trees)):
            # To quote these would be to state the answer. A plot can still be named.
            reached = [each for each in reached if not self._is_quoted(each)]
        phrases = self.wording.phrases(
            each for each in reached if each in givens and not self.needs.definition(each)
        )
        if not phrases and not all(map(self.needs.is_read_off, trees)):
            phrases = self._literals([*trees, *filter(None, map(self.needs.definition, reached))])
        rest = [self.wording.answer_to(each) for each in self.graph.asked if each in reached]
        rest += [
            f"the value of ${self.wording.symbol(each)}$"
            for each in reached
            if each not in givens and each not in self.graph.steps
        ]
        if not phrases:
            return f"You need {in_a_list(rest)}." if rest else ""
        return f"From the question, you need {in_a_list(phrases)}." + (
            f" You also need {in_a_list(rest)}." if rest else ""
        )

    def _literals(self, trees: list[Node]) -> list[str]:
        """For a question whose numbers are typed into its text, and are no givens."""
        if self.key.givens.values:
            return []
        used = {float(node.value) for tree in trees for node in walk(tree) if isinstance(node, Number)}
        return [f"the {text}" for value, text in self.wording.literals.items() if value in used]

    def _is_quoted(self, given: str) -> bool:
        places = self.wording.mentions_of(given)
        is_in_words = any(not isinstance(each.place, str) for each in places)
        return is_in_words and (
            given in self.wording.printed
            or any(
                isinstance(each.tree, Name) or each.is_printed
                for each in places
                if given in names_in(each.tree)
            )
        )

    def looking_back(self) -> str:
        """For a part that uses no value: the results that come just before it."""
        names = list(self.graph.steps)
        before = [
            each
            for each in names[: names.index(self.name)]
            if each in self.graph.sources and each in self.graph.asked
        ]
        asks = [quoted_ask(self.key, each) for each in before[-2:]]
        return f"It may help to look back at your answer to {', and to '.join(asks)}." if asks else ""

    # The rule

    def instruction(self, name: str) -> str:
        """What an unasked step's note says to do, with no full stop, if it shows only printed givens."""
        note = self.graph.steps[name].note if name in self.graph.steps else None
        if not note or not _INSTRUCTION.match(sentence := first_sentence(note)):
            return ""
        shown = {each for slot in split_at_slots(sentence)[1] for each in names_in(parsed(slot.expression))}
        is_safe = shown <= self.wording.printed and not self._unworked.has_a_constant_answer(sentence)
        return self.key.givens.fill(sentence).rstrip(".") if is_safe else ""

    def rule(self, tree: Node, lead: str = "Work out") -> str:
        """How its functions are worked, and then the formula in symbols, stage by stage. It may be empty."""
        if self._unworked.gives_a_formula_away(self.needs.inlined(tree)):
            return ""
        stages, last = self._stages(tree)
        if len(stages) > _MAX_STAGES:
            return " ".join(f"{each}." for each in map(self.instruction, list(stages)[:_MAX_STAGES]) if each)
        formulas = [*filter(None, stages.values()), last]
        rules = dict.fromkeys(filter(None, (self._rule_of(x) for each in formulas for x in walk(each))))
        in_words = list(rules)[:_MAX_RULES]
        names = list(dict.fromkeys(x.name for each in formulas for x in walk(each) if isinstance(x, Name)))
        places = [self.wording.meaning(each) for each in names if self.needs.is_hidden(each)]
        is_told = bool(rules) and not stages and _is_one_call(last)
        if is_told or not all(places) or len(set(places)) < len(places):
            return " ".join(in_words)
        return " ".join([*self._in_symbols(stages, last, lead, names), *in_words])

    def _in_symbols(
        self, stages: dict[str, Node | None], last: Node, lead: str, names: list[str]
    ) -> list[str]:
        sentences = []
        for name, definition in stages.items():
            said, symbol = self.instruction(name), self.wording.symbol(name)
            if not definition:
                sentences.append(f"{said}, and call the result ${symbol}$.")
                continue
            opening = f"{said}:" if said else "Then find" if sentences else "First find"
            sentences.append(f"{opening} ${symbol} = {self._unworked.in_symbols(definition)}$.")
        formula = f"${self._unworked.in_symbols(last)}$"
        legend = self.wording.legend(each for each in names if each not in stages)
        if sentences:
            sentences += [f"Then {lead.lower()} {formula}.", *([f"Here {legend}."] if legend else [])]
        else:
            sentences = [f"{lead} {formula}{f', where {legend}' if legend else ''}."]
        has_a_box = any(BLANK in each for each in sentences)
        return [*sentences, "The number in the box is for you to find."] if has_a_box else sentences

    def _stages(self, tree: Node) -> tuple[dict[str, Node | None], Node]:
        """The unasked steps that get a symbol of their own, and the tree. Short ones are written in.

        A step has no formula if it uses what is not printed, and its note says what to do.
        """
        stages, inlined = dict[str, Node | None](), dict[str, Node]()
        for name, definition in self.needs.unasked(tree).items():
            written, said = substitute(definition, inlined), self.instruction(name)
            if node_count(written) <= _MAX_INLINED and not said and not self.needs.is_formula(name):
                inlined[name] = written
            else:
                stages[name] = None if said and any(map(self.needs.is_hidden, names_in(written))) else written
        return stages, substitute(tree, inlined)

    def _rule_of(self, node: Node) -> str:
        if not isinstance(node, Call):
            return ""
        if node.function in ("derivative", "roots", "at"):
            with suppress(Undefined):
                if isinstance(
                    formula := calculate(resolve(node.arguments[0]), self.key.values), BoundFormula
                ):
                    return _rule_for_a_formula(node.function, formula)
        if isinstance(last := node.arguments[-1], Call) and last.function in COMPARISONS:
            return (
                "A comparison counts as 1 where it holds, and as 0 where it does not."
                if node.function in ("+", "-", "*")
                else ""
            )
        return FUNCTIONS[node.function].rule if node.function in FUNCTIONS else ""

    def comparisons(self, conditions: Iterable[Node]) -> str:
        """What settles these conditions, with no word of which way."""
        pairs: dict[frozenset[str], list[str]] = {}
        for node in (node for each in conditions for node in walk(each)):
            if (
                isinstance(node, Call)
                and node.function in COMPARISONS
                and all(sides := list(map(self._named, node.arguments)))
            ):
                pairs.setdefault(frozenset(sides), sides)
        told = [f"{one} with {other}" for one, other in list(pairs.values())[: _MAX_RULES + 1]]
        return f"Compare {in_a_list(told)}." if told else ""

    def _named(self, side: Node) -> str:
        side = self.needs.inlined(side)
        if isinstance(side, Name) and side.name in self.graph.asked:
            return self.wording.answer_to(side.name)
        line, legend = self._unworked.with_numbers(side), self.wording.legend(self.earlier_parts(side))
        return line and f"${line}${f' (where {legend})' if legend else ''}"

    # The first line

    def first_line(self, tree: Node) -> str:
        """The arithmetic with this student's numbers in it, or else that of its first stage."""
        whole, lines = self.needs.inlined(tree), FirstLines(self._unworked)
        if self._unworked.gives_a_formula_away(whole):
            return ""
        unasked = self.needs.unasked(tree)
        stages = [
            (self.instruction(name), self.needs.inlined(each))
            for name, each in unasked.items()
            if not self.needs.is_formula(name)
        ]
        options = [
            (lines.written_out(whole), whole),
            *(
                (lines.written_out(each, f"{said}. Start from" if said else "Start from"), each)
                for said, each in stages
            ),
            (lines.as_it_stands(whole), whole),
            *(
                (lines.as_it_stands(each, f"With your numbers, ${self.wording.symbol(name)}$ is"), each)
                for name, each in unasked.items()
                if self.needs.is_formula(name)
            ),
        ]
        for line, used in options:
            if line:
                legend = self.wording.legend(
                    each for each in self.earlier_parts(used) if self.wording.symbol(each) in line
                )
                return f"{line}{f', where {legend}' if legend else ''}."
        return ""


def _is_one_call(tree: Node) -> bool:
    """One function of plain names, or an entry or a list of such. Its rule in words then says it all."""
    if not isinstance(tree, Call):
        return False
    if tree.function in ("at", "set", "[]"):
        return all(map(_is_one_call, tree.arguments[:1] if tree.function == "at" else tree.arguments))
    declared = FUNCTIONS.get(tree.function)
    return bool(declared and declared.noun and declared.rule) and all(
        isinstance(each, Name) for each in tree.arguments
    )


def _rule_for_a_formula(function: str, formula: BoundFormula) -> str:
    tree, letter = presentable(formula.tree), formula.letters[0]
    if function == "derivative":
        return differentiating_rules(tree, letter)
    if function == "roots":
        return f"A root is where the formula equals 0. {solving_rule(tree, ZERO, letter)}"
    letters = in_a_list(f"${latex(Name(each))}$" for each in formula.letters)
    return f"What is in brackets after a formula's name takes the place of {letters} in it."
