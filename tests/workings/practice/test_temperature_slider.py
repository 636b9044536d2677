"""The distributions behind the temperature slider."""

import csv
import math

import pytest

from workings.practice.temperature_slider import explore, measured
from workings.solutions.definition.catalog import SHIPPED

with (SHIPPED / "sampling" / "scores.csv").open(encoding="utf-8") as file:
    ROWS = list(csv.DictReader(file))


@pytest.mark.parametrize("temperature", [1, 2])
def test_banded_scores_give_what_was_measured_from_every_score(temperature):
    for row in ROWS:
        shown = explore(temperature, 0, measured()[row["name"]])
        assert shown.entropy == pytest.approx(float(row[f"entropy_at_{temperature}"]), abs=0.03)
        assert shown.k == pytest.approx(int(row[f"k_at_{temperature}"]), rel=0.03, abs=1)
        assert sum(shown.probabilities.values()) + shown.rest == pytest.approx(1)


def test_each_prompt_has_the_whole_vocabulary():
    for row in ROWS:
        prompt = measured()[row["name"]]
        assert len(prompt.scores) + prompt.unlisted == 49152
        top = explore(1, 0, prompt).probabilities[row["token1"]]
        assert math.log(top) == pytest.approx(float(row["score1"]) - float(row["log_total"]), abs=0.015)
