"""The question, key and worked solution for a matrix."""

from itertools import product
from typing import Any, Self

from workings.autograder.kinds.number.part import NumberPart
from workings.solutions.definition.calculation import Calculation
from workings.solutions.language.printing import number_as_latex
from workings.solutions.language.quantity import Value
from workings.solutions.language.shapes import flat, is_matrix, matrix_latex, reshaped, rows_of, size_of
from workings.solutions.parts import Worked
from workings.solutions.rendering.filled_text import Style
from workings.solutions.worked_arithmetic import Working

# The worked solution shows how this many entries are found.
_MAX_SHOWN = 9


def shown_rows(matrix: Value, style: Style) -> tuple[tuple[str, ...], ...]:
    return rows_of(reshaped((style(each.value) for each in flat(matrix)), matrix))


def as_typed_matrix(rows: tuple[tuple[str, ...], ...]) -> str:
    return "[" + ", ".join(f"[{', '.join(row)}]" for row in rows) + "]"


def as_typeset_matrix(rows: tuple[tuple[str, ...], ...]) -> str:
    return f"${matrix_latex([*map(number_as_latex, row)] for row in rows)}$"


class MatrixPart(NumberPart):
    kind = "matrix"
    control = "grid"

    @classmethod
    def fits(cls, step: Calculation, value: Value | None) -> bool:
        return is_matrix(value) and not step.may_stop_at

    @property
    def shape(self) -> tuple[int, int]:
        rows = rows_of(self.key.values[self.name])
        return len(rows), len(rows[0])

    @property
    def in_a_grid(self) -> str:
        """What to type where each entry has a box of its own."""
        return self._contents + self._keeping

    @property
    def _contents(self) -> str:
        return f"a {size_of(self.key.values[self.name])} matrix of {self.noun}s{self.measure}"

    @property
    def description(self) -> str:
        return f"{self._contents}, as in [[1, 2], [3, 4]]"

    @property
    def self_check(self) -> dict[str, Any]:
        return {}

    @property
    def _rows(self) -> tuple[tuple[str, ...], ...]:
        return shown_rows(self.key.values[self.name], self.style)

    @property
    def _shown_numbers(self) -> str:
        return as_typed_matrix(self._rows)

    def worked(self, working: Working) -> Worked:
        places = product(*(range(1, each + 1) for each in self.shape))
        stages, entries = working.arithmetic(self.name)
        lines = [
            f"Row {row}, column {column}: {line}"
            for (row, column), line in zip(places, entries, strict=False)
            if "=" in line or r"\approx" in line
        ]
        if len(lines) > _MAX_SHOWN:
            lines[_MAX_SHOWN:] = ["The other entries are found in the same way."]
        lines, matrix = [*stages, *lines], as_typeset_matrix(self._rows)
        return Worked(lines, matrix + self.unit_after) if self.step.ask else Worked([*lines, matrix], "")

    def misfit(self, issued: Self) -> str:
        return "" if self.shape == issued.shape else f"`{self.name}` now has another shape"


PART = MatrixPart
