"""Reads and judges a whole number in another base."""

import re
from collections.abc import Iterator
from contextlib import suppress

from workings.autograder.diagnosis.mistake_messages import SLIPS
from workings.autograder.kinds.base.digits import Digits, read_digits
from workings.autograder.kinds.base.part import InBasePart, name_of
from workings.autograder.kinds.exact.marker import ExactMarker
from workings.autograder.kinds.judgements import slip
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import Judgement, Verdict
from workings.autograder.reading.typed_text import Typed, as_one_text
from workings.solutions.language.bases import in_base
from workings.solutions.language.quantity import Undefined, Value, exactly

_SLIPS = {
    "reversed_digits": "The digits are back to front. The first remainder is the digit on the right.",
    "flipped_sign": SLIPS["flipped_sign"],
    "ones_complement": "This is the one's complement. For the two's complement, flip the bits and add 1.",
    "sign_and_magnitude": "A negative number is its complement here, and not written as a sign and a size.",
}


class InBaseMarker(ExactMarker[InBasePart, Digits]):
    def read(self, typed: Typed, part: InBasePart) -> Digits:
        is_one_digit_each = isinstance(typed, list) and all(len(each) == 1 for each in typed)
        return read_digits("".join(typed) if is_one_digit_each else as_one_text(typed), part.base)

    def shown(self, reading: Digits, part: InBasePart) -> list[str]:
        # Its value in decimal is not shown, or the page would do the converting.
        digits = f"{'-' if reading.is_negative else ''}{reading.text}"
        if reading.value_in(reading.base) is None:
            return [f"{digits}, which is not {name_of(reading.base)}"]
        return [f"{digits} in {name_of(reading.base)}"]

    def fits(self, reading: Digits, expected: int, part: InBasePart) -> bool:
        return _has_value(reading, expected, part) and part.width in (None, len(reading.text))

    def general_slip(self, reading: Digits, expected: int, part: InBasePart) -> Judgement | None:
        if _has_value(reading, expected, part):
            return Judgement(Verdict.IMPRECISE, f"The value is right, but it must be {part.description}.")
        for base in (each for each in (10, 2, 8, 16, reading.base) if each != part.base):
            # In hexadecimal, the prefix 0b is read as two digits.
            other = reading._replace(text=reading.text.removeprefix("0B") or "0") if base == 2 else reading
            if reading.base in (base, part.base) and other.value_in(base) == expected:
                message = f"You gave this in {name_of(base)}, and it is asked for in {name_of(part.base)}."
                return slip("in_decimal" if base == 10 else "wrong_base", message)
        own = reading.value_in(part.base) if reading.base == part.base else None
        return next(
            (slip(name, _SLIPS[name]) for name, value in _slips(expected, part) if value == own), None
        )

    def otherwise(self, reading: Digits, part: InBasePart, work: StudentWork) -> Judgement:
        judgement = super().otherwise(reading, part, work)
        if not judgement.mistake and (reading.base != part.base or reading.value_in(part.base) is None):
            judgement.message = f"This is not a number in {name_of(part.base)}."
        return judgement

    def carried(self, reading: Digits, judgement: Judgement, part: InBasePart) -> Value | None:
        base = 10 if judgement.mistake == "in_decimal" else reading.base
        if (number := reading.value_in(base)) is None:
            return None
        span = part.base**part.width if part.width and part.numbers[0].value < 0 else 0
        return exactly(number - span if span // 2 <= number < span else number)

    def is_written(self, text: str, is_bound: bool) -> bool:
        return not is_bound and bool(re.fullmatch("-?[0-9A-Fa-f][0-9A-Fa-f_]*[hH]?", text))


def _has_value(reading: Digits, expected: int, part: InBasePart) -> bool:
    if reading.base != part.base:
        return False
    with suppress(Undefined):
        return reading.value_in(part.base) == int(in_base(expected, part.base, part.width), part.base)
    return False


def _slips(number: int, part: InBasePart) -> Iterator[tuple[str, int]]:
    """What the digits are worth after each slip."""
    base, width = part.base, part.width
    if number < 0 and width:
        yield "ones_complement", base**width + number - 1
        yield "sign_and_magnitude", base**width // 2 - number
        yield "sign_and_magnitude", number
    yield "flipped_sign", -number
    for digits in (in_base(number, base, width), in_base(number, base)):
        if not digits.startswith("-"):
            yield "reversed_digits", int(digits[::-1], base)


MARKER = InBaseMarker()
