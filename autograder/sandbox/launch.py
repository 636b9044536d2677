"""Starts workers, with isolation or without, and talks to them."""

import json
import os
import selectors
import signal
import site
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict
from io import FileIO, RawIOBase
from pathlib import Path
from typing import IO, Any

from workings.autograder.sandbox.limits import Level, Limits
from workings.autograder.sandbox.protocol import GONE, MAX_REPLY_BYTES, READY, Task, encode_tasks

_SECONDS_TO_START = 60
_SECONDS_TO_STOP = 10
# Pausing lets replies collect, as waking for each one would cost more than most statements do.
_SECONDS_BETWEEN_READS = 0.005
_PIPE_BYTES = 65536
# What an interpreter may need to start and to find this package.
_PASSED_ON = ["PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", "SYSTEMROOT"]


class NoIsolation(Exception):
    """This system cannot set one of the guards. The message says which."""


class Fault(Exception):
    """One of the sandbox's own processes did not start, or was killed."""


class Worker:
    """The grader's end of a worker's pipes. `replies` is unbuffered, and on Windows must be a socket's."""

    def __init__(self, tasks: IO[bytes], replies: RawIOBase) -> None:
        self._tasks, self._replies = tasks, replies
        self._selector = selectors.DefaultSelector()
        self._selector.register(replies, selectors.EVENT_READ)
        self._unread = bytearray()
        self._room = 100 * MAX_REPLY_BYTES
        self._pause = 0.0

    def start(self, tasks: list[Task]) -> None:
        first = self.next_line(_SECONDS_TO_START)
        if first != READY:
            raise Fault((first or b"a worker did not start").decode(errors="replace").strip())
        self._room += 3 * max((each.longest_reply for each in tasks), default=0)
        self._tasks.write(encode_tasks(tasks))
        self._tasks.flush()
        self._pause = _SECONDS_BETWEEN_READS

    def next_line(self, seconds: float, longest: int = MAX_REPLY_BYTES) -> bytes | None:
        """None if the time runs out, and empty if the worker has died. A line that is too long is cut."""
        deadline, searched = time.monotonic() + seconds, 0
        while not (length := self._unread.find(b"\n", searched, longest) + 1):
            if (searched := len(self._unread)) < longest:
                time.sleep(0 if self._unread else self._pause)
                if not self._selector.select(deadline - time.monotonic()):
                    return None
                if more := self._replies.read(min(_PIPE_BYTES, self._room)):
                    self._unread += more
                    self._room -= len(more)
                    continue
            length = longest
            break
        line = bytes(self._unread[:length])
        del self._unread[:length]
        return line

    def close(self) -> None:
        self._selector.close()
        self._replies.close()
        with suppress(OSError):
            self._tasks.close()


class Host:
    """The long-lived process, with Python's libraries loaded, that isolated workers are forked from."""

    def __init__(
        self, limits: Limits, private: Sequence[Path], level: Level, modules: Iterable[str] = ()
    ) -> None:
        if sys.platform != "linux":
            raise NoIsolation("it needs Linux")
        self._socket, theirs = socket.socketpair()
        with ExitStack() as on_failure, theirs, tempfile.TemporaryFile() as errors:
            on_failure.callback(self._socket.close)
            self._process = _start_python("host", limits, None, theirs, subprocess.DEVNULL, errors)
            on_failure.callback(self.close)
            theirs.close()
            if (first := self._greet([level, sorted(modules), *map(str, private)])) != READY:
                errors.seek(0)
                cause = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise NoIsolation(first.decode().strip()) if first else Fault(cause or "it did not start")
            # Some guards are set only inside a worker, so a trial worker shows whether they all work.
            with self.worker() as trial:
                try:
                    trial.start([])
                except Fault as fault:
                    raise NoIsolation(str(fault)) from None
            on_failure.pop_all()

    def _greet(self, settings: list[object]) -> bytes:
        self._socket.settimeout(_SECONDS_TO_START)
        with suppress(OSError), self._socket.makefile("rb") as lines:
            self._socket.sendall(json.dumps(settings).encode() + b"\n")
            return lines.readline()
        return b""

    def is_alive(self) -> bool:
        return self._process.poll() is None

    @contextmanager
    def worker(self) -> Iterator[Worker]:
        control, their_control = socket.socketpair()
        (tasks_from, tasks_to), (replies_from, replies_to) = os.pipe(), os.pipe()
        worker = Worker(os.fdopen(tasks_to, "wb"), FileIO(replies_from))
        try:
            try:
                socket.send_fds(self._socket, [b"."], [their_control.fileno(), tasks_from, replies_to])
            finally:
                their_control.close()
                os.close(tasks_from)
                os.close(replies_to)
            yield worker
        finally:
            was_kept = _end_worker(control)
            worker.close()
        if not was_kept:
            # The worker was killed from outside. That must not be recorded as the fault of the student's
            # statement.
            raise Fault("it was killed")

    def close(self) -> None:
        with self._socket, suppress(OSError):
            # A fork of the grader may hold a copy of this end, so closing it is not enough.
            self._socket.shutdown(socket.SHUT_RDWR)
        try:
            self._process.wait(_SECONDS_TO_STOP)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


def _end_worker(control: socket.socket) -> bool:
    """Asks for the worker to be ended, and waits until it is gone. False if its parent died first."""
    with control, suppress(OSError):
        control.settimeout(_SECONDS_TO_STOP)
        control.shutdown(socket.SHUT_WR)
        return control.recv(1) == GONE and not control.recv(1)
    return True


def _as_socket(pipe: IO[bytes]) -> RawIOBase:
    """Windows cannot wait on a pipe with a timeout, so a thread passes on what comes through it."""
    ours, theirs = socket.socketpair()

    def pass_on() -> None:
        with pipe, theirs, suppress(OSError):
            while more := os.read(pipe.fileno(), _PIPE_BYTES):
                theirs.sendall(more)

    threading.Thread(target=pass_on, daemon=True).start()
    with ours:
        return ours.makefile("rb", buffering=0)


@contextmanager
def unisolated_worker(limits: Limits) -> Iterator[Worker]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        process = _start_python(
            "tasks", limits, scratch, subprocess.PIPE, subprocess.PIPE, subprocess.DEVNULL
        )
        assert process.stdin and process.stdout
        worker = Worker(process.stdin, _as_socket(process.stdout))
        try:
            yield worker
        finally:
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()
            worker.close()


def _start_python(
    module: str, limits: Limits, folder: str | None, stdin: Any, stdout: Any, stderr: Any
) -> subprocess.Popen[bytes]:
    environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    environment |= dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1")
    environment |= dict.fromkeys(["HOME", "USERPROFILE", "TEMP"], folder or tempfile.gettempdir())
    if not folder:
        # The host loads matplotlib before any isolation, so its settings must be where only this user writes.
        environment["MPLCONFIGDIR"] = os.path.expanduser("~/.cache/workings")  # noqa: PTH111
    environment |= {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "MPLBACKEND": "Agg"}
    environment |= (
        {"PYTHONUSERBASE": site.getuserbase()} if site.ENABLE_USER_SITE else {"PYTHONNOUSERSITE": "1"}
    )
    program = f"from workings.autograder.sandbox.worker.{module} import main; main()"
    return subprocess.Popen(
        [sys.executable, "-P", "-c", program, json.dumps(asdict(limits))],
        stdin=stdin,
        stdout=stdout,
        stderr=stderr,
        cwd=folder or "/",
        env=environment,
        start_new_session=True,
    )
