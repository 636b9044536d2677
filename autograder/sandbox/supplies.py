"""What a job needs besides its code: data files, room for them, and libraries that are loaded beforehand."""

import re
from base64 import b64encode
from collections.abc import Iterable, Mapping
from dataclasses import replace

from workings.autograder.sandbox.limits import Limits
from workings.autograder.sandbox.protocol import Job, Task
from workings.solutions.definition.cells import CellStep
from workings.solutions.graph import Graph

_WRITE = "workings.autograder.sandbox.worker.data_files:write"
# These are slow to import, and safe to import ahead of a fork.
_HEAVY = re.compile(r"^[ \t]*(?:from ([\w.]+) import (\w+)|import ([\w.]+))", re.MULTILINE)
_LIBRARIES = {
    "pandas": ["pandas"],
    "scipy": ["scipy.stats"],
    "sklearn": ["sklearn.linear_model", "sklearn.metrics", "sklearn.model_selection"],
    "matplotlib": ["matplotlib.pyplot"],
    "seaborn": ["seaborn"],
    "statsmodels": ["statsmodels.api"],
}
# A table takes several times its file's size in memory, and a student keeps a few copies.
_MEMORY_FOR_A_BYTE, _BYTES_IN_A_SECOND = 24, 2_000_000
_SMALL_FILES = 4 * 2**20


def libraries_of(graph: Graph) -> set[str]:
    """Those that the author's own Python imports, which students are then likely to."""
    if not (graph.has_python or graph.files):
        return set()
    steps = [each for each in graph.steps.values() if isinstance(each, CellStep)]
    cells = [piece.source for step in steps for piece in step.pieces if piece.role != "text"]
    cells += [step.model or "" for step in steps if step.is_code]
    code = "\n".join(
        [graph.setup, *graph.code.values(), *(each.python or "" for each in graph.files.values()), *cells]
    )
    # A notebook's own cells import what they need, and all other Python starts with pandas.
    always = [] if steps and not (graph.setup or graph.code) else ["pandas"]
    return {*always, *(each for each in _imported(code) if each.partition(".")[0] in _LIBRARIES)}


def _imported(code: str) -> set[str]:
    return {
        name
        for package, member, module in _HEAVY.findall(code)
        for name in (package, f"{package}.{member}", module)
    }


def libraries_in(code: str) -> set[str]:
    """What to load ahead of a student's code, so that its time limit does not go on an import.

    The host is not isolated, so a student's text only picks from a list.
    """
    wanted = {each.partition(".")[0] for each in _imported(code)}
    return {module for library, modules in _LIBRARIES.items() if library in wanted for module in modules}


def job_with(tasks: list[Task], limits: Limits, files: Mapping[str, bytes], libraries: Iterable[str]) -> Job:
    if files:
        contents = {name: b64encode(content).decode() for name, content in files.items()}
        tasks = [Task(-1, probe=_WRITE, arguments={"files": contents}, title="Saving the data files"), *tasks]
    # The package is hidden from a worker, so its probes must be imported before it is.
    probes = {each.probe.partition(":")[0] for each in tasks if each.probe}
    return Job(tasks, _with_room(limits, sum(map(len, files.values()))), frozenset({*libraries, *probes}))


def _with_room(limits: Limits, size: int) -> Limits:
    """Large files add to each limit. The size is rounded up, so that a class shares one host."""
    if size <= _SMALL_FILES:
        return limits
    size = 1 << size.bit_length()
    return replace(
        limits,
        seconds_per_cell=limits.seconds_per_cell + size // _BYTES_IN_A_SECOND,
        seconds_per_notebook=limits.seconds_per_notebook + 4 * (size // _BYTES_IN_A_SECOND),
        memory_bytes=limits.memory_bytes + _MEMORY_FOR_A_BYTE * size,
        disk_bytes=limits.disk_bytes + size,
    )
