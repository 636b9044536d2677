"""Measures a command with all of its descendants. Linux only."""

import ctypes
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

_PR_SET_CHILD_SUBREAPER = 36


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    peak_megabytes: float


def measure(*command: object, cwd: object = None) -> Cost:
    # Orphans then become this process's children, so that their time is counted too.
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    # A bytecode cache for everyone, no idle maths threads, and each tool's own kernel first on the path.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    programs = Path(str(command[0])).parent
    environment |= {"OPENBLAS_NUM_THREADS": "1", "PATH": f"{programs}:{os.environ['PATH']}"}
    start, cpu, peak = time.perf_counter(), 0.0, 0
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(list(map(str, command)), cwd=cwd, env=environment, stdout=log, stderr=log)
        while True:
            try:
                pid, status, usage = os.wait4(-1, 0)
            except ChildProcessError:
                break
            cpu, peak = cpu + usage.ru_utime + usage.ru_stime, max(peak, usage.ru_maxrss)
            if pid == process.pid:
                process.returncode, wall = os.waitstatus_to_exitcode(status), time.perf_counter() - start
        if process.returncode:
            log.seek(0)
            raise SystemExit(f"{command} failed:\n{log.read().decode()[-3000:]}")
    return Cost(cpu, wall, peak / 1024)


def typical(*command: object, cwd: object = None, runs: int = 5) -> Cost:
    """The run with the median CPU time, after one to warm the caches."""
    costs = [measure(*command, cwd=cwd) for _ in range(runs + 1)][1:]
    return sorted(costs, key=lambda cost: cost.cpu)[runs // 2]
