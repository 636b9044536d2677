"""A made-up run is one distribution seen at five temperatures, not five columns drawn apart."""

import math
from itertools import pairwise

import numpy as np
import pytest

from workings.generators.draw import Drawer
from workings.solutions.definition.catalog import Catalog

CATALOG = Catalog()
HALF_UNIT = 0.000501


@pytest.fixture(scope="module", params=range(8))
def drawer(request):
    return Drawer.for_seed(request.param)


@pytest.fixture
def run(drawer):
    return drawer.key(CATALOG.problem("temperature-13")).variant.shared


def test_the_table_follows_from_a_score_for_every_token(run):
    scores = np.repeat(run["levels"], run["counts"])
    assert len(scores) == run["V"]
    assert list(scores[:8]) == run["scores"]
    for row, temperature in enumerate(run["T"]):
        weights = np.exp(scores / temperature)
        p = np.sort(weights / weights.sum())[::-1]
        assert run["top"][row] == pytest.approx(100 * p[0], abs=HALF_UNIT)
        assert run["second"][row] == pytest.approx(100 * p[1], abs=HALF_UNIT)
        assert run["H"][row] == pytest.approx(-(p * np.log2(p)).sum(), abs=HALF_UNIT)
        assert run["k"][row] == (p.cumsum() < 0.9).sum() + 1
        if temperature == 1:
            assert run["top_eight"] == pytest.approx(100 * p[:8].sum(), abs=HALF_UNIT)


def test_the_ratio_form_holds(run):
    gap = run["scores"][0] - run["scores"][1]
    for temperature, top, second in zip(run["T"], run["top"], run["second"], strict=True):
        assert top / math.exp(gap / temperature) == pytest.approx(second, abs=2 * HALF_UNIT)


def test_entropy_and_k_rise_as_the_top_token_falls(run):
    assert all(a < b for a, b in pairwise(run["H"]))
    assert all(a < b for a, b in pairwise(run["k"][1:]))
    assert all(a > b for a, b in pairwise(run["top"]))
    assert 1 <= run["k"][0] <= run["k"][1]
    assert run["H"][-1] < math.log2(run["V"])


def test_it_looks_like_the_measured_run_but_says_that_it_is_made_up(run):
    assert run["top"][0] > 80 > 10 > run["top"][-1]
    assert run["k"][-1] > 1000
    assert "**made up**" in run["origin"]


def test_the_problems_quote_the_table(drawer, run):
    top, H, k = run["top"], run["H"], run["k"]
    quoted = {
        13: {"p_cold": top[0], "p_hot": top[4]},
        14: {"ceiling": round(math.log2(run["V"]), 3), "H_hot": H[4], "H_cold": H[0]},
        15: {"k_low": k[3], "k_high": k[4]},
        16: {
            "gap": round(run["scores"][0] - run["scores"][1], 6),
            "p_first": top[0],
            "p_second": run["second"][0],
        },
        19: {"percent": top[2]},
        20: {"top_mass": run["top_eight"], "V": run["V"]},
        24: {"H_low": H[2], "H_high": H[3], "k_low": k[2], "k_high": k[3]},
        25: {"p_top": top[2], "top_mass": run["top_eight"]},
        26: {"V": run["V"]},
        29: {"k": k[4], "V": run["V"]},
    }
    for number, expected in quoted.items():
        givens = drawer.key(CATALOG.problem(f"temperature-{number}")).variant.givens
        assert {name: givens[name] for name in expected} == expected
