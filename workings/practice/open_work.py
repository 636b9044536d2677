"""How far an assignment has got for its class as a whole, which decides what practice keeps back."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto

from workings.common.students import Student
from workings.store.assignment import Assignment
from workings.store.deadlines import clocks_of, due_date, feedback_level, opening_time
from workings.store.decisions import Standing
from workings.store.policy_choices import Feedback
from workings.store.records import Ruling

_TIMES = (Ruling.EXTENSION, Ruling.START, Ruling.EXTRA_MINUTES, Ruling.TIME_UNTIL)
# What was typed as a clock ran out may still be on its way.
_MARGIN = timedelta(minutes=1)


class Stage(Enum):
    # No student can read it yet.
    UNOPENED = auto()
    # Some sheet can still earn marks, or the marks are held back.
    OPEN = auto()
    # No more work is taken, but its solutions are not out, and an extension could open it again.
    ENDED = auto()
    # Everyone can read its solutions.
    RELEASED = auto()


@dataclass(frozen=True)
class Status:
    assignment: Assignment
    stage: Stage
    # The ids of those who have still to sit it, and cannot read it yet.
    waiting: frozenset[str] = frozenset()

    def is_hidden_from(self, student: str | None) -> bool:
        """Whether they must not learn which problems it has. A visitor with no link could be anyone."""
        return bool(self.waiting) and (
            not student or student in self.waiting or not self.assignment.student(student)
        )


def status_of(assignment: Assignment, moment: datetime) -> Status:
    """It holds for the whole of that minute."""
    policy, minute = assignment.policy, moment.replace(second=0, microsecond=0)
    if policy.draft:
        return Status(assignment, Stage.UNOPENED)
    is_released, takes_work, is_read, waiting = True, False, False, set[str]()
    for students, decisions in _alike(assignment):
        student = students[0]
        is_running = any(
            minute <= each.ends + _MARGIN for each in clocks_of(assignment, student, decisions).values()
        )
        if not is_running and feedback_level(assignment, student, decisions, minute) is Feedback.SOLUTIONS:
            is_read = True
            continue
        opens = opening_time(assignment, student)
        has_started = not policy.time_limit or any(ruling is Ruling.START for ruling, *_ in decisions)
        may_read = has_started and not (opens and minute + _MARGIN <= opens)
        may_earn = is_running or _takes_work(assignment, due_date(assignment, student, decisions), minute)
        is_released, takes_work, is_read = False, takes_work or may_earn, is_read or may_read
        if may_earn and not may_read:
            waiting.update(each.id for each in students)
    if is_released:
        return Status(assignment, Stage.RELEASED)
    # The clock holds only for links, so a timed quiz may have been sat on handouts.
    if not is_read and not (policy.time_limit and assignment.course.gradebook.has_attempts(assignment.id)):
        return Status(assignment, Stage.UNOPENED)
    return Status(
        assignment, Stage.OPEN if takes_work or policy.hold_marks else Stage.ENDED, frozenset(waiting)
    )


def _alike(assignment: Assignment) -> list[tuple[list[Student], Standing]]:
    """The class in groups that have the same times, each with the decisions that move them."""
    decisions: defaultdict[str, Standing] = defaultdict(dict)
    for ruling in _TIMES:
        for each in assignment.course.gradebook.rulings(assignment.id, ruling):
            if each.value is not None:
                decisions[each.student][ruling, each.variable, each.basis] = each
    groups: defaultdict[tuple[str, ...], list[Student]] = defaultdict(list)
    # With nobody enrolled, it goes by the times that a newcomer would have.
    for student in assignment.students or [Student("", "")]:
        groups[student.id if student.id in decisions else "", *student.sections].append(student)
    return [(each, decisions[each[0].id]) for each in groups.values()]


def _takes_work(assignment: Assignment, due: datetime | None, moment: datetime) -> bool:
    policy = assignment.policy
    # Work that is not handed in here comes on paper or from a platform, for as long as staff accept it.
    if not due or not policy.attempt_limit:
        return True
    days = policy.days_late(moment, due, assignment.course.zone)
    return not days or 0 < policy.share_lost(days) < 1
