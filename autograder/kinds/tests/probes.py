"""The probes that run an author's tests in a student's worker, and report how they went."""

import json
import signal
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager

from workings.autograder.kinds.tests.running import describe, run_test
from workings.autograder.sandbox.protocol import Task
from workings.autograder.sandbox.worker.session import Session

# A test stops itself just ahead of the sandbox's limit, which would cost a new start of the whole notebook.
_SHARE_OF_THE_LIMIT = 0.9
# After one test has hung, the rest of its part get less time, so that they cannot use up the notebook's.
_SHARE_AFTER_A_HANG = 0.1
_TOO_SLOW = "ran past the time limit"
# By variable and position: None for a pass, the points that the test named, or why it failed.
_outcomes: dict[str, dict[int, float | str | None]] = {}


class _TimeIsUp(BaseException):
    """Not an Exception, so that `except Exception` lets it through."""


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    def stop(*_: object) -> None:
        raise _TimeIsUp

    if not hasattr(signal, "setitimer"):
        yield
        return
    signal.signal(signal.SIGALRM, stop)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def run(session: Session, _task: Task, variable: str, position: int, test: dict[str, str]) -> None:
    outcomes = _outcomes.setdefault(variable, {})
    share = _SHARE_AFTER_A_HANG if _TOO_SLOW in outcomes.values() else _SHARE_OF_THE_LIMIT
    if "code" in test and ("%" in test["code"] or "!" in test["code"]):
        test = test | {"code": session.shell.transform_cell(test["code"])}
    try:
        with _time_limit(share * session.limits.seconds_per_cell):
            outcomes[position] = run_test(test, session.names)
    except _TimeIsUp:
        outcomes[position] = _TOO_SLOW
    except BaseException as error:
        outcomes[position] = describe(error)


def report(session: Session, task: Task, count: int, digest: str) -> str:
    """A test that has no outcome was the end of an earlier worker."""
    outcomes = [_outcomes.get(task.take, {}).get(each, "hung or crashed Python") for each in range(count)]
    failed = session.failed_names.get(task.take)
    fields = {"digest": digest, "outcomes": outcomes, "cell": failed.failure if failed else ""}
    return b64encode(json.dumps(fields).encode()).decode()
