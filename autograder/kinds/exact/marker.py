"""The base of a marker that compares by value, and carries a student's own value into later steps."""

from contextlib import suppress
from typing import Any, TypeVar

from workings.autograder.kinds.exact.part import ExactPart
from workings.autograder.kinds.marker import Marker, Reading, is_trivial
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import Judgement, Verdict
from workings.solutions.language.quantity import Undefined, Value, as_float
from workings.solutions.language.shapes import flat

AnyExactPart = TypeVar("AnyExactPart", bound=ExactPart)


class ExactMarker(Marker[AnyExactPart, Reading]):
    def general_slip(self, reading: Reading, expected: Any, part: AnyExactPart) -> Judgement | None:
        """The slip, if any, that turns what is expected into this answer."""
        raise NotImplementedError

    def carried(self, reading: Reading, judgement: Judgement, part: AnyExactPart) -> Value | None:
        """The value that the student goes on from, after an answer that is not right."""
        raise NotImplementedError

    def _mistaken(self, part: AnyExactPart, work: StudentWork) -> list[tuple[str, Any]]:
        # Few values are possible, so an earlier mistake that was not made often fits by chance.
        return [
            (mistake, wrong)
            for mistake, wrong in super()._mistaken(part, work)
            if part.name in part.key.mistakes[mistake] or not work.ruling_out(mistake)
        ]

    def otherwise(self, reading: Reading, part: AnyExactPart, work: StudentWork) -> Judgement:
        for expected in self.expectations(part, work):
            with suppress(Undefined):
                if found := self.general_slip(reading, expected, part):
                    return found
        return super().otherwise(reading, part, work)

    def judge(self, reading: Reading, part: AnyExactPart, work: StudentWork) -> Judgement:
        judgement = super().judge(reading, part, work)
        if judgement.verdict is Verdict.CORRECT:
            work.record_right(part.name, tuple(as_float(each.value) for each in part.numbers))
        elif judgement.verdict is not Verdict.FOLLOW_THROUGH:
            own = self.carried(reading, judgement, part)
            is_usable = own and (judgement.mistake or not is_trivial(each.value for each in flat(own)))
            work.adopt(part.name, own if is_usable else None)
        return judgement
