"""The question, key and worked solution for a complex number."""

from typing import Any

from workings.autograder.kinds.number.part import NumberPart, as_json
from workings.solutions.definition.calculation import Calculation
from workings.solutions.language.quantity import Value
from workings.solutions.language.shapes import Complex
from workings.solutions.parts import Worked
from workings.solutions.worked_arithmetic import Working


class ComplexPart(NumberPart):
    kind = "complex"
    quoting = ", in quotes"

    @classmethod
    def fits(cls, step: Calculation, value: Value | None) -> bool:
        return isinstance(value, Complex) and not step.may_stop_at and step.form in (None, "any")

    @property
    def description(self) -> str:
        return f"a {'plain ' if self.wanted else ''}complex number a + bi{self.measure}"

    @property
    def self_check(self) -> dict[str, Any]:
        return {}

    @property
    def answer(self) -> str:
        if self.step.unit_required or self.step.figures_required:
            return self.shown_answer
        real, imaginary = map(as_json, self.numbers)
        return f"{real} + {imaginary}i".replace("+ -", "- ")

    def worked(self, working: Working) -> Worked:
        return super().worked(working)._replace(exact="")


PART = ComplexPart
