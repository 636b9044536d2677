"""The question, key and worked solution for prose."""

from typing import Any

from workings.autograder.kinds.text.fields import Prose
from workings.solutions.explaining.clues import Clues
from workings.solutions.name_checker import Checker, Names
from workings.solutions.parts import BasePart, InQuiz
from workings.solutions.rendering.filled_text import Filled, split_at_slots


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

    def needs(self, clues: Clues) -> str:
        slots = [slot for each in (self.step.model, *self.step.rubric) for slot in split_at_slots(each)[1]]
        return clues.needed(clues.tree(slot.expression) for slot in slots) or clues.looking_back()

    @property
    def general_hint(self) -> str:
        count = len(self.step.rubric)
        points = "one point" if count == 1 else f"{count} separate points"
        return (
            f"A full answer makes {points}. Answer every clause of the question, and give a reason "
            "for each thing that you claim."
        )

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
