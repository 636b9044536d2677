"""Prose, which only a person marks."""

from workings.autograder.engine.follow_through import Trail
from workings.autograder.engine.kinds.base import Marker
from workings.autograder.engine.reading.typed import MAX_PROSE, Typed, as_one_text
from workings.autograder.engine.results import Judgement, Verdict
from workings.problems.kinds.base import Step
from workings.solutions.kinds.text import TextPart
from workings.solutions.notation.characters import Unreadable


class TextMarker(Marker[TextPart, str]):
    def read(self, typed: Typed, part: TextPart) -> str:
        text = as_one_text(typed).strip()
        if len(text) > MAX_PROSE:
            raise Unreadable(f"This answer is longer than {MAX_PROSE:,} characters. Shorten it.")
        return text

    def shown(self, reading: str, part: TextPart) -> list[str]:
        return []

    def judge(self, reading: str, part: TextPart, trail: Trail) -> Judgement:
        return Judgement(Verdict.NEEDS_REVIEW, "A person will mark this.")

    def meant(self, text: str, step: Step | None) -> object:
        return text


MARKER = TextMarker()
