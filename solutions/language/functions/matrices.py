"""Declares the functions of matrices, which are lists of rows."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from workings.solutions.definition.givens import MAX_ENTRIES
from workings.solutions.language import matrix_algebra
from workings.solutions.language.functions.declaration import Function, Groups, Method, Stage
from workings.solutions.language.functions.operators import ARITHMETIC
from workings.solutions.language.quantity import Quantity, Undefined, Value, entries, exactly, total, whole
from workings.solutions.language.shapes import flat, is_matrix, reshaped, rows_of

_SIGNS = {each.name: each.body for each in ARITHMETIC if callable(each.body)}


def _operate(sign: str, *operands: Quantity) -> Value:
    result: Value = _SIGNS[sign](*entries(operands))
    return result


def _of_algebra(signature: str, latex: str | None = None, *, python: str) -> Function:
    operation = partial(matrix_algebra.OPERATIONS[signature.partition("(")[0]], _operate)

    def body(*arguments: Value) -> Value:
        result: Value = operation(*arguments)
        _limited(len(flat(result)))
        return result

    return Function(signature, body, on_lists=True, latex=latex, python=python)


def _limited(count: int) -> int:
    if not 1 <= count <= MAX_ENTRIES:
        raise Undefined(f"a matrix must have from 1 to {MAX_ENTRIES} entries")
    return count


def _diag(diagonal: Value) -> Value:
    numbers = entries(diagonal)
    _limited(len(numbers) ** 2)
    return tuple(
        tuple(each if row == column else exactly(0) for column in range(len(numbers)))
        for row, each in enumerate(numbers)
    )


def _row_sums(matrix: Value) -> Value:
    return (
        tuple((total(entries(row)),) for row in rows_of(matrix))
        if is_matrix(matrix)
        else total(entries(matrix))
    )


def _rank(matrix: Value) -> Value:
    rows = list(reshaped((Fraction(each.value) for each in flat(matrix)), rows_of(matrix)))
    if not all(isinstance(each.value, Fraction) for each in flat(matrix)):
        raise Undefined("a rank needs entries that are exact fractions")
    rank = 0
    for column in range(len(rows[0])):
        if pivot := next((row for row in rows if row[column]), None):
            rank += 1
            rows = [
                [each - row[column] / pivot[column] * own for each, own in zip(row, pivot, strict=True)]
                for row in rows
            ]
    return exactly(rank)


def _eigenvalues(matrix: Value) -> Value:
    if len(matrix_algebra.square(matrix)) != 2:
        raise Undefined("eigenvalues are found for a 2 × 2 matrix only")
    half = _SIGNS["/"](matrix_algebra.trace(_operate, matrix), exactly(2))
    square = _SIGNS["-"](_SIGNS["^"](half, exactly(2)), matrix_algebra.det(_operate, matrix))
    if square.value < 0:
        raise Undefined("the eigenvalues are not real")
    gap = _SIGNS["^"](square, exactly(Fraction(1, 2)))
    return _SIGNS["+"](half, gap), _SIGNS["-"](half, gap)


_DETERMINANT = Stage("Determinant", "d", "det(matrix)")
_SWAPPED = "[[matrix[2][2], -matrix[1][2]], [-matrix[2][1], matrix[1][1]]]"
_COFACTORS = "[cross(matrix[2], matrix[3]), cross(matrix[3], matrix[1]), cross(matrix[1], matrix[2])]"
_INVERTING = (
    Method(
        "a / d",
        (_DETERMINANT, Stage("Swap the diagonal, and negate the rest", "a", _SWAPPED)),
        "len(matrix) == 2",
    ),
    Method("transpose(c) / d", (_DETERMINANT, Stage("Cofactors", "c", _COFACTORS)), "len(matrix) == 3"),
)

PRODUCT = replace(
    _of_algebra("@", python="A @ B"),
    rule="Each entry of a matrix product is a row of the first times a column of the second, added up.",
)
GROUPS: Groups = {
    "Matrices": [
        _of_algebra("transpose(matrix)", "{@1}^{T}", python="np.transpose(A)"),
        replace(
            _of_algebra("det(matrix)", r"\det @1", python="np.linalg.det(A)"),
            noun="determinant",
            rule=(
                "With rows $(a, b)$ and $(c, d)$, the determinant is $ad - bc$. Expand a larger one "
                "along a row."
            ),
        ),
        replace(
            _of_algebra("inverse(matrix)", "{@1}^{-1}", python="np.linalg.inv(A)"),
            noun="inverse",
            rule="The inverse is the transposed matrix of cofactors, divided by the determinant.",
            methods=_INVERTING,
        ),
        replace(
            _of_algebra("trace(matrix)", python="np.trace(A)"),
            noun="trace",
            rule="The trace is the sum of the diagonal.",
        ),
        Function(
            "solve(matrix, right)", "inverse(matrix) @ right", methods=(Method("inverse(matrix) @ right"),)
        ),
        Function(
            "rank(matrix)",
            _rank,
            on_lists=True,
            python="np.linalg.matrix_rank(A)",
            noun="rank",
            rule="Reduce the matrix by row operations. The rank is the number of rows that are not all 0.",
        ),
        Function(
            "eigenvalues(matrix)",
            _eigenvalues,
            on_lists=True,
            noun="eigenvalues",
            rule=r"The eigenvalues solve $\lambda^2 - \text{trace} \times \lambda + \text{determinant} = 0$.",
            methods=(
                Method(
                    "[t + sqrt(t^2 - 4 * d), t - sqrt(t^2 - 4 * d)] / 2",
                    (Stage("Trace", "t", "trace(matrix)"), _DETERMINANT),
                ),
            ),
        ),
        Function(
            "identity(n)",
            lambda n: _diag((exactly(1),) * _limited(whole(n))),
            on_lists=True,
            python="np.eye(int(A))",
        ),
        Function("diag(list)", _diag, on_lists=True, python="np.diag(A)"),
        Function("column(matrix, position)", "transpose(matrix)[position]"),
        Function(
            "row_sums(matrix)",
            _row_sums,
            on_lists=True,
            python="np.sum(A, axis=-1, keepdims=True)",
            noun="row total",
        ),
        _of_algebra("flatten(matrix)", python="np.ravel(A)"),
        _of_algebra("outer(x, y)", python="np.outer(A, B)"),
        replace(
            _of_algebra("cross(x, y)", r"@1 \times @2", python="np.cross(A, B)"),
            rule="The first entry of a cross product is $a_2 b_3 - a_3 b_2$. The others follow in a cycle.",
        ),
    ]
}
