"""The functions that a cluster's workers call. Dask sends only their names."""

import asyncio
import atexit
import json
import threading
from functools import cache

from workings.autograder.sandbox.cluster.messages import encode_report, libraries, release, unpack_job
from workings.autograder.sandbox.runner import Sandbox

_lock = threading.Lock()


@cache
def _sandbox(allow_unisolated: bool) -> Sandbox:
    sandbox = Sandbox(allow_unisolated=allow_unisolated)
    atexit.register(sandbox.__exit__)
    return sandbox


def _shared_sandbox(allow_unisolated: bool) -> Sandbox:
    with _lock:
        return _sandbox(allow_unisolated)


async def describe() -> str:
    """Dask calls this on the worker's event loop, which must not wait while a sandbox starts."""
    why = await asyncio.to_thread(_shared_sandbox(False).why_no_isolation)
    return json.dumps({"release": release(), "why_no_isolation": why, "libraries": libraries()})


def carry_out(packed: bytes, allow_unisolated: bool) -> bytes:
    job = unpack_job(packed)
    return encode_report(_shared_sandbox(allow_unisolated).carry_out(job), job)
