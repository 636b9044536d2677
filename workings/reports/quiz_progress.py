"""Where each student has got to in a timed quiz."""

import math
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from workings.common.students import Student
from workings.course.submissions.eligibility import eligibility_of
from workings.store.assignment import Assignment
from workings.store.deadlines import Clock
from workings.store.records import Ruling

STATES = IN_PROGRESS, FINISHED, NOT_STARTED = "in progress", "finished", "not started"


class QuizProgress(NamedTuple):
    student: Student
    state: str
    clock: Clock | None = None
    minutes_left: int = 0
    submissions: int = 0


def progress_of(assignment: Assignment, students: Iterable[Student], moment: datetime) -> list[QuizProgress]:
    """Those who are in progress come first, with the least time left ahead."""
    started = {each.student for each in assignment.course.gradebook.rulings(assignment.id, Ruling.START)}
    found = [
        _progress(assignment, each, moment) if each.id in started else QuizProgress(each, NOT_STARTED)
        for each in students
    ]
    return sorted(found, key=lambda each: (STATES.index(each.state), each.minutes_left))


def _progress(assignment: Assignment, student: Student, moment: datetime) -> QuizProgress:
    allowed = eligibility_of(assignment, student, moment)
    if not allowed.clock:
        return QuizProgress(student, NOT_STARTED)
    left = math.ceil(allowed.seconds_left / 60) if allowed.is_running else 0
    return QuizProgress(
        student,
        IN_PROGRESS if allowed.is_running else FINISHED,
        allowed.clock,
        left,
        len(allowed.submissions),
    )
