"""Keeps the product's workers and sandbox hosts for later tests, as each takes a second or more to start.

They are the real processes, and only last longer. One that was killed, or has died, is never used again.
"""

import gc
import os
import pickle
import sys
import threading
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest import mock

from workings import executor
from workings.autograder.sandbox import runner
from workings.autograder.sandbox.launch import Host

# Of each sort of process, so that memory stays bounded.
_MOST_IDLE = 10


class _Shelf:
    """Processes that no test is using, each with the settings that it was started with."""

    def __init__(self, end):
        self._idle, self._end, self._lock = [], end, threading.Lock()

    def take(self, settings):
        with self._lock:
            found = next((each for each in reversed(self._idle) if each.settings == settings), None)
            if found:
                self._idle.remove(found)
            return found

    def put(self, process):
        with self._lock:
            self._idle.append(process)
            if len(self._idle) > _MOST_IDLE:
                self._end(self._idle.pop(0))

    def empty(self):
        with self._lock:
            while self._idle:
                self._end(self._idle.pop())


_WORKERS, _HOSTS = _Shelf(executor._Process.close), _Shelf(Host.close)


def _forget_courses():
    """Runs in a worker, and closes the gradebooks that it holds open."""
    from workings.jobs import problem_preview, workers

    for cached in (workers._open, problem_preview._previewed_set, problem_preview._swept):
        cached.cache_clear()
    gc.collect()
    gc.freeze()


class _KeptWorker(executor._Process):
    def close(self):
        with suppress(executor.TaskStopped):
            if self.is_usable(None):
                self.run(pickle.dumps(_forget_courses), 60)
                self._tasks = 0
                _WORKERS.put(self)
                return
        super().close()


def _worker():
    environment = {name: value for name, value in os.environ.items() if name != "PYTEST_CURRENT_TEST"}
    worker = _WORKERS.take(settings := (Path.cwd(), environment)) or _KeptWorker()
    worker.settings = settings
    return worker


class _KeptHost(Host):
    # It is None until the host has started well.
    settings = None

    def close(self):
        if self.settings and self.is_alive():
            _HOSTS.put(self)
        else:
            super().close()


def _host(limits, private, level, modules):
    # Of the private paths, a host heeds only those inside Python's libraries, as it shows nothing else.
    from workings.autograder.sandbox.isolation.filesystem import libraries

    shown = libraries()
    hidden = [each for each in private if any(map(each.is_relative_to, shown))]
    host = _HOSTS.take(settings := (limits, hidden, level, modules)) or _KeptHost(
        limits, private, level, modules
    )
    host.settings = settings
    return host


def keeping_workers():
    """Inside this, an executor borrows its processes."""
    return mock.patch.object(executor, "_Process", _worker)


@contextmanager
def keeping_hosts():
    """Inside this, a sandbox borrows its hosts. All idle processes end with it."""
    with mock.patch.object(runner, "Host", _host if sys.platform == "linux" else Host):
        yield
    _HOSTS.empty()
    _WORKERS.empty()
