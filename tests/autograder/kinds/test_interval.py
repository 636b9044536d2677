"""Confidence intervals, typed by their ends or by a centre and a margin."""

import random
from math import sqrt

import pytest

HEIGHTS = """
steps:
  margin: {is: 2.0 * 13.1 / 4, ask: a, places: 2}
  x: {%s: "[68.4 - margin, 68.4 + margin]", ask: a, places: 2, unit: cm}
mistakes:
  no_root: {margin: 2.0 * 13.1 / 16, say: s}
"""
SPELLINGS = {
    "correct": [
        "61.85 to 74.95", "68.4 ± 6.55", "(61.85, 74.95)", "[61.85; 74.95]", "68.4 +/- 6.55", "68.4+-6.55",
        "61,85 to 74,95", "between 61.85 and 74.95", "from 61.85 cm to 74.95 cm", "(68.4 ± 6.55) cm",
        "61.85–74.95",
        "61.85 < μ < 74.95", "95% CI: (61.85, 74.95)", "CI = [61.85, 74.95] cm", "618.5 to 749.5 mm",
        "74.95, 61.85",
        r"68.4 \pm 6.55", "68.4 ± 2*13.1/4", "61.85 74.95", "61.85 - 74.95", [61.85, 74.95], (61.85, 74.95),
    ],
    "imprecise": ["62 to 75", "68.4 ± 6.6"],
    "no_root": ["66.76 to 70.04", "68.4 ± 1.64"],
    "wrong_unit": ["61.85 to 74.95 kg"],
    "incorrect": ["61.85 to 75.95", "68.4 ± 6.59", "68.5 ± 6.55", "68.4 ± 13.1", "-1 to 1", "-3 - 5"],
    "unreadable": ["68.4", "± 6.55", "1 to 2 to 3", "61.85, 68.4, 74.95", "low to high", "1e300 ± 1e300",
        "1 to " * 900],
}  # fmt: skip


@pytest.mark.parametrize("verdict", SPELLINGS)
def test_spellings(problem, verdict):
    for typed in SPELLINGS[verdict]:
        assert problem(HEIGHTS % "interval").verdict(typed) == verdict, str(typed)[:80]


@pytest.mark.parametrize("typed", ["61.85 to 74.95", "68.4 ± 6.55", "(61.85, 74.95)"])
def test_a_list_of_two_takes_the_same_spellings(problem, typed):
    assert problem(HEIGHTS % "is").verdict(typed) == "correct"


@pytest.mark.parametrize(
    "typed", ["41.5% to 48.5%", "45 ± 3.5%", "0.45 ± 3.5%", "45% ± 3.5%", "(0.415, 0.485)", "41.5-48.5%"]
)
def test_percentages(problem, typed):
    written = problem('steps: {x: {interval: "[0.415, 0.485]", ask: a, unit: proportion}}')
    assert written.verdict(typed) == "correct"


def test_an_interval_follows_from_the_students_own_margin(problem):
    assert problem(HEIGHTS % "interval").verdict("68.4 ± 7.12", margin=7.12) == "follow_through"


def test_a_centre_and_a_margin_may_each_be_rounded_or_cut_off(problem):
    dice = random.Random(1)
    for _ in range(25):
        total, variance = dice.randint(100, 999), dice.randint(2, 99)
        ends = f"[{total} / 7 - sqrt({variance}), {total} / 7 + sqrt({variance})]"
        written = problem(f'steps: {{x: {{interval: "{ends}", ask: a, places: 2}}}}')
        for way in (round, int):
            assert (
                written.verdict(f"{way(total / 7 * 100) / 100} ± {way(sqrt(variance) * 100) / 100}")
                == "correct"
            )
