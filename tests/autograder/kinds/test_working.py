"""Workings as students write them. No expected line or mark comes from the code under test.

In the tables a bar with a space on each side stands for a line break.
"""

import pytest
from own_problems import key_of, last_result

from workings.autograder.marking.engine import mark
from workings.errors import DefinitionError
from workings.solutions.hints import hint_ladder
from workings.solutions.parts import parts_of
from workings.solutions.worked_solution import solve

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
        "3x - 6 = x + 8, 2x = 14, x = 7",
        "1.3x-6=x+8 | 2.2x=14 | 3.x=7",
        "3x-6=x+8 | -x -x | 2x-6=8 | +6 | 2x=14 | ÷2 | ----- | **x = 7** | Done.",
        "2x = 14 | x is 7",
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
        "x = 3   x = -2",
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
    "3 * x = 7": [
        "x = 7/3",
        "x = 2.3333",
        "x = 7/3 | x = 2.33",
        "x = 7/3 ≈ 2",
        "x = 7/3 = 2.33 (2 d.p.)",
        "x = 2,3333",
    ],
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
        "x = 4 or x = -1 | x = -1 gives 2 = -2 which is false | checking, x = 4",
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
    "2 * sin(x) = 1 and 0 <= x < 2 * pi": ["sin x = 1/2 | x = π/6 or x = 5π/6"],
    "x^2 = 9 and x > 0": ["x = ±3 | x = 3"],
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
            "Put x = 5 into the given equation, and it does not hold. The later lines follow",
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
        ("2x = 14 | 1 = 2 | x = 7", 2, 2 / 3, "Line 2"),
        ("2x = 14 | 2x > 14 | x = 7", 2, 2 / 3, "Line 2"),
        ("x = 1e300 * 9", 1, 0, "Line 1"),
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
        ("(x + 3)(x - 2) = 0 | x = -3 or x = 2", 1, 2 / 3, "into the given equation, and it does not hold"),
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
        ("x + 5 = (x - 1)^2 | x = 4 or x = -1 | x = -1", 3, 6 / 7, "drops x = 4"),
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
    "2 * (x + 1) = 2 * x + 2": [("x = 3 | all real numbers", 1, 0, "Line 1")],
    "2 * (x + 1) = 2 * x + 5": [("0 = 0 | all real numbers", 1, 0, "Put x = 0 into")],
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


@pytest.mark.parametrize(
    ("working", "line", "words"),
    [
        ("3x - 6 = x + 8 | 2x = = 14 | x = 7", 2, "Line 2: Something is missing"),
        ("3x - 6 = x + 8 |  | banana | x = 7", 2, "“banana”"),
        ("x! = 7", 1, "factorial"),
        ("2x + 14", 1, "only one side"),
        ("2x = 14 | y = 7", 2, "“y”"),
        ("2x = 14; x = (7", 2, "bracket"),
        ("x = 7 | x = 7" + " + 0" * 80, 2, "longer than 300"),
        (" | ".join(["x = 7"] * 41), None, "more than 40 lines"),
        ("x = 7" + " " * 6000, None, "longer than 6,000"),
        (" | ".join(["x = 7 = 7 = 7 = 7"] * 30), None, "more than 80 steps"),
    ],
    ids=lambda each: str(each)[:30],
)
def test_what_cannot_be_read_is_named(start, working, line, words):
    result = start(LINEAR).marked(written(working))
    assert (result.verdict, result.line, result.score) == ("unreadable", line, 0)
    assert words in result.message


@pytest.mark.parametrize("working", ["x = 2.33", "x = 2.3", "x ≈ 2.33 | x = 2.33"])
def test_an_answer_that_is_only_ever_rough_earns_half(start, working):
    result = start("3 * x = 7").marked(written(working))
    assert (result.verdict, result.score, result.line) == ("imprecise", 0.5, None)


def test_a_slip_in_a_decimal_is_not_taken_for_rounding(start):
    assert start("2.5 * x + 1.25 = 11.5").marked("2.5x = 10.26\nx = 4.104").line == 1


def test_a_lost_solution_is_shown_to_staff_alone(start):
    result = start("x^2 + 17 * x = 38").marked("(x + 19)(x - 2) = 0\nx = 2")
    assert (result.mistake, result.line) == ("lost_solutions", 2)
    assert "19" not in result.message and "loses x = -19" in result.accepted


