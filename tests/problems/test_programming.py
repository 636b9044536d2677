"""The functions of the programming set, written as students write them."""

import json

import pytest
from classroom import run
from isolation import require_isolation

from workings.generators.draw import Drawer
from workings.generators.handouts.sheet import Question, Sheet
from workings.solutions.definition.catalog import Catalog

ERROR = "def standard_error(s, n):\n    return "
GRAVITY = """from math import pi
def gravity(length, swings, times):
    T = sum(times) / len(times) / swings
    return """
GRADIENT = "def mse_gradient(X, w, y):\n    return "
BODIES = {
    "programming-01": (ERROR, {"s / n**0.5": "correct", "s / n": "no_root"}),
    "programming-02": (
        GRAVITY,
        {
            "length * (2 * pi / T) ** 2": "correct",
            "length * 2 * pi / T**2": "two_pi_not_squared",
            "9.81": "incorrect",
        },
    ),
    "programming-03": (
        GRADIENT,
        {
            "2 * ((X @ w - y)[:, None] * X).mean(axis=0)": "correct",
            "2 * X.T @ (X @ w - y)": "summed",
            "2 / 3 * X.T @ (X @ w - y)": "incorrect",
        },
    ),
}


@pytest.mark.parametrize("problem", BODIES)
def test_functions(problem):
    require_isolation()
    opening, expected = BODIES[problem]
    attempts = [{"problem": problem, "seed": 1, "answers": {"code": opening + each}} for each in expected]
    parts = [line["parts"]["code"] for line in run("mark", stdin="\n".join(map(json.dumps, attempts))).lines]
    assert [each["mistake"] or each["verdict"] for each in parts] == list(expected.values())


def test_only_the_sets_in_python_ask_for_code():
    drawer = Drawer.for_seed(0)
    with_code = {
        each.set.name
        for each in Catalog().problems.values()
        if each.set.name != "data" and Sheet([Question(1, drawer.key(each))]).has_code
    }
    assert with_code == {"programming"}
