"""A connection to a Dask scheduler, which knows the workers that are fit to run students' code."""

import json
import logging
import math
import re
import threading
import warnings
from contextlib import suppress
from importlib.util import find_spec
from time import monotonic
from typing import Any

from workings.autograder.sandbox.cluster import remote
from workings.autograder.sandbox.cluster.messages import libraries, printable, release
from workings.errors import WorkingsError, counted

_ADDRESS = re.compile(r"(?:(tcp|tls)://)?([\w.-]+|\[[0-9a-fA-F:]+\])(?::([0-9]{1,5}))?/?", re.ASCII)
_USUAL_PORT = 8786
_SECONDS_TO_CONNECT, _SECONDS_TO_ANSWER, _SECONDS_TO_DESCRIBE = 5, 20, 90
# How long the list of workers is taken to hold, and how long a scheduler that is gone is left alone.
_SECONDS_FRESH, _SECONDS_BETWEEN_TRIES = 1, 30


class ClusterError(WorkingsError):
    """The cluster cannot run code now. `clause` says why, to follow "as"."""

    def __init__(self, clause: str, remedy: str) -> None:
        super().__init__(f"Code cannot be run, as {clause}.", remedy=remedy)
        self.clause = clause


class NoWorkers(ClusterError):
    """Some may yet join."""


def full_address(typed: str) -> str:
    """Refuses what could never work."""
    if not (found := _ADDRESS.fullmatch(typed.strip())) or int(found[3] or 0) > 65535:
        raise WorkingsError(
            f"`{typed}` is not the address of a Dask scheduler. Give one such as tcp://10.0.0.5:8786."
        )
    if not find_spec("distributed"):
        raise WorkingsError(
            "A cluster needs Dask, which is not installed.",
            remedy='Install workings with its extra: pip install "workings[cluster]".',
        )
    return f"{found[1] or 'tcp'}://{found[2]}:{found[3] or _USUAL_PORT}"


class Connection:
    """Connects when it is first needed, and again after a loss. Many threads may share it."""

    def __init__(self, address: str, allow_unisolated: bool) -> None:
        self.address, self._allow_unisolated = full_address(address), allow_unisolated
        self._lock = threading.Lock()
        self._client: Any = None
        # By a worker's address: the threads of those that are fit, and each one's fault, which may be empty.
        self._threads: dict[str, int] = {}
        self._faults: dict[str, str] = {}
        self._warnings: set[str] = set()
        self._error: ClusterError | None = None
        self._holds_until = -math.inf

    @property
    def threads(self) -> int:
        """As last seen."""
        return sum(self._threads.values())

    def workers(self) -> tuple[Any, list[str]]:
        """The Dask client, and the workers that are fit. Raises ClusterError if there are none."""
        with self._lock:
            if monotonic() >= self._holds_until:
                self._refresh()
            if self._error:
                raise type(self._error)(self._error.clause, self._error.remedy)
            return self._client, list(self._threads)

    def warnings(self) -> list[str]:
        with self._lock:
            unfit = f"Warning: some of the cluster was not used, as {self._describe_faults()}."
            return [*([unfit] if any(self._faults.values()) else []), *sorted(self._warnings)]

    def close(self) -> None:
        with self._lock:
            self._disconnect()

    def _refresh(self) -> None:
        self._error, seconds = None, _SECONDS_FRESH
        try:
            self._client = self._client or self._connect()
            self._threads = self._fit_workers()
        except ClusterError as error:
            self._error = error
        except Exception:
            # Dask raises errors of many kinds for a connection that has broken.
            self._error = ClusterError(
                f"the cluster's scheduler at {self.address} stopped answering", "Start it again."
            )
        if self._error and not isinstance(self._error, NoWorkers):
            self._disconnect()
            seconds = _SECONDS_BETWEEN_TRIES
        self._holds_until = monotonic() + seconds

    def _connect(self) -> Any:
        import dask
        import distributed

        # Dask would print tracebacks and warnings about what is reported here in plain words.
        for name in ("distributed", "distributed.client"):
            logging.getLogger(name).setLevel(logging.CRITICAL + 1)
        warnings.filterwarnings("ignore", category=distributed.versions.VersionMismatchWarning)
        dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 TB"})
        connect: Any = distributed.Client
        try:
            self._client = connect(self.address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except Exception as error:
            is_silent = isinstance(error, OSError) and "Timed out" in str(error)
            raise ClusterError(
                f"no Dask scheduler answers at {self.address}"
                + ("" if is_silent else f" ({printable(error)})"),
                "Check the address, that `dask scheduler` is running there, and any TLS settings.",
            ) from None
        try:
            self._client.run_on_scheduler(release, callback_timeout=_SECONDS_TO_ANSWER)
        except (ImportError, AttributeError):
            raise ClusterError(
                f"the scheduler at {self.address} lacks this version of workings",
                f"Install workings {release()} there, and start it again.",
            ) from None
        return self._client

    def _disconnect(self) -> None:
        client, self._client = self._client, None
        if client:
            with suppress(Exception):
                client.close(timeout=_SECONDS_TO_CONNECT)

    def _fit_workers(self) -> dict[str, int]:
        if self._client.status != "running":
            raise ConnectionError
        present = self._client.nthreads(callback_timeout=_SECONDS_TO_ANSWER)
        self._faults = {each: fault for each, fault in self._faults.items() if each in present}
        if new := [each for each in present if each not in self._faults]:
            said = self._client.run(
                remote.describe, workers=new, on_error="return", callback_timeout=_SECONDS_TO_DESCRIBE
            )
            # One that could not be reached is asked again next time.
            self._faults |= {
                each: self._fault_in(said[each]) for each in said if not isinstance(said[each], OSError)
            }
        if fit := {each: int(count) for each, count in present.items() if self._faults.get(each) == ""}:
            return fit
        if not self._faults:
            raise NoWorkers(
                f"the cluster at {self.address} has no workers",
                f"Start some with `dask worker {self.address}`.",
            )
        raise NoWorkers(
            self._describe_faults(),
            f"Each worker needs workings {release()}, on a Linux that can isolate code. "
            "See docs/servers/running.md.",
        )

    def _fault_in(self, said: object) -> str:
        # Dask may wrap the error of a worker that cannot find the function.
        if isinstance(said, Exception) and re.search("ModuleNotFound|AttributeError", repr(said)):
            return "another version of workings, or none"
        with suppress(ValueError):
            match json.loads(said) if isinstance(said, str) else None:
                case {"release": theirs} if theirs != release():
                    return f"workings {printable(theirs)}, and this is {release()}"
                case {"why_no_isolation": why} if why and not self._allow_unisolated:
                    return f"no isolation ({printable(why)})"
                case {"libraries": dict(theirs)}:
                    self._warnings |= {
                        f"Warning: this machine has {name} {ours}, and a worker has "
                        f"{printable(theirs.get(name, 'none'))}. Code may give other results there."
                        for name, ours in libraries().items()
                        if theirs.get(name) != ours
                    }
                    return ""
        return f"a sandbox that did not start ({printable(said)})"

    def _describe_faults(self) -> str:
        clauses = []
        for fault in filter(None, dict.fromkeys(self._faults.values())):
            first, *others = (each for each, own in self._faults.items() if own == fault)
            more = f" and {counted(len(others), 'other')} have" if others else " has"
            clauses.append(f"the worker at {printable(first)}{more} {fault}")
        return "; ".join(clauses)
