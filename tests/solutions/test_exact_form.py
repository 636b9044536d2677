"""The exact forms that solutions show. sympy works each step out by itself, and is the referee."""

import pytest
import sympy
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from workings.generators.draw import Drawer
from workings.solutions.definition.catalog import Catalog, ProblemSet
from workings.solutions.exact_form import exact_forms, exact_latex
from workings.solutions.key import Key, UndefinedStep
from workings.solutions.sympy_values import exact_values, to_sympy
from workings.solutions.variant import Variant
from workings.solutions.worked_solution import solve

DRAWERS = [Drawer.for_book(), Drawer.for_seed(1), Drawer.for_seed(2)]


def key_for(*formulas):
    steps = {f"s{number}": {"is": formula, "ask": "Find it."} for number, formula in enumerate(formulas)}
    content = yaml.safe_dump({"title": "Sum", "statement": "Work.", "steps": steps}, sort_keys=False)
    [problem] = ProblemSet("sums", Catalog().set("temperature").folder, {"a.yaml": content.encode()}).problems
    return Key(problem, Variant({}))


def disagreements(key):
    theirs = exact_values(key)
    return [
        name
        for name, forms in exact_forms(key).items()
        for form, exact in zip(forms, theirs[name], strict=True)
        if form and exact is not None and abs(sympy.N(to_sympy(form, {}) - exact, 40)) > 1e-25
    ]


@pytest.mark.parametrize(
    ("formulas", "latex"),
    [
        (["exp([2, 0])", "s0[1] / sum(s0)"], r"\frac{e^{2}}{e^{2} + 1}"),
        (["exp(0.5 / 0.5)"], "e"),
        (["1 / 3"], r"\frac{1}{3}"),
        (["ln(2) * (-2 / 3)"], r"\ln\left(2\right) \times \left(-\frac{2}{3}\right)"),
        (["0 - sqrt(2) * 1"], r"-\sqrt{2}"),
        (["ln(2) + -ln(3)"], r"\ln\left(2\right) - \ln\left(3\right)"),
        (["20 * (0.05 * log2(3))"], r"\log_{2}\left(3\right)"),
        (["ln(exp(pi)) + 0 * e"], r"\pi"),
        (["1.380649e-23 * ln(36)"], r"1.380649 \times 10^{-23} \times \ln\left(36\right)"),
        (["radians(60)"], r"\frac{1}{3} \times \pi"),
        (["sqrt(7)^2 * tan(1)"], r"7 \times \tan\left(1\right)"),
        (["log(100, 200)"], r"\log_{200}\left(100\right)"),
        (["log2(8) / 4"], None),
        (["1 / 1001"], None),
        (["exp(1 / 1001)"], None),
        (["normal_cdf(1)", "s0 + 1"], None),
        (["sum(exp(sequence(2, 40)))"], None),
        (["exp(0.001)", *(f"s{number} * s{number}" for number in range(12))], None),
    ],
)
def test_forms(formulas, latex):
    *_, [last] = exact_forms(key_for(*formulas)).values()
    assert exact_latex(last) == latex


@pytest.mark.parametrize("problem", Catalog().problems.values(), ids=lambda each: each.id)
def test_every_shipped_form_is_the_value_of_its_step(problem):
    assert not [name for drawer in DRAWERS for name in disagreements(drawer.key(problem))]


def test_a_solution_leaves_out_a_form_that_says_no_more_than_the_decimals():
    key = key_for("sqrt(74)", "s0^2", "sin(pi / 6)", "[1 / 64, ln(2)]")
    root, square, sine, mixed = solve(key).steps
    assert (root.exact, square.exact, sine.exact) == (r"$\sqrt{74}$", "", "")
    assert square.lines == [r"${8.6023}^{2} \approx 74$"]
    assert mixed.exact == r"$0.015625$, $\ln\left(2\right)$"


FORMULAS = st.recursive(
    st.sampled_from(["0", "1", "2", "0.5", "pi", "ln(3)"]),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from("+-*/"), inner)
        | st.builds("{}({})".format, st.sampled_from(["-", "exp", "ln"]), inner)
    ),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None)
@given(FORMULAS)
def test_tidying_never_changes_the_value(formula):
    try:
        key = key_for(formula)
    except UndefinedStep:
        return
    assert not disagreements(key)


@pytest.mark.parametrize(
    ("step", "line"),
    [
        (
            "{is: 2 * cos(radians(40)), unit: N, figures: 3",
            r"$2 \times \cos\left(40^\circ\right) \approx 1.53$",
        ),
        ("{is: 'at(f, point)'", r"$2 \times 3 + 5 = 11$"),
        (
            "{formula: 8 * t^2 / 2 + 6 * t / 4, variables: [t]",
            r"$\frac{8 {t}^{2}}{2} + \frac{6 t}{4} = 4 {t}^{2} + \frac{3 t}{2}$",
        ),
    ],
)
def test_working_is_written_as_a_teacher_would(step, line):
    content = f"""
title: Working
statement: Work.
steps:
  point: {{is: "[3, 5]"}}
  f: {{formula: 2 * x + y, variables: [x, y]}}
  last: {step}, ask: Find it.}}
"""
    [problem] = ProblemSet("sums", Catalog().set("temperature").folder, {"a.yaml": content.encode()}).problems
    worked = solve(Key(problem, Variant({}))).steps[-1]
    assert (worked.lines, worked.exact) == ([line], "")
