"""All that is particular to a kind of answer stays in the modules of that kind."""

import re
from pathlib import Path

import pytest

from workings.autograder.kinds.marker import Marker
from workings.autograder.kinds.registry import marker_of
from workings.solutions.definition.kind_registry import KINDS
from workings.solutions.parts import part_class

ROOT = Path(__file__).parents[3]
LAYERS = ["solutions", "templates", "generators", "autograder", "workings"]
NAMES, MODELS = "|".join(KINDS), "|".join(model.__name__ for model in KINDS.values())
BRANCH = re.compile(
    rf"""(?:\.kind|\["kind"\]) (?:==|!=|in|not in) [(\[{{]?["'](?:{NAMES})["']"""
    r"|match (?:part|slot)\.(?:kind|step)"
    rf"|isinstance\([^()]*\b(?:{MODELS}|[A-Z]\w+Part)\)|case (?:{MODELS})\("
)


@pytest.mark.parametrize("kind", KINDS)
def test_a_kind_has_its_modules_and_its_control(kind):
    assert part_class(kind).kind == kind
    assert isinstance(marker_of(kind), Marker)
    assert (ROOT / "templates" / "controls" / f"{part_class(kind).control}.html.j2").is_file()


def test_nothing_else_branches_on_the_kind():
    assert all(map(BRANCH.search, ['part.kind == "text"', "isinstance(step, Choice)", "case Prose():"]))
    files = [path for layer in LAYERS for kind in ("*.py", "*.j2") for path in (ROOT / layer).rglob(kind)]
    branching = [
        path.relative_to(ROOT).as_posix()
        for path in files
        if "kinds" not in path.relative_to(ROOT).parts and BRANCH.search(path.read_text(encoding="utf-8"))
    ]
    # The graph picks out the steps that carry ranges, and the others the functions that the sandbox calls.
    assert set(branching) == {
        "solutions/graph.py",
        "autograder/direct_answers.py",
        "autograder/notebooks/slots.py",
    }
