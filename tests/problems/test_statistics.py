"""The parts of the statistics set that are not plain numbers. The oracle works the rest."""

import math
import re
from statistics import NormalDist, linear_regression

import pytest
from oracle.formulas import chi2_cdf, f_cdf
from oracle.methods import work
from oracle.student import Student

from workings.autograder.marking.engine import mark
from workings.generators.draw import Drawer
from workings.generators.handouts.sheet import Question, Sheet
from workings.solutions.definition.catalog import Catalog
from workings.solutions.parts import parts_of

CATALOG = Catalog()


def skew(waits, **_):
    centre = sum(waits) / len(waits)
    assert sum((each - centre) ** 3 for each in waits) > 0
    return {"Right-skewed.": "correct", "to the left": "named_by_the_peak"}


def unusual(mu, sigma, **_):
    return {f"{mu + 2 * sigma}, {mu - 2 * sigma}": "correct", f"{mu + 2 * sigma}": "one_side_only"}


def limits(average, s, n, t, z, **_):
    error = s / math.sqrt(n)
    return {
        f"{average - t * error:.2f} to {average + t * error:.2f}": "correct",
        f"{average} ± {t * error:.2f}": "correct",
        f"{average} ± {t * error / 2:.2f}": "halved_margin",
        f"{average} ± {z * error:.2f}": "z_for_t",
    }


def rejecting(level, **_):
    edge = round(NormalDist().inv_cdf(1 - level / 200), 3)
    return {
        f"|Z| > {edge}": "correct",
        f"Z < -{edge} or Z > {edge}": "correct",
        f"Z > {edge}": "upper_tail_only",
    }


def line(birds, **_):
    slope, intercept = linear_regression(birds["flipper"], birds["mass"])
    return {
        f"y = {slope:.4f}x {intercept:+.1f}": "correct",
        f"y = {slope:.2f}x {intercept:+.0f}": "correct",
        f"y = {slope:.4f}x": "incorrect",
    }


def values(centre, pull):
    return {
        f"0, 0, {centre}, {centre}, {3 * centre + 5 * pull}": "correct",
        f"{centre - 4 * pull}" + f", {centre + pull}" * 4: "mean_and_median_swapped",
        ", ".join([str(centre)] * 5): "incorrect",
    }


@pytest.mark.parametrize(
    ("number", "by_hand"), [(3, skew), (5, unusual), (7, limits), (8, rejecting), (9, line), (12, values)]
)
def test_answers_worked_by_hand_get_their_verdicts(number, by_hand):
    name = by_hand.__name__
    for seed in range(6):
        key = Drawer.for_seed(seed).key(CATALOG.problem(f"statistics-{number:02}"))
        for typed, expected in by_hand(**key.variant.givens).items():
            result = mark(key, {name: typed}).parts[name]
            assert (result.mistake or result.verdict) == expected, (seed, typed)


def test_studies_are_matched_to_their_analyses():
    key = Drawer.for_seed(1).key(CATALOG.problem("statistics-12"))
    letter = {name: each for each, name in parts_of(key)[0].letters.items()}
    for first, expected in (("paired", "correct"), ("two_sample", "ignored_pairing")):
        result = mark(key, {"methods": [letter[first], letter["two_sample"], letter["chi_squared"]]}).parts[
            "methods"
        ]
        assert (result.mistake or result.verdict) == expected


def table_in(text):
    """The headings of a printed table's columns, and the numbers in each of its rows."""
    head, _, *rows = (line.strip("| ").split("|") for line in text.splitlines() if line.startswith("|"))
    return list(map(float, head[1:])), {row[0].strip(" *"): list(map(float, row[1:])) for row in rows}


def question(number, seed):
    return Question(1, Drawer.for_seed(seed).key(CATALOG.problem(f"statistics-{number:02}")))


def test_the_line_may_use_the_slope_and_intercept_as_they_were_asked():
    assert question(9, 1).parts[4].form.endswith("to 4 decimals, or as in your earlier answers")


@pytest.mark.parametrize("number", [5, 8])
def test_the_normal_table_is_right_and_reaches_every_score(number):
    questions = [question(number, seed) for seed in range(20)]
    [exhibit] = Sheet(questions).exhibits
    hundredths, rows = table_in(exhibit.text)
    areas = {
        float(tenths) + more: area
        for tenths, row in rows.items()
        for more, area in zip(hundredths, row, strict=True)
    }
    assert areas == {z: round((1 + math.erf(z / 2**0.5)) / 2, 4) for z in areas}
    assert all(0 < each.key.values["z"].value < max(areas) for each in questions)


@pytest.mark.parametrize(("number", "cdf"), [(10, chi2_cdf), (11, f_cdf)])
def test_the_critical_values_are_right(number, cdf):
    levels, rows = table_in(question(number, 0).statement.partition("to the right.")[2])
    assert len(rows) >= 4
    for label, row in rows.items():
        freedoms = [int(each) for each in re.findall(r"\d+", label)]
        for level, value in zip(levels, row, strict=True):
            assert cdf(value - 0.005, *freedoms) < 1 - level < cdf(value + 0.005, *freedoms)


@pytest.mark.parametrize(("number", "statistic"), [(10, "statistic"), (11, "F")])
def test_the_printed_table_is_enough_for_full_marks(number, statistic):
    for seed in range(20):
        asked = question(number, seed)
        page = work(asked.key.problem.id, asked.key.variant.givens, Student(keeps_to_asked_places=True))
        levels, rows = table_in(asked.statement.partition("to the right.")[2])
        row = rows[page.answers.get("freedom", "2 and 12")]
        passed = sum(float(page.written[statistic]) > each for each in row)
        above, below = levels[passed - 1], levels[passed % len(levels)]
        p = {0: f"p > {below}", len(levels): f"p < {above}"}.get(passed, f"{below} < p < {above}")
        letter = {name: each for each, name in asked.parts[-1].letters.items()}
        decision = letter["reject" if passed and above <= 0.05 else "keep"]
        results = mark(asked.key, page.answers | {"p": p, "decision": decision}).parts
        assert {each.verdict for each in results.values()} == {"correct"}, (seed, p, results)
