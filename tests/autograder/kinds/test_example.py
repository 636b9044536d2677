"""Answers that are any example that meets a condition."""

import numpy as np
import pytest

from workings.errors import DefinitionError

NEGATIVE = """
steps:
  x: {example: answer^2 > 50 and answer < 0, such_as: "-8", ask: a}
mistakes:
  positive: {x: answer^2 > 50, say: s}
"""
SPELLINGS = {
    "correct": [-8, "-7.08", "x = −100", "-15/2", "-sqrt(51)", "-7,5", np.float64(-9.5), "-1e100"],
    "positive": [8, "1000"],
    "incorrect": [-7, "-7.0710", 0, "-sqrt(50)"],
    "unreadable": ["-8, -9", "any", "-inf", True, "answer", "-9^9^9"],
}


@pytest.mark.parametrize("verdict", SPELLINGS)
def test_spellings(problem, verdict):
    for typed in SPELLINGS[verdict]:
        assert problem(NEGATIVE).verdict(typed) == verdict, typed


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("0.7071, -0.7071", "correct"),
        ("-1/sqrt(2), 1/sqrt(2)", "correct"),
        (np.array([1, -1]) / np.sqrt(2), "correct"),
        ("0.7, -0.7", "incorrect"),
        ("0.7075, -0.7075", "incorrect"),
        ("0.6, 0.8", "incorrect"),
        ("1, 0, 0", "unreadable"),
    ],
)
def test_an_equation_allows_for_rounding(problem, typed, verdict):
    fits = "norm(answer) == 1 and dot(answer, [1, 1]) == 0"
    written = problem(f'steps: {{x: {{example: "{fits}", such_as: "[1, -1] / sqrt(2)", ask: a}}}}')
    assert written.verdict(typed) == verdict


def test_a_matrix(problem):
    fits = "all(flatten(answer @ answer == 0)) and any(flatten(answer != 0))"
    written = problem(f'steps: {{x: {{example: "{fits}", such_as: "[[0, 1], [0, 0]]", ask: a}}}}')
    verdicts = [written.verdict(each) for each in ("2 -4; 1 -2", "0 0; 0 0", "0.0000 0; 0 0", "1 0; 0 0")]
    assert verdicts == ["correct", "incorrect", "incorrect", "incorrect"]


def test_later_steps_go_on_from_the_students_own_example(problem):
    written = problem("""
steps:
  n: {example: answer > 10, such_as: 11, ask: a}
  x: {is: n^2 + 1, ask: a}
mistakes:
  small: {n: answer < 10, say: s}
""")
    assert [written.verdict(401, n=20), written.verdict(26, n=5)] == ["correct", "follow_through"]
    assert written.marked(402, n=20).score == written.marked(1, n=0).score == 0


def test_a_condition_follows_from_an_earlier_number(problem):
    written = problem("steps: {low: {is: 40, ask: a}, x: {example: answer > low, such_as: low + 1, ask: a}}")
    assert [written.verdict(35, low=30), written.verdict(35, low=40)] == ["follow_through", "incorrect"]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("example: answer > 9, such_as: 3", "`such_as` does not fit"),
        ("example: 3 > 2, such_as: 3", "on `answer`"),
    ],
)
def test_an_author_is_told_what_is_wrong(problem, step, message):
    with pytest.raises(DefinitionError, match=message):
        problem(f"steps: {{x: {{{step}, ask: a}}}}")
