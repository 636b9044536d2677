"""Reads and judges a list of numbers."""

import re
from collections.abc import Iterator
from contextlib import nullcontext, suppress

from workings.autograder.kinds.number.marker import NumberMarker, python_number
from workings.autograder.kinds.number.part import NumberPart
from workings.autograder.marking.written_numbers import Reading
from workings.autograder.reading.calculator import SEVERAL_NUMBERS
from workings.autograder.reading.intervals import PLUS_OR_MINUS, read_ends
from workings.autograder.reading.lists import from_components, split_factor, splittings
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.numbers import SEVERAL, may_convert, read_number
from workings.autograder.reading.quantities import split_quantities
from workings.autograder.reading.typed_text import MAX_PROSE, Typed, as_one_text, every_reading
from workings.errors import counted
from workings.solutions.definition.calculation import Calculation
from workings.solutions.definition.step import Step
from workings.solutions.key import Ranges

_JOINED = re.compile(rf"\bto\b|{PLUS_OR_MINUS.pattern}")


class NumbersMarker(NumberMarker):
    def readings(self, typed: Typed, part: NumberPart) -> list[Reading]:
        if (
            len(part.numbers) == 2
            and isinstance(typed, str)
            and _JOINED.search(typed)
            and (ends := read_ends(typed, part.step, part.key.precision(part.name)))
        ):
            return ends
        if isinstance(typed, str) and len(part.numbers) <= 3:
            typed = from_components(typed, len(part.numbers)) or typed
        return read_list(typed, part.step, len(part.numbers))

    def python_value(self, text: str, step: Step | None) -> object:
        for pieces in _splittings(text, step):
            with suppress(Unreadable):
                numbers = [python_number(piece, step) for piece in pieces]
                return numbers if len(numbers) > 1 or "[" in text or "," in text else numbers[0]
        raise Unreadable("This is not a list of numbers.")

    def rearrangements(self, ranges: Ranges, part: NumberPart) -> Iterator[tuple[str, Ranges]]:
        yield "reversed_list", ranges[::-1]


def read_list(typed: Typed, step: Calculation, length: int) -> list[Reading]:
    if length > 1 and isinstance(typed, str) and (scaled := split_factor(typed)):
        with suppress(Unreadable):
            return read_entries(
                [scaled.applied(each) for each in splittings(scaled.inside) if len(each) == length], step
            )
    candidates, fewest = entry_splittings(typed, step), 1 if step.may_stop_at else length
    with suppress(Unreadable) if not fewest <= len(candidates[0]) <= length else nullcontext():
        return read_entries([each for each in candidates if fewest <= len(each) <= length], step)
    given, wanted = counted(len(candidates[0]), "number"), f"{'at most ' if step.may_stop_at else ''}{length}"
    raise Unreadable(f"You gave {given}, and {wanted} are asked for. Put commas between them.")


def entry_splittings(typed: Typed, step: Calculation) -> list[list[str]]:
    if len(as_one_text(typed)) > MAX_PROSE:
        raise Unreadable(f"This list is longer than {MAX_PROSE:,} characters.")
    is_split = isinstance(typed, list) and len(typed) > 1
    return [list(typed)] if is_split else _splittings(as_one_text(typed), step)


def read_entries(candidates: list[list[str]], step: Calculation) -> list[Reading]:
    """Every reading of each way to split an answer."""
    return every_reading(lambda pieces: _read_pieces(pieces, step), candidates)


def _splittings(text: str, step: Step | None) -> list[list[str]]:
    return split_quantities(text) if isinstance(step, Calculation) and may_convert(step) else splittings(text)


def _read_pieces(pieces: list[str], step: Calculation) -> list[Reading]:
    """Reads the entries. A student writes them all in one style, so the list has at most two readings."""
    if any(" " in piece and SEVERAL.fullmatch(piece) and re.search(" [-+]", piece) for piece in pieces):
        raise Unreadable(SEVERAL_NUMBERS)
    options = [read_number(piece, step) for piece in pieces]
    ends = (0, -1) if any(len(each) > 1 for each in options) else (0,)
    return [tuple(each[end] for each in options) for end in ends]


MARKER = NumbersMarker()
