"""Complex numbers: how they are typed, and their verdicts."""

import cmath

import numpy as np
import pytest
import sympy

from workings.solutions.rendering.markup import as_plain
from workings.solutions.worked_solution import solve

SQUARE = """
steps:
  x: {is: "complex(2, 3)^2", ask: a}
mistakes:
  i_squared: {x: "complex(13, 12)", say: s}
"""
SPELLINGS = {
    "correct": [
        "-5 + 12i", "-5+12j", "(-5+12j)", "12i - 5", "−5 + j12", "z = -5 + 12*I.", "-5,0 + 12,0i",
        "-5 + i 12",
        "-10/2 + 12i", "4 + 12i + 9i^2", "-5 + 12 i", -5 + 12j, np.complex64(-5 + 12j), -5 + 12 * sympy.I,
    ],
    "i_squared": ["13 + 12i"],
    "conjugate": ["-5 - 12i", "-5 + -12i"],
    "flipped_sign": ["5 - 12i"],
    "incorrect": ["12 - 5i", "-5", "12i", "i", "-i", 7],
    "unreadable": ["-5, 12", [-5, 12], "-5 + 12k", "13∠112.62°", "1/(0i)", "i^9^9^9", "(1+i)^9999",
        "i+" * 900],
}  # fmt: skip


@pytest.mark.parametrize("verdict", SPELLINGS)
def test_spellings(problem, verdict):
    for typed in SPELLINGS[verdict]:
        assert problem(SQUARE).verdict(typed) == verdict, str(typed)[:80]


Z, W = 2 - 3j, -1 + 0.5j


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("z / w - 2 * conj(z)", Z / W - 2 * Z.conjugate()),
        ("1 / z + w^-3 + z^0", 1 / Z + W**-3 + 1),
        ("sqrt(z) + exp(w) - z^0.3 + 2^w", cmath.sqrt(Z) + cmath.exp(W) - Z**0.3 + 2**W),
        ("polar(abs(z), arg(w))", cmath.rect(abs(Z), cmath.phase(W))),
        ("z * conj(z)", 13),
        ("re(z * w) + im(-z) + abs(w)", (Z * W).real + 3 + abs(W)),
    ],
)
def test_arithmetic_agrees_with_cmath(problem, formula, expected):
    written = problem(f"""
steps:
  z: {{is: "complex(2, -3)"}}
  w: {{is: "complex(-1, 0.5)"}}
  x: {{is: "{formula}", ask: a}}
""")
    for typed in (expected, np.round(expected, 4), written.part().answer, written.part().shown_answer):
        assert written.verdict(typed) == "correct"
    assert written.verdict(expected + 0.01) == "incorrect"
    assert solve(written.key).steps[-1].lines


def test_a_modulus_follows_from_the_students_own_number(problem):
    written = problem('steps: {z: {is: "complex(2, 3)^2", ask: a}, x: {is: abs(z), ask: a}}')
    assert [written.verdict(5, z="3 + 4i"), written.verdict(5)] == ["follow_through", "incorrect"]
    assert as_plain(solve(written.key).steps[0].lines[0]) == "(2 + 3i)^2 = −5 + 12i"
    assert as_plain(solve(written.key).steps[1].lines[0]) == "√((−5)^2 + 12^2) = 13"
