"""Reads and judges a matching of items to options."""

import re
from contextlib import suppress

from workings.autograder.kinds.marker import Marker
from workings.autograder.kinds.matching.part import MatchingPart, Pairs, spelt
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import Judgement
from workings.autograder.reading.notation.characters import Unreadable, tidy
from workings.autograder.reading.typed_text import Typed, as_one_text
from workings.solutions.language.quantity import Undefined

_JOINING = re.compile(r"\b(?:and|to|with|is)\b|[-\s,;:.=>→↔&/\"'()\[\]{}]")
_NUMBER_FIRST = re.compile(r"(?:\d{1,2} *[a-z] *)+")
_LETTER_FIRST = re.compile(r"(?:[a-z] *\d{1,2}(?: +|(?=[a-z])|$))+")


class MatchingMarker(Marker[MatchingPart, Pairs]):
    is_lettered = True

    def read(self, typed: Typed, part: MatchingPart) -> Pairs:
        text = " ".join(_JOINING.sub(" ", tidy(as_one_text(typed)).lower()).split())
        count, letters = len(part.step.match), re.findall("[a-z]", text)
        if _NUMBER_FIRST.fullmatch(text) or _LETTER_FIRST.fullmatch(text):
            numbers = [int(each) for each in re.findall(r"\d+", text)]
        elif len(letters) == count == len(text.replace(" ", "")):
            numbers = list(range(1, count + 1))
        else:
            raise Unreadable(f"Give {count} letters in the order of the numbers, or pairs like 1b, 2a.")
        if not set(letters) <= part.letters.keys() or not all(1 <= each <= count for each in numbers):
            raise Unreadable(
                f"The numbers go from 1 to {count}, and the letters from a to {max(part.letters)}."
            )
        if len(set(numbers)) < len(numbers):
            raise Unreadable("Give each number one letter only.")
        return dict(zip(numbers, letters, strict=True))

    def shown(self, reading: Pairs, part: MatchingPart) -> list[str]:
        return [spelt(reading)]

    def judge(self, reading: Pairs, part: MatchingPart, work: StudentWork) -> Judgement:
        judgement = super().judge(reading, part, work)
        if part.step.partial and not judgement.credit:
            right = set(part.expected(part.key.values).items())
            with suppress(Undefined):
                right |= part.expected(work.values).items()
            judgement.credit_for(len(right & reading.items()), len(part.step.match), "pairs")
        return judgement


MARKER = MatchingMarker()
