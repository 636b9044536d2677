from classroom import run

from workings.course.prose.answer_groups import givens_line
from workings.generators.draw import Drawer
from workings.solutions.definition.catalog import Catalog
from workings.solutions.definition.files import DATA_SEED


def test_the_givens_of_every_shipped_problem_can_be_listed():
    catalog, drawer = Catalog(), Drawer.for_seed(1)
    for listed in run("list", "--json").lines:
        key = drawer.key(catalog.problem(listed["problem"]))
        line = givens_line(key)
        names = key.variant.givens.keys() - {DATA_SEED}
        assert all(f"{name} = " in line or f"{name}." in line for name in names), listed
