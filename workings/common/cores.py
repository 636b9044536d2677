"""Shares a long job among the processor's cores.

The caller's process works through the job itself, and starts helpers only once it has proved long. A helper
is a new Python that runs this module, so it inherits no threads or connections, and never imports the
caller's script, as `multiprocessing` would.
"""

import gc
import multiprocessing
import os
import pickle
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

Batch = TypeVar("Batch")
Result = TypeVar("Result")

# A helper takes about this much CPU time to start, so one more is started for each such stretch of work.
_SECONDS_FOR_A_HELPER = 1.0
_MAX_CORES = 8
# For each helper: the batches that it is given at once, and those that may be held in memory.
_GIVEN, _HELD = 2, 4
# A whole batch fits, so a helper need not wait for this process to read. Only Linux heeds it.
_PIPE_BYTES = 1 << 20

_waiting: ContextVar[list["_Helper"] | None] = ContextVar("waiting", default=None)


def usable_cores() -> int:
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, _MAX_CORES)


@contextmanager
def keeping_helpers() -> Iterator[None]:
    """Inside this, the helpers of one job wait for the next, with their imports and problems loaded."""
    waiting: list[_Helper] = []
    token = _waiting.set(waiting)
    try:
        yield
    finally:
        _waiting.reset(token)
        for helper in waiting:
            helper.close()


def across_cores(work: Callable[[Batch], Result], batches: Iterable[Batch]) -> Iterator[Result]:
    """Like `map`, but it reads a few batches ahead. The work, the batches and the results are pickled.

    What a helper fails at is done again here, where any error is raised. So the work must be safe to repeat.
    """
    helpers: list[_Helper] = []
    held: deque[tuple[Batch, Future[Result]]] = deque()
    # One of a pool's workers, such as the web app's, leaves the other cores to the rest.
    spare, seconds = 0 if multiprocessing.parent_process() else usable_cores() - 1, 0.0

    def oldest() -> Result:
        batch, outcome = held.popleft()
        return work(batch) if outcome.exception() else outcome.result()

    waiting = _waiting.get()
    try:
        for batch in batches:
            is_worth_one = (waiting and seconds) or len(helpers) < round(seconds / _SECONDS_FOR_A_HELPER)
            if len(helpers) < spare and is_worth_one:
                try:
                    job = pickle.dumps(_Job(work, gc.get_threshold()))
                    helpers.append(waiting.pop() if waiting else _Helper())
                    helpers[-1].begin(job)
                except (OSError, pickle.PicklingError):
                    spare = 0
            if helper := next((each for each in helpers if each.has_room), None):
                held.append((batch, helper.give(batch)))
            else:
                start, own = time.thread_time(), Future[Result]()
                own.set_result(work(batch))
                held.append((batch, own))
                seconds += time.thread_time() - start
            while held and (held[0][1].done() or len(held) > _HELD * len(helpers)):
                yield oldest()
        while held:
            yield oldest()
        if waiting is not None:
            waiting += [each for each in helpers if not each.has_failed]
    finally:
        for helper in helpers:
            if helper not in (waiting or ()):
                helper.close()


class _Job(NamedTuple):
    work: Callable[[Any], Any]
    gc_threshold: tuple[int, int, int]


class _Helper:
    def __init__(self) -> None:
        # -P keeps the current folder, which may hold students' files, off the path.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import _help; _help()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            pipesize=_PIPE_BYTES,
        )
        self._thread = ThreadPoolExecutor(1)

    def begin(self, job: bytes) -> None:
        self._started = self._thread.submit(self._ask, job)
        self._given = deque([self._started], maxlen=_GIVEN)

    @property
    def has_failed(self) -> bool:
        return any(each.exception() for each in self._given if each.done())

    @property
    def has_room(self) -> bool:
        """Never while it is starting, nor once it has failed."""
        return any(each.done() for each in self._given) and not self.has_failed

    def give(self, batch: object) -> Future[Any]:
        self._given.append(self._thread.submit(self._ask, pickle.dumps(batch)))
        return self._given[-1]

    def _ask(self, pickled: bytes) -> Any:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(pickled)
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)

    def close(self) -> None:
        """It finishes the batch in hand, so that no file is left half written."""
        with suppress(OSError), self._process:
            if self._started.done():
                self._thread.shutdown(cancel_futures=True)
            self._process.kill()
            self._thread.shutdown()


def _help() -> None:
    """Ends at any error, as when the process that it helps has gone."""
    questions, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    while True:
        question = pickle.load(questions)
        if isinstance(question, _Job):
            work, result = question.work, None
            gc.set_threshold(*question.gc_threshold)
        else:
            result = work(question)
        answers.write(pickle.dumps(result))
        answers.flush()
