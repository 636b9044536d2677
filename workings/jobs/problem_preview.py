"""Tries out a draft in a process of its own, which is stopped if the draft is too slow."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from weakref import WeakKeyDictionary

from workings.autograder.direct_answers import run_and_mark
from workings.autograder.sandbox.runner import Sandbox
from workings.course.assignments.problem_files import OwnFile
from workings.errors import WorkingsError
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
_DRAFTS_IN_A_LIFE = 100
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
class Proof:
    fault: str = ""
    # HTML.
    variant: str = ""
    # From the sweep over many seeds.
    figures: Mapping[str, str] | None = None
    failures: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    twins: tuple[str, ...] = ()


_Check = Callable[[], Iterator[Proof]]
_BUSY = Proof("Other drafts are being checked just now. Try again in a moment.")


class Prover:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: tuple[BaseProcess, Connection] | None = None
        self._drafts = 0
        self._places = threading.BoundedSemaphore(_MOST_WAITING)
        self._timed = WeakKeyDictionary[Problem, bool]()

    def prove(self, draft: Draft) -> Proof:
        """As much as can be worked out in the time."""
        return self._run(partial(_proofs, draft))

    def preview(self, problem: Problem, seed: int) -> Proof:
        """A variant with its solution."""
        return self._run(partial(_preview, _bare(problem), seed))

    def is_quick(self, problem: Problem) -> bool:
        """It can be drawn soon enough for the server to do that itself. A broken one is not."""
        if problem not in self._timed:
            if (proof := self._run(partial(_timed, _bare(problem)))) is _BUSY:
                return False
            self._timed[problem] = not proof.fault
        return self._timed[problem]

    def _run(self, check: _Check) -> Proof:
        # Whoever waits here holds one of the threads that students' pages need.
        if not self._places.acquire(blocking=False):
            return _BUSY
        try:
            return self._in_turn(check)
        finally:
            self._places.release()

    def _in_turn(self, check: _Check) -> Proof:
        if not self._lock.acquire(timeout=SECONDS + 1):
            return _BUSY
        proof, deadline = Proof(), time.monotonic() + SECONDS
        try:
            with suppress(EOFError, OSError):
                line = self._line()
                line.send(check)
                while line.poll(max(0, deadline - time.monotonic())):
                    if (further := line.recv()) is None:
                        return proof
                    proof = further
            self._stop()
            stopped = (
                f"Checking was stopped after {SECONDS} seconds. Try shorter lists, or a looser `require`."
            )
            return replace(proof, failures=(stopped,)) if proof.variant else Proof(stopped)
        finally:
            self._lock.release()

    def _line(self) -> Connection:
        if self._running and (self._drafts >= _DRAFTS_IN_A_LIFE or not self._running[0].is_alive()):
            self._stop()
        if not self._running:
            ours, theirs = multiprocessing.Pipe()
            process = multiprocessing.get_context("spawn").Process(target=_serve, args=(theirs,), daemon=True)
            process.start()
            theirs.close()
            self._running, self._drafts = (process, ours), 0
        self._drafts += 1
        return self._running[1]

    def _stop(self) -> None:
        if self._running:
            (process, line), self._running = self._running, None
            process.kill()
            process.join()
            line.close()


# It keeps nothing of a course, and its process ends with this one.
PROVER = Prover()


def _serve(line: Connection) -> None:
    def end_with_the_server() -> None:
        if server := multiprocessing.parent_process():
            server.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_the_server, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            check = line.recv()
            try:
                for proof in check():
                    line.send(proof)
            except (WorkingsError, Undefined) as error:
                where = f"{error.where}: " if hasattr(error, "where") else ""
                line.send(Proof(f"{where}{error}"))
            except Exception:
                logging.getLogger(__name__).exception("A draft could not be checked.")
                line.send(Proof("This draft could not be checked. The server's output says why."))
            line.send(None)


def _bare(problem: Problem) -> Problem:
    """Without all that has been worked out from its files."""
    return Problem(problem.path, replace(problem.set))


def _found(problem: Problem) -> Problem:
    """As its own set has it, since problems that share numbers are drawn together."""
    return next(each for each in problem.set.problems if each.path == problem.path)


def _laid_out(problem: Problem, seed: int) -> str:
    sheet = draw_sheet([problem], Drawer.for_seed(seed))
    return render("web/sample.html.j2", sheet=sheet)


def _preview(problem: Problem, seed: int) -> Iterator[Proof]:
    yield Proof(variant=_laid_out(_found(problem), seed))


def _timed(problem: Problem) -> Iterator[Proof]:
    problem, start = _found(problem), time.process_time()
    for seed in range(_TIMED_SEEDS):
        _laid_out(problem, seed)
    yield Proof("It is slow." if time.process_time() - start > _QUICK_SECONDS else "")


def _proofs(draft: Draft) -> Iterator[Proof]:
    """First the variant alone, and then with the findings, which take longer."""
    if not (problem := draft.file.drafted(draft.text)):
        return
    question = Question(problem.number or 1, Drawer.for_seed(draft.seed, draft.decimals).key(problem))
    answers = {part.name: draft.answers.get(question.variable(part), "") for part in question.parts}
    with Sandbox(private=[draft.course]) as sandbox:
        results = run_and_mark(question.key, answers, sandbox).parts
    variant = render(
        "web/proof.html.j2",
        sheet=Sheet([question]),
        answers=answers,
        results=results,
        label=label,
        tone=tone,
        advice=advice,
    )
    yield Proof(variant=variant)
    within = problem.set
    found = _swept(within.folder, tuple(within.files.items()), problem.id, draft.decimals)
    yield Proof(
        variant=variant,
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
