"""Reads and judges a limit. A number is judged as any number is."""

import math
from contextlib import suppress
from typing import TypeAlias

from workings.autograder.kinds.judgements import correct, follows_through, slip
from workings.autograder.kinds.limit.part import LimitPart
from workings.autograder.kinds.limit.words import number_in, read_not_finite
from workings.autograder.kinds.marker import Marker
from workings.autograder.kinds.number.marker import MARKER as NUMBER
from workings.autograder.marking import numeric
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import Judgement, Verdict
from workings.autograder.marking.written_numbers import Reading
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.typed_text import Typed, as_one_text
from workings.solutions.definition.step import Step
from workings.solutions.language.functions.not_finite import DIVERGES, INFINITY, MINUS_INFINITY, NO_LIMIT
from workings.solutions.language.quantity import Value
from workings.solutions.language.shapes import NotFinite

Answer: TypeAlias = NotFinite | list[Reading]

_OPPOSITES = {INFINITY: MINUS_INFINITY, MINUS_INFINITY: INFINITY}
_WRONG_SIGN = "Check the sign. See whether the values are positive or negative as they go on."
# This is said whatever the key is, so it tells nothing of it.
_NONE_OF_THESE = "This is not right. It is the answer only where there is no number, and neither ∞ nor -∞."


class LimitMarker(Marker[LimitPart, Answer]):
    def read(self, typed: Typed, part: LimitPart) -> Answer:
        if isinstance(typed, list) and len(typed) > 1:
            return NUMBER.read(typed, part)
        text = as_one_text(typed)
        return read_not_finite(text) or NUMBER.read(number_in(text), part)

    def shown(self, reading: Answer, part: LimitPart) -> list[str]:
        return [str(reading)] if isinstance(reading, NotFinite) else NUMBER.shown(reading, part)

    def fits(self, reading: Answer, expected: Value | None, part: LimitPart) -> bool:
        if not isinstance(expected, NotFinite):
            return False
        is_vague = reading in (DIVERGES, NO_LIMIT)
        return expected in (reading, DIVERGES) or (is_vague and (expected == NO_LIMIT or part.takes_diverges))

    def judge(self, reading: Answer, part: LimitPart, work: StudentWork) -> Judgement:
        if not isinstance(reading, NotFinite):
            judgement = numeric.judge(reading, part, work, NUMBER)
            judgement.accepted = judgement.accepted if part.numbers else part.accepted
            return judgement
        judgement = self._judge_words(reading, part, work)
        judgement.read_as, judgement.accepted = str(reading), part.accepted
        if judgement.verdict is Verdict.CORRECT:
            work.rejoin(part.name)
        elif judgement.verdict is not Verdict.FOLLOW_THROUGH:
            work.adopt(part.name, reading)
        return judgement

    def _judge_words(self, reading: NotFinite, part: LimitPart, work: StudentWork) -> Judgement:
        right, followed = part.key.values[part.name], work.followed(part.name)
        if self.fits(reading, right, part):
            return correct()
        if any(self.fits(reading, each, part) for each in followed):
            return follows_through()
        if declared := self._declared_mistake(reading, part, work):
            return declared
        if _OPPOSITES.get(reading) in (right, *followed):
            return slip("wrong_infinity", _WRONG_SIGN)
        is_vague = reading not in _OPPOSITES and not part.takes_diverges
        return Judgement(Verdict.INCORRECT, _NONE_OF_THESE if is_vague else "This is not right.")

    def _mistaken(self, part: LimitPart, work: StudentWork) -> list[tuple[str, Value | None]]:
        found = []
        for mistake, changes in part.key.mistakes.items():
            if change := changes.get(part.name):
                found.append((mistake, work.with_further_mistake(part.name, change)))
            if change or not work.ruling_out(mistake):
                found.append((mistake, part.key.mistaken(mistake, part.name)))
        return found

    def is_written(self, text: str, is_bound: bool) -> bool:
        with suppress(Unreadable):
            return not is_bound and bool(read_not_finite(text))
        return False

    def python_value(self, text: str, step: Step | None) -> object:
        if not (word := read_not_finite(text)):
            return NUMBER.python_value(number_in(text), step)
        return {INFINITY: math.inf, MINUS_INFINITY: -math.inf}.get(word, text)


MARKER = LimitMarker()
