"""Reads prose, and leaves it for a person to mark."""

from workings.autograder.kinds.judgements import for_a_person
from workings.autograder.kinds.marker import Marker
from workings.autograder.kinds.text.part import TextPart
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import Judgement
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.typed_text import MAX_PROSE, Typed, as_one_text
from workings.solutions.definition.step import Step


class TextMarker(Marker[TextPart, str]):
    def read(self, typed: Typed, part: TextPart) -> str:
        text = as_one_text(typed).strip()
        if len(text) > MAX_PROSE:
            raise Unreadable(f"This answer is longer than {MAX_PROSE:,} characters. Shorten it.")
        return text

    def shown(self, reading: str, part: TextPart) -> list[str]:
        return []

    def judge(self, reading: str, part: TextPart, work: StudentWork) -> Judgement:
        return for_a_person()

    def python_value(self, text: str, step: Step | None) -> object:
        return text


MARKER = TextMarker()
