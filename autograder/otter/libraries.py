"""The libraries that an assignment's own Python needs, at the versions that are installed here."""

import ast
import importlib.metadata
from collections.abc import Iterable, Iterator

from workings.solutions.graph import Graph
from workings.solutions.python_names import parse_python


def _imported(code: str) -> Iterator[str]:
    for node in ast.walk(parse_python(code)):
        match node:
            case ast.Import(names):
                yield from (each.name.partition(".")[0] for each in names)
            case ast.ImportFrom(str(module), level=0):
                yield module.partition(".")[0]


def pinned_libraries(graphs: Iterable[Graph]) -> list[str]:
    """Lines for requirements.txt. Another version could simulate other data, or give other values."""
    modules: set[str] = set()
    for graph in graphs:
        if graph.has_python or graph.files:
            sources = [graph.setup, *graph.code.values(), *(x.python or "" for x in graph.files.values())]
            sources += [each.imports for each in graph.steps.values()]
            for mistake in graph.definition.mistakes.values():
                sources += [code for name, code in mistake.changes.items() if name in graph.code]
            modules |= {"numpy", "pandas", *(name for each in sources for name in _imported(each))}
    providers = importlib.metadata.packages_distributions() if modules else {}
    names = {name for each in modules - {"workings"} for name in providers.get(each, ())}
    # A local build, such as 2.1+cpu, is not on the index.
    return [f"{name}=={importlib.metadata.version(name).partition('+')[0]}" for name in sorted(names)]
