"""The process that workers are forked from. It never reads their pipes, so none inherits students' work."""

import gc
import json
import os
import socket
import sys
from pathlib import Path
from typing import NoReturn

from workings.autograder.sandbox.isolation.common import Request, as_line
from workings.autograder.sandbox.isolation.landlock import Landlocked
from workings.autograder.sandbox.isolation.namespaces import Namespaces
from workings.autograder.sandbox.limits import Level, Limits
from workings.autograder.sandbox.protocol import READY
from workings.autograder.sandbox.worker.preloading import preload
from workings.autograder.sandbox.worker.tasks import limit_resources, memory_in_use, prepare, work


def main() -> None:
    """Standard input is a socket. It brings the settings, and then three descriptors for each worker."""
    limits = Limits(**json.loads(sys.argv[1]))
    grader = socket.socket(fileno=os.dup(0))
    with grader.makefile("rb") as lines:
        level, modules, *private = json.loads(lines.readline())
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    shell = prepare()
    preload(modules)
    memory_held = memory_in_use()
    try:
        isolation = (Namespaces if level == Level.NAMESPACES else Landlocked)(
            limits, list(map(Path, private))
        )
    except OSError as error:
        grader.sendall(as_line(error))
        os._exit(0)

    def work_within_limits(request: Request) -> NoReturn:
        limit_resources(limits, memory_held)
        work(shell, limits, request.tasks_from, request.replies_to)

    os.dup2(nothing, 2)
    # Without this, the garbage collector would touch every page of memory, and each fork would copy them all.
    gc.freeze()
    grader.sendall(READY)
    isolation.serve(grader, work_within_limits)
    os._exit(0)
