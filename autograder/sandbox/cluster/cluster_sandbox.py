"""A sandbox whose jobs are carried out by a cluster's workers."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from time import monotonic
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from workings.autograder.sandbox.cluster import remote
from workings.autograder.sandbox.cluster.connection import ClusterError, Connection, NoWorkers
from workings.autograder.sandbox.cluster.messages import decode_report, encode_job, pack, printable
from workings.autograder.sandbox.limits import DEFAULT_LIMITS, Limits
from workings.autograder.sandbox.protocol import Job, Report
from workings.autograder.sandbox.runner import FAILED_TO_RUN, Outcome, Sandbox
from workings.autograder.sandbox.supervisor import seconds_to_lose

if TYPE_CHECKING:
    from workings.autograder.notebooks.answers import Found
    from workings.solutions.parts import Part

_TRIES = 4
# The jobs in flight are held in memory, with their data files.
_BYTES_IN_FLIGHT = 400_000_000
# Dask starts a worker again when it dies, so a cluster can be without any for a moment.
_SECONDS_FOR_WORKERS, _SECONDS_FOR_FIRST_WORKERS = 60, 5
_SECONDS_BETWEEN_LOOKS = 0.5
# For a job to wait behind other clients' work, on top of all that it can take to run.
_SECONDS_IN_QUEUE = 600


class _Lost(Exception):
    """This try gave no report. The message is a clause that says why."""


class _Flight:
    """Admits as many jobs as the cluster has threads, or fewer if they are large."""

    def __init__(self, connection: Connection) -> None:
        self._connection, self._changed = connection, threading.Condition()
        self._jobs = self._largest = 0
        self.had_workers_at = monotonic()

    def _has_room(self) -> bool:
        # Until one job has been planned, nothing is known of their size.
        most = _BYTES_IN_FLIGHT // self._largest if self._largest else 1
        return self._jobs < max(1, min(most, self._connection.threads))

    @contextmanager
    def place(self) -> Iterator[None]:
        with self._changed:
            self._changed.wait_for(self._has_room)
            self._jobs += 1
            # The cluster may have grown, so there may be room for the next one too.
            self._changed.notify()
        try:
            yield
        finally:
            with self._changed:
                self._jobs -= 1
                self._changed.notify()

    def note_size(self, size: int) -> None:
        with self._changed:
            self._largest = max(self._largest, size)
            self._changed.notify()


class ClusterSandbox(Sandbox):
    """No student's code runs on this machine, so it needs no isolation of its own."""

    def __init__(self, address: str, limits: Limits = DEFAULT_LIMITS, allow_unisolated: bool = False) -> None:
        super().__init__(limits, allow_unisolated, levels=())
        self._connection = Connection(address, allow_unisolated)
        self._flight = _Flight(self._connection)
        self.address = self._connection.address

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._connection.close()

    def check(self) -> None:
        """Raises ClusterError unless some worker is fit to run code."""
        with suppress(NoWorkers):
            self._connection.workers()
        self._workers(monotonic() + _SECONDS_FOR_FIRST_WORKERS)

    def warnings(self) -> list[str]:
        return self._connection.warnings()

    def cluster_threads(self) -> int:
        return max(1, self._connection.threads)

    def run(self, found: "Found", parts: Mapping[str, "Part"] = {}) -> Outcome:
        with self._flight.place():
            return super().run(found, parts)

    def carry_out(self, job: Job) -> Report:
        self._flight.note_size(len(sent := encode_job(job)))
        sent, cause = pack(sent), ""
        for _ in range(_TRIES):
            try:
                return self._try(job, sent)
            except _Lost as lost:
                cause = str(lost)
            except ClusterError as error:
                cause = error.clause
                break
        return Report({}, FAILED_TO_RUN, cause, is_final=False)

    def _workers(self, deadline: float) -> tuple[Any, list[str]]:
        while not self._is_stopped.is_set():
            try:
                found = self._connection.workers()
            except NoWorkers:
                if monotonic() > deadline:
                    raise
                self._is_stopped.wait(_SECONDS_BETWEEN_LOOKS)
            else:
                self._flight.had_workers_at = monotonic()
                return found
        raise ClusterError("the program was stopped", "")

    def _present_workers(self) -> tuple[Any, list[str]]:
        """All jobs share one wait, so a cluster that stays empty does not hold up each in turn."""
        return self._workers(self._flight.had_workers_at + _SECONDS_FOR_WORKERS)

    def _try(self, job: Job, packed: bytes) -> Report:
        client, workers = self._present_workers()
        longest = seconds_to_lose(job.tasks, job.limits) + 2 * job.limits.seconds_per_notebook
        deadline, future = monotonic() + longest + _SECONDS_IN_QUEUE, None
        try:
            # If its worker dies, Dask gives the job to another of these.
            future = client.submit(
                remote.carry_out, packed, self._allow_unisolated, key=f"job-{uuid4().hex}", workers=workers
            )
            sent = self._result(future, workers, deadline)
        except (ClusterError, _Lost):
            raise
        except Exception as error:
            # The next look at the cluster shows whether all of it has gone.
            self._is_stopped.wait(2 * _SECONDS_BETWEEN_LOOKS)
            raise _Lost(f"the cluster failed ({type(error).__name__}: {printable(error)})") from None
        finally:
            if future:
                future.release()
        if not (report := decode_report(sent, job)):
            raise _Lost("a worker of the cluster sent a report that cannot be read")
        if not report.is_final:
            raise _Lost(f"a worker of the cluster said: {report.for_ta}")
        return report

    def _result(self, future: Any, workers: list[str], deadline: float) -> object:
        is_done = threading.Event()
        future.add_done_callback(lambda _: is_done.set())
        while not is_done.wait(_SECONDS_BETWEEN_LOOKS):
            if set(workers).isdisjoint(self._present_workers()[1]):
                raise _Lost("the cluster's workers kept dying")
            if monotonic() > deadline:
                raise _Lost("the cluster did not finish it")
        return future.result(timeout=_SECONDS_FOR_WORKERS)
