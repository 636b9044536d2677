"""The question, key and worked solution for a choice of one option."""

from typing import Any

from workings.autograder.kinds.choice.fields import Choice
from workings.autograder.kinds.choices.part import ChoicesPart
from workings.solutions.definition.fields import Datum
from workings.solutions.language.quantity import Value
from workings.solutions.parts import InQuiz


class ChoicePart(ChoicesPart):
    kind = "choice"
    in_quiz = InQuiz.OPTION
    control = "radios"

    @classmethod
    def fits(cls, step: Choice, value: Value | None) -> bool:
        return not step.picks_several

    @property
    def form(self) -> str:
        return "one letter"

    @property
    def self_check(self) -> dict[str, Any]:
        return super().self_check | {"use": "one"}

    @property
    def answer(self) -> Datum:
        return self.expected(self.key.values)[0]


PART = ChoicePart
