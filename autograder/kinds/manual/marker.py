"""Reads a cell, and leaves it for a person to mark."""

from workings.autograder.kinds.judgements import blank, for_a_person
from workings.autograder.kinds.manual.part import ManualPart
from workings.autograder.kinds.marker import Marker
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import Judgement
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.typed_text import Typed, as_one_text


class ManualMarker(Marker[ManualPart, str]):
    def read(self, typed: Typed, part: ManualPart) -> str:
        return as_one_text(typed)

    def read_value(self, answer: object, part: ManualPart) -> str:
        raise Unreadable("The answer must be text.")

    def shown(self, reading: str, part: ManualPart) -> list[str]:
        return []

    def judge(self, reading: str, part: ManualPart, work: StudentWork) -> Judgement:
        if part.step.is_untouched(reading):
            return blank()
        return for_a_person()


MARKER = ManualMarker()
