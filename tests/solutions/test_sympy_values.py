"""sympy's exact values, against the quick ones that marking uses."""

import pytest
import sympy

from workings.generators.draw import Drawer
from workings.solutions.definition.catalog import Catalog
from workings.solutions.graph import graph_of
from workings.solutions.language.shapes import flat
from workings.solutions.sympy_values import exact_values

CATALOG = Catalog()
BOOK, DRAWN = Drawer.for_book(), Drawer.for_seed(1)
# No exact form is kept for the largest of irrational numbers, eigenvalues, complex numbers or a fit.
FOUND_BY_VALUE = {
    "classification-11": ["top"],
    "calculus-11": ["spreads", "direction", "kept"],
    "calculus-12": ["turn", "score"],
    "data-07": ["predicted"],
    "mechanics-12": ["root", "period"],
}


@pytest.mark.parametrize(
    "problem",
    [each for each in CATALOG.problems.values() if graph_of(each).calculations],
    ids=lambda each: each.id,
)
def test_every_step_has_an_exact_value_that_agrees(problem):
    for key in (BOOK.key(problem), DRAWN.key(problem)):
        for name, exact in exact_values(key).items():
            if name in FOUND_BY_VALUE.get(problem.id, ()):
                continue
            quick = [float(each.value) for each in flat(key.values[name])]
            assert [float(each) for each in exact] == pytest.approx(quick, rel=1e-11, abs=0), name


def test_an_exact_value_keeps_its_form():
    e = sympy.E
    assert exact_values(BOOK.key(CATALOG.problem("temperature-05")))["p"] == [
        e**2 / (e**2 + 1),
        1 / (e**2 + 1),
    ]
