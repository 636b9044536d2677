"""What a platform's gradebook should hold for a student. Both the sender and the previews ask here."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple, TypeAlias

from workings.course.grades.scoring import Grade, grade_student
from workings.integrations.lti_connection import connection_of
from workings.platforms.lti.messages import CANVAS_SUBMISSION
from workings.store.assignment import Assignment

Score: TypeAlias = dict[str, Any]

_CLEAR = {"activityProgress": "Initialized", "gradingProgress": "NotReady"}


class Columns(NamedTuple):
    """An assignment's columns on the platform, and the alias that holds students' ids there."""

    urls: list[str]
    alias: str


def columns_of(assignment: Assignment | None) -> Columns:
    connection = connection_of(assignment.course.gradebook) if assignment else None
    if not (connection and assignment):
        return Columns([], "")
    urls = [each.url for each in connection.columns() if each.assignment == assignment.id]
    return Columns(urls, connection.alias if urls else "")


def has_number(score: Score | None) -> bool:
    return "scoreGiven" in (score or {})


def is_clear(score: Score | None) -> bool:
    """Any score with no number clears the platform's grade, whatever status it gives."""
    return bool(score) and not has_number(score)


def score_for(
    assignment: Assignment | None, student_id: str, alias: str, grade: Grade | None = None
) -> Score | None:
    """A final mark, a clear if they have no grade, or `{}` while a mark waits.

    None if the platform has no place for this student. `grade` saves working it out again.
    """
    student = assignment.course.gradebook.student(student_id) if assignment and alias else None
    if not (assignment and student and student.is_enrolled and (user := student.aliases.get(alias))):
        return None
    if not grade and assignment.current_sheet(student):
        grade = grade_student(assignment, student)
    said = _of_grade(grade) if grade else _CLEAR
    return said and {**said, "userId": user}


def _of_grade(grade: Grade) -> Score:
    if grade.is_excused:
        return {**_CLEAR, "comment": "Excused."}
    if grade.score is None:
        return _CLEAR
    policy, judged = grade.assignment.policy, grade.judged
    is_waiting = grade.pending or judged.held or judged.to_confirm
    if policy.draft or policy.hold_marks or is_waiting or not grade.max_score:
        return {}
    work = grade.attempt or grade.total
    known = work.submitted_at if work else None
    return {
        "activityProgress": "Completed",
        # Without this, the platform would count the work late by the time that its mark arrived.
        "submission": {"submittedAt": (known or _latest_time(grade)).isoformat(timespec="milliseconds")},
        # The platform scales these to its column's own maximum.
        "scoreGiven": round(grade.score, 4),
        "scoreMaximum": grade.max_score,
        "gradingProgress": "FullyGraded",
        # Canvas then records no time, so an estimate cannot make the work late by a deadline of its own.
        **({} if known else {CANVAS_SUBMISSION: {"new_submission": False}}),
    }


def _latest_time(grade: Grade) -> datetime:
    """For work with no time: when it reached us, but no later than it counts as having come."""
    files = [grade.attempt] if grade.attempt else grade.attempts
    times = [each.submitted_at or each.received_at for each in files]
    times += [grade.total.when] if grade.total else []
    return min(times + ([grade.due + timedelta(days=grade.days_late)] if grade.due else []))
