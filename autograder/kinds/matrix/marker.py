"""Reads and judges a matrix."""

import re
from collections.abc import Iterator
from contextlib import suppress

from workings.autograder.kinds.matrix.part import as_typed_matrix
from workings.autograder.kinds.number.marker import NumberMarker, python_number
from workings.autograder.kinds.number.part import NumberPart
from workings.autograder.kinds.numbers.marker import read_entries
from workings.autograder.marking.written_numbers import Reading
from workings.autograder.reading.lists import split_factor, splittings
from workings.autograder.reading.matrices import grid_splittings, row_splittings
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.typed_text import Typed
from workings.solutions.definition.calculation import Calculation
from workings.solutions.definition.step import Step
from workings.solutions.key import Ranges
from workings.solutions.language.quantity import Value
from workings.solutions.language.shapes import reshaped, rows_of


class MatrixMarker(NumberMarker):
    def readings(self, typed: Typed, part: NumberPart) -> list[Reading]:
        return read_matrix(typed, part.step, part.key.values[part.name])

    def spelt(self, reading: Reading, part: NumberPart) -> str:
        return as_typed_matrix(reshaped(map(str, reading), part.key.values[part.name]))

    def python_value(self, text: str, step: Step | None) -> object:
        for rows in row_splittings(text):
            with suppress(Unreadable):
                return [[python_number(each, step) for each in splittings(row)[0]] for row in rows]
        raise Unreadable("This is not a matrix.")

    def rearrangements(self, ranges: Ranges, part: NumberPart) -> Iterator[tuple[str, Ranges]]:
        rows = rows_of(part.key.values[part.name])
        height, width = len(rows), len(rows[0])
        if height == width and len(ranges) == height * width:
            yield "transposed", tuple(each for column in range(width) for each in ranges[column::width])


def read_matrix(typed: Typed, step: Calculation, like: Value) -> list[Reading]:
    rows, unit = rows_of(like), ""
    if (
        step.unit
        and isinstance(typed, str)
        and (after := re.search(r"\]( *[^\W\d][^\[\],;]*)$", typed[-80:]))
    ):
        typed, unit = typed.removesuffix(after[1]), after[1]
    scaled = split_factor(typed) if isinstance(typed, str) else None
    candidates = grid_splittings(scaled.inside if scaled else typed, len(rows), len(rows[0]))
    if scaled:
        candidates = list(map(scaled.applied, candidates))
    return read_entries([[each + unit for each in pieces] for pieces in candidates], step)


MARKER = MatrixMarker()
