"""The order of the outbox, and its waits."""

import shutil
from types import SimpleNamespace

import pytest

from workings.store import outbox as module
from workings.store.course import Course
from workings.store.outbox import Channel, Lane, Outbox, State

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


def take(outbox):
    return next(filter(None, (outbox.take(SCORE, each) for each in outbox.lanes(SCORE))), None)


def test_a_failure_holds_up_nothing_else_and_waits_longer_each_time(course, clock):
    outbox = Outbox(course.gradebook)
    for student, subject in [("a", "hw1"), ("a", "hw2"), ("b", "hw1")]:
        outbox.put(SCORE, student, subject, "1")
    first = take(outbox)
    outbox.settle(first, State.WAITING, "Locked")
    for wanted in [("a", "hw2"), ("b", "hw1")]:
        other = take(outbox)
        assert (other.student, other.subject) == wanted
        outbox.record_delivery(other, "1")
    for wait in (5, 10, 20, 40, 80, 160, 320, 640, 900, 900):
        clock.now += wait - 1
        assert not take(outbox)
        clock.now += 1
        assert outbox.lanes(SCORE) == [Lane("hw1", is_retry=True)]
        outbox.settle(take(outbox), State.WAITING, "Locked")


def test_a_rest_that_was_asked_for_outlasts_a_retry_and_a_restart(course, clock):
    outbox = Outbox(course.gradebook)
    for channel in Channel:
        outbox.put(channel, "a", "hw", "1")
    outbox.rest(SCORE, 100)
    clock.now += 99
    outbox.retry()
    outbox.hurry(SCORE)
    assert not take(outbox) and outbox.lanes(Channel.EMAIL)
    clock.now += 1
    assert take(outbox)


def test_one_subject_that_fails_often_hides_no_other(course):
    outbox = Outbox(course.gradebook)
    for student, subject in [*((str(each), "hw1") for each in range(5)), ("a", "hw2")]:
        outbox.put(SCORE, student, subject, "1")
        outbox.settle(take(outbox), State.WAITING, "Locked")
    assert [each.subject for each in outbox.failing(3)] == ["hw1", "hw2", "hw1"]
    outbox.give_up_subject("hw1")
    assert outbox.unsent_by_subject() == {"hw2": 1}


def test_news_that_comes_while_the_old_is_being_sent_is_not_lost(course):
    outbox = Outbox(course.gradebook)
    outbox.put(SCORE, "a", "hw", "1")
    old = take(outbox)
    outbox.put(SCORE, "a", "hw", "2")
    outbox.record_delivery(old, "1")
    new = take(outbox)
    assert (new.body, new.delivered) == ("2", "1")
    outbox.record_delivery(new, "2")
    assert not outbox.put(SCORE, "a", "hw", "2") and not take(outbox)


def test_no_copy_gives_anything_out(course, tmp_path):
    outbox = Outbox(course.gradebook)
    outbox.claim_as_original()
    outbox.put(SCORE, "a", "hw", "1")
    with course.rehearsal() as copy:
        assert not take(Outbox(copy.gradebook))
    with Course(shutil.copytree(course.folder, tmp_path / "copy")) as copy:
        assert Outbox(copy.gradebook).counts()["score", "waiting"] == 1
        assert not take(Outbox(copy.gradebook))
    assert take(outbox)
