"""Runs submitted code in the server's sandbox, on threads of its own, so that no request waits in line."""

import logging
import threading
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from workings.autograder.sandbox.cluster.cluster_sandbox import ClusterSandbox
from workings.autograder.sandbox.limits import Level
from workings.autograder.sandbox.runner import Sandbox
from workings.common.cores import usable_cores
from workings.course.submissions.sandboxes import MAX_CLUSTER_JOBS
from workings.course.submissions.submitting import run_code
from workings.errors import WorkingsError
from workings.jobs.fair_queue import FairQueue
from workings.store.assignment import Assignment
from workings.store.records import Attempt

_AT_ONCE = 4
_SECONDS_BETWEEN_TRIES = 30
# Code is timed by the clock, so all the courses of a server take turns here. No one course can fill it.
_THIS_MACHINE = ThreadPoolExecutor(max(2 * _AT_ONCE, usable_cores()))


def _key(attempt: Attempt) -> Hashable:
    """Student View numbers its attempts apart from the class's, so a number alone can come twice."""
    return attempt.id, attempt.student, attempt.received_at


class CodeRunner:
    def __init__(self, private: Sequence[Path], cluster: str = "") -> None:
        self.cluster = cluster
        self.sandbox = ClusterSandbox(cluster) if cluster else Sandbox(private=private)
        self._queue, self._lock = FairQueue(MAX_CLUSTER_JOBS if cluster else _AT_ONCE), threading.Lock()
        self._runs: dict[Hashable, Future[None]] = {}
        # What the cluster failed to run.
        self._unrun: dict[Hashable, tuple[Assignment, Attempt]] = {}
        self._is_closed = threading.Event()
        if cluster:
            threading.Thread(target=self._keep_trying, daemon=True).start()

    def warm_up(self, tell: Callable[[str], None]) -> None:
        self._queue.submit("", partial(self.check, tell))

    def check(self, tell: Callable[[str], None]) -> None:
        if isinstance(self.sandbox, ClusterSandbox):
            try:
                self.sandbox.check()
            except WorkingsError as error:
                tell(f"{error} Answers that are code wait until it can be.")
            else:
                tell(
                    "\n".join(
                        [f"Code runs on the cluster at {self.sandbox.address}.", *self.sandbox.warnings()]
                    )
                )
        elif why := self.sandbox.why_no_isolation():
            tell(f"Answers that are code will wait for a TA: this system offers no isolation ({why}).")
        elif self.sandbox.level() is Level.LANDLOCK:
            tell(
                "Code is isolated by Landlock, as user namespaces are restricted. "
                "See docs/servers/security.md."
            )

    def start(self, assignment: Assignment, attempt: Attempt) -> Future[None]:
        """Each attempt is run once, however often its file is sent."""
        with self._lock:
            if (key := _key(attempt)) not in self._runs:
                self._runs[key] = self._submit(assignment, attempt)
            return self._runs[key]

    def is_running(self, attempt: Attempt) -> bool:
        return _key(attempt) in self._runs and not self._runs[_key(attempt)].done()

    def is_working(self) -> bool:
        with self._lock:
            return bool(self._unrun) or not all(each.done() for each in self._runs.values())

    def _submit(self, assignment: Assignment, attempt: Attempt) -> Future[None]:
        return self._queue.submit(attempt.student, partial(self._run, assignment, attempt))

    def _run(self, assignment: Assignment, attempt: Attempt) -> None:
        run = partial(run_code, assignment, attempt, self.sandbox)
        try:
            if not self.cluster:
                _THIS_MACHINE.submit(run).result()
            elif not run():
                with self._lock:
                    self._unrun[_key(attempt)] = assignment, attempt
        except Exception:
            # Nobody is waiting for this thread. The answers stay pending, in the TAs' queue.
            logging.getLogger(__name__).exception("The code of attempt %d could not be run.", attempt.id)

    def _keep_trying(self) -> None:
        while not self._is_closed.wait(_SECONDS_BETWEEN_TRIES):
            with self._lock:
                for key, waiting in self._unrun.items():
                    self._runs[key] = self._submit(*waiting)
                self._unrun.clear()

    def close(self) -> None:
        self._is_closed.set()
        with self.sandbox:
            self.sandbox.stop()
            self._queue.close()
