"""`CodeMarker`, the base of the markers whose key is the author's Python."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from workings.autograder.data_values.decoding import Plain, Table, decode
from workings.autograder.data_values.digests import has_contents, is_digest_only
from workings.autograder.kinds.judgements import not_run_yet
from workings.autograder.kinds.marker import Marker
from workings.autograder.kinds.python.code_part import CodePart
from workings.autograder.kinds.python.recipes import Recipe
from workings.autograder.marking.computed_answers import RUN_AGAIN, Computed
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import Judgement
from workings.autograder.reading.notation.characters import Unreadable
from workings.solutions.formulas.trees import Undecided
from workings.solutions.language.quantity import Undefined

AnyCodePart = TypeVar("AnyCodePart", bound=CodePart[Any])
# A longer answer that is right is stored as the key's digest, as the key can be worked out again.
MAX_STORED = 50_000


@dataclass(frozen=True)
class Answer:
    # In the form of `data_values.format`. Empty for source that has not been run.
    data: str
    # Whether it passes for each value that it has been compared with, by the digest of that value's recipe.
    passes: dict[str, bool] = field(default_factory=dict, compare=False)

    @cached_property
    def recipe(self) -> Recipe:
        return Recipe.of_data(self.data)

    @property
    def digest(self) -> str:
        return self.recipe.digest

    @cached_property
    def value(self) -> Plain:
        if is_digest_only(self.data):
            raise Undecided(f"the key has changed, and {RUN_AGAIN}")
        return decode(self.data)


class CodeMarker(Marker[AnyCodePart, Answer]):
    # What a message calls the code that must be handed in.
    source_name = "the code"

    def read_value(self, answer: object, part: AnyCodePart) -> Answer:
        if not isinstance(answer, Computed):
            raise Undecided(f"give {self.source_name} as a text, so that it can be run beside its data")
        return Answer(answer.data)

    def shown(self, reading: Answer, part: AnyCodePart) -> list[str]:
        return []

    def fits(self, reading: Answer, expected: Recipe, part: AnyCodePart) -> bool:
        if expected.digest not in reading.passes:
            reading.passes[expected.digest] = self._passes(reading, expected, part)
        return reading.passes[expected.digest]

    def _passes(self, reading: Answer, expected: Recipe, part: AnyCodePart) -> bool:
        try:
            if self._has_digest_of(reading, expected, part):
                return True
            theirs, ours = reading.value, part.value(expected)
            # Finding which rows differ is slow, and only the feedback needs it.
            if isinstance(theirs, Table) and isinstance(ours, Table) and len(theirs) != len(ours):
                return False
            return not part.differs(theirs, ours)
        except Undefined:
            return False

    def _has_digest_of(self, reading: Answer, expected: Recipe, part: AnyCodePart) -> bool:
        """This spares working a long value out again."""
        return reading.digest == part.python.digest(expected) or has_contents(
            reading.value, part.python.at_hand(expected), part.strictness
        )

    def judge(self, reading: Answer, part: AnyCodePart, work: StudentWork) -> Judgement:
        if not reading.data:
            return not_run_yet()
        try:
            part.python.digest(part.right)
        except Undefined as cause:
            raise Undecided(f"its key has no value, as {cause}") from None
        return super().judge(reading, part, work)

    def _declared_mistake(self, reading: Answer, part: AnyCodePart, work: StudentWork) -> Judgement | None:
        # One run works them all out.
        part.python.fetch([each for _, each in self._mistaken(part, work)], in_full=True)
        return super()._declared_mistake(reading, part, work)

    def to_store(self, answer: Computed, part: AnyCodePart) -> Computed:
        with suppress(Unreadable, ArithmeticError):
            if len(answer.data) > MAX_STORED:
                reading, digest = Answer(answer.data), part.python.digest(part.right)
                # Later answers may depend on its order or its index, unless it is too large to keep for that.
                is_huge = len(answer.data) > 20 * MAX_STORED
                if reading.digest == digest or (is_huge and self.fits(reading, part.right, part)):
                    return replace(answer, data=digest)
        return answer
