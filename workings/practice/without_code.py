"""Practice for visitors who may not have code run: what they are not asked, and numbers that cost no run."""

import threading
from collections.abc import Callable, Mapping

from workings.autograder.kinds.function.fields import FunctionStep
from workings.practice.homework_screen import Screen
from workings.practice.tutoring import Exercise
from workings.solutions.definition.catalog import Problem
from workings.solutions.graph import Graph, graph_of


def draws_with_python(graph: Graph) -> bool:
    """Each new variant costs a run of the author's Python."""
    return graph.has_python or any(each.python for each in graph.files.values())


def parts_that_run_code(graph: Graph) -> frozenset[str]:
    """Those whose answer is code, or can be fed to the author's Python for follow-through."""
    names = {name for name, step in graph.steps.items() if step.is_code or isinstance(step, FunctionStep)}
    fed = set(graph.code)
    for name in reversed(graph.worked):
        if name in fed:
            fed |= graph.needs[name]
    return frozenset((names | fed) & graph.asked.keys())


def runs_code(problem: Problem, answers: Mapping[str, str]) -> bool:
    """Whether showing this problem with these answers, by their parts' names, can start the sandbox."""
    graph = graph_of(problem)
    return draws_with_python(graph) or any(
        answers.get(name, "").strip() for name in parts_that_run_code(graph)
    )


class SharedExercises:
    """One variant of each problem, kept so that its Python is run once for all visitors."""

    def __init__(self) -> None:
        self._kept: dict[Problem, tuple[Screen, Exercise | None]] = {}
        self._lock = threading.Lock()

    def of(self, screen: Screen, draw: Callable[[], Exercise | None]) -> Exercise | None:
        """It is drawn again when homework changes what practice may show."""
        with self._lock:
            kept = self._kept.get(screen.problem)
            if not kept or (kept[0] is not screen and (kept[0].secret or screen.secret)):
                kept = self._kept[screen.problem] = screen, draw()
            return kept[1]
