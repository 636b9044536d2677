"""The question, key and worked solution for a formula."""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from workings.autograder.kinds.algebraic.part import AlgebraicPart, letters_of
from workings.autograder.kinds.formula.fields import Formula
from workings.solutions.definition.yaml_source import Source
from workings.solutions.explaining.clues import Clues
from workings.solutions.formulas import forms, simplicity
from workings.solutions.formulas.binding import bind, bound, presentable
from workings.solutions.formulas.terms import arrangement, is_sum
from workings.solutions.formulas.trees import (
    ZERO,
    Letter,
    Likeness,
    Undecided,
    as_rounded,
    call,
    constants_in,
    rounded_in,
    uses,
)
from workings.solutions.language.evaluate import Values
from workings.solutions.language.expression import Name, Node
from workings.solutions.language.library import compiled, names_used, resolve
from workings.solutions.language.printing import as_latex, as_text, spelt_out
from workings.solutions.language.quantity import Undefined, Value
from workings.solutions.language.tidy_formula import tidy
from workings.solutions.name_checker import Checker, Names
from workings.solutions.parts import Unfair, Worked
from workings.solutions.worked_arithmetic import Working

if TYPE_CHECKING:
    from workings.solutions.explaining.routes import Route

FORMS = {
    "expanded": "multiplied out, with like terms collected",
    "factored": "fully factored",
    "simplified": "simplified",
    "lowest_terms": "in lowest terms",
    "rewritten": "rewritten as asked and fully worked out",
}
# The words with which a question asks for a form.
_VERBS = {"expanded": r"\bexpand|\bmultiply out", "factored": r"\bfactor(?:i[sz]e)?\b(?! (?:of|by)\b)"}
_GENERAL_SOLUTION = (
    "A general solution has one arbitrary constant for each order of the equation. Check yours by putting it "
    "back into the equation, which must hold whatever the constants are."
)


