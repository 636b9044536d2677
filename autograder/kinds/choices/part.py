"""The question, key and worked solution for a choice of several options."""

from typing import Any, Self

from workings.autograder.kinds.choice.fields import Choice
from workings.solutions.definition.fields import Datum
from workings.solutions.definition.yaml_source import Source
from workings.solutions.explaining.clues import Clues
from workings.solutions.language.evaluate import Values
from workings.solutions.language.quantity import Quantity, Value
from workings.solutions.name_checker import Checker, Names
from workings.solutions.parts import BasePart, InQuiz, Unfair, Worked
from workings.solutions.worked_arithmetic import Working


class ChoicesPart(BasePart[Choice]):
    kind = "choices"
    in_quiz = InQuiz.OPTIONS
    control = "ticks"
    needs_room = False
    # Mistakes are not declared for a choice: an option with `say` serves as one.
    takes_mistakes = False
    shows_earlier_mistakes = False

    @classmethod
    def fits(cls, step: Choice, value: Value | None) -> bool:
        return step.picks_several

    @classmethod
    def check(cls, step: Choice, checker: Checker, names: Names) -> None:
        for option in step.options.values():
            checker.texts([option.text, option.say], names.givens)
            checker.expressions([option.right], names.earlier)

    @property
    def form(self) -> str:
        return "every letter that applies, with commas between"

    @property
    def self_check(self) -> dict[str, Any]:
        return {"letters": "".join(self.letters)}

    def _conditions(self, values: Values) -> dict[str, Quantity]:
        conditions = ((str(name), option.right) for name, option in self.step.options.items())
        return {name: self.key.holds(self.name, each, values) for name, each in conditions if each}

    def expected(self, values: Values, change: Source | None = None) -> list[str]:
        right = {name for name, condition in self._conditions(values).items() if condition.value}
        return [letter for letter, name in self.letters.items() if name in right]

    @property
    def answer(self) -> Datum:
        return [*self.expected(self.key.values)]

    def worked(self, working: Working) -> Worked:
        letters, texts, fill = self.expected(self.key.values), self.step.options, self.key.givens.fill
        right = {letter: texts[Source(self.letters[letter])] for letter in letters}
        reasons = working.reasons(self.name, [each.right or "" for each in right.values()])
        lines = [f"**{letter}**: {fill(each.text)}" for letter, each in right.items()]
        return Worked([*reasons, *lines], ", ".join(letters))

    def needs(self, clues: Clues) -> str:
        return super().needs(clues) or clues.looking_back()

    def hints(self, clues: Clues) -> list[str]:
        # The conditions are sorted, so that their order does not tell which option is the right one.
        conditions = sorted(each.right for each in self.step.options.values() if each.right)
        return [self.general_hint, clues.comparisons(map(clues.tree, conditions))]

    @property
    def general_hint(self) -> str:
        if self.step.picks_several:
            return (
                f"Take the {len(self.letters)} options one at a time, and decide whether each is true "
                "by itself. Tick only those that you can give a reason for."
            )
        return (
            f"Answer in your own words before you read the {len(self.letters)} options. Then suppose "
            "that each is true, and look for something in this problem that contradicts it."
        )

    @property
    def giveaways(self) -> list[str]:
        # A bare number or a word such as "no" turns up in hints by chance, and tells nothing there.
        right = (self.options[letter] for letter in self.expected(self.key.values))
        return [each for each in right if sum(map(str.isalpha, each)) > 3]

    def _miscount(self) -> str:
        right = len(self.expected(self.key.values))
        return (
            f"has {right} right options" if not right or (right > 1 and not self.step.picks_several) else ""
        )

    def unfairness(self) -> Unfair | None:
        where = self.step.ask.where
        if not all(each.is_sharp for each in self._conditions(self.key.values).values()):
            rule = f"rounding changes which option of `{self.name}` is right"
            return Unfair(where, rule, "Move the givens apart.")
        if miscount := self._miscount():
            cure = "Correct the `right` conditions, or add `pick: several`."
            return Unfair(where, f"`{self.name}` {miscount}", cure)
        if len(set(self.options.values())) < len(self.letters):
            return Unfair(where, f"two options of `{self.name}` read the same", "Reword one.")
        return None

    def misfit(self, issued: Self) -> str:
        return super().misfit(issued) or (self._miscount() and f"`{self.name}` now {self._miscount()}")


PART = ChoicesPart
