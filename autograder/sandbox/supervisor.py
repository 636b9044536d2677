"""Runs one notebook's tasks in workers, and enforces the time limits.

When a task hangs or kills its worker, a new worker goes through the notebook again without that task.
The time that this loses is not taken from the notebook's, so it costs no other answer.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from time import monotonic

from workings.autograder.sandbox.launch import Worker
from workings.autograder.sandbox.limits import Limits
from workings.autograder.sandbox.protocol import Reply, Task, decode_reply

_NOTEBOOKS_LOST = 5


def seconds_to_lose(tasks: list[Task], limits: Limits) -> float:
    """In workers that had to be replaced. Every answer can hang, with time to spare for other lines."""
    answers = sum(bool(each.take) for each in tasks)
    return answers * limits.seconds_per_cell + _NOTEBOOKS_LOST * limits.seconds_per_notebook


class Supervisor:
    def __init__(self, tasks: list[Task], limits: Limits) -> None:
        self.tasks, self.limits = tasks, limits
        # Replies are kept by the position of their task. A task that time ran out for has none.
        self.replies: dict[int, Reply] = {}

    def run(self, new_worker: Callable[[], AbstractContextManager[Worker]]) -> str:
        """Returns a clause that says why a task was not reached, if one was not."""
        left = seconds_to_lose(self.tasks, self.limits)
        while len(self.replies) < len(self.tasks):
            if left <= 0:
                return "too many lines before it hung or crashed"
            with new_worker() as worker:
                worker.start(self.tasks)
                start = monotonic()
                if not self._follow(worker):
                    return f"the notebook's {self.limits.seconds_per_notebook:g} seconds ran out first"
            left -= monotonic() - start
        return ""

    def _follow(self, worker: Worker) -> bool:
        """False if the notebook's time ran out."""
        deadline = monotonic() + self.limits.seconds_per_notebook
        for position, task in enumerate(self.tasks):
            if monotonic() > deadline:
                return False
            # Each task has the whole limit, so none is stopped for the time that another took.
            line = worker.next_line(self.limits.seconds_per_cell, task.longest_reply)
            reply = decode_reply(line) if line else None
            if reply is None or not task.is_answered_by(reply):
                task.failure = f"{task.place()} {self._describe_end(task, line)}."
                self.replies.setdefault(position, Reply(failure=task.failure))
                break
            self.replies.setdefault(position, reply)
        return True

    def _describe_end(self, task: Task, line: bytes | None) -> str:
        if line is None:
            whose = "its calls" if task.calls else "it"
            return f"was stopped, as {whose} ran past the time limit of {self.limits.seconds_per_cell:g} s"
        return "interfered with the marking program" if line else "ended or crashed Python"