class FormulaPart(AlgebraicPart[Formula]):
    kind = "formula"

    @classmethod
    def check(cls, step: Formula, checker: Checker, names: Names) -> None:
        checker.expressions([step.formula, step.also], names.earlier | step.own_names)

    @classmethod
    def value_of(cls, step: Formula, source: Source, values: Values) -> Value:
        return bound(bind(source, values, step.letters), step.letters)

    @property
    def source(self) -> Source:
        return self.step.formula

    @property
    def variables(self) -> tuple[str, ...]:
        return tuple(map(str, self.step.variables))

    @property
    def symbols(self) -> tuple[str, ...]:
        return self.step.letters

    @cached_property
    def letters_and_spans(self) -> tuple[Letter, ...]:
        return letters_of(self.step.variables, self.step.whole)

    @property
    def form(self) -> str:
        wanted = f", {FORMS[self.wanted]}" if self.wanted else ""
        return f"a formula in {spelt_out(self.variables)}{wanted}{self.precision_wording}"

    @cached_property
    def _shown(self) -> list[Node]:
        """The formulas in the question that equal the answer."""
        from workings.autograder.reading.notation.questions import expressions_in

        # A derivative or an integral may equal the formula shown, as for e^x, and is then right as it stands.
        if self.step.has_constants or uses(compiled(self.source), "derivative", "at"):
            return []
        found = []
        for tree in expressions_in(self.key.shown_texts, self.variables):
            with suppress(Undecided, Undefined):
                found += [tree] if self.alike([tree], self.expected(self.key.original.values)) else []
        return found

    @cached_property
    def _simplest(self) -> Node:
        """The key, simplified if it only repeats what the question shows."""
        key = presentable(self.bound(self.key.values))
        return simplicity.simplest(key) if self.step.form or self._is_shown(key) else key

    def _is_shown(self, tree: Node) -> bool:
        return arrangement(tree) in map(arrangement, self._shown)

    @cached_property
    def wanted(self) -> str:
        """One of `FORMS`, or nothing where any form is right."""
        if self.step.form or not self._shown:
            return self.step.form if self.step.form and self.step.form != "any" else ""
        with suppress(Undecided):
            for form, verb in _VERBS.items():
                if self.says(verb) and not any(self._has_form(each, form) for each in self._shown):
                    return form
        if self._is_shown(self._simplest):
            return ""
        return "simplified" if self.says(r"\bsimplif") else "rewritten"

    def is_in_form(self, tree: Node) -> bool:
        return not self.wanted or self._has_form(tree, self.wanted)

    def _has_form(self, tree: Node, form: str) -> bool:
        match form:
            case "expanded":
                return forms.is_expanded(tree, self.step.own_names)
            case "factored":
                return forms.is_factored(tree, self.step.own_names)
            case "lowest_terms":
                return simplicity.is_worked_out(tree)
        key = self._simplest
        if arrangement(tree) == arrangement(key):
            return simplicity.is_as_simple(tree, key)
        # The task is to turn a sum into a product or the reverse, and the answer has not done so.
        is_unchanged = is_sum(tree) != is_sum(key) and is_sum(tree) in map(is_sum, self._shown)
        if self._is_shown(tree) or (is_unchanged and simplicity.size_of(tree) > simplicity.size_of(key)):
            return False
        return simplicity.is_as_simple(tree, key)

    def _written(self, places: int | None = None) -> Node:
        tree = presentable(self.bound(self.key.values), places)
        with self.settled():
            if not self.is_in_form(tree):
                rewrite = {"expanded": forms.expanded, "factored": forms.factored}.get(self.wanted)
                tree = rewrite(tree) if rewrite else simplicity.simplest(tree)
        return call("+", tree, Name("K" if "C" in self.variables else "C")) if self.step.up_to else tree

    @property
    def answer(self) -> str:
        return as_text(self._written())

    @property
    def shown_answer(self) -> str:
        return as_text(self._written(self.key.decimals))

    @property
    def latitude(self) -> str:
        if self.step.up_to:
            return "any antiderivative, with an arbitrary constant"
        if self.step.constants:
            return "any formula that gives the same functions, with its constants under any names"
        return "any equivalent formula" + (f" that is {FORMS[self.wanted]}" if self.wanted else "")

    def worked(self, working: Working) -> Worked:
        written = self._written(self.key.decimals) if self.step.ask else self._unasked(self.key.decimals)
        lines = self._route.lines() or [f"${as_latex(written, {})}$"]
        return Worked(lines, f"`{as_text(written)}`" if self.step.ask else "")

    def _unasked(self, places: int | None = None) -> Node:
        """The formula in the author's own form, with no arbitrary constant."""
        return presentable(self.bound(self.key.values), places)

    def hints(self, clues: Clues) -> list[str]:
        if self.step.constants:
            # An outline would give away the form of the solution, which is most of the task.
            return [_GENERAL_SOLUTION]
        return self._route.hints() or self.hints_from(clues, self._written(self.key.decimals))

    @cached_property
    def _route(self) -> "Route":
        from workings.autograder.reading.notation.questions import expressions_in
        from workings.solutions.explaining.routes import route_to

        result = self._written() if self.step.ask and not self.step.up_to else self._unasked()
        shown = (
            expressions_in(self.key.shown_texts, self.variables)
            if self.step.ask and not self.step.constants
            else ()
        )
        return route_to(
            self.key, self.name, result, self.symbols, list(shown), bool(self.step.up_to), self.wanted
        )

    def expected(self, values: Values, change: Source | None = None) -> list[Node]:
        if not change:
            return [self.bound(values), *self.alternatives(values, self.step.also)]
        if self.name in names_used(change):
            values = {**values, self.name: self.value_of(self.step, self.source, values)}
        return [self.bound(values, change)]

    def alike(self, one: list[Node], other: list[Node]) -> bool:
        return any(self.likeness(theirs, ours) is Likeness.SAME for theirs in one for ours in other)

    def likeness(self, theirs: Node, ours: Node, may_round: bool = False) -> Likeness:
        if theirs == ours or theirs == tidy(ours):
            return Likeness.SAME
        from workings.solutions.formulas.equivalence import likeness

        theirs, ours = self.comparable(theirs, ours, may_round)
        if self.step.constants:
            from workings.solutions.formulas.families import is_same_family

            return (
                Likeness.SAME if is_same_family(theirs, ours, self.letters_and_spans) else Likeness.DIFFERENT
            )
        if self.step.up_to:
            ours = self._slope(ours)
            try:
                theirs = self._slope(theirs)
            except Undefined:
                return Likeness.DIFFERENT
        return likeness(theirs, ours, self.letters_and_spans)

    def comparable(self, theirs: Node, ours: Node, may_round: bool = False) -> tuple[Node, Node]:
        """Decimals may be rounded where the key itself holds a number that an earlier step rounds."""
        theirs, ours = resolve(theirs), resolve(ours)
        return as_rounded(theirs, self.key.decimals) if may_round or rounded_in(ours) else theirs, ours

    def independent_constants(self, tree: Node) -> int:
        from workings.solutions.formulas.families import independent_constants

        return independent_constants(resolve(tree), self.letters_and_spans)

    def lacks_constants(self, tree: Node) -> bool:
        """Fewer count than the author declared, as when two roots of a general solution are equal."""
        return bool(self.step.constants) and self.independent_constants(tree) < len(self.step.constants)

    def unfairness(self) -> Unfair | None:
        with self.settled():
            if self.lacks_constants(self.bound(self.key.values)):
                rule = f"the `constants` of `{self.name}` are not all independent"
                return Unfair(self.source.where, rule, "Correct the formula, or change the givens.")
        return super().unfairness()

    def _slope(self, tree: Node) -> Node:
        """The derivative, but only where the formula itself has a value."""
        return call("+", bound(tree, self.variables).derivative().tree, call("*", ZERO, tree))

    def has_value(self) -> bool:
        """The key has a value somewhere on its spans. Otherwise there is nowhere to compare answers."""
        with self.settled():
            return self.is_valued(self.bound(self.key.values))

    def is_valued(self, tree: Node) -> bool:
        from workings.solutions.formulas.equivalence import valued_points

        constants = map(Letter, constants_in(tree, self.variables))
        return bool(valued_points(resolve(tree), (*self.letters_and_spans, *constants)))


PART = FormulaPart
