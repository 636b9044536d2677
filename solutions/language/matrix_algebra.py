"""Matrix algebra over any entries: numbers for the key, and trees for the worked solution."""

from collections.abc import Callable, Sequence
from functools import cache, reduce
from typing import Any, TypeAlias

from workings.solutions.language.quantity import Undefined
from workings.solutions.language.shapes import is_matrix, rows_of, size_of

# Expansion by cofactors takes twice as long for each further row, so the size is limited.
MAX_SQUARE = 6

# Applies an operator such as "+" to entries, which may be numbers or trees.
Operate: TypeAlias = Callable[..., Any]
Rows: TypeAlias = tuple[tuple[Any, ...], ...]


def _total(operate: Operate, terms: Sequence[Any]) -> Any:
    return reduce(lambda left, right: operate("+", left, right), terms)


def _listed(value: Any) -> tuple[Any, ...]:
    if type(value) is not tuple or is_matrix(value):
        raise Undefined("a list is needed")
    return value


def _as_rows(value: Any) -> Rows:
    return rows_of(value) if is_matrix(value) else (_listed(value),)


def square(matrix: Any) -> Rows:
    rows = rows_of(matrix)
    if len(rows) != len(rows[0]):
        raise Undefined(f"a square matrix is needed, and this is {size_of(rows)}")
    return rows


def transpose(_: Operate, matrix: Any) -> Rows:
    """A list becomes a column."""
    return tuple(zip(*_as_rows(matrix), strict=True))


def product(operate: Operate, left: Any, right: Any) -> Any:
    """A list is a row on the left and a column on the right, and the result is then a list too."""
    rows, columns = _as_rows(left), transpose(operate, right) if is_matrix(right) else _as_rows(right)
    if len(rows[0]) != len(columns[0]):
        sizes = f"{size_of(rows)} and {len(columns[0])} × {len(columns)}"
        raise Undefined(f"matrices of {sizes} cannot be multiplied")

    def dot(row: Sequence[Any], column: Sequence[Any]) -> Any:
        return _total(operate, [operate("*", *pair) for pair in zip(row, column, strict=True)])

    result = tuple(tuple(dot(row, column) for column in columns) for row in rows)
    narrowed = result if is_matrix(right) else tuple(row[0] for row in result)
    return narrowed if is_matrix(left) else narrowed[0]


def _minors(operate: Operate, matrix: Any) -> Callable[[tuple[int, ...], tuple[int, ...]], Any]:
    """Gives the determinant of any of its rows and columns, expanded along the first of those rows."""
    if len(square(matrix)) > MAX_SQUARE:
        raise Undefined(f"a determinant or an inverse can have at most {MAX_SQUARE} rows")

    @cache
    def minor(rows: tuple[int, ...], columns: tuple[int, ...]) -> Any:
        if len(rows) == 1:
            return matrix[rows[0]][columns[0]]
        result = None
        for place, column in enumerate(columns):
            term = operate("*", matrix[rows[0]][column], minor(rows[1:], _without(columns, place)))
            result = operate("-" if place % 2 else "+", result, term) if place else term
        return result

    return minor


def _without(places: tuple[int, ...], place: int) -> tuple[int, ...]:
    return places[:place] + places[place + 1 :]


def det(operate: Operate, matrix: Any) -> Any:
    places = tuple(range(len(square(matrix))))
    return _minors(operate, matrix)(places, places)


def inverse(operate: Operate, matrix: Any) -> Rows:
    minor, places = _minors(operate, matrix), tuple(range(len(matrix)))
    whole = minor(places, places)
    if len(places) == 1:
        return ((operate("/", operate("/", whole, whole), whole),),)

    def entry(row: int, column: int) -> Any:
        cofactor = minor(_without(places, column), _without(places, row))
        return operate("/", operate("negate", cofactor) if (row + column) % 2 else cofactor, whole)

    return tuple(tuple(entry(row, column) for column in places) for row in places)


def trace(operate: Operate, matrix: Any) -> Any:
    return _total(operate, [row[place] for place, row in enumerate(square(matrix))])


def row_sums(operate: Operate, matrix: Any) -> Any:
    """A column, which divides each row of the matrix by its own sum. For a list, its sum."""
    if is_matrix(matrix):
        return tuple((_total(operate, row),) for row in rows_of(matrix))
    return _total(operate, matrix) if type(matrix) is tuple else matrix


def outer(operate: Operate, left: Any, right: Any) -> Rows:
    return tuple(tuple(operate("*", one, other) for other in _listed(right)) for one in _listed(left))


def cross(operate: Operate, left: Any, right: Any) -> tuple[Any, ...]:
    if not len(_listed(left)) == len(_listed(right)) == 3:
        raise Undefined("a cross product needs two lists of 3")
    return tuple(
        operate("-", operate("*", left[one], right[other]), operate("*", left[other], right[one]))
        for one, other in ((1, 2), (2, 0), (0, 1))
    )


def flatten(_: Operate, matrix: Any) -> tuple[Any, ...]:
    return tuple(each for row in _as_rows(matrix) for each in row)


# The operations, by their names in the language.
OPERATIONS: dict[str, Callable[..., Any]] = {
    "@": product,
    **{each.__name__: each for each in (transpose, det, inverse, trace, row_sums, outer, cross, flatten)},
}
