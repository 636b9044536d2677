"""Isolation where user namespaces are restricted: Landlock for files, and a stricter filter for the rest."""

import ctypes
import os
import select
import socket
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from landlock import FSAccess, Ruleset

from workings.autograder.sandbox.isolation import filesystem, system_calls
from workings.autograder.sandbox.isolation.common import (
    NOBODY,
    Request,
    Work,
    end_worker,
    exit_when_done,
    give_up_privileges,
    limit_processes,
    make_home,
    next_request,
)
from workings.autograder.sandbox.isolation.seccomp import make_filter
from workings.autograder.sandbox.limits import MAX_FILES, Limits

# Outside a namespace, the kernel counts all of the account's threads together.
_MAX_THREADS = 512
_SECONDS_BETWEEN_LOOKS = 0.05
_READ = FSAccess.READ_FILE | FSAccess.READ_DIR


class Landlocked:
    def __init__(self, limits: Limits, private: Sequence[Path]) -> None:
        self._limits = limits
        self._filters = {threads: make_filter(False, threads) for threads in (True, False)}
        hidden = filesystem.with_our_package(private)
        libraries = {library.resolve() for library in filesystem.libraries()}
        self._readable = [rule for library in libraries for rule in _readable(library, hidden)]

    def serve(self, grader: socket.socket, work: Work) -> None:
        """Forks a supervisor for each worker, until the grader has finished and the last of them is gone."""
        while request := next_request(grader):
            if os.fork() == 0:
                with exit_when_done(request):
                    grader.close()
                    self._supervise(request, work)
            for descriptor in request:
                os.close(descriptor)
            _reap(os.WNOHANG)
        _reap(0)

    def _supervise(self, request: Request, work: Work) -> None:
        """Starts one worker and limits its folder's size.

        The host cannot do this, as other workers would inherit the folder's name from it.
        """
        # This makes the worker the first to be killed if memory runs out. Some containers do not allow it.
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("1000")
        with tempfile.TemporaryDirectory(prefix="workings-", ignore_cleanup_errors=True) as scratch:
            os.chdir(scratch)
            if os.getuid() == 0:
                # os.access goes by the real user, who is about to be nobody in root's group.
                Path().chmod(0o770)
            if (worker := os.fork()) == 0:
                with exit_when_done(request):
                    os.close(request.control)
                    self._confine()
                    work(request)
            os.close(request.tasks_from)
            os.close(request.replies_to)
            try:
                while not select.select([request.control], [], [], _SECONDS_BETWEEN_LOOKS)[0]:
                    if self._is_overfull():
                        break
            finally:
                end_worker(worker, request.control)

    def _confine(self) -> None:
        if os.getuid() == 0:
            # The thread limit goes by the real user, so that becomes nobody. The effective user stays, so
            # that the libraries can still be read.
            with suppress(OSError):
                os.setresuid(NOBODY, -1, -1)
        give_up_privileges()
        make_home(str(Path.cwd()))
        allows_threads = limit_processes(_MAX_THREADS)
        # The landlock package would mistake an errno left from an earlier call for its own failure.
        ctypes.set_errno(0)
        rules = Ruleset()
        for path, access in self._readable:
            rules.allow(path, rules=access)
        rules.allow(os.devnull, rules=FSAccess.WRITE_FILE)
        # Folders and links cannot be made, so that what is written is quick to measure and remove.
        changes = FSAccess.MAKE_REG | FSAccess.WRITE_FILE | FSAccess.TRUNCATE | FSAccess.REMOVE_FILE
        rules.allow(".", rules=(_READ | changes) & FSAccess.all())
        rules.apply()
        system_calls.load_filter(self._filters[allows_threads])

    def _is_overfull(self) -> bool:
        sizes = []
        for file in Path().iterdir():
            with suppress(FileNotFoundError):
                sizes.append(file.stat().st_size)
        return len(sizes) > MAX_FILES or sum(sizes) > self._limits.disk_bytes


def _reap(options: int) -> None:
    """Waits for finished children. If they were ignored, their CPU time would not count as the grader's."""
    with suppress(ChildProcessError):
        while os.waitpid(-1, options)[0]:
            pass


def _readable(path: Path, hidden: Sequence[Path]) -> Iterator[tuple[Path, FSAccess]]:
    """Rules that make a path readable.

    Landlock cannot deny, so a private path is hidden by allowing only its siblings.
    """
    if path in hidden or path.is_symlink():
        return
    if not any(secret.is_relative_to(path) for secret in hidden):
        yield path, _READ if path.is_dir() else FSAccess.READ_FILE
        return
    # Python lists a folder to import from it.
    yield path, FSAccess.READ_DIR
    for inside in path.iterdir():
        yield from _readable(inside, hidden)
