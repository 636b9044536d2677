import os
import subprocess
import sys
import threading
import time
from functools import partial

import pytest
from busywork import failing_with

from workings.errors import DefinitionError
from workings.executor import Executor, TaskStopped, TaskTimedOut, is_worker


@pytest.fixture
def executor():
    with Executor() as started:
        yield started


def test_a_process_is_kept_for_the_next_task(executor):
    first, second = (executor.submit(os.getpid, 60).result() for _ in range(2))
    assert first == second != os.getpid()
    assert (executor.submit(is_worker, 60).result(), is_worker()) == (True, False)


def test_a_process_is_replaced_after_its_share_of_tasks():
    with Executor(tasks_per_process=2) as executor:
        assert len({executor.submit(os.getpid, 60).result() for _ in range(4)}) == 2


@pytest.mark.parametrize(
    ("task", "seconds", "error"),
    [
        (partial(time.sleep, 600), 0.2, TaskTimedOut),
        (partial(os._exit, 3), 60, TaskStopped),
        (partial(int, "seven"), 60, ValueError),
        (threading.Lock, 60, TypeError),
        (input, 60, EOFError),
    ],
)
def test_a_failure_costs_that_task_alone(executor, task, seconds, error):
    assert type(executor.submit(task, seconds).exception()) is error
    assert executor.submit(partial(print, "Printing does not reach the pipe."), 60).result() is None


def test_an_error_keeps_its_class_and_its_message(executor):
    error = executor.submit(partial(failing_with, DefinitionError, "line 3", "no."), 60).exception()
    assert (type(error), str(error)) == (DefinitionError, "line 3: no.")


def test_closing_stops_the_task_in_hand_and_those_that_wait():
    with Executor() as executor:
        executor.submit(os.getpid, 60).result()
        tasks = [executor.submit(partial(time.sleep, 600), None) for _ in range(2)]
    assert all(each.cancelled() or isinstance(each.exception(), TaskStopped) for each in tasks)


def test_a_process_ends_when_its_parent_is_killed():
    script = (
        "import functools, os, time; from workings.executor import Executor; each = Executor(); "
        "each.submit(os.getpid, 60).result(); each.submit(functools.partial(time.sleep, 600), None); "
        "time.sleep(0.2); os._exit(9)"
    )
    # The worker shares this pipe, which is closed only when both have ended.
    assert subprocess.run([sys.executable, "-c", script], stderr=subprocess.PIPE, timeout=60).returncode == 9
