"""A job and its report as the bytes that cross a cluster, and what a machine says of itself."""

import hashlib
import json
import sys
import zlib
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from importlib import metadata
from pathlib import Path

from workings.autograder.sandbox.limits import Limits
from workings.autograder.sandbox.protocol import (
    MAX_FAILURE,
    Job,
    Reply,
    Report,
    decode_reply,
    decode_tasks,
    encode_tasks,
)

_NOT_REACHED = b"-\n"
_LIBRARIES = ("numpy", "pandas", "scipy", "scikit-learn", "matplotlib")


@cache
def release() -> str:
    """With a digest of the grading code, as two installs from git can differ and have one version."""
    digest, folder = hashlib.sha256(), Path(__file__).parents[2]
    for path in sorted(folder.rglob("*.py"), key=Path.as_posix):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return f"{metadata.version('workings')} ({digest.hexdigest()[:8]})"


@cache
def libraries() -> dict[str, str]:
    """The versions of what students' code is likely to use."""
    found = {"Python": f"{sys.version_info.major}.{sys.version_info.minor}"}
    for name in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            found[name] = metadata.version(name)
    return found


def printable(text: object) -> str:
    """Another machine's words, made safe to store and to show."""
    return "".join(each if each.isprintable() else " " for each in str(text)[:MAX_FAILURE]).strip()


def encode_job(job: Job) -> bytes:
    return json.dumps([asdict(job.limits), sorted(job.modules)]).encode() + b"\n" + encode_tasks(job.tasks)


def pack(encoded_job: bytes) -> bytes:
    return zlib.compress(encoded_job, 1)


def unpack_job(packed: bytes) -> Job:
    head, _, tasks = zlib.decompress(packed).partition(b"\n")
    limits, modules = json.loads(head)
    return Job(decode_tasks(tasks), Limits(**limits), frozenset(modules))


def encode_report(report: Report, job: Job) -> bytes:
    """A line about the whole, and then a line for each task, as a local worker sends it."""
    head = json.dumps([report.for_student, report.for_ta, report.is_final]).encode() + b"\n"
    replies = (report.replies.get(position) for position in range(len(job.tasks)))
    return b"".join([head, *(each.encode() if each else _NOT_REACHED for each in replies)])


def decode_report(sent: object, job: Job) -> Report | None:
    """None for anything but a well-formed report on this job. Each reply is checked as a local one is."""
    if not isinstance(sent, bytes) or sent.count(b"\n") != len(job.tasks) + 1:
        return None
    head, *lines, _ = (each + b"\n" for each in sent.split(b"\n"))
    replies: dict[int, Reply] = {}
    for position, (task, line) in enumerate(zip(job.tasks, lines, strict=True)):
        if line != _NOT_REACHED:
            reply = decode_reply(line) if len(line) <= task.longest_reply else None
            if reply is None or not task.is_answered_by(reply):
                return None
            replies[position] = reply
    with suppress(ValueError, RecursionError):
        match json.loads(head):
            case [str(for_student), str(for_ta), bool(is_final)]:
                return Report(replies, printable(for_student), printable(for_ta), is_final)
    return None
