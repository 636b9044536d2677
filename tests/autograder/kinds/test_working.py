"""Workings as students write them. Every expected line and mark was worked out by hand.

In the tables a bar with a space on each side stands for a line break.
"""

import pytest

LINEAR, QUADRATIC, RADICAL = "3 * (x - 2) = x + 8", "x^2 - x - 6 = 0", "sqrt(x + 5) = x - 1"

RIGHT = {
    LINEAR: [
        "3x - 6 = x + 8 | 2x = 14 | x = 7",
        "3(x-2) = x+8 | 3x−6=x+8 | 14 = 2x | 7 = x",
        "x = 7",
        "7",
        "X=7.",
        "3x-6=x+8; 2x=14; x=7",
        "3x-6=x+8 => 2x=14 => x=7",
        "3x-6=x+8 ⇒ 2x=14 → x=7",
        "2x = 14, so x = 7",
        "=> 3x-6=x+8 | ⇒ 2x=14 | therefore x=7",
        "= 3x-6=x+8 | = 2x=14 | ∴ x=7",
        "2x = 14\r\n\r\n\r\nx = 7\r\n",
        "1. 3x-6=x+8 | 2. 2x=14 | 3. x=7",
        "1) 2x=14 | 2) x=7",
        "(1) 2x=14 | (2) x=7",
        "Step 1: 2x=14 | Step 2: x=7",
        "- 2x=14 | - x=7",
        "2x = 8 + 6 = 14 | x = 14/2 = 7",
        "2x = 8 + 6 | = 14 | x = 14/2 | = 7",
        "2x=14 | x=7 | check: 3(7-2) = 15 = 7+8 ✓",
        "2x=14 | x=7 | 3(7-2) = 7+8 | 15 = 15",
        "x=7 | LHS = 15 | RHS = 15",
        "Expand: 3x-6=x+8 | subtract x from both sides | 2x-6=8 (add 6) | 2x=14 (÷2) | The answer is x = 7 ✓",
        "2x=14 # halve it | x=7",
        "3x-6=x+8 |-x | 2x-6=8 | x=7",
        "Subtract x to get 2x - 6 = 8 | Answer: x = 7",
        r"3x-6 &= x+8 \\ 2x &= 14 \\ x &= \frac{14}{2} = 7",
        r"2x=14\nx=7",
        "$2x=14$ | $x=7$",
        '["2x=14", "x=7"]',
        "3(x-2) = 3x-6 = x+8 | x=7",
        "x - 2 = (x+8)/3 | x = 7",
        "x - 2 = 0.3333x + 2.6667 | 0.6667x = 4.6667 | x = 7",
        "2x = 14 | S = {7}",
        ["2x = 14", "x = 7"],
        7,
    ],
    QUADRATIC: [
        "(x-3)(x+2) = 0 | x = 3 or x = -2",
        "x² − x = 6 | x = 3, -2",
        "x = -2, x = 3",
        "x = 3 and x = -2",
        "x=3,-2",
        "x=-2,3",
        "x = 3 or -2",
        "x ∈ {-2, 3}",
        "{3, -2}",
        "[3, -2]",
        "x1 = 3, x2 = -2",
        "x₁ = 3 | x₂ = −2",
        "x = 3; x = -2",
        "(x-3)(x+2)=0 | x-3=0 | x+2=0 | x=3 | x=-2",
        "(x-3)(x+2)=0 | x-3=0 | x=3 | or x+2=0 | x=-2 | x = 3, -2",
        "Case 1: x-3=0 | x=3 | Case 2: x+2=0 | x=-2",
        "x = (1 ± sqrt(1 + 24))/2 | x = (1 +/- 5)/2 | x = 3 or x = -2",
        "x = (1 ± 5)/2 = 3 or -2",
        "x = (1+5)/2 = 3 or x = (1-5)/2 = -2",
        "x = (1 +- √25)/2 | = 3, -2",
        "a = 1, b = -1, c = -6 | D = b^2 - 4ac = 25 | x = (-b ± √D)/(2a) | x = 3, -2",
        "x = (-b ± sqrt(b² - 4ac))/(2a) | b^2 - 4ac = 25 | x = (1 ± 5)/2 | x = 3, -2",
        "(x - 1/2)^2 = 25/4 | x - 1/2 = ±5/2 | x = 3 or x = -2",
        "x-3=0 => x=3 | x+2=0 => x=-2",
    ],
    "x^2 = 9": ["x = ±3", "x = +-3", r"x = \pm 3", "|x| = 3 | x = ±3", "x = ±√9 | x = ±3", "±3"],
    "x^2 = 2": [
        "x = ±√2",
        "x = ±sqrt(2) | x ≈ ±1.41",
        "x = ±1.4142",
        "x = 1.41421356, -1.4142",
        "x = ±√2 ≈ ±1.4",
    ],
    "3 * x = 7": ["x = 7/3", "x = 2.3333", "x = 7/3 | x = 2.33", "x = 7/3 ≈ 2", "x = 2,3333"],
    "x^2 = 5 * x": ["x(x - 5) = 0 | x = 0 or x = 5", "x = 0 or x = 5", "x = 5 | x = 0", "x = 0, 5"],
    "(x - 1) * (x^2 + 1) = 0": [
        "x - 1 = 0 | x = 1 | x^2 + 1 = 0 | x^2 = -1 | no real solution | x = 1",
        "x^2 = -1 (impossible) | x = 1",
    ],
    RADICAL: [
        "x + 5 = (x-1)^2 | x^2 - 3x - 4 = 0 | x = 4 or x = -1 | x = 4",
        "x + 5 = x^2 - 2x + 1 | x = 4 or x = -1 (rejected)",
        "x+5=(x-1)^2 | x = 4, -1 | x = -1 is extraneous",
        "x+5=(x-1)^2 | x = 4 | x = -1 | reject x = -1",
        "x+5=(x-1)^2 | x = 4 | x = -1 ✗",
        "x+5=(x-1)^2 | x = 4",
        "x+5=(x-1)^2 | x = 4 (x = -1 doesn't work)",
        "x+5=(x-1)^2 | x = 4 | x = -1 | so x = 4 only",
        "x+5=(x-1)^2 | x = 4 or x = -1 | check x = 4: 3 = 3 | check x = -1: 2 ≠ -2",
        "x+5=(x-1)^2 | x = 4 or x = -1 | x = 4: sqrt(9) = 3 ✓ | x = -1: sqrt(4) = -2 ✗ | x = 4",
        "x >= 1 | x+5=(x-1)^2 | x = 4 or x = -1 | but x >= 1",
        "x+5=(x-1)^2, x ≥ 1 | x = 4",
        "x+5=(x-1)^2 | x = 4 or x = -1 | 3 = 3 | 2 = -2 | x = 4",
        "x = 4 or x = -1 (reject, since x - 1 < 0)",
        "x = 4 or x = -1 | reject x = -1 because the root is positive, so x = 4",
        "x = 4, x = -1 | x ≠ -1",
    ],
    "sqrt(x) = -2": ["x = 4 | no solution", "There is no real solution.", "∅"],
    "x^2 / (x - 2) = 4 / (x - 2)": [
        "x ≠ 2 | x^2 = 4 | x = ±2 | x = -2",
        "x^2 = 4 | x = 2 or x = -2, but x ≠ 2",
        "x^2 = 4 (x ≠ 2) | x = -2",
    ],
    "x / (x - 2) = 2 / (x - 2) + 3": [
        "x = 2 + 3(x - 2) | x = 2 | no solution",
        "x = 3x - 4 | x = 2 (extraneous)",
        "x = 3x - 4 | x = 2, but x ≠ 2, so no solution",
    ],
    "(x^2 - 1) / (x - 1) = x + 1": ["x + 1 = x + 1 | x ≠ 1", "0 = 0 | all real numbers except 1"],
    "abs(2 * x - 1) = 5": [
        "2x - 1 = ±5 | x = 3, -2",
        "2x-1=5 | 2x=6 | x=3 | 2x-1=-5 | 2x=-4 | x=-2",
        "(2x-1)^2 = 25 | x = 3, -2",
    ],
    "abs(x - 1) = 2 * x": [
        "x - 1 = 2x | x = -1 (rejected) | x - 1 = -2x | x = 1/3",
        "x-1 = 2x or 1-x = 2x | x = -1 or x = 1/3 | x = 1/3",
        "if x >= 1: x - 1 = 2x | x = -1 ✗ | if x < 1: 1 - x = 2x | x = 1/3",
    ],
    "2^x = 20": [
        "x log 2 = log 20 | x = log(20)/log(2) | x ≈ 4.32",
        "x ln 2 = ln 20 | 0.6931x = 2.9957 | x = 4.3222",
        "x = log2(20)",
    ],
    "4^x - 5 * 2^x + 4 = 0": [
        "let u = 2^x | u^2 - 5u + 4 = 0 | u = 1 or u = 4 | 2^x = 1 or 2^x = 4 | x = 0 or x = 2"
    ],
    "exp(2 * x) - exp(x) = 6": [
        "(e^x - 3)(e^x + 2) = 0 | e^x = 3 | e^x = -2, no solution | x = ln 3",
        "e^x = 3 | x = log(3)",
    ],
    "log10(x) + log10(x - 3) = 1": ["log(x(x-3)) = 1 | x^2 - 3x = 10 | x = 5 or x = -2 | x = 5"],
    "ln(x) = 20": ["x = e^20"],
    "2 * (x + 1) = 2 * x + 5": [
        "2x + 2 = 2x + 5 | 2 = 5 | no solution",
        "0 = 3, so no solutions",
        "0 = 3 (no solution)",
        "0 = 3 (false) | no solution",
    ],
    "2 * (x + 1) = 2 * x + 2": [
        "0 = 0 | all real numbers",
        "2 = 2, always true",
        "x can be any real number",
        "infinitely many solutions",
        "x ∈ \u211d",
    ],
    "5 - 2 * x > 13": [
        "-2x > 8 | x < -4",
        "-8 > 2x | -4 > x",
        "-2x > 8 | (-inf, -4)",
        "-2x > 8 | x < -4 (flip the sign)",
        "x < -4 | x ∈ (−∞, −4)",
        "5 - 2x = 13 | x = -4 | x < -4",
        "-2x > 8 | x < 8/-2 | x < -4",
    ],
    "2 * x >= 6": ["x => 3", "x ≥ 3", "2x >= 6 => x >= 3", "[3, ∞)"],
    "-1 < 2 * x + 1 <= 7": [
        "-2 < 2x ≤ 6 | -1 < x ≤ 3",
        "3 >= x > -1",
        "(-1, 3]",
        "x > -1 and x <= 3",
        "x > -1, x <= 3",
        "-1 < 2x+1 | x > -1 | 2x+1 <= 7 | x <= 3 | -1 < x <= 3",
        "x > -1 | x <= 3",
    ],
    "x^2 - x - 6 > 0": [
        "(x-3)(x+2) > 0 | x < -2 or x > 3",
        "x < -2, x > 3",
        "x < -2 | x > 3",
        "(-inf, -2) U (3, inf)",
        "(x-3)(x+2) = 0 | critical values: x = 3, x = -2 | test x = 0: -6 > 0 false | x < -2 or x > 3",
        "x-3 > 0 and x+2 > 0 | x > 3 | x-3 < 0 and x+2 < 0 | x < -2 | x < -2 or x > 3",
    ],
    "abs(x - 1) < 2": [
        "-2 < x - 1 < 2 | -1 < x < 3",
        "Case 1: x >= 1 | x - 1 < 2 | x < 3 | Case 2: x < 1 | 1 - x < 2 | x > -1 | -1 < x < 3",
    ],
    "3 / (x - 2) < 1": [
        "x ≠ 2 | (5 - x)/(x - 2) < 0 | x < 2 or x > 5",
        "if x > 2: 3 < x - 2 | x > 5 | if x < 2: 3 > x - 2 | x < 5 | x < 2 or x > 5",
        "3(x - 2) < (x - 2)^2 | x < 2 or x > 5",
    ],
    "sqrt(x) < 3": ["x < 9 | 0 <= x < 9", "x >= 0 | x < 9 | 0 <= x < 9", "x < 9 and x >= 0"],
    "2 * (x + 3) + 4 * x": [
        "2x + 6 + 4x | 6x + 6",
        "= 2x + 6 + 4x | = 6x + 6",
        "2(x+3) + 4x = 2x + 6 + 4x = 6x + 6",
        "6(x + 1)",
        "6 + 6x",
        "2(x+3) = 2x + 6 | 2x + 6 + 4x = | 6x + 6",
        "f(x) = 6x + 6",
    ],
    "(x^2 - 4) / (x - 2)": [
        "(x-2)(x+2)/(x-2) | x + 2",
        "x² − 4 = (x−2)(x+2) | = x + 2, x ≠ 2",
        "x + 2 (x != 2)",
        "x + 2 | x ≠ 2",
    ],
    "1 / x + 1 / (x + 1)": ["(x + 1 + x)/(x(x+1)) | (2x + 1)/(x^2 + x)"],
    "(x + 1) * (x + 2)": ["x^2 + 2x + x + 2 | x² + 3x + 2"],
    "x^2 * x^3": ["x^(2+3) | x^5"],
}

