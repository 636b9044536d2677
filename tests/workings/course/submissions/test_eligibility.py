"""What a student is told, read off the sentences themselves, against what then happens when they submit."""

import random
import re
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from classroom import Classroom

from workings.course.assignments.scheduling import change_settings
from workings.course.grades import accommodations
from workings.course.grades.scoring import grade_student, with_attempt
from workings.course.submissions import eligibility_text
from workings.course.submissions.eligibility import eligibility_of
from workings.course.submissions.submitting import submit_notebook
from workings.errors import WorkingsError
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import ActionContext

STUDENTS = 30
# The clocks go back the next night.
DUE = datetime(2026, 10, 31, 23, 59, tzinfo=ZoneInfo("America/New_York")).astimezone(UTC)
MINUTE = timedelta(minutes=1)


class Rehearsed(Exception):
    pass


class Run:
    """One student's term, under one random policy."""

    def __init__(self, room, course, number):
        self.room, self.course, self.dice = room, course, random.Random(number)
        self.student, self.sent = self.assignment.student(f"{number:03}"), []
        pick = self.dice.choice
        policy = {
            "due": pick([DUE, DUE, DUE, DUE, None]),
            "grace_minutes": pick([0, 15, 15, 1500]),
            "late_penalty": (12.5, 0, 33.3, 12.5, 100, 50, 7)[number % 7],
            "counts": ("latest", "first", "best", "on-time")[number % 4],
            "attempt_limit": pick([2, 4, 9, 9]) if number % 15 else 0,
            "feedback": "hints",
        }
        change_settings(self.assignment, policy, self.author)

    @property
    def assignment(self):
        return Assignment.open(self.course, "hw")

    @property
    def author(self):
        return ActionContext("Simulated TA", "A test.")

    def staff_act(self):
        assignment, student, roll = self.assignment, self.student, self.dice.random()
        if roll < 0.12:
            accommodations.extend(
                assignment, [student], DUE + timedelta(hours=self.dice.randint(-9, 90)), self.author
            )
        elif roll < 0.18:
            accommodations.allow_attempts(assignment, [student], self.dice.randint(0, 2), self.author)
        elif roll < 0.24 and (attempts := grade_student(assignment, student).attempts):
            accommodations.choose_attempt(assignment, student, self.dice.choice(attempts).id, self.author)
        elif roll < 0.28:
            change_settings(assignment, {"feedback": "solutions"}, self.author)

    def submit(self, moment, notebook=None):
        """The grade that it earns, or None if it is refused."""
        wrong = dict.fromkeys(self.dice.sample(["q1_area", "q1_half"], self.dice.randint(0, 1)), 3)
        notebook = notebook or self.room.work(self.student.id, q1_explain=f'"{self.dice.random()}"', **wrong)
        try:
            attempt = submit_notebook(self.assignment, self.student, "hw.ipynb", notebook.encode(), moment)
        except WorkingsError:
            return None
        self.notebook, self.grade = notebook, grade_student(self.assignment, self.student)
        return with_attempt(self.grade, attempt)

    def rehearse(self, moment):
        with suppress(Rehearsed), self.course.gradebook.transaction():
            earned = self.submit(moment)
            raise Rehearsed
        return earned


def time_after(words, text):
    if found := re.search(rf"{words} (\S+ \S+) (E[SD]T)", text):
        return datetime.fromisoformat(found[1] + {"EST": "-05:00", "EDT": "-04:00"}[found[2]])
    return None


def check_dates(run, said, now, seen):
    if closes := time_after("closes after", said):
        seen["closes"] += 1
        assert run.rehearse(closes + 0.9 * MINUTE) and not run.rehearse(closes + MINUTE), said
    if "no deadline" in said:
        assert run.rehearse(now + timedelta(days=999)).share_lost == 0
    if grows := time_after("next grows after", said):
        seen["grows"] += 1
        lost = [run.rehearse(each).share_lost for each in (now, grows, grows + MINUTE)]
        assert lost[0] == lost[1] < lost[2], said
    on_time = time_after("on time until", said) or time_after("(?:is due|T to)", said)
    if on_time and on_time >= now:
        assert run.rehearse(on_time + 0.9 * MINUTE).days_late == 0, said
        late = run.rehearse(on_time + MINUTE)
        assert (late is None) == ("Late work is not taken" in said), said
        assert not late or late.days_late
        if "but will not count" in said:
            seen["late will not count"] += 1
            assert run.grade.attempt.id != late.attempt.id


def check_submitting(run, allowed, now, seen):
    said, before = eligibility_text.prospect(allowed), allowed.grade
    earned = run.submit(now)
    assert bool(earned) == ("Work submitted now" in said), said
    if not earned:
        seen[said] += 1
        return
    run.sent.append(run.notebook)
    assert eligibility_of(run.assignment, run.student, now).left == allowed.left - 1
    counts = run.grade.attempt.id == earned.attempt.id
    if "will not count" in said:
        seen["will not count"] += 1
        assert not counts and run.grade.score == before.score and "%" not in said
        return
    percent = float(found[1]) if (found := re.search(r"loses ([\d.]+)%", said)) else 0
    seen["loses"] += bool(percent)
    assert earned.score == pytest.approx(earned.earned * (1 - percent / 100)), said
    seen["best"] += "if it is your best" in said
    assert counts == ("if it is your best" not in said or earned.score >= before.score), said


def test_what_a_student_is_told_is_what_then_happens(tmp_path):
    room, seen = Classroom(tmp_path, STUDENTS), Counter()
    with Course(room.course) as course:
        for number in range(1, STUDENTS + 1):
            run, now = Run(room, course, number), DUE - timedelta(hours=2 if number % 3 else -1)
            for _ in range(6):
                run.staff_act()
                allowed = eligibility_of(run.assignment, run.student, now)
                if not allowed.refusal:
                    check_dates(run, " ".join(eligibility_text.deadline(allowed)), now, seen)
                check_submitting(run, allowed, now, seen)
                if run.sent and run.dice.random() < 0.3:
                    left = eligibility_of(run.assignment, run.student, now).left
                    assert run.submit(now, run.dice.choice(run.sent)) or allowed.closure
                    assert eligibility_of(run.assignment, run.student, now).left == left
                now += run.dice.choice([15, 120, 121, 135, 136, 700, 1440, 1500, 2900]) * MINUTE
    # Six kinds of promise and four refusals.
    assert len(seen) == 10 and min(seen.values()) >= 3, seen
