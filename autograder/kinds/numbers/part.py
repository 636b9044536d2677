"""The question, key and worked solution for a list of numbers."""

from workings.autograder.kinds.number.part import NumberPart
from workings.solutions.definition.calculation import Calculation
from workings.solutions.language.quantity import Value
from workings.solutions.language.shapes import is_matrix
from workings.solutions.parts import InQuiz


class NumbersPart(NumberPart):
    kind = "numbers"
    in_quiz = InQuiz.NUMBERS

    @classmethod
    def fits(cls, step: Calculation, value: Value | None) -> bool:
        return type(value) is tuple and not is_matrix(value)

    @property
    def description(self) -> str:
        length = "" if self.step.may_stop_at else f"{len(self.numbers)} "
        return f"{length}{self.noun}s{self.measure}, with commas between"


PART = NumbersPart