# A working, its first faulty line, its score, and words of its message.
WRONG = {
    LINEAR: [
        (
            "3x - 2 = x + 8 | 2x = 10 | x = 5",
            1,
            2 / 3,
            "true for x = 5, but the given equation is not. The later lines follow",
        ),
        ("3x - 6 = x + 8 | 2x = 2 | x = 1", 2, 2 / 3, "Line 2, 2x = 2, does not follow from line 1"),
        ("3(x - 2) = x + 8 |  | 3x - 6 = x + 8 |  | 4x = 14 | x = 3.5", 3, 2 / 3, "Line 3"),
        ("3x - 6 = x + 8; 2x = 14; x = 12", 3, 2 / 3, "Line 3"),
        ("2x = 14 | x = 14/2 = 6", 2, 2 / 3, "from what comes before it"),
        ("2x = 14 | 2x = 15 | x = 7", 2, 2 / 3, "Line 2"),
        ("3x - 2 = x + 8 | 2x = 6 | x = 3", 1, 1 / 3, "another slip in line 2"),
        ("3x - 2 = x + 8 | 2x = 10", 1, 1 / 3, "not finished"),
        ("3x - 6 = x + 8 | 2x = 14", None, 2 / 3, "not finished"),
        ("3x - 6 = x + 8", None, 1 / 3, "not finished"),
        ("3x - 6 = x + 8 | x = 100", 2, 1 / 3, "Line 2"),
        ("2x = 14 | x = 14/2", None, 2 / 3, "not finished"),
        ("2x = 14 | x > 7", 2, 2 / 3, "Line 2"),
        ("2x = 14 | x = 7 or x = 3 | x = 7", 2, 2 / 3, "gains x = 3"),
        ("x = 5", 1, 0, "Line 1"),
        ("x = 7.1", 1, 0, "Line 1"),
        ("x = 7 or x = 8", 1, 0, "gains x = 8"),
        ("x = 5 | x = 5 | 5 = x | 2x = 10 | x = 5", 1, 0, "Line 1"),
        ("3(x - 2) = x + 8 | x + 8 = 3(x - 2) | 3(x - 2) = x + 8 | x = 5", 4, 0, "Line 4"),
        ("3(x - 2) + 1 = x + 9 | 3(x - 2) + 2 = x + 10 | x = 5", 3, 0, "Line 3"),
        ("x + 1 = 2 | x = 1", 1, 0, "Line 1"),
        ("5x + 3 = 2x + 9 | 3x = 6 | x = 2", 1, 0, "Line 1"),
        ("x = 1 | x = 2 | x = 3 | x = 7", 1, 0, "Line 1"),
        ("0 = 0 | all real numbers", 1, 0, "Line 1"),
        ("no solution", 1, 0, "Line 1"),
        ("3(x - 2) = x + 8", None, 0, "no further than the question"),
        ("check: x = 7", None, 0, "no step"),
    ],
    "x^2 = 5 * x": [
        ("x = 5", 1, 0, "You divided by x, which can be 0"),
        ("x^2 - 5x = 0 | x - 5 = 0 | x = 5", 2, 3 / 4, "loses a solution of line 1. You divided by x"),
        ("x(x - 5) = 0 | x = 5", 2, 3 / 4, "Each factor"),
    ],
    "x^2 - 4 = 5": [
        ("x^2 = 9 | x = 3", 2, 1 / 2, "you took only one"),
        ("x^2 = 9 | x = ±3 | x = 3", 3, 1 / 2, "drops x = -3"),
    ],
    QUADRATIC: [
        ("(x + 3)(x - 2) = 0 | x = -3 or x = 2", 1, 2 / 3, "true for x = -3 and x = 2"),
        ("(x - 3)(x + 2) = 0 | x = 3 | x = 2", 3, 2 / 3, "Line 3"),
        ("(x - 3)(x + 2) = 0 | x = -3 | x = -2", 2, 2 / 3, "Line 2"),
        ("(x - 3)(x + 2) = 0 | x = 3 or x = -2 (rejected)", 2, 2 / 3, "rules out a true solution"),
        ("(x - 10)(x - 20) = 0 | x = 10, 20", 1, 0, "Line 1"),
        ("x = 3 | x = 3", 1, 0, "loses a solution"),
        ("x = 3 | x = -2 | x = 9", 3, 2 / 3, "Line 3"),
    ],
    RADICAL: [
        (
            "x + 5 = (x - 1)^2 | x^2 - 3x - 4 = 0 | x = 4 or x = -1",
            1,
            6 / 7,
            "gains x = -1, which does not satisfy the given equation. Squaring",
        ),
        ("x + 5 = (x - 1)^2 | x = 4 | x = -1", 1, 6 / 7, "gains x = -1"),
        ("x + 5 = (x - 1)^2 | x^2 - 3x + 2 = 0 | x = 1, 2 | no solution", 2, 6 / 7, "Line 2"),
        ("x = 4 or x = -1", 1, 0, "gains x = -1"),
    ],
    "x^2 / (x - 2) = 4 / (x - 2)": [("x^2 = 4 | x = ±2", 1, 2 / 3, "Multiplying by a denominator")],
    "abs(2 * x - 1) = 5": [
        ("2x - 1 = 5 | 2x = 6 | x = 3", 1, 2 / 3, "can be positive or negative"),
        ("2x - 1 = 5 | 2x = 4 | x = 2 | 2x - 1 = -5 | x = -2", 2, 2 / 3, "does not follow from line 1"),
    ],
    "2 * x + 3 = x + 5": [("3 = 5 | no solution", 1, 1 / 2, "Line 1")],
    "5 - 2 * x > 13": [
        ("-2x > 8 | x > -4", 2, 1 / 2, "turns round"),
        ("-2x > 8 | x <= -4", 2, 1 / 2, "each end"),
        ("x > -4", 1, 0, "wrong way"),
        ("-2x > 8 | x < -5 | x < -4", 2, 1 / 2, "leaves out"),
        ("-2x > 8 | x = -4", None, 1 / 2, "not finished"),
        ("-2x > 18 | x < -9", 1, 1 / 2, "Line 1"),
    ],
    "-1 < 2 * x + 1 <= 7": [
        ("-2 < 2x <= 6 | x <= 3", 2, 1 / 2, "Line 2"),
        ("2x > 0 | x > 0 | 2x <= 6 | x <= 3", 1, 1 / 2, "Line 1"),
    ],
    "x^2 - x - 6 > 0": [
        ("(x-3)(x+2) > 0 | x > 3", 2, 3 / 4, "loses solutions"),
        ("(x-3)(x+2) > 0 | -2 < x < 3", 2, 3 / 4, "other side"),
        ("(x-3)(x+2) > 0 | x = -3, 2 | x < -3 or x > 2", 2, 3 / 4, "Line 2"),
    ],
    "3 / (x - 2) < 1": [("3 < x - 2 | x > 5", 1, 3 / 4, "loses solutions")],
    "sqrt(x) < 3": [("x < 9", 1, 0, "gains x = -1")],
    "2 * (x + 3) + 4 * x": [
        ("2x + 3 + 4x | 6x + 3", 1, 1 / 2, "does not equal the given expression. Put x = 2"),
        ("2x + 6 + 4x = 8x + 6", 1, 1 / 2, "what comes before it"),
        ("2x + 6 + 4x", None, 1 / 2, "not finished"),
        ("2(x + 3) + 4x", None, 0, "no further"),
        ("6x + 3", 1, 0, "Line 1"),
        ("x + x | 2x", 1, 0, "Line 1"),
        ("6x + 3 | 6x + 3 | 3 + 6x", 1, 0, "Line 1"),
    ],
    "2 * (x + 3) + x": [("x + 2(x + 3)", None, 0, "no further")],
}


def written(working):
    return working.replace(" | ", "\n") if isinstance(working, str) else working


@pytest.fixture(scope="module")
def start(question):
    return lambda text, more="": question(f'working: "{text}"{more}')


@pytest.mark.parametrize("text", RIGHT)
def test_honest_routes_earn_the_mark(start, text):
    results = {str(each): start(text).marked(written(each)) for each in RIGHT[text]}
    assert {
        each: one.message for each, one in results.items() if (one.verdict, one.line) != ("correct", None)
    } == {}


@pytest.mark.parametrize("text", WRONG)
def test_the_first_faulty_line_is_named_and_costs_a_share(start, text):
    found, wanted = {}, {}
    for working, line, score, words in WRONG[text]:
        result = start(text).marked(written(working))
        found[working] = (
            result.line,
            round(result.score, 6),
            words if words in result.message else result.message,
        )
        wanted[working] = line, round(score, 6), words
    assert found == wanted
