"""What the levels of isolation share. A guard that cannot be set raises OSError."""

import os
import resource
import signal
import socket
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple, NoReturn

from workings.autograder.sandbox.isolation import system_calls
from workings.autograder.sandbox.protocol import GONE

NOBODY = 65534


class Request(NamedTuple):
    """The descriptors that the grader sends when it wants a worker."""

    # The worker is killed when the grader closes the other end of this socket, or dies.
    control: int
    tasks_from: int
    replies_to: int


# What a worker does once it is confined.
Work = Callable[[Request], NoReturn]


def next_request(grader: socket.socket) -> Request | None:
    """None once the grader has finished."""
    descriptors = socket.recv_fds(grader, 1, 3)[1]
    return Request(*descriptors) if descriptors else None


def as_line(error: OSError) -> bytes:
    return f"{' '.join(str(error).split())}\n".encode(errors="replace")


@contextmanager
def exit_when_done(request: Request) -> Iterator[None]:
    """Wraps all that a forked child does, and then exits.

    A guard that fails is reported in place of READY.
    """
    try:
        yield
    except OSError as error:
        os.write(request.replies_to, as_line(error))
    finally:
        os._exit(0)


def end_worker(worker: int, control: int) -> None:
    os.kill(worker, signal.SIGKILL)
    # This returns once every process of the worker's is gone.
    os.waitpid(worker, 0)
    with suppress(OSError):
        os.write(control, GONE)


def give_up_privileges() -> None:
    os.setsid()
    system_calls.drop_capabilities()
    system_calls.set_option(system_calls.SET_DEATH_SIGNAL, signal.SIGKILL)


def make_home(folder: str) -> None:
    tempfile.tempdir = folder
    os.environ |= dict.fromkeys(["HOME", "TMPDIR", "MPLCONFIGDIR"], folder)


def limit_processes(most: int) -> bool:
    """False if the kernel does not hold this user to the limit, as it does not hold root."""
    _, ceiling = resource.getrlimit(resource.RLIMIT_NPROC)
    most = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
    resource.setrlimit(resource.RLIMIT_NPROC, (1, most))
    try:
        if (child := os.fork()) == 0:
            os._exit(0)
        os.waitpid(child, 0)
    except BlockingIOError:
        return True
    finally:
        resource.setrlimit(resource.RLIMIT_NPROC, (most, most))
    return False
