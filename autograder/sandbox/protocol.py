"""The messages between grader and worker: a list of tasks goes in, and a line of JSON comes back for each."""

import json
import re
import sys
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

from workings.autograder.data_values.format import MAX_TEXT
from workings.autograder.reading.typed_text import MAX_ENTRIES, Typed
from workings.autograder.sandbox.limits import Limits

MAX_REPLY_BYTES = 300_000
MAX_FAILURE = 400
# The deepest nesting of lists that a function may return.
MAX_DEPTH = 4
# A worker's first line, sent once its guards are up and before it has seen any of a student's code.
READY = b"ready\n"
# The process that ends a worker sends this on the worker's control socket.
GONE = b"."
_DATA = b"data "
_BASE_64 = re.compile(rb"[A-Za-z0-9+/=]+\n")


@dataclass(slots=True)
class Task:
    """Runs `source`, gives `value` to the names in `changes`, or takes the value of the variable `take`."""

    cell: int
    line: int = 0
    source: str = ""
    value: object = None
    take: str = ""
    changes: list[str] = field(default_factory=list)
    # If there are calls, `take` holds a function or its source, and it is called on each of these inputs.
    calls: list[dict[str, Any]] = field(default_factory=list)
    function: str = ""
    as_arrays: bool = False
    # This is set if the task killed an earlier worker. It then counts as failed, and is not tried again.
    failure: str = ""
    # A function of ours, as `module:name`, that the worker calls with its session, this task and `arguments`.
    # The text that it returns is the reply's `data`.
    probe: str = ""
    arguments: dict[str, Any] = field(default_factory=dict)
    # What messages call this task, in place of its line.
    title: str = ""

    @property
    def longest_reply(self) -> int:
        return MAX_TEXT if self.probe else MAX_REPLY_BYTES

    def is_answered_by(self, reply: "Reply") -> bool:
        if reply.failure or not self.take:
            return True
        if self.probe:
            return bool(reply.data)
        return len(reply.results) == len(self.calls) if self.calls else reply.value is not None

    def place(self, line_within: int = 1) -> str:
        if self.title:
            return self.title
        if self.calls:
            return f"The function {self.function}"
        if self.take:
            return f"Reading the value of {self.take}"
        lines = self.source.split("\n")
        index = min(max(line_within, 1), len(lines)) - 1
        text = lines[index].strip()
        return (
            f"Line {self.line + index} of cell {self.cell + 1} (`{text[:60]}{'…' if len(text) > 60 else ''}`)"
        )


@dataclass(frozen=True)
class Job:
    """All that a worker needs. It is plain data, and holds no secret and no expected value."""

    tasks: list[Task]
    limits: Limits
    # Modules to import before workers are forked, so that a class pays for each only once.
    modules: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Report:
    """What came of a job."""

    # By the position of their task. A task that was not reached has none.
    replies: dict[int, "Reply"]
    # Clauses that say why a task was not reached, if one was not.
    for_student: str
    for_ta: str
    # False when a later run could do better.
    is_final: bool


def encode_tasks(tasks: list[Task]) -> bytes:
    return json.dumps([*map(attrgetter(*Task.__match_args__), tasks)]).encode() + b"\n"


def decode_tasks(line: bytes) -> list[Task]:
    return [Task(*fields) for fields in json.loads(line)]


@dataclass(frozen=True)
class Reply:
    value: Typed | None = None
    failure: str = ""
    awaits_review: bool = False
    # For each call, what it returned, or as text why it did not.
    results: list[Any] = field(default_factory=list)
    # A value in the form of `data_values.format`.
    data: str = ""

    def encode(self) -> bytes:
        if self is DONE:
            return b"\n"
        if self.data:
            return _DATA + self.data.encode() + b"\n"
        if self.results:
            return json.dumps({"results": self.results}).encode() + b"\n"
        return json.dumps([self.value, self.failure[:MAX_FAILURE], self.awaits_review]).encode() + b"\n"


# This is the reply to most tasks, so it is sent as an empty line.
DONE = Reply()


def decode_reply(line: bytes) -> Reply | None:
    """None for anything but a well-formed reply. A student's code may have written the line."""
    if line == b"\n":
        return DONE
    if line.startswith(_DATA):
        return Reply(data=line[len(_DATA) : -1].decode()) if _BASE_64.fullmatch(line, len(_DATA)) else None
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        return None
    match fields:
        case {"results": list(results)} if all(type(each) is str or _is_numeric(each) for each in results):
            return Reply(results=[_clause(each) if isinstance(each, str) else each for each in results])
        case [None, str(failure), bool(awaits_review)]:
            return Reply(None, _clause(failure), awaits_review)
        case [str(text), "", False]:
            return Reply(_storable(text))
        case [list(entries), "", False] if len(entries) <= MAX_ENTRIES:
            if all(isinstance(entry, str) for entry in entries):
                return Reply([_storable(entry) for entry in entries])
    return None


def _is_numeric(value: object, depth: int = MAX_DEPTH) -> bool:
    if isinstance(value, list):
        return depth > 0 and all(_is_numeric(each, depth - 1) for each in value)
    return isinstance(value, int | float) and abs(value) <= sys.float_info.max


def _clause(text: str) -> str:
    return _storable(" ".join(text[:MAX_FAILURE].split()))


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode().replace("\x00", "")
