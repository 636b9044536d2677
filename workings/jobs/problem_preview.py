"""Previews and checks an instructor's problem in a process of its own, which is stopped if it is too slow."""

import logging
import re
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from weakref import WeakKeyDictionary

from workings.autograder.direct_answers import run_and_mark
from workings.autograder.sandbox.runner import Sandbox
from workings.course.assignments.problem_files import OwnFile
from workings.course.assignments.set_import import ImportReport
from workings.errors import WorkingsError
from workings.executor import Executor, TaskStopped
from workings.generators.draw import Drawer
from workings.generators.handouts.sheet import Question, Sheet
from workings.generators.verification.sweep import Findings, sweep
from workings.practice.notebooks import draw_sheet
from workings.reports.student.verdict_text import advice, label, tone
from workings.solutions.definition.catalog import Problem, ProblemSet
from workings.solutions.language.quantity import Undefined
from workings.solutions.rendering.templates import render

SECONDS = 15
SEEDS = 40
# Every draft leaves its parsed formulas in caches, so the process is replaced now and then.
_TASKS_PER_PROCESS = 200
_MOST_WAITING = 4
# A draft is offered for practice only if this many variants take no longer than this, in all.
_TIMED_SEEDS, _QUICK_SECONDS = 3, 3


@dataclass(frozen=True)
class Draft:
    course: Path
    file: OwnFile
    text: str
    seed: int
    decimals: int
    # As typed, by the name of each box.
    answers: Mapping[str, str]


@dataclass(frozen=True)
class Preview:
    fault: str = ""
    # The problem with one set of numbers, as HTML.
    variant: str = ""
    # From the sweep over many seeds.
    figures: Mapping[str, str] | None = None
    failures: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    twins: tuple[str, ...] = ()


_Task = Callable[[], Preview]
_BUSY = Preview("Other drafts are being checked just now. Try again in a moment.")


class Previewer:
    def __init__(self) -> None:
        self._executor, self._turn = Executor(1, _TASKS_PER_PROCESS), threading.Lock()
        self._places = threading.BoundedSemaphore(_MOST_WAITING)
        self._is_quick = WeakKeyDictionary[Problem, bool]()

    def close(self) -> None:
        self._executor.close()

    def check(self, draft: Draft) -> Preview:
        """A variant, and the findings of `verify` if they come within the time."""
        return self._run(partial(_variant_of, draft), partial(_findings_of, draft))

    def show(self, problem: Problem, seed: int) -> Preview:
        """A variant with its solution."""
        return self._run(partial(_with_solution, _without_caches(problem), seed))

    def show_imported(self, report: ImportReport, positions: Sequence[int]) -> Preview:
        """Some problems of a set that is yet to be imported, as students get them and with their keys."""
        return self._run(partial(_imported, report.folder, report.has_python, positions))

    def is_quick(self, problem: Problem) -> bool:
        """Whether the server can draw it without keeping students waiting. False for a broken problem."""
        if problem not in self._is_quick:
            if (timed := self._run(partial(_timed, _without_caches(problem)))) is _BUSY:
                return False
            self._is_quick[problem] = not timed.fault
        return self._is_quick[problem]

    def _run(self, *tasks: _Task) -> Preview:
        # Whoever waits here holds one of the threads that students' pages need.
        if not self._places.acquire(blocking=False):
            return _BUSY
        try:
            if not self._turn.acquire(timeout=SECONDS + 1):
                return _BUSY
            try:
                return self._in_time(tasks)
            finally:
                self._turn.release()
        finally:
            self._places.release()

    def _in_time(self, tasks: tuple[_Task, ...]) -> Preview:
        """The tasks share one time limit. The first gives the variant, which is kept if time runs out."""
        shown, deadline = Preview(), time.monotonic() + SECONDS
        for task in tasks:
            try:
                found = self._executor.submit(partial(_explained, task), deadline - time.monotonic()).result()
            except TaskStopped:
                late = (
                    f"Checking was stopped after {SECONDS} seconds. Try shorter lists, or a looser `require`."
                )
                return replace(shown, failures=(late,)) if shown.variant else Preview(late)
            if found.fault:
                return found
            shown = replace(found, variant=shown.variant or found.variant)
        return shown


