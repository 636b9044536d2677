"""The question, key and worked solution for an ordering of lines."""

from typing import Any

from workings.autograder.kinds.order.fields import Ordering
from workings.solutions.definition.fields import Datum
from workings.solutions.definition.yaml_source import Source
from workings.solutions.language.evaluate import Values
from workings.solutions.name_checker import Checker, Names
from workings.solutions.parts import BasePart, InQuiz, Worked
from workings.solutions.worked_arithmetic import Working


class OrderPart(BasePart[Ordering]):
    kind = "order"
    in_quiz = InQuiz.ORDER
    needs_room = False
    takes_mistakes = False
    shows_earlier_mistakes = False

    @classmethod
    def check(cls, step: Ordering, checker: Checker, names: Names) -> None:
        checker.texts(step.lines.values(), names.givens)

    @property
    def form(self) -> str:
        return f"all {len(self.step.lines)} letters in order, with commas between"

    @property
    def self_check(self) -> dict[str, Any]:
        return {"letters": "".join(self.letters), "use": "each"}

    def expected(self, values: Values, change: Source | None = None) -> list[str]:
        by_name = {name: letter for letter, name in self.letters.items()}
        return [by_name[name] for name in self.step.lines]

    @property
    def answer(self) -> Datum:
        return [*self.expected(self.key.values)]

    def worked(self, working: Working) -> Worked:
        lines = [f"**{letter}**: {self.options[letter]}" for letter in self.expected(self.key.values)]
        return Worked(lines, self.shown_answer)

    @property
    def general_hint(self) -> str:
        return (
            f"Decide first which of the {len(self.letters)} lines must start, and which must end. Then take "
            "the rest two at a time, and ask why one has to come before the other."
        )


PART = OrderPart
