"""The layout that docs/developers/architecture.md describes."""

import ast
import re
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
# Each may import only from those before it.
ORDER = [
    "workings.errors", "workings.executor", "solutions", "generators", "autograder", "workings.common",
    "workings.platforms", "workings.store", "workings.practice", "workings.course", "workings.reports",
    "autograder.otter", "workings.integrations", "workings.actions", "workings.jobs", "workings.demo",
    "workings.web", "workings.course_api", "workings.api", "workings.cli", "workings.__main__",
]  # fmt: skip
FOLDERS = ["solutions", "generators", "autograder", "workings"]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path
    for folder in FOLDERS
    for path in sorted((ROOT / folder).rglob("*.py"))
    if path.stem != "__init__"
}


@cache
def imports_of(module):
    """All that it names, inside a function or for type checking too."""
    named = set()
    for node in ast.walk(ast.parse(MODULES[module].read_bytes())):
        if isinstance(node, ast.ImportFrom):
            named |= {node.module, *(f"{node.module}.{each.name}" for each in node.names)}
    return {re.sub(r"^workings\.(?=solutions|generators|autograder)", "", each) for each in named} & {
        *MODULES
    }


def layer_of(module):
    return ORDER.index(max((each for each in ORDER if f"{module}.".startswith(f"{each}.")), key=len))


def test_imports_point_only_up_the_table():
    pairs = [(module, other) for module in MODULES for other in imports_of(module)]
    assert len(pairs) > len(MODULES)
    assert [pair for pair in pairs if layer_of(pair[1]) > layer_of(pair[0])] == []


def test_there_is_no_import_cycle():
    assert len(list(TopologicalSorter({each: imports_of(each) for each in MODULES}).static_order())) == len(
        MODULES
    )


@pytest.mark.parametrize("folder", ["problems", "templates"])
def test_a_folder_of_data_holds_no_python(folder):
    assert list((ROOT / folder).rglob("*.py")) == []


def test_tests_mirror_the_source():
    for folder in FOLDERS:
        for path in (ROOT / "tests" / folder).rglob("test_*.py"):
            assert (ROOT / path.parent.relative_to(ROOT / "tests")).is_dir(), path
