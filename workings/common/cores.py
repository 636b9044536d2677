"""Shares a long job among the processor's cores.

The caller's process works through the job itself, and starts helpers only once it has proved long.
"""

import gc
import os
import pickle
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

from workings.executor import Executor, is_worker

Batch = TypeVar("Batch")
Result = TypeVar("Result")

# A helper takes about this much CPU time to start, so one more is started for each such stretch of work.
_SECONDS_FOR_A_HELPER = 1.0
_MAX_CORES = 8
# For each helper: the batches that it is given at once, and those that may be held in memory.
_GIVEN, _HELD = 2, 4
# A helper that takes longer than this over a batch is taken to be stuck.
_SECONDS_FOR_A_BATCH = 600

# In a helper, the function that it applies to each batch.
_work: list[Callable[[Any], Any]] = []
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
    # A server's worker leaves the other cores to students' requests.
    spare, seconds = 0 if is_worker() else usable_cores() - 1, 0.0

    def oldest() -> Result:
        batch, outcome = held.popleft()
        return work(batch) if outcome.exception() else outcome.result()

    waiting = _waiting.get()
    try:
        for batch in batches:
            is_worth_one = (waiting and seconds) or len(helpers) < round(seconds / _SECONDS_FOR_A_HELPER)
            if len(helpers) < spare and is_worth_one:
                try:
                    job = pickle.dumps(work)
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


class _Helper:
    def __init__(self) -> None:
        self._executor = Executor()

    def begin(self, work: bytes) -> None:
        """The work is sent once, as it can be far larger than a batch."""
        self._started = self._executor.submit(partial(_load, work, gc.get_threshold()), _SECONDS_FOR_A_BATCH)
        self._given = deque([self._started], maxlen=_GIVEN)

    @property
    def has_failed(self) -> bool:
        return any(each.exception() for each in self._given if each.done())

    @property
    def has_room(self) -> bool:
        """False while it is starting, and once it has failed."""
        return any(each.done() for each in self._given) and not self.has_failed

    def give(self, batch: object) -> Future[Any]:
        self._given.append(self._executor.submit(partial(_apply, batch), _SECONDS_FOR_A_BATCH))
        return self._given[-1]

    def close(self) -> None:
        """It finishes the batch in hand, so that no file is left half written."""
        self._executor.close(finish_tasks=self._started.done())


def _load(work: bytes, gc_threshold: tuple[int, int, int]) -> None:
    gc.set_threshold(*gc_threshold)
    _work.clear()
    _work.append(pickle.loads(work))


def _apply(batch: object) -> Any:
    return _work[0](batch)
