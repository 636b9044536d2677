"""The question, key and worked solution for prose."""

from typing import Any

from workings.autograder.kinds.text.fields import Prose
from workings.solutions.name_checker import Checker, Names
from workings.solutions.parts import BasePart, InQuiz
from workings.solutions.rendering.filled_text import Filled


class TextPart(BasePart[Prose]):
    kind = "text"
    in_quiz = InQuiz.PROSE
    control = "prose"
    is_prose = True
    needs_room = False
    takes_mistakes = False
    shows_earlier_mistakes = False
    quoting = ", between the quotes"
    blank = '"""..."""'

    @classmethod
    def check(cls, step: Prose, checker: Checker, names: Names) -> None:
        checker.texts([step.model, *step.rubric], names.everything)

    @property
    def form(self) -> str:
        return "your own words"

    @property
    def rubric(self) -> list[Filled]:
        return [self.key.everything.fill(item) for item in self.step.rubric]

    @property
    def answer(self) -> str:
        return str(self.key.everything.fill(self.step.model))

    @property
    def details(self) -> dict[str, Any]:
        return {"rubric": self.rubric}


PART = TextPart
