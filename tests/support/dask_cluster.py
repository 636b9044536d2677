"""A real Dask cluster on loopback, whose processes a test can kill."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
from waiting import until

_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder, stack):
        self._folder, self._stack, file = folder, stack, folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", file)
        until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        distributed = pytest.importorskip("distributed")
        self.client = distributed.Client(self.address, set_as_default=False, timeout=30)
        stack.callback(self.client.close, timeout=5)

    def _start(self, role, *options):
        program = f"from distributed.cli.dask_{role} import main; main()"
        process = subprocess.Popen(
            [sys.executable, "-c", program, *map(str, options), *_LOOPBACK],
            cwd=self._folder,
            env=os.environ | {"DASK_TEMPORARY_DIRECTORY": str(self._folder)},
            stderr=subprocess.DEVNULL,
        )
        self._stack.callback(process.wait)
        self._stack.callback(process.kill)
        return process

    def add_workers(self, *threads):
        """The processes, by their addresses."""
        before = set(self.client.nthreads())
        started = [self._start("worker", self.address, "--no-nanny", "--nthreads", each) for each in threads]
        until(lambda: len(set(self.client.nthreads()) - before) == len(threads))
        by_pid = {each.pid: each for each in started}
        return {address: by_pid[pid] for address, pid in self.client.run(os.getpid).items() if pid in by_pid}


@contextmanager
def dask_cluster(folder):
    pytest.importorskip("distributed")
    with ExitStack() as stack:
        yield Cluster(folder, stack)
