"""Problems whose steps each use the one before twice. Kept exact, they would never finish."""

import pytest
import sympy
from classroom import run


def write(folder, givens, steps):
    lines = "".join(f"  {name}: {{{settings}}}\n" for name, settings in steps.items())
    run("init", folder)
    (own := folder / "problems" / "chains").mkdir()
    (own / "own.yaml").write_text(f"title: t\n{givens}\nsteps:\n{lines}")


def show(course, *options, fails=False):
    return run("show", "own", "--course", course, "--seed", 1, *options, fails=fails)


@pytest.mark.parametrize("asked", [{20}, set(range(1, 21))], ids=["the last", "all"])
def test_twenty_steps_of_the_logistic_map(tmp_path, asked):
    steps = {
        f"x{n}": f"is: 2.5 * x{n - 1} * (1 - x{n - 1})" + (", ask: a" if n in asked else "")
        for n in range(1, 21)
    }
    write(tmp_path, "givens: {x0: {from: 0.11, to: 0.49, step: 0.01}}\nstatement: From {{ x0 }}.", steps)
    assert not run("verify", tmp_path, "--seeds", 2, "--json").lines[0]["failures"]
    [variant] = show(tmp_path, "--json").lines
    x = variant["givens"]["x0"]
    for _ in range(20):
        x = 2.5 * x * (1 - x)
    assert variant["parts"]["x20"]["answer"] == pytest.approx(x)
    assert "Worked solution" in show(tmp_path, "--solution").out


@pytest.mark.parametrize("formula", ["exp(-x^2) * sin(3 * x)", "x / (1 + x^2)", "sqrt(1 + x^2) * ln(x)"])
def test_five_chained_derivatives(tmp_path, formula):
    steps = {f"f{n}": f"formula: derivative(f{n - 1}), variables: {{x: [1, 2]}}" for n in range(1, 6)}
    steps = {"f0": f"formula: {formula}, variables: {{x: [1, 2]}}", **steps}
    write(tmp_path, "statement: s", steps | {"y": "is: 'at(f5, 1.5)', ask: a"})
    [variant] = show(tmp_path, "--json").lines
    right = sympy.diff(sympy.sympify(formula), "x", 5).subs("x", 1.5)
    assert variant["parts"]["y"]["answer"] == pytest.approx(float(right))


def test_a_formula_that_outgrows_the_limit_is_refused_at_its_line(tmp_path):
    steps = {f"f{n}": f"formula: sin(f{n - 1}) + cos(f{n - 1}), variables: [x], ask: a" for n in range(1, 20)}
    write(tmp_path, "statement: s", {"f0": "formula: x, variables: [x]", **steps})
    assert "too large. Write it out" in show(tmp_path, fails=True).err
