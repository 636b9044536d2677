"""Reads and judges a choice of several options. Only the whole set earns the mark."""

from workings.autograder.diagnosis.mistake_messages import plainly
from workings.autograder.kinds.choices.part import ChoicesPart
from workings.autograder.kinds.marker import Marker
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import Judgement, Verdict
from workings.autograder.reading.options import read_letters
from workings.autograder.reading.typed_text import Typed


class ChoicesMarker(Marker[ChoicesPart, list[str]]):
    is_lettered = True

    def read(self, typed: Typed, part: ChoicesPart) -> list[str]:
        return sorted(set(read_letters(typed, part, dash_may_span=part.step.picks_several)))

    def shown(self, reading: list[str], part: ChoicesPart) -> list[str]:
        return [", ".join(reading)]

    def otherwise(self, reading: list[str], part: ChoicesPart, work: StudentWork) -> Judgement:
        wrong = {part.letters[letter] for letter in set(reading) - set(part.expected(part.key.values))}
        for name, option in part.step.options.items():
            if name in wrong and option.say:
                return Judgement(Verdict.MISTAKE, plainly(part.key, option.say), mistake=str(name))
        several = " Pick every option that applies, and no others." if part.step.picks_several else ""
        return Judgement(Verdict.INCORRECT, f"This is not right.{several}")


MARKER = ChoicesMarker()
