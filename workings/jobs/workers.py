"""A server's processes for work on a whole class, which on a thread would keep students waiting."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from workings.common.progress import FEW_STUDENTS
from workings.course.live_course import LiveCourse
from workings.course.prose.answer_groups import Answer, read_answers
from workings.executor import Executor
from workings.store.assignment import Assignment
from workings.store.course import Course

Result = TypeVar("Result")

_PROCESSES = 4
# A task that is killed at this limit loses nothing, as its transactions are all or nothing.
HOURS = 2


class Workers:
    def __init__(self, folder: Path) -> None:
        self._folder, self._executor = folder.resolve(), Executor(_PROCESSES)
        # These wait for the processes, and take in what they have worked out.
        self.threads = ThreadPoolExecutor(2)

    def submit(self, task: Callable[[LiveCourse], Result]) -> Future[Result]:
        return self._executor.submit(partial(_run, self._folder, task), HOURS * 3600)

    def read_answers(self, assignment: Assignment, variable: str, ids: list[str]) -> dict[str, Answer | None]:
        if len(ids) <= FEW_STUDENTS:
            return read_answers(assignment, variable, ids)
        return self.submit(partial(_read_answers, assignment.name, variable, ids)).result()

    def close(self) -> None:
        self.threads.shutdown(wait=False, cancel_futures=True)
        self._executor.close()
        self.threads.shutdown()


@cache
def _open(folder: Path) -> LiveCourse:
    return LiveCourse(Course(folder))


def _run(folder: Path, task: Callable[[LiveCourse], Result]) -> Result:
    return task(_open(folder))


def _read_answers(name: str, variable: str, ids: list[str], live: LiveCourse) -> dict[str, Answer | None]:
    return read_answers(live.assignment(name), variable, ids)
