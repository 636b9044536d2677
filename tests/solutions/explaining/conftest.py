from pathlib import Path

import pytest

from workings.generators.draw import Drawer
from workings.solutions.definition.catalog import Catalog, ProblemSet, problems_at
from workings.solutions.hints import hint_ladder
from workings.solutions.key import Key
from workings.solutions.parts import parts_of
from workings.solutions.variant import Variant

SETS = ("calculus", "classification", "data", "mechanics", "sampling", "statistics", "temperature")


@pytest.fixture(scope="session")
def keys():
    """Three variants of every shipped problem, and of some that use the rest of the language."""
    problems = [each for name in SETS for each in Catalog().set(name).problems]
    problems += problems_at(Path(__file__).parent / "problems")
    return [key for seed in (1, 2, 3) for key in Drawer.for_seed(seed).keys(problems)]


@pytest.fixture(scope="session")
def written():
    """The key of a problem, from its YAML. With givens, it is not drawn, and so need not be fair."""

    def key_of(text, **givens):
        files = {"own.yaml": f"title: Own\n{text}".encode()}
        [problem] = ProblemSet("own", Catalog().set("temperature").folder, files).problems
        return Key(problem, Variant(givens)) if givens else Drawer.for_seed(1).key(problem)

    return key_of


@pytest.fixture(scope="session")
def ladders(keys):
    """Each part of two variants, with the rungs that were derived for it."""
    found = []
    for part in (part for key in keys[: 2 * len(keys) // 3] for part in parts_of(key)):
        ladder, own = hint_ladder(part), part.step.hint and part.key.givens.fill(part.step.hint)
        assert not own or own in ladder
        found.append((part, [each for each in ladder if each != own]))
    return found
