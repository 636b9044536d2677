"""The question, key and worked solution for a matching of items to options."""

from collections.abc import Mapping
from typing import Any, Self

from workings.autograder.kinds.matching.fields import Matching
from workings.errors import DefinitionError
from workings.solutions.definition.yaml_source import Source
from workings.solutions.explaining.clues import Clues
from workings.solutions.language.evaluate import Values, calculate
from workings.solutions.language.expression import Call, walk
from workings.solutions.language.library import compiled
from workings.solutions.language.quantity import Undefined, entries
from workings.solutions.language.shapes import items
from workings.solutions.name_checker import Checker, Names
from workings.solutions.parts import BasePart, Unfair, Worked
from workings.solutions.rendering.filled_text import Filled
from workings.solutions.worked_arithmetic import Working

# The letter for each item's number.
Pairs = dict[int, str]


def spelt(pairs: Mapping[int, str]) -> str:
    return ", ".join(f"{number}{letter}" for number, letter in sorted(pairs.items()))


class MatchingPart(BasePart[Matching]):
    kind = "matching"
    control = "pairs"
    needs_room = False
    shows_earlier_mistakes = False

    @classmethod
    def check(cls, step: Matching, checker: Checker, names: Names) -> None:
        checker.texts([*step.match, *step.to.values()], names.givens)
        for name in step.to:
            if name in names.earlier:
                raise DefinitionError(
                    name.where, f"`{name}` is an option, and a given or a step. Rename one."
                )
        checker.expressions(step.match.values(), names.earlier | step.own_names)

    @property
    def items(self) -> dict[str, Filled]:
        return {
            str(number): self.key.givens.fill(each) for number, each in enumerate(self.step.match, start=1)
        }

    @property
    def choices(self) -> dict[str, Filled]:
        return super().options

    @property
    def options(self) -> dict[str, Filled]:
        """Both lists are shown under the question."""
        return self.items | self.choices

    @property
    def form(self) -> str:
        return f"a letter for each number from 1 to {len(self.step.match)}, with commas between"

    def _with_ids(self, values: Values) -> Values:
        return {**values, **{name: name for name in self.step.to}}

    def expected(self, values: Values, change: Source | None = None) -> Pairs:
        values = self._with_ids(values)
        ids = (
            items(calculate(change, values))
            if change
            else [calculate(x, values) for x in self.step.match.values()]
        )
        letters: dict[object, str] = {name: letter for letter, name in self.letters.items()}
        if len(ids) != len(self.step.match) or not all(
            isinstance(each, str) and each in letters for each in ids
        ):
            message = f"`{self.name}` needs an id from `to` for each of its {len(self.step.match)} items."
            raise DefinitionError((change or self.step.ask).where, f"{message} Correct it.")
        return {number: letters[each] for number, each in enumerate(ids, start=1)}

    @property
    def answer(self) -> str:
        return spelt(self.expected(self.key.values))

    @property
    def details(self) -> dict[str, Any]:
        return {"items": self.items, "options": self.choices}

    def worked(self, working: Working) -> Worked:
        pairs = zip(self.items.items(), self.expected(self.key.values).values(), strict=True)
        lines = [f"**{number}{letter}**: {item} → {self.choices[letter]}" for (number, item), letter in pairs]
        return Worked(lines, self.answer)

    def hints(self, clues: Clues) -> list[str]:
        return [self.general_hint, clues.comparisons(map(clues.tree, self.step.match.values()))]

    @property
    def general_hint(self) -> str:
        counts = f"{len(self.step.match)} items and {len(self.letters)} options"
        return (
            f"There are {counts}. Say in your own words what sets each item apart from the others, "
            "and start with the one that you are surest of."
        )

    def unfairness(self) -> Unfair | None:
        where, values = self.step.ask.where, self._with_ids(self.key.values)
        if len(set(self.choices.values())) < len(self.letters):
            return Unfair(where, f"two options of `{self.name}` read the same", "Reword one.")
        nodes = [node for each in self.step.match.values() for node in walk(compiled(each))]
        tests = [node.arguments[0] for node in nodes if isinstance(node, Call) and node.function == "if"]
        try:
            is_settled = all(each.is_sharp for test in tests for each in entries(calculate(test, values)))
        except Undefined as cause:
            return Unfair(where, f"`{self.name}` has no answer, as {cause}", "Correct it.")
        if not is_settled:
            return Unfair(where, f"rounding changes a pair of `{self.name}`", "Move the givens apart.")
        # This raises for a mistake with too few ids, so the author finds out before any work is marked.
        list(self.mistaken())
        return None

    def misfit(self, issued: Self) -> str:
        if len(self.step.match) != len(issued.step.match):
            return f"`{self.name}` no longer has the items that were shown"
        return super().misfit(issued)


PART = MatchingPart