def test_too_much_arithmetic_waits_for_a_person(start, monkeypatch):
    problem = start(LINEAR)
    monkeypatch.setattr("workings.solutions.formulas.high_precision.MAX_WORK", 3000)
    lines = [f"3(x - 2) + {each}x^5 = x + 8 + {each}x^5" for each in range(39)]
    assert problem.verdict("\n".join([*lines[:1], "x = 7"])) == "correct"
    assert problem.verdict("\n".join([*lines, "x = 7"])) == "needs_review"


CHAIN = """
givens: {a: {one_of: [3]}}
steps:
  c: {ask: a, is: 2 * a + 2}
  x: {ask: a, working: a * (t - 2) = t + c, points: 3}
  twice: {ask: a, is: 2 * x}
mistakes:
  first_term_only: {x: a * t - 2 = t + c, say: Multiply both terms.}
  no_two: {c: 2 * a, say: Add the 2.}
"""


@pytest.mark.parametrize(
    ("c", "working", "twice", "outcomes"),
    [
        (8, "2t = 14 | t = 7", 14, [("correct", 1), ("correct", 3), ("correct", 1)]),
        (10, "2t = 16 | t = 8", 16, [("incorrect", 0), ("follow_through", 3), ("follow_through", 1)]),
        (10, "2t = 14 | t = 7", 14, [("incorrect", 0), ("correct", 3), ("correct", 1)]),
        (10, "2t = 16 | t = 9", 18, [("incorrect", 0), ("partial", 2), ("follow_through", 1)]),
        (
            8,
            "3t - 2 = t + 8 | 2t = 10 | t = 5",
            10,
            [("correct", 1), ("first_term_only", 2), ("follow_through", 1)],
        ),
        (8, "t = 5", 14, [("correct", 1), ("first_term_only", 0), ("correct", 1)]),
        (
            10,
            "3t - 2 = t + 10 | t = 6",
            12,
            [("incorrect", 0), ("first_term_only", 2), ("follow_through", 1)],
        ),
        (None, "2t = 12 | t = 6", None, [("blank", 0), ("no_two", 2), ("blank", 0)]),
        (8, "t = 0", 0, [("correct", 1), ("incorrect", 0), ("incorrect", 0)]),
        (8, "2t = 14", 14, [("correct", 1), ("partial", 2), ("correct", 1)]),
    ],
)
def test_follow_through_and_declared_mistakes(problem, c, working, twice, outcomes):
    parts = mark(problem(CHAIN).key, {"c": c, "x": written(working), "twice": twice}).parts
    assert [(each.mistake or each.verdict, round(each.score, 9)) for each in parts.values()] == outcomes


ROUNDED = """
steps:
  c: {ask: a, is: sqrt(2)}
  x: {ask: a, working: 3 * t = 100 * c}
  roots: {ask: a, working: t^2 = 2}
  big: {ask: a, is: 17 * max(roots)}
  simple: {ask: a, working: 2 * (t + 1) + t}
  value: {ask: a, is: "at(simple, 5)"}
"""


def test_later_steps_use_rounded_numbers_lists_and_formulas(problem):
    key = problem(ROUNDED).key
    answers = {"c": 1.4142, "x": "3t = 141.42\nt = 47.14", "roots": "t = ±1.4142", "big": 24.0414}
    parts = mark(key, answers | {"simple": "2t + 1 + t\n3t + 1", "value": 16}).parts
    assert [each.verdict for each in parts.values()] == [*["correct"] * 4, "partial", "follow_through"]
    assert problem(ROUNDED).verdict(problem(ROUNDED).part().answer) == "correct"
    assert len(solve(key).steps) == 6


