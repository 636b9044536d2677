"""The question, key and worked solution for a confidence interval."""

from typing import Any

from workings.autograder.kinds.number.part import NumberPart
from workings.solutions.definition.calculation import Calculation
from workings.solutions.language.quantity import Value
from workings.solutions.language.shapes import is_matrix
from workings.solutions.parts import Unfair


class IntervalPart(NumberPart):
    kind = "interval"
    quoting = ", in quotes"

    @classmethod
    def fits(cls, step: Calculation, value: Value | None) -> bool:
        return type(value) is tuple and len(value) == 2 and not is_matrix(value)

    @property
    def description(self) -> str:
        return f"an interval as “low to high”{self.measure}"

    @property
    def self_check(self) -> dict[str, Any]:
        return {}

    @property
    def _shown_numbers(self) -> str:
        return super()._shown_numbers.replace(", ", " to ")

    def unfairness(self) -> Unfair | None:
        low, high = self.numbers
        if low.value > high.value:
            return Unfair(self.step.formula.where, f"`{self.name}` starts above its end", "Swap the two.")
        return super().unfairness()


PART = IntervalPart
