"""The question, key and worked solution for an equation."""

import re
from collections.abc import Hashable
from contextlib import suppress
from functools import cached_property, partial

from workings.autograder.kinds.algebraic.condition_part import ConditionPart
from workings.autograder.kinds.algebraic.part import letters_of
from workings.autograder.kinds.equation.fields import Equation
from workings.autograder.reading.notation.conditions import read_equation
from workings.autograder.reading.notation.questions import conditions_in
from workings.errors import DefinitionError
from workings.solutions.definition.yaml_source import Source
from workings.solutions.explaining.clues import Clues
from workings.solutions.explaining.solving import solving_lines, solving_rule
from workings.solutions.explaining.true_lines import value_of
from workings.solutions.formulas.binding import presentable
from workings.solutions.formulas.conditions import comparisons_in, is_solved, residual
from workings.solutions.formulas.solving import solved_for
from workings.solutions.formulas.terms import arrangement
from workings.solutions.formulas.trees import Solutions, Undecided, as_rounded, rounded_in
from workings.solutions.language.evaluate import Values
from workings.solutions.language.expression import Call, Node
from workings.solutions.language.library import compiled, resolve
from workings.solutions.language.printing import spelt_out
from workings.solutions.language.quantity import Undefined
from workings.solutions.name_checker import Checker, Names
from workings.solutions.parts import Unfair, Worked
from workings.solutions.worked_arithmetic import Working


class EquationPart(ConditionPart[Equation]):
    kind = "equation"

    @classmethod
    def check(cls, step: Equation, checker: Checker, names: Names) -> None:
        checker.expressions([step.also], names.earlier | step.own_names)
        cls.check_change(step.equation, checker, names.earlier | step.own_names)

    @classmethod
    def check_change(cls, change: Source, checker: Checker, names: set[str]) -> None:
        checker.expressions([change], names)
        try:
            residual(compiled(change))
        except Undefined as cause:
            raise DefinitionError(change.where, f"{cause}, as in `y = 2 * x + 1`.") from None

    @property
    def source(self) -> Source:
        return self.step.equation

    @property
    def variables(self) -> tuple[str, ...]:
        return tuple(map(str, self.step.variables))

    @property
    def form(self) -> str:
        return f"an equation in {spelt_out(self.variables)}{self._wanted}{self.precision_wording}"

    @property
    def _wanted(self) -> str:
        if self.subject:
            return f", solved for {spelt_out([self.subject])}"
        return ", rearranged from the one that is shown" if self._must_differ else ""

    @cached_property
    def _shown(self) -> list[Node]:
        """The equations in the question that have the answer's solutions."""
        found, read = [], partial(read_equation, variables=self.variables)
        for equation in conditions_in(self.key.shown_texts, self.variables, read):
            with suppress(Undecided, Undefined):
                is_same = self.alike([residual(equation)], self.expected(self.key.original.values))
                found += [equation] if is_same else []
        return found

    @cached_property
    def subject(self) -> str:
        """The letter that the answer must be solved for, if any."""
        if self.step.form == "any" or not (self.step.form or self._shown):
            return ""
        letter = self._likeliest_subject()
        if self.step.form:
            return letter
        is_done = any(is_solved(each, letter) for each in self._shown)
        return letter if letter and not is_done and self._solved_for(letter) else ""

    def _likeliest_subject(self) -> str:
        letters = "|".join(map(re.escape, self.variables))
        named = self.says(
            rf"\bsolve\b.*?\bfor \\?({letters})\b|\b({letters}) (?:in terms of|(?:as )?the subject)"
        )
        key = self.bound(self.key.values)
        options = [*filter(None, named.groups())] if named else []
        options += [each for each in self.variables if is_solved(key, each)]
        if len(self.variables) == 1 and (self.step.form or self.says(r"\bsolve\b")):
            options += self.variables
        return next((each for each in options if each in self.variables), "")

    def _solved_for(self, letter: str, places: int | None = None) -> Node | None:
        key = presentable(self.bound(self.key.values), places)
        if is_solved(key, letter):
            return key
        with suppress(Undecided, Undefined):
            solved = solved_for(key, letter)
            if solved and self.alike([residual(solved)], [residual(key)]):
                return solved
        return None

    @cached_property
    def _must_differ(self) -> bool:
        return not self.step.form and bool(self._shown) and not self._is_shown(self._written())

    def _is_shown(self, equation: Node) -> bool:
        return _arrangement(equation) in map(_arrangement, self._shown)

    def fault_of_form(self, equation: Node) -> str:
        if self.subject and not is_solved(equation, self.subject):
            return f"Solve it, so that {spelt_out([self.subject])} stands alone, and on one side only."
        if not self.subject and self._must_differ and self._is_shown(equation):
            return "This is the equation that the question shows. Rearrange it as asked."
        return ""

    def _written(self, places: int | None = None) -> Node:
        solved = self._solved_for(self.subject, places) if self.subject else None
        return solved or presentable(self.bound(self.key.values), places)

    def worked(self, working: Working) -> Worked:
        worked, key = super().worked(working), presentable(self.bound(self.key.values))
        start = next(iter(self._shown), key)
        if (
            self.subject
            and len(self.variables) == 1
            and isinstance(start, Call)
            and start.function == "=="
            and not is_solved(start, self.subject)
        ):
            sides = (each.arguments[1] for each in comparisons_in(self._written()))
            roots = [root for root in map(value_of, sides) if root is not None]
            return worked._replace(
                lines=solving_lines(
                    start.arguments[0], start.arguments[1], self.subject, roots, self.key.decimals
                )
                or worked.lines
            )
        return worked

    def hints(self, clues: Clues) -> list[str]:
        if self.subject and self._shown and isinstance(start := self._shown[0], Call):
            return [solving_rule(start.arguments[0], start.arguments[-1], self.subject)]
        return self.hints_from(clues, self._written(self.key.decimals))

    @property
    def general_hint(self) -> str:
        return (
            "Say in words which two things are equal. Then write each side in symbols, with the "
            "numbers that you know."
        )

    @property
    def latitude(self) -> str:
        return f"any equation with the same solutions{self._wanted}"

    def unfairness(self) -> Unfair | None:
        if self.step.form == "solved" and not (self.subject and self._solved_for(self.subject)):
            cure = "Write it with one letter alone on its left."
            return Unfair(
                self.source.where, f"`{self.name}` is to be solved, and its own equation is not", cure
            )
        return super().unfairness()

    def expected(self, values: Values, change: Source | None = None) -> list[Node]:
        others = [] if change else self.alternatives(values, self.step.also)
        return [residual(each) for each in (self.bound(values, change), *others)]

    def alike(self, one: list[Node], other: list[Node]) -> bool:
        return any(self.solutions(theirs, ours) is Solutions.SAME for theirs in one for ours in other)

    def solutions(self, theirs: Node, ours: Node) -> Solutions:
        if theirs == ours:
            return Solutions.SAME
        from workings.solutions.formulas.equations import solutions

        theirs = as_rounded(theirs, self.key.decimals) if rounded_in(ours) else theirs
        letters, positive = letters_of(self.step.variables), frozenset(self.step.positive)
        return solutions(resolve(theirs), resolve(ours), letters, positive)


def _arrangement(equation: Node) -> Hashable:
    return frozenset(frozenset(map(arrangement, each.arguments)) for each in comparisons_in(equation))


PART = EquationPart
