"""Runs the code behind a notebook's answers, and brings back plain values."""

import threading
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from workings.autograder.marking.computed_answers import Call, Computed
from workings.autograder.sandbox.launch import Fault, Host, NoIsolation, Worker, unisolated_worker
from workings.autograder.sandbox.limits import DEFAULT_LIMITS, Level, Limits
from workings.autograder.sandbox.protocol import Job, Reply, Report, Task
from workings.autograder.sandbox.supervisor import Supervisor
from workings.errors import WorkingsError

if TYPE_CHECKING:
    from workings.autograder.notebooks.answers import Found
    from workings.solutions.parts import Part

_MAX_FLAGS = 10


@dataclass(frozen=True)
class Outcome:
    answers: dict[str, Computed]
    flags: list[str]
    # False when a later run could do better.
    is_final: bool


NO_ISOLATION = "this system offers no isolation"


class Sandbox:
    """Starts nothing until it is first needed. `run` may be called from many threads at once."""

    def __init__(
        self,
        limits: Limits = DEFAULT_LIMITS,
        allow_unisolated: bool = False,
        private: Sequence[Path] = (),
        levels: Sequence[Level] = tuple(Level),
    ) -> None:
        self._limits, self._allow_unisolated = limits, allow_unisolated
        self._private = [path.resolve() for path in private]
        # An account may have no home folder.
        with suppress(RuntimeError, OSError):
            self._private.append(Path.home().resolve(strict=True))
        self._lock = threading.Lock()
        # Each is for some limits, and has some modules loaded.
        self._hosts: dict[tuple[Limits, frozenset[str]], Host] = {}
        # The levels that may yet work, and why the others do not.
        self._levels = list(levels)
        self._refusals: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            while self._hosts:
                self._hosts.popitem()[1].close()

    def why_no_isolation(self) -> str:
        """Why code cannot be isolated here, or empty if it can. Finding out starts the host process."""
        return "" if self._warm_host() else "; ".join(dict.fromkeys(self._refusals))

    def level(self) -> Level | None:
        """The strongest that works here."""
        return self._levels[0] if self._warm_host() else None

    def run(self, found: "Found", parts: Mapping[str, "Part"] = {}) -> Outcome:
        """`parts` are the student's own, by their variables. They give the data files and the probes."""
        if not found.code:
            return Outcome({}, [], is_final=True)
        # This is imported late, as `workings mark` makes a sandbox but seldom runs anything in it.
        from workings.autograder.sandbox.plan import plan

        try:
            job = plan(found, parts, self._limits)
        except WorkingsError as fault:
            cause = f"its data files could not be made ({fault})"
            return _outcome(found, [], Report({}, "its data files could not be made", cause, is_final=False))
        return _outcome(found, job.tasks, self.carry_out(job))

    def carry_out(self, job: Job) -> Report:
        # The supervisor notes failures on the tasks, and the job may be run again.
        supervisor = Supervisor([replace(each) for each in job.tasks], job.limits)
        try:
            supervisor.run(partial(self._new_worker, job))
        except NoIsolation as why:
            return Report(
                supervisor.replies, "it could not be run safely here", f"{NO_ISOLATION} ({why})", False
            )
        except (Fault, OSError) as fault:
            cause = f"the sandbox failed ({fault}). Grade again to retry"
            return Report(supervisor.replies, "the marking program failed to run it", cause, is_final=False)
        cause = f"the notebook's {job.limits.seconds_per_notebook:g} seconds ran out first"
        return Report(supervisor.replies, cause, cause, is_final=True)

    def _warm_host(self, limits: Limits | None = None, modules: frozenset[str] = frozenset()) -> Host | None:
        limits = limits or self._limits
        with self._lock:
            for settings in [each for each, host in self._hosts.items() if not host.is_alive()]:
                self._hosts.pop(settings).close()
            loaded = [each for own, each in self._hosts if own == limits]
            # A new host has all that the earlier ones have, so few are ever started.
            modules = next((each for each in loaded if modules <= each), modules.union(*loaded))
            while (limits, modules) not in self._hosts and self._levels:
                try:
                    self._hosts[limits, modules] = Host(limits, self._private, self._levels[0], modules)
                except NoIsolation as why:
                    self._levels.pop(0)
                    self._refusals.append(str(why))
            return self._hosts.get((limits, modules))

    def _new_worker(self, job: Job) -> AbstractContextManager[Worker]:
        if host := self._warm_host(job.limits, job.modules):
            return host.worker()
        if self._allow_unisolated:
            return unisolated_worker(job.limits)
        raise NoIsolation(self.why_no_isolation())


def _outcome(found: "Found", tasks: list[Task], report: Report) -> Outcome:
    done = [(tasks[position], reply) for position, reply in report.replies.items()]
    taken = {task.take: (task.calls, reply) for task, reply in done if task.take}
    unreached = Reply(None, f"This answer is code, and {report.for_student}. A person will look at it.", True)
    answers = {}
    for variable, code in found.code.items():
        inputs, reply = taken.get(variable, ([], unreached))
        calls = [
            Call(each, failure=result) if isinstance(result, str) else Call(each, result)
            for each, result in zip(inputs, reply.results, strict=False)
        ]
        awaits_review = reply.awaits_review and bool(reply.failure)
        answers[variable] = Computed(code, reply.value, reply.failure, awaits_review, calls, reply.data)

    # A written answer is marked from its text, so a Python error on its line is not reported.
    written = {(entry.cell, entry.statement.line) for entry in found.script if entry.is_written}
    costs: dict[str, list[str]] = {}
    for task, reply in done:
        if reply.failure and (task.cell, task.line) not in written:
            costs.setdefault(reply.failure, []).extend([task.take] if task.take else [])
    flags = [
        f"{failure} That leaves {', '.join(lost)} without a value." for failure, lost in costs.items() if lost
    ]
    flags += [f"{failure} No answer was lost." for failure, lost in costs.items() if not lost][:_MAX_FLAGS]
    if left := [variable for variable in found.code if variable not in taken]:
        flags.append(f"The code for {', '.join(left)} was not run, as {report.for_ta}.")
    return Outcome(answers, flags, report.is_final)
