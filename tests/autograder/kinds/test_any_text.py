"""Whatever is typed at a kind that is made of numbers or words, marking gives a verdict and goes on."""

import random

import pytest

from workings.autograder.marking.engine import mark

PIECES = [
    *"0123456789.,;-+*/^()[]{}<>|&=±∅%ijxab\n ", ", ", " to ", " or ", " and ", "1e300", "1e-300",
    "9" * 40, "sqrt(", "exp(", " cm", " °C", "+-", "\\\\", "[[", "]]", "], [", "0, 0",
    "\\begin{bmatrix}", "^T", "…", "1b", "\ud800",
]  # fmt: skip
STEPS = {
    "matrix": ('is: "[[1, 2], [3, 4.5]]", partial: true', "det(inverse(x @ x))", "1 2; 3 4.5"),
    "column": ('is: "[[1], [2]]", unit: m', "norm(flatten(x))", "[[1], [2]] m"),
    "complex": ('is: "complex(1, 2)", figures: 3', "abs(x^9 + exp(x))", "1 + 2i"),
    "set": ('set: "[1, 2]", partial: true, sanity: at_least(0)', "x[2] / x[1]", "{1, 2}"),
    "ends": ('interval: "[1, 2]", unit: K, figures: 3', "ln(x[2] - x[1])", "1.5 ± 0.5"),
    "example": ('example: "factorial(answer[1]) > 2^answer[2]", such_as: "[3, 1]"', "x[1]^x[2]", "3, 1"),
    "matching": ("match: {A: p, B: q}, to: {p: P, q: Q}, partial: true", "1", "1a, 2b"),
    "limit": ('limit: "-inf"', "exp(x)", "-5"),
    "residue": ("is: 4, modulo: 7", "powmod(x, x, 9)", "x = 4 (mod 7)"),
    "base": ("is: -74, base: 16, width: 2", "totient(abs(x))", "0xB6"),
    "factorisation": ("factorise: 40", "product(x)", "2^3 * 5"),
    "ratio": ('ratio: "[7, 32]"', "x[1] / x[2]", "7 : 32.0"),
    "word": ("word: overfitting", "1", "overfitting"),
}


@pytest.mark.parametrize("kind", STEPS)
@pytest.mark.slow
def test_any_text_gets_a_verdict(problem, kind):
    step, later, right = STEPS[kind]
    key = problem(f'steps: {{x: {{{step}, ask: a}}, y: {{is: "{later}", ask: a}}}}').key
    dice, verdicts = random.Random(kind), set()
    for _ in range(300):
        typed = list(right if dice.random() < 0.8 else "")
        for _ in range(dice.randint(1, 4)):
            place = dice.randint(0, len(typed))
            typed[place : place + dice.randint(0, 2)] = [dice.choice(PIECES) * dice.choice([1] * 8 + [2, 90])]
        parts = mark(key, {"x": "".join(typed), "y": 7}).parts
        assert all(0 <= each.score <= 1 for each in parts.values()), "".join(typed)
        verdicts.add(parts["x"].verdict)
    assert "unreadable" in verdicts and verdicts & {"incorrect", "partial"}
