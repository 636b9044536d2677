"""Reads and judges a whole number modulo another."""

from typing import NamedTuple

from workings.autograder.diagnosis.mistake_messages import SLIPS
from workings.autograder.kinds.exact.marker import ExactMarker
from workings.autograder.kinds.judgements import slip
from workings.autograder.kinds.number.marker import ANY_NUMBER
from workings.autograder.kinds.residue.part import Congruence, ResiduePart
from workings.autograder.marking.results import Judgement
from workings.autograder.reading.congruences import split_modulus
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.numbers import read_number
from workings.autograder.reading.typed_text import Typed, as_one_text
from workings.solutions.definition.step import Step
from workings.solutions.language.quantity import Value, exactly, is_whole


class Answer(NamedTuple):
    number: int
    modulus: int | None


def _read(text: str) -> Answer:
    number, modulus = split_modulus(text)
    for each in read_number(number, ANY_NUMBER):
        # The question's own 7^100 is congruent to the answer.
        if is_whole(each.value) and not each.arithmetic:
            return Answer(int(each.value), modulus)
    raise Unreadable("Work this one out yourself, and give a whole number, as in 4 or 4 mod 7.")


class ResidueMarker(ExactMarker[ResiduePart, Answer]):
    def read(self, typed: Typed, part: ResiduePart) -> Answer:
        return _read(as_one_text(typed))

    def shown(self, reading: Answer, part: ResiduePart) -> list[str]:
        return [str(reading.number) + ("" if reading.modulus is None else f" (mod {reading.modulus})")]

    def fits(self, reading: Answer, expected: Congruence, part: ResiduePart) -> bool:
        is_right = reading.number == expected.least if part.needs_least else expected.holds(reading.number)
        return is_right and reading.modulus in (None, expected.modulus)

    def general_slip(self, reading: Answer, expected: Congruence, part: ResiduePart) -> Judgement | None:
        if reading.modulus not in (None, expected.modulus):
            return slip("wrong_modulus", "This has another modulus than the one that is asked for.")
        if expected.holds(reading.number):
            return slip(
                "not_reduced", "Reduce this to the least residue, from 0 to one less than the modulus."
            )
        return slip("flipped_sign", SLIPS["flipped_sign"]) if expected.holds(-reading.number) else None

    def carried(self, reading: Answer, judgement: Judgement, part: ResiduePart) -> Value:
        return exactly(reading.number)

    def python_value(self, text: str, step: Step | None) -> object:
        return _read(text).number


MARKER = ResidueMarker()
