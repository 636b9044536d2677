"""The stronger level of isolation: the host, and then each worker, goes behind Linux namespaces."""

import os
import select
import signal
import socket
from collections.abc import Sequence
from pathlib import Path

from workings.autograder.sandbox.isolation import system_calls
from workings.autograder.sandbox.isolation.common import (
    NOBODY,
    Request,
    Work,
    as_line,
    end_worker,
    exit_when_done,
    give_up_privileges,
    limit_processes,
    make_home,
    next_request,
)
from workings.autograder.sandbox.isolation.filesystem import SCRATCH, enter_bare_root
from workings.autograder.sandbox.isolation.seccomp import make_filter
from workings.autograder.sandbox.limits import MAX_FILES, Limits


class Namespaces:
    """Creating one moves the host into its own process namespace, where it sees only Python's libraries."""

    def __init__(self, limits: Limits, private: Sequence[Path]) -> None:
        self._limits, self._filter = limits, make_filter(has_namespaces=True)
        self._proc = os.open("/proc", os.O_PATH)
        # The kernel does not hold root to a limit on processes, so root's workers run as nobody.
        self._becomes_nobody = os.geteuid() == 0 and _has_many_users()
        self._enter_user_namespace()
        enter_bare_root(private)
        make_home(SCRATCH)
        _enter_process_namespace()
        self._own_processes = os.open("self/ns/pid", os.O_RDONLY, dir_fd=self._proc)
        # This is tried now, so that a refusal is found before any worker starts.
        system_calls.call("setns", self._own_processes, system_calls.NEW_PIDS)

    def serve(self, grader: socket.socket, work: Work) -> None:
        """Starts and ends workers, until the grader has finished and the last of them is gone."""
        # Each worker's process id, by its control socket.
        workers: dict[int, int] = {}
        listening = [grader.fileno()]
        while watched := [*workers, *listening]:
            ready = select.select(watched, [], [])[0][0]
            if ready in workers:
                end_worker(workers.pop(ready), ready)
                os.close(ready)
            elif request := next_request(grader):
                try:
                    workers[request.control] = self._start(request, work, watched)
                except OSError as error:
                    os.write(request.replies_to, as_line(error))
                    os.close(request.control)
                os.close(request.tasks_from)
                os.close(request.replies_to)
            else:
                listening.clear()

    def _start(self, request: Request, work: Work, watched: list[int]) -> int:
        """The worker is the first process of a new namespace, which ends with it."""
        system_calls.call("unshare", system_calls.NEW_PIDS)
        try:
            if (worker := os.fork()) == 0:
                with exit_when_done(request):
                    for descriptor in (*watched, request.control, self._own_processes):
                        os.close(descriptor)
                    self._confine()
                    work(request)
        finally:
            # The host must return to its own namespace before it can make one for the next worker.
            system_calls.call("setns", self._own_processes, system_calls.NEW_PIDS)
        return worker

    def _enter_user_namespace(self) -> None:
        """Only a process outside the namespace may map several users, so a child writes the maps."""
        host, user, group = os.getpid(), os.geteuid(), os.getegid()
        wait, go = os.pipe()
        if (mapper := os.fork()) == 0:
            try:
                os.close(go)
                os.read(wait, 1)
                nobody = f"\n{NOBODY} {NOBODY} 1" if self._becomes_nobody else ""
                self._map(str(host), f"{user} {user} 1{nobody}", f"{group} {group} 1{nobody}")
                os._exit(0)
            finally:
                os._exit(1)
        try:
            system_calls.call("unshare", system_calls.NEW_USERS | system_calls.NEW_MOUNTS)
        finally:
            os.close(go)
            os.close(wait)
            _, status = os.waitpid(mapper, 0)
        if status:
            raise OSError("users cannot be mapped into a namespace")

    def _map(self, process: str, users: str, groups: str) -> None:
        if "\n" not in groups:
            self._write(f"{process}/setgroups", "deny")
        self._write(f"{process}/uid_map", users)
        self._write(f"{process}/gid_map", groups)

    def _write(self, path: str, text: str) -> None:
        file = os.open(path, os.O_WRONLY, dir_fd=self._proc)
        try:
            os.write(file, text.encode())
        finally:
            os.close(file)

    def _confine(self) -> None:
        self._write("self/oom_score_adj", "1000")
        if self._becomes_nobody:
            os.setgroups([])
            os.setresgid(NOBODY, NOBODY, NOBODY)
            os.setresuid(NOBODY, NOBODY, NOBODY)
            # Changing user left this process's files under /proc owned by root. This gives them back.
            system_calls.set_option(system_calls.SET_DUMPABLE, 1)
        user, group = os.geteuid(), os.getegid()
        system_calls.call(
            "unshare",
            system_calls.NEW_USERS
            | system_calls.NEW_MOUNTS
            | system_calls.NEW_NETWORK
            | system_calls.NEW_IPC,
        )
        self._map("self", f"{NOBODY} {user} 1", f"{NOBODY} {group} 1")
        os.close(self._proc)
        # To tmpfs, a size of 0 means no limit.
        system_calls.mount_memory(
            SCRATCH, f"size={max(self._limits.disk_bytes, 1)},nr_inodes={MAX_FILES},mode=700"
        )
        os.chdir(SCRATCH)
        give_up_privileges()
        if not limit_processes(self._limits.processes):
            raise OSError("the limit on processes is not enforced")
        system_calls.load_filter(self._filter)


def _enter_process_namespace() -> None:
    """Forks, as only a child can enter a new process namespace.

    The parent waits, and its death ends the child and every worker.
    """
    system_calls.call("unshare", system_calls.NEW_PIDS)
    if child := os.fork():
        os.waitpid(child, 0)
        os._exit(0)
    system_calls.set_option(system_calls.SET_DEATH_SIGNAL, signal.SIGKILL)


def _has_many_users() -> bool:
    """False for root of a container that maps one user alone."""
    ranges = [map(int, line.split()) for line in Path("/proc/self/uid_map").read_text().splitlines()]
    return any(first <= NOBODY < first + count for first, _, count in ranges)