MODELS = {
    LINEAR: "3x - 6 = x + 8 | 2x = 14 | x = 7",
    "x / 2 + 1 = x / 3 + 4": "3x + 6 = 2x + 24 | x = 18",
    "x^2 - x = 6": "x^2 - x - 6 = 0 | (x + 2)(x - 3) = 0 | x + 2 = 0 or x - 3 = 0 | x = -2 or x = 3",
    "x^2 - 2 * x - 1 = 0": "(x - 1)^2 = 2 | x - 1 = sqrt(2) or x - 1 = -sqrt(2)"
    " | x = 1 + sqrt(2) or x = 1 - sqrt(2)",
    "x^2 / (x - 2) = 4 / (x - 2)": "x^2 = 4 | x = 2 or x = -2 | x = -2",
    "sqrt(2 * x + 1) + 3 = 8": "sqrt(2x + 1) = 5 | 2x + 1 = 25 | 2x = 24 | x = 12",
    "abs(2 * x - 1) = 5": "2x - 1 = 5 or 2x - 1 = -5 | 2x = 6 or 2x = -4 | x = 3 or x = -2",
    "2^(x + 1) = 32": "2^(x + 1) = 2^5 | x + 1 = 5 | x = 4",
    "ln(x) + ln(2) = ln(x + 3)": "ln(2x) = ln(x + 3) | 2x = x + 3 | x = 3",
    "1 < 3 - 2 * x < 9": "-2 < -2x < 6 | -3 < x < 1",
    "(x + 1) / (x - 2) <= 0": "x + 1 = 0 or x - 2 = 0 | x = -1 or x = 2 | -1 <= x < 2",
    "3 * (x - 2) - 2 * (x - 5)": "3x - 6 - 2x + 10 | x + 4",
    "(x^2 - 4) / (x - 2)": "(x - 2) * (x + 2) / (x - 2) | x + 2",
    "0.5 * (x + 3) + 0.25 * x": "0.5x + 1.5 + 0.25x | 0.75x + 1.5",
}


@pytest.mark.parametrize("text", MODELS)
def test_the_model_working_has_real_steps(start, text):
    assert start(text).part().answer == written(MODELS[text])
    assert start(text).verdict(written(MODELS[text])) == "correct"
    assert len(solve(start(text).key).steps[0].lines) == MODELS[text].count(" | ") + 2


def test_the_form_comes_from_the_setting_or_the_question(question):
    expanded = question("working: 2 * (x + 1) + x * (x + 1)", "Expand it.")
    factored = question("working: 2 * (x + 1) + x * (x + 1), form: factored")
    assert [expanded.verdict(each) == "correct" for each in ("x^2 + 3x + 2", "(x + 1)(x + 2)")] == [
        True,
        False,
    ]
    assert [factored.verdict(each) == "correct" for each in ("x^2 + 3x + 2", "(x + 1)(x + 2)")] == [
        False,
        True,
    ]


def test_an_author_can_write_the_model(start):
    problem = start("(1 - cos(x)^2) / sin(x)", ", model: [sin(x)^2 / sin(x), sin(x)]")
    assert problem.part().answer == "sin(x)^2 / sin(x)\nsin(x)"
    assert [problem.verdict(each) for each in ("sin x", "sin(x)^2/sin(x)", "cos x")] == [
        "correct",
        "partial",
        "incorrect",
    ]


@pytest.mark.parametrize(
    ("text", "more", "words"),
    [
        ("x + y = 1", "", "`x` and `y`"),
        ("1 + 1 = 2", "", "has none"),
        ("x = 3", "", "starts from its own answer"),
        ("2 * x + 1", "", "starts from its own answer"),
        ("sin(x) = 0.5", "", "needs a range"),
        ("2 * x = 6", ", form: factored", "for an expression"),
        ("2 * x = 6", ", model: [x = 4]", "not a right working"),
        ("2 * x = 6", ", model: [x - 3]", "must be an equation"),
        ("2 * x = ", "", "cannot read"),
    ],
)
def test_a_faulty_step_is_named(start, text, more, words):
    with pytest.raises(DefinitionError, match=words):
        start(text, more)


def test_a_later_part_may_go_on_from_a_rounded_solution():
    key = key_of({"a": 4}, {"root": {"working": "2 * x^3 = a", "ask": "Solve it."}, "scaled": "1000 * root"})
    for typed, verdict in (("1259.9", "correct"), ("1259.921", "correct"), ("1259.8", "incorrect")):
        assert last_result(key, "x^3 = 2\nx = 1.2599", typed).verdict == verdict


def test_the_last_hint_is_the_first_line_unless_that_is_the_answer():
    for start, has_a_line in (("a * (x - 2) = x + 8", True), ("x + a = 8", False)):
        [part] = parts_of(key_of({"a": 3}, {"root": {"working": start, "ask": "Solve it."}}))
        assert (
            ("3 x - 6 = x + 8" in hint_ladder(part)[-1])
            == ("first line" in hint_ladder(part)[-1])
            == has_a_line
        )
