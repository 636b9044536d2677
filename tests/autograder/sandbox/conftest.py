"""Fixtures for running notebooks in the sandbox."""

import re

import pytest
from isolation import require_isolation

from workings.autograder.notebooks.answers import find_answers
from workings.autograder.notebooks.document import Cell, Document
from workings.autograder.notebooks.slots import Slot
from workings.autograder.sandbox import runner
from workings.autograder.sandbox.launch import Host, NoIsolation
from workings.autograder.sandbox.limits import Level, Limits
from workings.autograder.sandbox.runner import Sandbox


@pytest.fixture(autouse=True)
def own_hosts(monkeypatch):
    """These tests are of the hosts themselves, so they borrow none from other tests."""
    monkeypatch.setattr(runner, "Host", Host)


@pytest.fixture(scope="session")
def run():
    """Runs cells. A variable is named for its problem and its kind, as in q1_number or q2_numbers_b."""

    def run(sandbox, *sources, steps=None):
        slots, cells = {}, []
        for source in sources:
            problem = None
            for variable, number, kind in re.findall(r"\b(q(\d+)_([a-z]+)\w*)", source):
                if variable not in slots:
                    problem = int(number)
                    slots[variable] = Slot(variable, problem, kind, (steps or {}).get(variable))
            cells.append(Cell(source, True, problem))
        document = Document(cells, [], {})
        return sandbox.run(find_answers(document, list(slots.values())))

    return run


@pytest.fixture(scope="session")
def sandbox():
    """Isolated where the system allows."""
    with Sandbox(Limits(seconds_per_cell=20, disk_bytes=2**20), allow_unisolated=True) as sandbox:
        yield sandbox


@pytest.fixture(scope="session", params=Level)
def isolated(request):
    """At each level in turn."""
    with Sandbox(Limits(seconds_per_cell=20, disk_bytes=2**20), levels=[request.param]) as sandbox:
        require_isolation(sandbox)
        yield sandbox


@pytest.fixture(scope="session")
def without_isolation():
    """Makes a sandbox that has found its system to offer none."""

    def refuse(*_):
        raise NoIsolation("turned off")

    def make(*limits, **options):
        sandbox = Sandbox(*limits, **options)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(runner, "Host", refuse)
            sandbox.why_no_isolation()
        return sandbox

    return make
