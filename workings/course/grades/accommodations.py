"""Exceptions for students: more time, more attempts, being excused, and the attempt that counts."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from workings.common.students import Student
from workings.common.times import now, show_time
from workings.errors import WorkingsError
from workings.store.assignment import Assignment
from workings.store.deadlines import clocks_of, extension_in, usual_due_date
from workings.store.decisions import Standing, decide, ruled, standing
from workings.store.journal import ActionContext
from workings.store.policy_choices import MAX_ATTEMPTS, MAX_MINUTES
from workings.store.records import Ruling


def extend(
    assignment: Assignment, students: Iterable[Student], until: datetime | None, context: ActionContext
) -> list[str]:
    """With no date, the extension is withdrawn."""
    notes = []
    with assignment.course.gradebook.transaction():
        for student in students:
            decide(assignment, context, Ruling.EXTENSION, until.isoformat() if until else None, student.id)
            usual = usual_due_date(assignment, student)
            if until and not usual:
                notes.append(f"{student.id} has no deadline, and an extension does not set one.")
            elif until and usual and until < usual:
                shown = show_time(usual, assignment.course.zone)
                notes.append(f"The class has until {shown}, and the later date is the one that counts.")
    return notes


def excuse(
    assignment: Assignment, students: Iterable[Student], context: ActionContext, undo: bool = False
) -> None:
    with assignment.course.gradebook.transaction():
        for student in students:
            decide(assignment, context, Ruling.EXCUSE, None if undo else "excused", student.id)


def allow_attempts(
    assignment: Assignment, students: Iterable[Student], extra: int, context: ActionContext
) -> None:
    if not 0 <= extra <= MAX_ATTEMPTS:
        raise WorkingsError(f"Extra attempts must be a whole number from 0 to {MAX_ATTEMPTS}.")
    with assignment.course.gradebook.transaction():
        for student in students:
            decide(assignment, context, Ruling.EXTRA_ATTEMPTS, extra or None, student.id)


def give_minutes(
    assignment: Assignment, students: Iterable[Student], minutes: float, context: ActionContext
) -> None:
    """They are added to what each student has. If their time has run out, the minutes start now."""
    if not assignment.policy.time_limit:
        raise WorkingsError(f"{assignment.name} has no time limit. Give an extension instead.")
    if not 0 < minutes <= MAX_MINUTES:
        raise WorkingsError(f"The extra minutes must be more than 0, and at most {MAX_MINUTES:,}.")
    with assignment.course.gradebook.transaction():
        for student in students:
            decisions, sheet = standing(assignment, student.id), assignment.current_sheet(student)
            if clock := clocks_of(assignment, student, decisions).get(sheet.code if sheet else ""):
                until = max(clock.ends, now()) + timedelta(minutes=minutes)
                decide(assignment, context, Ruling.TIME_UNTIL, until.isoformat(), student.id)
            else:
                extra = float(ruled(decisions, Ruling.EXTRA_MINUTES) or 0) + minutes
                decide(assignment, context, Ruling.EXTRA_MINUTES, extra, student.id)


def choose_attempt(
    assignment: Assignment, student: Student, number: int | None, context: ActionContext
) -> None:
    """With no number, the assignment's setting decides again."""
    book = assignment.course.gradebook
    if assignment.is_mastery:
        raise WorkingsError(
            "In a mastery homework the best try at each problem counts. Set a try aside instead."
        )
    with book.transaction():
        readable = [each.id for each in book.attempts(assignment.id, student.id) if not each.fault]
        if number is not None and number not in readable:
            raise WorkingsError(
                f"{student.id} has no readable attempt {number}.", remedy="Leave --count out to list them."
            )
        decide(assignment, context, Ruling.ATTEMPT, number, student.id)


@dataclass(frozen=True)
class Accommodations:
    until: datetime | None
    extra_attempts: int
    is_excused: bool


def accommodations_in(decisions: Standing) -> Accommodations:
    extra = int(ruled(decisions, Ruling.EXTRA_ATTEMPTS) or 0)
    return Accommodations(extension_in(decisions), extra, bool(ruled(decisions, Ruling.EXCUSE)))
