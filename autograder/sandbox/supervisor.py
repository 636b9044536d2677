"""Runs one notebook's tasks in workers, and enforces the time limits.

When a task hangs or kills its worker, a new worker goes through the notebook again without that task.
"""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager
from time import monotonic

from workings.autograder.sandbox.launch import Worker
from workings.autograder.sandbox.limits import Limits
from workings.autograder.sandbox.protocol import Reply, Task, decode_reply


class Supervisor:
    def __init__(self, tasks: list[Task], limits: Limits) -> None:
        self.tasks, self.limits = tasks, limits
        # Replies are kept by the position of their task. A task that time ran out for has none.
        self.replies: dict[int, Reply] = {}
        self._deadline = math.inf

    def run(self, new_worker: Callable[[], AbstractContextManager[Worker]]) -> None:
        while len(self.replies) < len(self.tasks) and monotonic() < self._deadline:
            with new_worker() as worker:
                worker.start(self.tasks)
                self._deadline = min(self._deadline, monotonic() + self.limits.seconds_per_notebook)
                self._follow(worker)

    def _follow(self, worker: Worker) -> None:
        cell, cell_deadline = None, math.inf
        for position, task in enumerate(self.tasks):
            if task.cell != cell or task.calls or task.probe:
                cell, cell_deadline = task.cell, monotonic() + self.limits.seconds_per_cell
            line = worker.next_line(min(cell_deadline, self._deadline) - monotonic(), task.longest_reply)
            if line is None and self._deadline <= cell_deadline:
                return
            reply = decode_reply(line) if line else None
            if reply is None or not task.is_answered_by(reply):
                task.failure = f"{task.place()} {self._describe_end(task, line)}."
                self.replies.setdefault(position, Reply(failure=task.failure))
                return
            self.replies.setdefault(position, reply)

    def _describe_end(self, task: Task, line: bytes | None) -> str:
        if line is None:
            whose = "its calls" if task.calls else "it" if task.probe else "its cell"
            return f"was stopped, as {whose} ran past the time limit of {self.limits.seconds_per_cell:g} s"
        return "interfered with the marking program" if line else "ended or crashed Python"
