"""Runs uploaded code in the server's one sandbox, on threads of its own, so that no request waits in line."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from workings.autograder.sandbox.limits import Level
from workings.autograder.sandbox.runner import Sandbox
from workings.course.submissions.submitting import run_code
from workings.store.assignment import Assignment
from workings.store.records import Attempt

_AT_ONCE = 4


class CodeRunner:
    def __init__(self, private: Sequence[Path]) -> None:
        self.sandbox = Sandbox(private=private)
        self._threads = ThreadPoolExecutor(_AT_ONCE)
        self._runs: dict[int, Future[None]] = {}

    def warm_up(self, tell: Callable[[str], None]) -> None:
        def check() -> None:
            if why := self.sandbox.why_no_isolation():
                tell(f"Answers that are code will wait for a TA: this system offers no isolation ({why}).")
            elif self.sandbox.level() is Level.LANDLOCK:
                tell("Code is isolated by Landlock, as user namespaces are restricted. See docs/security.md.")

        self._threads.submit(check)

    def start(self, assignment: Assignment, attempt: Attempt) -> Future[None]:
        """Each attempt is run once, however often its file is sent."""
        if attempt.id not in self._runs:
            self._runs[attempt.id] = self._threads.submit(self._run, assignment, attempt)
        return self._runs[attempt.id]

    def is_running(self, attempt: Attempt) -> bool:
        return attempt.id in self._runs and not self._runs[attempt.id].done()

    def _run(self, assignment: Assignment, attempt: Attempt) -> None:
        try:
            run_code(assignment, attempt, self.sandbox)
        except Exception:
            # Nobody is waiting for this thread. The answers stay pending, in the TAs' queue.
            logging.getLogger(__name__).exception("The code of attempt %d could not be run.", attempt.id)

    def close(self) -> None:
        with self.sandbox:
            self._threads.shutdown(cancel_futures=True)
