"""Declares the functions of matrices, which are lists of rows."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from workings.solutions.definition.givens import MAX_ENTRIES
from workings.solutions.language import eigen, matrix_algebra
from workings.solutions.language.functions.declaration import Function, Groups, Method, Stage, Trait
from workings.solutions.language.functions.operators import ARITHMETIC
from workings.solutions.language.quantity import Quantity, Undefined, Value, entries, exactly, total, whole
from workings.solutions.language.shapes import flat, is_matrix, rows_of

_SIGNS = {each.name: each.body for each in ARITHMETIC if callable(each.body)}


def _operate(sign: str, *operands: Quantity) -> Value:
    result: Value = _SIGNS[sign](*entries(operands))
    return result


def _of_algebra(
    signature: str, latex: str | None = None, *, python: str, traits: Trait = Trait.NONE
) -> Function:
    operation = partial(matrix_algebra.OPERATIONS[signature.partition("(")[0]], _operate)

    def body(*arguments: Value) -> Value:
        result: Value = operation(*arguments)
        _limited(len(flat(result)))
        return result

    return Function(signature, body, on_lists=True, latex=latex, python=python, traits=traits)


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
    if not all(isinstance(each.value, Fraction) for each in flat(matrix)):
        raise Undefined("a rank needs entries that are exact fractions")
    rows = eigen.numbers_in(matrix)
    return exactly(len(rows[0]) - len(eigen.null_space(rows)))


def _eigenvalues(matrix: Value) -> Value:
    """From the largest down, each as often as it is repeated."""
    if len(matrix_algebra.square(matrix)) != 2:
        found = eigen.eigenvalues(matrix)
        if any(each.imag.value for each in found):
            raise Undefined(_NOT_REAL)
        return tuple(each.real for each in found)
    # The quadratic formula is what a student uses, so its steps give the fair ranges.
    half = _SIGNS["/"](matrix_algebra.trace(_operate, matrix), exactly(2))
    square = _SIGNS["-"](_SIGNS["^"](half, exactly(2)), matrix_algebra.det(_operate, matrix))
    if square.value < 0:
        raise Undefined(_NOT_REAL)
    gap = _SIGNS["^"](square, exactly(Fraction(1, 2)))
    return _SIGNS["+"](half, gap), _SIGNS["-"](half, gap)


def _finding_eigenvalues(function: str) -> tuple[Method, ...]:
    """Each stage is a coefficient of the characteristic polynomial, and the last reads off its roots."""
    trace, determinant = (
        Stage("Trace, $t$", "t", "trace(matrix)"),
        Stage("Determinant, $d$", "d", "det(matrix)"),
    )
    minors = Stage("Sum of the principal minors, $m$", "m", _PRINCIPAL_MINORS)
    equations = [
        ("len(matrix) == 2", (trace, determinant), r"\lambda^2 - t\lambda + d"),
        ("len(matrix) == 3", (trace, minors, determinant), r"\lambda^3 - t\lambda^2 + m\lambda - d"),
        ("", (), r"\det(A - \lambda I)"),
    ]
    return tuple(
        Method("found", (*stages, Stage(f"Roots of ${polynomial}$", "found", f"{function}(matrix)")), when)
        for when, stages, polynomial in equations
    )


_NOT_REAL = "the eigenvalues are not real (`is: complex_eigenvalues(...)` takes any)"
_EIGENVALUE_RULE = (
    r"Subtract $\lambda$ from each entry on the diagonal. The eigenvalues make the determinant of that 0."
)
_PRINCIPAL_MINORS = " + ".join(
    f"(matrix[{i}][{i}] * matrix[{j}][{j}] - matrix[{i}][{j}] * matrix[{j}][{i}])"
    for i, j in ((1, 2), (1, 3), (2, 3))
)
# Written with `identity`, every entry off the diagonal would be shown multiplied by 0.
_SHIFTED = Stage("Subtract the eigenvalue from the diagonal", "m", "matrix - diag(value + 0 * matrix[1])")
_NULL_SPACE_RULE = (
    "Subtract the eigenvalue from each entry on the diagonal. Then find the vectors, other than zero, that "
    "this matrix sends to zero."
)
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
        _of_algebra(
            "transpose(matrix)", "{@1}^{T}", python="np.transpose(A)", traits=Trait.KEEPS_DECIMALS_ENDING
        ),
        replace(
            _of_algebra(
                "det(matrix)", r"\det @1", python="np.linalg.det(A)", traits=Trait.KEEPS_DECIMALS_ENDING
            ),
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
            _of_algebra("trace(matrix)", python="np.trace(A)", traits=Trait.KEEPS_DECIMALS_ENDING),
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
            rule=_EIGENVALUE_RULE,
            methods=(
                Method(
                    "[t + sqrt(t^2 - 4 * d), t - sqrt(t^2 - 4 * d)] / 2",
                    (Stage("Trace", "t", "trace(matrix)"), _DETERMINANT),
                    "len(matrix) == 2",
                ),
                *_finding_eigenvalues("eigenvalues"),
            ),
        ),
        Function(
            "complex_eigenvalues(matrix)",
            eigen.eigenvalues,
            on_lists=True,
            noun="eigenvalues",
            rule=_EIGENVALUE_RULE,
            methods=_finding_eigenvalues("complex_eigenvalues"),
        ),
        Function(
            "eigenvector(matrix, value)",
            "eigenspace(matrix, value)[1]",
            noun="eigenvector",
            rule=_NULL_SPACE_RULE,
            methods=(
                Method(
                    "found",
                    (
                        _SHIFTED,
                        Stage("A vector that this sends to zero", "found", "eigenvector(matrix, value)"),
                    ),
                ),
            ),
        ),
        Function(
            "eigenspace(matrix, value)",
            eigen.eigenspace,
            on_lists=True,
            noun="eigenspace",
            rule=_NULL_SPACE_RULE,
            methods=(
                Method(
                    "found",
                    (
                        _SHIFTED,
                        Stage(
                            "Each row here is a vector that this sends to zero",
                            "found",
                            "eigenspace(matrix, value)",
                        ),
                    ),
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
            _of_algebra(
                "cross(x, y)", r"@1 \times @2", python="np.cross(A, B)", traits=Trait.KEEPS_DECIMALS_ENDING
            ),
            rule="The first entry of a cross product is $a_2 b_3 - a_3 b_2$. The others follow in a cycle.",
        ),
    ]
}
