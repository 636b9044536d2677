"""Reads and judges a confidence interval."""

from collections.abc import Iterator

from workings.autograder.kinds.number.part import NumberPart
from workings.autograder.kinds.numbers.marker import NumbersMarker, read_entries, read_list
from workings.autograder.marking.written_numbers import Reading
from workings.autograder.reading.intervals import bare, read_ends, with_unit
from workings.autograder.reading.lists import splittings
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.typed_text import Typed
from workings.solutions.definition.calculation import Calculation
from workings.solutions.definition.step import Step
from workings.solutions.key import Ranges
from workings.solutions.language.quantity import negate
from workings.solutions.language.rounding import Precision


class IntervalMarker(NumbersMarker):
    is_sorted = True

    def readings(self, typed: Typed, part: NumberPart) -> list[Reading]:
        step = part.step
        if not isinstance(typed, str):
            readings = read_list(typed, step, 2)
        elif not (readings := read_ends(typed, step, part.key.precision(part.name), dash_joins=True)):
            text, unit = bare(typed, step)
            pairs = [
                [with_unit(each, unit) for each in pieces] for pieces in splittings(text) if len(pieces) == 2
            ]
            if not pairs:
                raise Unreadable(
                    "Give both ends, as in 1.5 to 2.5, or the centre and the margin, as in 2 ± 0.5."
                )
            readings = read_entries(pairs, step)
        return [tuple(sorted(each, key=lambda end: end.value)) for each in readings]

    def spelt(self, reading: Reading, part: NumberPart) -> str:
        return " to ".join(map(str, reading))

    def python_value(self, text: str, step: Step | None) -> object:
        ends = read_ends(text, step, Precision(0), dash_joins=True) if isinstance(step, Calculation) else []
        return [float(each.value) for each in ends[0]] if ends else super().python_value(text, step)

    def rearrangements(self, ranges: Ranges, part: NumberPart) -> Iterator[tuple[str, Ranges]]:
        yield "flipped_sign", tuple(map(negate, ranges[::-1]))


MARKER = IntervalMarker()
