"""Reads and judges a product of primes."""

import math
import re

from workings.autograder.kinds.exact.marker import ExactMarker
from workings.autograder.kinds.factorisation.part import FactorisationPart, as_product
from workings.autograder.kinds.judgements import slip
from workings.autograder.marking.results import Judgement
from workings.autograder.reading.notation.characters import Unreadable, last_side
from workings.autograder.reading.typed_text import MAX_ENTRIES, Typed, as_one_text
from workings.solutions.language.expression import MAX_EXPONENT
from workings.solutions.language.quantity import Value, exactly

_POWER = re.compile(r" *(?:\^|\*\*|:) *(?:(\d+)|[({] *(\d+) *[)}])")
_BETWEEN = re.compile(r"\\times|\\cdot|\\left|\\right|\band\b|\btimes\b|[][(){}*xX•∙.,;]")
_FACTOR = re.compile(r"([0-9]+)(?:\^([0-9]{1,4}))?")


def _read(text: str) -> list[int]:
    """The factors from the smallest up, each as often as it is multiplied in."""
    # Between whole numbers a raised dot can only mean times.
    text = _POWER.sub(lambda power: f"^{power[1] or power[2]}", last_side(text.replace("·", "*")))
    found = [_FACTOR.fullmatch(each) for each in _BETWEEN.sub(" ", text).split()]
    powers = [(int(each[1]), int(each[2] or 1)) for each in found if each]
    if not powers or len(powers) < len(found) or not all(base for base, _ in powers):
        raise Unreadable("Give whole numbers with * between them and ^ for a power, as in 7^2 * 11.")
    size = sum(math.log10(base) * power for base, power in powers)
    if size > MAX_EXPONENT or sum(power for _, power in powers) > MAX_ENTRIES:
        raise Unreadable("This product is too large.")
    return sorted(base for base, power in powers for _ in range(power)) or [1]


class FactorisationMarker(ExactMarker[FactorisationPart, list[int]]):
    def read(self, typed: Typed, part: FactorisationPart) -> list[int]:
        return _read(as_one_text(typed))

    def shown(self, reading: list[int], part: FactorisationPart) -> list[str]:
        return [as_product(reading)]

    def general_slip(
        self, reading: list[int], expected: list[int], part: FactorisationPart
    ) -> Judgement | None:
        if math.prod(reading) == math.prod(expected):
            why = "1 is not a prime." if 1 in reading else "A factor is not prime, and splits further."
            return slip("not_prime", f"The product is right. {why}")
        if set(reading) == set(expected):
            return slip("wrong_powers", "Check how often each prime goes in, by multiplying your answer out.")
        return None

    def carried(self, reading: list[int], judgement: Judgement, part: FactorisationPart) -> Value:
        return tuple(map(exactly, reading))


MARKER = FactorisationMarker()
