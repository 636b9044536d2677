"""Opens the sandbox that students' code runs in, on this machine or on a cluster, and keeps it busy."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from workings.autograder.sandbox.limits import DEFAULT_LIMITS, Limits
from workings.autograder.sandbox.runner import Sandbox
from workings.common.cores import usable_cores

Item = TypeVar("Item")

# A thread waits for each job on a cluster. They are started only as they are needed.
MAX_CLUSTER_JOBS = 1024
# For each job that can run, this many are begun, so that one slow notebook leaves no thread idle.
_AHEAD = 4
_BYTES_AHEAD = 200_000_000


@contextmanager
def open_sandbox(
    cluster: str = "",
    run_unisolated: bool = False,
    private: Sequence[Path] = (),
    limits: Limits = DEFAULT_LIMITS,
) -> Iterator[Sandbox]:
    """A cluster that cannot run code is refused at once."""
    if not cluster:
        with Sandbox(limits, run_unisolated, private) as sandbox:
            yield sandbox
        return
    from workings.autograder.sandbox.cluster.cluster_sandbox import ClusterSandbox

    with ClusterSandbox(cluster, limits, run_unisolated) as remote:
        remote.check()
        yield remote


@contextmanager
def threads_for(sandbox: Sandbox) -> Iterator[ThreadPoolExecutor]:
    """On leaving, the sandbox is stopped, so that Ctrl+C need not wait for a class's code."""
    threads = ThreadPoolExecutor(MAX_CLUSTER_JOBS if sandbox.cluster_threads() else usable_cores())
    try:
        yield threads
    finally:
        sandbox.stop()
        threads.shutdown(cancel_futures=True)


def begun_ahead(
    batches: Iterable[list[Item]], sandbox: Sandbox, size_of: Callable[[Item], int]
) -> Iterator[list[Item]]:
    """Taking a batch from `batches` begins its jobs. Each is yielded once enough later ones have begun."""
    held = deque[tuple[list[Item], int]]()

    def has_enough_behind() -> bool:
        jobs, size = sum(len(batch) for batch, _ in held) - len(held[0][0]), sum(each for _, each in held)
        return jobs >= _AHEAD * (sandbox.cluster_threads() or usable_cores()) or size >= _BYTES_AHEAD

    for batch in batches:
        held.append((batch, sum(map(size_of, batch))))
        while held and has_enough_behind():
            yield held.popleft()[0]
    while held:
        yield held.popleft()[0]
