"""The question, key and worked solution for a set of numbers."""

from typing import Any, Self

from workings.autograder.kinds.number.part import NumberPart
from workings.solutions.definition.calculation import Calculation
from workings.solutions.language.quantity import Value


class SetPart(NumberPart):
    kind = "set"

    @classmethod
    def fits(cls, step: Calculation, value: Value | None) -> bool:
        return True

    @property
    def description(self) -> str:
        return f"{self.noun}s{self.measure}, in any order with commas between"

    @property
    def self_check(self) -> dict[str, Any]:
        return {}

    @property
    def _shown_numbers(self) -> str:
        return f"{{{super()._shown_numbers}}}"

    def misfit(self, issued: Self) -> str:
        return ""


PART = SetPart
