"""What comes back from a cluster is checked as a local worker's replies are."""

import random

import pytest

from workings.autograder.sandbox.cluster.messages import (
    decode_report,
    encode_job,
    encode_report,
    pack,
    unpack_job,
)
from workings.autograder.sandbox.limits import Limits
from workings.autograder.sandbox.protocol import DONE, Job, Reply, Report, Task

TASKS = [Task(0, source="x = 'é'\n"), Task(0, take="x"), Task(1, take="f", calls=[{"n": 1}, {"n": 2}])]
JOB = Job([*TASKS, Task(2, take="y", probe="a:b")], Limits(7, 50), frozenset({"pandas"}))
HEAD = b'["", "", true]\n'


def test_a_job_and_its_report_cross_unchanged():
    assert unpack_job(pack(encode_job(JOB))) == JOB
    report = Report({0: DONE, 1: Reply("é"), 2: Reply(results=[1, "raised"])}, "a", "b", is_final=True)
    assert decode_report(encode_report(report, JOB), JOB) == report


@pytest.mark.parametrize(
    "sent",
    [
        None,
        Report({}, "", "", True),
        b"",
        HEAD + b"-\n" * 3,
        HEAD + b"-\n" * 5,
        b"[1, 2, 3]\n" + b"-\n" * 4,
        HEAD + b"\n\n-\n-\n",
        HEAD + b'-\n-\n{"results": [1]}\n-\n',
        HEAD + b"-\n-\n-\ndata <script>\n",
        HEAD + b'-\n["' + b"1" * 400_000 + b'", "", false]\n-\n-\n',
    ],
    ids=range(10),
)
def test_a_malformed_report_is_refused(sent):
    assert decode_report(sent, JOB) is None


def test_a_workers_words_are_cut_and_cleaned():
    report = decode_report(b'["\\u001b[2J\\ud800", "' + b"x" * 9000 + b'", true]\n' + b"-\n" * 4, JOB)
    assert (report.for_student, report.for_ta) == ("[2J", "x" * 400)


def test_damaged_bytes_never_raise():
    dice = random.Random(1)
    whole = HEAD + b'\n["1", "", false]\n{"results": [1, 2]}\ndata QQ==\n'
    assert len(decode_report(whole, JOB).replies) == 4
    for _ in range(2000):
        damaged = bytearray(whole)
        damaged[dice.randrange(len(whole))] = dice.randrange(256)
        if report := decode_report(bytes(damaged), JOB):
            assert all(JOB.tasks[at].is_answered_by(each) for at, each in report.replies.items())