def _explained(task: _Task) -> Preview:
    try:
        return task()
    except (WorkingsError, Undefined) as error:
        where = f"{error.where}: " if hasattr(error, "where") else ""
        return Preview(f"{where}{error.message if isinstance(error, WorkingsError) else error}")
    except Exception:
        logging.getLogger(__name__).exception("A draft could not be checked.")
        return Preview("This draft could not be checked. The server's output says why.")


def _without_caches(problem: Problem) -> Problem:
    """What has been worked out from its files cannot be pickled."""
    return Problem(problem.path, replace(problem.set))


def _laid_out(problem: Problem, seed: int) -> str:
    # Problems that share numbers are drawn together, so it must be its set's own object.
    own = next(each for each in problem.set.problems if each.path == problem.path)
    return render("web/staff/sample_variant.html.j2", sheet=draw_sheet([own], Drawer.for_seed(seed)))


def _with_solution(problem: Problem, seed: int) -> Preview:
    return Preview(variant=_laid_out(problem, seed))


@lru_cache(maxsize=1)
def _previewed_set(folder: Path) -> ProblemSet:
    """Kept, so that turning its pages is quick."""
    return ProblemSet.from_folder(folder)


def _imported(folder: Path, has_python: bool, positions: Sequence[int]) -> Preview:
    problems, pieces = _previewed_set(folder).problems, []
    for position in positions:
        shown = _explained(partial(_with_key, problems[position], position + 1, has_python))
        # The place is in a scratch file, which the instructor cannot open.
        fault = re.sub(rf"^{re.escape(str(folder))}[^:]*: ", "", shown.fault)
        pieces.append(
            shown.variant or render("web/staff/imported_problem.html.j2", number=position + 1, fault=fault)
        )
    return Preview(variant="".join(pieces))


def _with_key(problem: Problem, number: int, has_python: bool) -> Preview:
    drawer = Drawer.for_seed(1)
    # Certifying would need the permission to run its tests, which a preview never has.
    question = Question(number, drawer.first_draw(problem) if has_python else drawer.key(problem))
    return Preview(variant=render("web/staff/imported_problem.html.j2", question=question, fault=""))


def _timed(problem: Problem) -> Preview:
    start = time.process_time()
    for seed in range(_TIMED_SEEDS):
        _laid_out(problem, seed)
    return Preview("It is slow." if time.process_time() - start > _QUICK_SECONDS else "")


def _variant_of(draft: Draft) -> Preview:
    if not (problem := draft.file.drafted(draft.text)):
        return Preview()
    question = Question(problem.number or 1, Drawer.for_seed(draft.seed, draft.decimals).key(problem))
    answers = {part.name: draft.answers.get(question.variable(part), "") for part in question.parts}
    with Sandbox(private=[draft.course]) as sandbox:
        results = run_and_mark(question.key, answers, sandbox).parts
    variant = render(
        "web/staff/draft_variant.html.j2",
        sheet=Sheet([question]),
        answers=answers,
        results=results,
        label=label,
        tone=tone,
        advice=advice,
    )
    return Preview(variant=variant)


def _findings_of(draft: Draft) -> Preview:
    if not (problem := draft.file.drafted(draft.text)):
        return Preview()
    within = problem.set
    found = _swept(within.folder, tuple(within.files.items()), problem.id, draft.decimals)
    return Preview(
        figures=found.figures,
        failures=tuple(dict.fromkeys(found.failures.values())),
        warnings=tuple(map(str, found.warnings)),
        twins=tuple(f"`{one}` and `{other}` at `{part}`" for part, one, other in found.twins),
    )


@lru_cache(maxsize=4)
def _swept(folder: Path, files: tuple[tuple[str, bytes], ...], problem: str, decimals: int) -> Findings:
    """Kept, so that trying answers is quick."""
    problems = ProblemSet(folder.resolve().name, folder, dict(files)).problems
    return sweep([each for each in problems if each.id == problem], range(SEEDS), decimals)[0]
