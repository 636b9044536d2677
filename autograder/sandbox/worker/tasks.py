"""Carries out one notebook's tasks. It shares a process with the student's code, so it is never trusted."""

import json
import os
import random
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import numpy.random

from workings.autograder.sandbox.limits import Limits
from workings.autograder.sandbox.protocol import READY, Reply, decode_tasks
from workings.autograder.sandbox.worker.session import Session
from workings.autograder.sandbox.worker.shell import make_shell

# These are bound at import, as a student's code may replace what is in `os`.
_get_pid, _exit = os.getpid, os._exit


def prepare() -> Any:
    """Does what is the same for every notebook, and gives the shell."""
    # A fixed seed makes a regrade give the same values.
    numpy.random.seed(0)
    return make_shell()


def work(shell: Any, limits: Limits, tasks_from: int, replies_to: int) -> NoReturn:
    pid = _get_pid()
    replies = os.fdopen(replies_to, "wb")
    replies.write(READY)
    replies.flush()
    with os.fdopen(tasks_from, "rb") as lines:
        tasks = decode_tasks(lines.readline())
    # This is seeded in the worker, as Python reseeds `random` after a fork.
    random.seed(0)
    sys.path.append(str(Path.cwd()))
    session = Session(shell, limits)
    session.expect(tasks)
    for task in tasks:
        line = session.carry_out(task).encode()
        if _get_pid() != pid:
            # The student's code forked. Only the original goes on.
            break
        if len(line) > task.longest_reply:
            line = Reply(failure=f"The value of {task.take} is too long to be an answer.").encode()
        replies.write(line)
        replies.flush()
    _exit(0)


def limit_resources(limits: Limits, memory_held: int) -> None:
    import resource

    for kind, most in [
        (resource.RLIMIT_CORE, 0),
        (resource.RLIMIT_NOFILE, 128),
        (resource.RLIMIT_FSIZE, limits.disk_bytes),
        # Ends a worker whose grader has died.
        (resource.RLIMIT_CPU, int(limits.seconds_per_notebook + limits.seconds_per_cell) + 10),
        (resource.RLIMIT_AS, memory_held + limits.memory_bytes),
    ]:
        _, ceiling = resource.getrlimit(kind)
        allowed = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
        resource.setrlimit(kind, (allowed, allowed))


def memory_in_use() -> int:
    return int(Path("/proc/self/statm").read_text().split()[0]) * os.sysconf("SC_PAGE_SIZE")


def main() -> None:
    """A worker with no isolation, on standard input and output."""
    limits = Limits(**json.loads(sys.argv[1]))
    tasks_from, replies_to = os.dup(0), os.dup(1)
    nothing = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nothing, standard)
    shell = prepare()
    if sys.platform == "linux":
        with suppress(OSError):
            limit_resources(limits, memory_in_use())
    work(shell, limits, tasks_from, replies_to)
