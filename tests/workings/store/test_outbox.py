"""The order of the outbox, and its waits."""

import shutil
from types import SimpleNamespace

import pytest

from workings.store import outbox as module
from workings.store.course import Course
from workings.store.outbox import Channel, Outbox, State

SCORE = Channel.SCORE


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000.0)
    monkeypatch.setattr(module, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


@pytest.fixture
def course(tmp_path):
    with Course.create(tmp_path / "course") as course:
        yield course


def test_a_failure_holds_up_only_its_own_student_and_waits_longer_each_time(course, clock):
    outbox = Outbox(course.gradebook)
    for student, subject in [("a", "hw1"), ("a", "hw2"), ("b", "hw1")]:
        outbox.put(SCORE, student, subject, "1")
    first = outbox.take(SCORE)
    other = outbox.take(SCORE)
    assert other.student == "b"
    outbox.settle(other, State.SENT)
    for wait in (5, 10, 20, 40, 80, 160, 320, 640, 900, 900):
        outbox.settle(first, State.WAITING, "Down")
        clock.now += wait - 1
        assert not outbox.take(SCORE)
        clock.now += 1
        first = outbox.take(SCORE)
        assert (first.student, first.subject) == ("a", "hw1")
    outbox.settle(first, State.REFUSED, "No")
    assert outbox.take(SCORE).subject == "hw2"


def test_news_that_comes_while_the_old_is_being_sent_is_not_lost(course):
    outbox = Outbox(course.gradebook)
    outbox.put(SCORE, "a", "hw", "1")
    old = outbox.take(SCORE)
    outbox.put(SCORE, "a", "hw", "2")
    outbox.settle(old, State.SENT)
    new = outbox.take(SCORE)
    assert new.body == "2"
    outbox.settle(new, State.SENT)
    assert not outbox.put(SCORE, "a", "hw", "2") and not outbox.take(SCORE)


def test_no_copy_gives_anything_out(course, tmp_path):
    outbox = Outbox(course.gradebook)
    outbox.settle_in()
    outbox.put(SCORE, "a", "hw", "1")
    with course.rehearsal() as copy:
        assert not Outbox(copy.gradebook).take(SCORE)
    with Course(shutil.copytree(course.folder, tmp_path / "copy")) as copy:
        assert Outbox(copy.gradebook).counts()["score", "waiting"] == 1
        assert not Outbox(copy.gradebook).take(SCORE)
    assert outbox.take(SCORE)
