"""The Python API: load a problem, draw a variant, mark answers, grade a file, run a course.

Only the names in `__all__` are public. Every other module of the package may change.
"""

import atexit
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from workings.autograder.direct_answers import run_and_mark
from workings.autograder.marking.results import Diagnosis, ProblemResult
from workings.autograder.sandbox.runner import Sandbox
from workings.course_api import Change, Course, create_course, open_course
from workings.errors import WorkingsError, suggest
from workings.generators.draw import Drawer
from workings.generators.handouts.sheet import Question, Sheet
from workings.reports.student.verdict_text import advice, label
from workings.solutions.definition import catalog
from workings.solutions.rendering.templates import as_text, render
from workings.store.policy_choices import Feedback

__all__ = [
    "Change", "Course", "FileResult", "PartResult", "Problem", "Result", "Solution", "Variant",
    "WorkingsError", "create_course", "grade_file", "list_problems", "load_problem", "open_course",
]  # fmt: skip


@dataclass(frozen=True)
class PartResult:
    verdict: str
    score: float | None
    """None while the part awaits a person."""
    max_score: float
    mistake: str | None
    message: str
    read_as: str
    diagnosis: Diagnosis | None = None
    """What probably went wrong, where no declared mistake says: its `step`, and what it `says`."""
    line: int | None = None
    """The first faulty line of a working."""


class Result:
    """The marks for one problem."""

    def __init__(self, result: ProblemResult) -> None:
        self._result = result
        self.problem: str = result.problem
        self.score: float = result.score
        self.max_score: float = result.max_score
        self.pending: float = result.pending
        self.parts: dict[str, PartResult] = {
            name: PartResult(
                each.verdict.value,
                each.score,
                each.max_score,
                each.mistake,
                each.message,
                each.read_as,
                each.diagnosis,
                each.line,
            )
            for name, each in result.parts.items()
        }
        self._rows = [
            (name, each, label(each), advice(each, Feedback.HINTS)) for name, each in result.parts.items()
        ]

    def as_json(self) -> dict[str, Any]:
        """As `workings mark` prints it."""
        return self._result.as_json()

    def __repr__(self) -> str:
        return f"<Result of {self.problem}: {self.score:g} of {self.max_score:g}, {self.pending:g} pending>"

    def _repr_html_(self) -> str:
        return render("jupyter/results.html.j2", results=[self], rows={self.problem: self._rows}, notes=[])


@dataclass(frozen=True)
class FileResult:
    """The marks for one notebook."""

    student: str
    problems: dict[str, Result] = field(repr=False)
    score: float
    max_score: float
    pending: float
    notes: list[str]

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"problems": {name: each.as_json() for name, each in self.problems.items()}}

    def _repr_html_(self) -> str:
        rows = {name: each._rows for name, each in self.problems.items()}
        heading = f"{self.student}: {self.score:g} of {self.max_score:g}, {self.pending:g} pending"
        return render(
            "jupyter/results.html.j2", results=self.problems.values(), rows=rows, notes=[heading, *self.notes]
        )


class Solution:
    """A worked solution. Print it, or let Jupyter display it."""

    def __init__(self, question: Question) -> None:
        self._question = question

    def __repr__(self) -> str:
        return as_text("solution", self._question)

    def _repr_html_(self) -> str:
        return render("jupyter/solution.html.j2", question=self._question)


@cache
def _sandbox() -> Sandbox:
    """It starts at the first answer that is a function's source, and stays warm."""
    sandbox = Sandbox()
    atexit.register(sandbox.__exit__)
    return sandbox


class Variant:
    """A problem with its numbers drawn. Displaying it shows no answer."""

    def __init__(self, question: Question) -> None:
        self._question = question
        self.problem: str = question.key.problem.id

    @property
    def givens(self) -> dict[str, Any]:
        return deepcopy(self._question.key.variant.givens)

    @property
    def answers(self) -> dict[str, Any]:
        """Each part's answer, in a form that `mark` accepts. For prose it is the model answer."""
        return {part.name: part.answer for part in self._question.parts}

    def mark(self, answers: Mapping[str, object] | None = None, /, **more: object) -> Result:
        """An answer is text as typed, a number, a list or a function. A part that is left out is blank."""
        given, parts = {**(answers or {}), **more}, [part.name for part in self._question.parts]
        for name in given:
            if name not in parts:
                raise WorkingsError(f"{self.problem} has no part `{name}`. {suggest(str(name), parts)}")
        return Result(run_and_mark(self._question.key, given, _sandbox()))

    def solution(self) -> Solution:
        return Solution(self._question)

    def __repr__(self) -> str:
        asks = [as_text("ask", part, f"{part.name}:") for part in self._question.parts]
        return "\n".join([as_text("opening", self._question), "", *asks])

    def _repr_html_(self) -> str:
        return render("jupyter/variant.html.j2", question=self._question, sheet=Sheet([self._question]))


class Problem:
    """A problem definition, from `load_problem` or `list_problems`."""

    def __init__(self, problem: catalog.Problem) -> None:
        self._problem = problem
        self.id: str = problem.id
        self.set: str = problem.set.name
        self.title: str = str(problem.definition.title)

    def variant(self, seed: int | None = None) -> Variant:
        """The variant that `workings show --seed` gives, or with no seed the book variant."""
        drawer = Drawer.for_book() if seed is None else Drawer.for_seed(int(seed))
        return Variant(Question(self._problem.number or 1, drawer.key(self._problem)))

    def __repr__(self) -> str:
        return f"<Problem {self.id}: {self.title}>"


def _catalog(course: str | PathLike[str] | None) -> catalog.Catalog:
    return catalog.Catalog.of_course(Path(course)) if course else catalog.Catalog()


def load_problem(name: str | PathLike[str], *, course: str | PathLike[str] | None = None) -> Problem:
    """By id, such as "temperature-05", or by the path of a YAML file."""
    path = Path(name)
    if path.is_file():
        for problem in catalog.ProblemSet.from_folder(path.parent).problems:
            if problem.path.name == path.name:
                return Problem(problem)
    return Problem(_catalog(course).problem(str(name)))


def list_problems(*, course: str | PathLike[str] | None = None) -> list[Problem]:
    """A file that cannot be read is left out. `load_problem` says what is wrong with it."""
    found = _catalog(course)
    return [Problem(problem) for problem in found.problems.values() if not found.fault(problem)]


def grade_file(
    path: str | PathLike[str], *, course: str | PathLike[str], assignment: str, student: str | None = None
) -> FileResult:
    """Marks one notebook and records nothing, so late penalties and people's marks play no part.

    The sheet code says whose it is, unless `student` does. A file that cannot be graded raises WorkingsError.
    """
    from workings.course.submissions.dry_run import mark_file
    from workings.store import course as store
    from workings.store.assignment import Assignment

    chosen = None if student is None else str(student)
    with store.Course(Path(course)) as opened:
        owner, marked, notes = mark_file(Assignment.open(opened, assignment), Path(path), chosen)
    results = {each.problem: Result(each) for each in marked.results}
    return FileResult(owner, results, marked.score, marked.max_score, marked.pending, notes)
