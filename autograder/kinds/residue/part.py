"""The question, key and worked solution for a whole number modulo another."""

from functools import cached_property
from typing import NamedTuple

from workings.autograder.kinds.exact.part import ExactPart
from workings.autograder.kinds.residue.fields import Residue
from workings.solutions.definition.calculation import Calculation
from workings.solutions.definition.yaml_source import Source
from workings.solutions.language.evaluate import Values, calculate
from workings.solutions.language.expression import parsed
from workings.solutions.language.quantity import Quantity, Undefined, Value, whole
from workings.solutions.name_checker import Checker, Names
from workings.solutions.parts import Unfair

_LEAST = r"\bremainder|\bleast\b|\bsmallest|\breduce|\b(?:between|from) 0 (?:and|to)\b|\b0 *(?:≤|<=|\\le)"


class Congruence(NamedTuple):
    least: int
    modulus: int

    def holds(self, number: int) -> bool:
        return number % self.modulus == self.least


class ResiduePart(ExactPart):
    kind = "residue"
    step: Residue

    @classmethod
    def fits(cls, step: Calculation, value: Value | None) -> bool:
        return isinstance(value, Quantity)

    @classmethod
    def check(cls, step: Calculation, checker: Checker, names: Names) -> None:
        assert isinstance(step, Residue)
        checker.expressions([step.modulo, step.formula], names.earlier)

    @cached_property
    def needs_least(self) -> bool:
        if self.step.least is not None:
            return self.step.least
        # Where the task is only to reduce a number that is at hand, that number is no answer.
        at_hand = (self.step.in_source_form(Source(name)) for name in self.key.graph.needs[self.name])
        return parsed(self.step.formula) in map(parsed, at_hand) or bool(self.says(_LEAST))

    @property
    def description(self) -> str:
        # The modulus is not printed, as it may be an earlier answer.
        if self.needs_least:
            return "the least residue: a whole number from 0 to one less than the modulus"
        return "a whole number; any that is congruent to the answer is right"

    def expected(self, values: Values, change: Source | None = None) -> Congruence:
        if (modulus := whole(calculate(self.step.modulo, values))) < 2:
            raise Undefined("a modulus must be at least 2")
        return Congruence(whole(self.value(values, change)), modulus)

    @property
    def answer(self) -> int:
        return self.expected(self.key.values).least

    @property
    def shown_answer(self) -> str:
        return "{} (mod {})".format(*self.expected(self.key.values))

    @property
    def latitude(self) -> str:
        return str(self.answer) if self.needs_least else f"any number congruent to {self.shown_answer}"

    def unfairness(self) -> Unfair | None:
        try:
            self.expected(self.key.values)
        except Undefined as cause:
            cure = "Correct it. To divide, multiply by `mod_inverse`."
            return Unfair(self.step.formula.where, f"`{self.name}` has no residue, as {cause}", cure)
        return None


PART = ResiduePart
