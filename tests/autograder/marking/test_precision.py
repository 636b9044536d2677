"""Rounding that is magnified, and answers with nothing rounded in them."""

import math
import re
from random import Random

import pytest

from workings.autograder.marking.engine import mark
from workings.generators.draw import Drawer
from workings.solutions.definition.catalog import Catalog
from workings.solutions.parts import part_of
from workings.solutions.ranges.allowance import RoundingAllowance


def figures_to_keep(asked):
    found = re.search(r"keep at least (\d+) significant figures", asked.part().form)
    return found and int(found[1])


def kept(number, figures):
    return float(f"{number:.{figures}g}")


def test_monthly_compounding_is_told_from_yearly_and_continuous(question):
    asked = question("is: 10000 * (1 + 5/1200)^120, places: 2")
    figures = figures_to_keep(asked)
    as_told = 10000 * kept(kept(1 + kept(5 / 1200, figures), figures) ** 120, figures)
    asked.check({"correct": f"16470.09|{as_told:.2f}", "incorrect": "16288.95|16487.21|16000|16535.84"})


def test_a_mortgage_payment_is_not_1600(question):
    asked = question("is: 250000 * (6.5/1200) / (1 - (1 + 6.5/1200)^-360), places: 2")
    assert figures_to_keep(asked)
    asked.check({"correct": "1580.17", "incorrect": "1600|1577.00|1583.00"})


@pytest.mark.parametrize("step", ["is: 2 / 3", "is: exp(2) / (exp(2) + 1)", "is: 37 * 12", "is: 250 * 1.05"])
def test_most_parts_say_nothing_of_figures_to_keep(question, step):
    assert figures_to_keep(question(step)) is None


@pytest.mark.parametrize("seed", range(10))
def test_whoever_keeps_the_figures_named_is_right_and_a_thousandth_off_is_wrong(question, seed):
    dice = Random(seed)
    saved, rate, months = (
        dice.randrange(2000, 90000, 500),
        dice.randint(21, 89) / 10,
        dice.randint(60, 360),
    )
    asked = question(f"is: {saved} * (1 + {rate} / 1200)^{months}, places: 2")
    figures = figures_to_keep(asked)
    as_told = saved * kept(kept(1 + kept(rate / 1200, figures), figures) ** months, figures)
    exact = saved * (1 + rate / 1200) ** months
    asked.check({"correct": f"{as_told:.2f}", "incorrect": f"{exact * 1.001:.2f}|{exact * 0.999:.2f}"})


def random_formula(dice, depth):
    if not depth:
        return str(dice.choice([dice.randint(2, 999), dice.randint(11, 9999) / 1000]))
    one, other = random_formula(dice, depth - 1), random_formula(dice, dice.randrange(depth))
    shape = dice.choice(["({} + {})", "({} * {})", "({} / {})", "(sqrt({}) * {})", "(ln(1 + {}) / {})"])
    return shape.format(one, other)


@pytest.mark.parametrize("seed", range(40))
def test_no_range_is_wider_than_100_units_and_a_ten_thousandth(question, seed):
    key = question(f"is: {random_formula(Random(seed), 3)}").key
    [allowance] = key.allowances("x")
    if isinstance(allowance, RoundingAllowance):
        [reach], value = allowance.foreseen, float(key.values["x"].value)
        most = max(100 * key.precision("x").unit_at(value), 1e-4 * value)
        assert value - most <= reach.low <= value <= reach.high <= value + most


UNROUNDED = {
    "is: 11 / 2^11": {"correct": "11/2^11|11/2048|0.0054|0.0053", "incorrect": "10/2^11|12/2048|0.0049"},
    "is: 1 - 1 / 4999": {"correct": "0.9998|4998/4999", "incorrect": "1|4999/4999|1 - 1/9999"},
    "is: 11": {"correct": "11|22/2", "incorrect": "10|12"},
    "is: 10.9": {"incorrect": "10", "imprecise": "11"},
    "is: -124, tolerance: {absolute: 5}": {"correct": "-124|-129|-120", "incorrect": "-130"},
    "is: 1 / 3 + 1 / 7": {"correct": "10/21|0.3333 + 0.1428", "incorrect": "1/3 + 143/1000"},
    "is: 0.02 + 2 / 5 * 3": {"correct": "1.22", "incorrect": "1.2"},
    "is: 0.61 * 2": {"imprecise": "1.2"},
    "is: exp(2) / (exp(2) + 1)": {"correct": "7.3891/8.3891", "incorrect": "37/42|0.89", "imprecise": "0.88"},
    "is: 'choose(52, 5)'": {"correct": "2598960|52C5", "incorrect": "2598961|C(52,5) - 1"},
}  # fmt: skip


@pytest.mark.parametrize("step", UNROUNDED)
def test_an_answer_with_nothing_rounded_in_it_must_equal_the_key(question, step):
    question(step).check(UNROUNDED[step])


def test_a_nearly_zero_vector_is_not_perpendicular_to_everything(question):
    asked = question("example: 'dot(answer, [3, 7]) == 0 and norm(answer) > 0', such_as: '[7, -3]'")
    asked.check({"correct": "7, -3|0.9191, -0.3939|0.0007, -0.0003", "incorrect": "0.0001, 0|0, 0.0001"})


@pytest.mark.parametrize("name", ["calculus-04", "mechanics-11"])
def test_no_shipped_example_takes_a_nearly_zero_vector(name):
    for seed in range(10):
        key = Drawer.for_seed(seed).key(Catalog().problem(name))
        [part] = [each for step in key.graph.asked if (each := part_of(key, step)).kind == "example"]
        tiny = ", ".join(["0.0001"] + ["0"] * (len(part.model) - 1))
        assert mark(key, {part.name: tiny}).parts[part.name].score == 0


def test_a_huge_answer_is_asked_to_figures(question):
    asked = question("is: 2.5 * 6.02214076e23")
    assert "to 4 significant figures" in asked.part().form
    asked.check({"correct": "1.506e24|1.5055e24|1.505 x 10^24", "imprecise": "1.5e24", "incorrect": "1.6e24"})


def test_a_huge_count_is_still_exact(question):
    asked = question("is: 'choose(60, 12)'")
    asked.check({"correct": str(math.comb(60, 12)), "incorrect": str(math.comb(60, 12) + 1)})


def test_a_line_states_the_precision_that_it_needs():
    key = Drawer.for_seed(1).key(Catalog().problem("calculus-03"))
    assert part_of(key, "tangent").form.endswith("to 4 decimals")
    b, height, point = (float(key.values[name].value) for name in ("steepness", "height", "point"))
    lines = [f"y = {height - b * point:.{places}f} + {b:.{places}f}x" for places in (4, 2)]
    verdicts = [mark(key, {"tangent": each}).parts["tangent"].verdict for each in lines]
    assert verdicts == ["correct", "imprecise"]
