"""One student's times: when an assignment opens and is due, their clock, and when solutions may be seen."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from workings.common.students import Student
from workings.common.times import show_time
from workings.store.assignment import Assignment
from workings.store.decisions import Standing, ruled, ruled_time, standing
from workings.store.policy_choices import Feedback
from workings.store.records import Attempt, Ruling


class Clock(NamedTuple):
    """One student's time at a timed quiz."""

    started: datetime
    ends: datetime


def _of_sections(times: Mapping[str, datetime], student: Student) -> list[datetime]:
    return [times[name] for name in map(str.casefold, student.sections) if name in times] if times else []


def opening_time(assignment: Assignment, student: Student) -> datetime | None:
    """The earliest of their sections', or else the class's."""
    return min(_of_sections(assignment.section_openings, student), default=assignment.policy.opens)


def usual_due_date(assignment: Assignment, student: Student) -> datetime | None:
    """The latest of their sections', or else the class's."""
    return max(_of_sections(assignment.section_dues, student), default=assignment.policy.due)


def extension_in(decisions: Standing) -> datetime | None:
    return ruled_time(decisions, Ruling.EXTENSION)


def due_date(assignment: Assignment, student: Student, decisions: Standing) -> datetime | None:
    """More time of either kind never brings the date forward, nor sets one where there is none."""
    usual = usual_due_date(assignment, student)
    return usual and max(
        usual, extension_in(decisions) or usual, ruled_time(decisions, Ruling.TIME_UNTIL) or usual
    )


def minutes_allowed(assignment: Assignment, student: Student, decisions: Standing) -> float:
    """0 if the assignment is not timed."""
    limit = assignment.policy.time_limit
    return limit and limit * student.time_factor + float(ruled(decisions, Ruling.EXTRA_MINUTES) or 0)


def clock_from(assignment: Assignment, student: Student, decisions: Standing, started: datetime) -> Clock:
    """It ends early if work would no longer be taken by then."""
    ends = started + timedelta(minutes=minutes_allowed(assignment, student, decisions))
    if due := due_date(assignment, student, decisions):
        ends = min(ends, assignment.policy.last_moment(due, assignment.course.zone))
    return Clock(started, max(started, ends, ruled_time(decisions, Ruling.TIME_UNTIL) or ends))


def clocks_of(assignment: Assignment, student: Student, decisions: Standing) -> dict[str, Clock]:
    """By the code of each sheet that they have started."""
    return {
        each.basis: clock_from(assignment, student, decisions, datetime.fromisoformat(str(each.value)))
        for each in (decisions.values() if assignment.policy.time_limit else ())
        if each.ruling is Ruling.START
    }


def shown_due_date(assignment: Assignment, student: Student) -> str:
    return show_time(due_date(assignment, student, standing(assignment, student.id)), assignment.course.zone)


def days_late(assignment: Assignment, attempt: Attempt, due: datetime | None, decisions: Standing) -> int:
    if attempt.submitted_at and due:
        return assignment.policy.days_late(attempt.submitted_at, due, assignment.course.zone)
    if not attempt.platform_says_late:
        return 0
    # Canvas says that work was late, but not by how much. It may be in time for any later deadline.
    if attempt.late_for:
        return int(bool(due and due <= attempt.late_for))
    return int(not extension_in(decisions))


def deadline_terms(assignment: Assignment, due: datetime | None, decisions: Standing) -> str:
    """Changes whenever anything does that lateness is judged by."""
    return f"{due and due.timestamp()} {ruled(decisions, Ruling.EXTENSION)} {assignment.policy.grace_minutes}"


def feedback_level(
    assignment: Assignment, student: Student, decisions: Standing, moment: datetime
) -> Feedback:
    """Released solutions wait for a student who has longer than the class, or whose clock is running."""
    policy = assignment.policy
    if policy.feedback is not Feedback.SOLUTIONS:
        return policy.feedback
    opens, clocks = opening_time(assignment, student), clocks_of(assignment, student, decisions).values()
    if (opens and moment < opens) or any(moment <= each.ends for each in clocks):
        return Feedback.HINTS
    own_dates = [extension_in(decisions), *_of_sections(assignment.section_dues, student)]
    # Whoever is given a date may submit until then, even where the class has none.
    until = (
        max(filter(None, [*own_dates, due_date(assignment, student, decisions)])) if any(own_dates) else None
    )
    has_longer = until and not policy.days_late(moment, until, assignment.course.zone)
    return Feedback.HINTS if has_longer else Feedback.SOLUTIONS
