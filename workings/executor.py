"""Runs functions in other Python processes, each within a time limit.

A process is a new Python that runs this module. It inherits no threads or connections, and never imports the
caller's script, as `multiprocessing` would. It ends when the process that started it does, however that ends.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, Self, TypeVar

Result = TypeVar("Result")

# Ctrl+C reaches every process of a terminal, and it is for the first one to decide what happens.
_PROGRAM = f"import signal; signal.signal(2, signal.SIG_IGN); from {__name__} import _serve; _serve()"
# A whole result fits, so a process need not wait for its reader. Only Linux heeds this.
_PIPE_BYTES = 1 << 20

_is_worker = False


class TaskStopped(Exception):
    """The task's process ended before the task did."""


class TaskTimedOut(TaskStopped):
    """The task's process was killed at the time limit."""


def is_worker() -> bool:
    """Whether this process belongs to an executor."""
    return _is_worker


class Executor:
    """Processes are started as they are needed, and are kept for later tasks."""

    def __init__(self, processes: int = 1, tasks_per_process: int | None = None) -> None:
        self._threads, self._tasks_per_process = ThreadPoolExecutor(processes), tasks_per_process
        self._idle: list[_Process] = []
        self._busy: set[_Process] = set()
        self._lock, self._is_closed = threading.Lock(), False

    def submit(self, task: Callable[[], Result], seconds: float | None) -> Future[Result]:
        """The task and its result or error are pickled. The time counts from when the task's turn comes."""
        return self._threads.submit(self._run, pickle.dumps(task), seconds)

    def _run(self, task: bytes, seconds: float | None) -> Any:
        process = self._take()
        try:
            return process.run(task, seconds)
        finally:
            with self._lock:
                self._busy.remove(process)
                self._idle.append(process)

    def _take(self) -> "_Process":
        with self._lock:
            if self._is_closed:
                raise TaskStopped
            while self._idle and not self._idle[-1].is_usable(self._tasks_per_process):
                self._idle.pop().close()
            self._busy.add(process := self._idle.pop() if self._idle else _Process())
            return process

    def close(self, finish_tasks: bool = False) -> None:
        """Tasks that have not begun are cancelled. Those that have are killed, unless `finish_tasks`."""
        with self._lock:
            self._is_closed = True
            for process in () if finish_tasks else self._busy:
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        while self._idle:
            self._idle.pop().close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class _Process:
    def __init__(self) -> None:
        # -P keeps the current folder, which may hold students' files, off the path.
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            pipesize=_PIPE_BYTES,
        )
        self._tasks, self._is_killed = 0, False

    def is_usable(self, most_tasks: int | None) -> bool:
        return not self._is_killed and self._popen.poll() is None and self._tasks != most_tasks

    def run(self, task: bytes, seconds: float | None) -> Any:
        assert self._popen.stdin and self._popen.stdout
        self._tasks += 1
        start, timer = time.monotonic(), threading.Timer(seconds or 0, self.kill)
        if seconds is not None:
            timer.start()
        try:
            _send(self._popen.stdin, task)
            reply = pickle.load(self._popen.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            is_late = seconds is not None and time.monotonic() - start >= seconds
            self.kill()
            raise (TaskTimedOut if is_late else TaskStopped) from None
        finally:
            timer.cancel()
        result, error = pickle.loads(reply)
        if error:
            raise error
        return result

    def kill(self) -> None:
        self._is_killed = True
        self._popen.kill()

    def close(self) -> None:
        with suppress(OSError), self._popen:
            self.kill()


def _send(pipe: IO[bytes], message: bytes) -> None:
    # Pickled a second time, a message is read whole even if its contents cannot be loaded.
    pickle.dump(message, pipe)
    pipe.flush()


def _serve() -> None:
    global _is_worker
    _is_worker = True
    # The pipes move to descriptors of their own, where nothing that a task prints or reads can reach them.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    tasks = queue.SimpleQueue[bytes]()

    def listen() -> None:
        try:
            while True:
                tasks.put(pickle.load(incoming))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    try:
        while True:
            _send(outgoing, _outcome(tasks.get()))
    finally:
        os._exit(1)


def _outcome(task: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(task)(), None))
    except Exception as error:
        trace = traceback.format_exc()
        error.add_note(f"In another process:\n{trace}")
        try:
            pickle.loads(pickled := pickle.dumps((None, error)))
        except Exception:
            return pickle.dumps((None, RuntimeError(trace)))
        return pickled
