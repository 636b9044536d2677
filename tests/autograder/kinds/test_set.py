"""Sets of numbers, typed in any order."""

import numpy as np
import pytest

from workings.errors import DefinitionError

ROOTS = """
steps:
  x: {set: "[3, -2]", ask: a, partial: %s}
mistakes:
  one_root: {x: 3, say: s}
  not_halved: {x: "[6, -4]", say: s}
"""
SPELLINGS = {
    "correct": [
        "3, -2", "-2, 3", "{3, −2}", "{-2,3}", "x = 3 or x = -2", "x1 = 3, x2 = -2", "3 and -2", "3; -2",
        "3 -2", "x = 3 OR x = -2",
        "x ∈ {-2, 3}", "0.5 ± 2.5", "(1 +- sqrt(25))/2", r"\{3, -2\}", "3, 3, -2", "x=3,x=-2",
        {3, -2}, [3, -2],
        np.roots([1, -1, -6]),
    ],
    "one_root": ["3", 3, "{3}"],
    "not_halved": ["6, -4", "-4, 6"],
    "flipped_sign": ["2, -3"],
    "empty_set": ["∅", "{}", "no real roots"],
    "incorrect": ["-2", "3, -2, 0", "3, 2", "±3", list(range(-500, 500))],
    "unreadable": ["3, y", "x > 3", "three", "±1 ± 2", "1, " * 9000],
}  # fmt: skip


@pytest.mark.parametrize("verdict", SPELLINGS)
def test_spellings(problem, verdict):
    for typed in SPELLINGS[verdict]:
        assert problem(ROOTS % "false").verdict(typed) == verdict, str(typed)[:80]


def test_a_member_too_many_costs_as_much_as_one_too_few(problem):
    scores = [problem(ROOTS % "true").marked(each).score for each in ("-2", "-2, 3, 4, 5", "-2, 9", "7")]
    assert scores == [0.5, 0.5, 0.5, 0]


def test_follow_through_into_and_out_of_a_set(problem):
    written = problem("""
steps:
  d: {is: 5, ask: a}
  roots: {set: "[(7 + sqrt(d)) / 2, (7 - sqrt(d)) / 2]", ask: a}
  x: {is: "10 * roots[1]", ask: a}
""")
    assert written.verdict(23.82, d=5, roots="4.6180, 2.3820") == "correct"
    assert written.verdict(20, d=9, roots="5, 2") == written.verdict(20, roots="5, 2") == "follow_through"


def test_a_double_root_is_one_member_and_the_question_does_not_count_them(problem):
    written = problem('steps: {x: {set: "[sqrt(2)^2, 2]", ask: a}}')
    assert (written.verdict("2"), written.verdict("2, 2"), len(written.part().answer)) == (
        "correct",
        "correct",
        1,
    )
    assert written.part().form == problem(ROOTS % "false").part().form
    assert not written.part().self_check


def test_a_mistake_that_only_reorders_is_refused(problem):
    with pytest.raises(DefinitionError, match="gives a right answer"):
        problem(ROOTS.replace("[6, -4]", "[-2, 3]") % "false")
