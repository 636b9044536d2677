"""Processes for work on a whole class. On a thread, it would hold the interpreter while students wait."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Protocol, TypeVar

from workings.course.open_course import LiveCourse
from workings.course.prose.answer_groups import Answer, read_answers
from workings.errors import WorkingsError
from workings.store.assignment import Assignment
from workings.store.course import Course

Result = TypeVar("Result")

_PROCESSES = 4
# Up to this many students are dealt with sooner than a process could start.
FEW = 50


class _Lifeline(Protocol):
    def recv_bytes(self) -> bytes: ...


class Workers:
    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        self._their_end, self._our_end = multiprocessing.Pipe(duplex=False)
        self._pool: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()
        # For taking up what the processes have worked out.
        self.threads = ThreadPoolExecutor(2)

    def submit(self, task: Callable[[LiveCourse], Result]) -> Future[Result]:
        with self._lock:
            # A pool is no use once one of its processes has been killed.
            with suppress(BrokenProcessPool):
                if self._pool:
                    return self._pool.submit(_do, self._folder, task)
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(_PROCESSES, context, _follow_server, (self._their_end,))
            return self._pool.submit(_do, self._folder, task)

    def read_answers(self, assignment: Assignment, variable: str, ids: list[str]) -> dict[str, Answer | None]:
        if len(ids) <= FEW:
            return read_answers(assignment, variable, ids)
        return self.submit(partial(_read_answers, assignment.name, variable, ids)).result()

    def close(self) -> None:
        self.threads.shutdown(wait=False, cancel_futures=True)
        self._our_end.close()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._their_end.close()
        self.threads.shutdown()


def _follow_server(lifeline: _Lifeline) -> None:
    """Ends this process when the server stops or is killed. Its transactions are all or nothing."""

    def wait() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


@cache
def _open(folder: Path) -> LiveCourse:
    return LiveCourse(Course(folder))


def _do(folder: Path, task: Callable[[LiveCourse], Result]) -> Result:
    try:
        return task(_open(folder))
    except WorkingsError as error:
        # Its subclasses take other arguments, and so could not be sent back.
        raise WorkingsError(str(error)) from None


def _read_answers(name: str, variable: str, ids: list[str], live: LiveCourse) -> dict[str, Answer | None]:
    return read_answers(live.assignment(name), variable, ids)
