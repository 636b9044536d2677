"""The parts of the statistics set that are not plain numbers. The oracle works the rest."""

import json
import math
from statistics import NormalDist, linear_regression

import pytest
from classroom import run
from isolation import require_isolation

from workings.autograder.marking.engine import mark
from workings.generators.draw import Drawer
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
    return {f"y = {slope:.4f}x {intercept:+.1f}": "correct", f"y = {slope:.4f}x": "incorrect"}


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


def test_the_standard_error_as_a_function():
    require_isolation()
    bodies = ["s / n**0.5", "s / n"]
    attempts = [
        {
            "problem": "statistics-07",
            "seed": 1,
            "answers": {"code": f"def standard_error(s, n):\n    return {each}"},
        }
        for each in bodies
    ]
    right, wrong = (
        line["parts"]["code"] for line in run("mark", stdin="\n".join(map(json.dumps, attempts))).lines
    )
    assert (right["verdict"], wrong["mistake"]) == ("correct", "no_root")
