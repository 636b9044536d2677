"""Reduces a matrix to echelon form, which is how a rank or a large determinant is found by hand."""

from fractions import Fraction
from typing import NamedTuple

from workings.solutions.language.quantity import Value
from workings.solutions.language.shapes import flat, is_matrix, matrix_latex, reshaped

_MAX_ENTRIES = 36


class Echelon(NamedTuple):
    rows: list[list[Fraction]]
    swaps: int

    @property
    def line(self) -> str:
        how = "Add multiples of rows to the rows below"
        swaps = {0: "", 1: ", with one swap of rows"}.get(self.swaps, f", with {self.swaps} swaps of rows")
        return f"{how}{swaps}: ${matrix_latex([*map(_as_latex, row)] for row in self.rows)}$"


def echelon_of(matrix: Value) -> Echelon | None:
    """None unless the matrix is small, and its entries are exact."""
    if not is_matrix(matrix) or len(numbers := flat(matrix)) > _MAX_ENTRIES:
        return None
    if not all(isinstance(each.value, Fraction) for each in numbers):
        return None
    rows, swaps, top = [list(row) for row in reshaped((each.value for each in numbers), matrix)], 0, 0
    for column in range(len(rows[0])):
        pivot = next((each for each in range(top, len(rows)) if rows[each][column]), None)
        if pivot is None:
            continue
        rows[top], rows[pivot], swaps = rows[pivot], rows[top], swaps + (pivot != top)
        for below in range(top + 1, len(rows)):
            times = rows[below][column] / rows[top][column]
            rows[below] = [own - times * above for own, above in zip(rows[below], rows[top], strict=True)]
        top += 1
    return Echelon(rows, swaps)


def _as_latex(number: Fraction) -> str:
    if number.denominator == 1:
        return str(number)
    return rf"{'-' if number < 0 else ''}\frac{{{abs(number.numerator)}}}{{{number.denominator}}}"
