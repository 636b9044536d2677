"""One student's due date, how late their work is, and whether they may see the solutions yet."""

from datetime import datetime

from workings.common.students import Student
from workings.common.times import show_time
from workings.store.assignment import Assignment
from workings.store.decisions import Standing, ruled, standing
from workings.store.policy_choices import Feedback
from workings.store.records import Attempt, Ruling


def usual_due_date(assignment: Assignment, student: Student) -> datetime | None:
    """Their section's, or else the class's."""
    return assignment.section_dues.get(student.section.casefold(), assignment.policy.due)


def extension_in(decisions: Standing) -> datetime | None:
    until = ruled(decisions, Ruling.EXTENSION)
    return datetime.fromisoformat(str(until)) if until else None


def due_date(assignment: Assignment, student: Student, decisions: Standing) -> datetime | None:
    """An extension never brings the date forward, nor sets one where there is none."""
    usual = usual_due_date(assignment, student)
    return usual and max(usual, extension_in(decisions) or usual)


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
    """Released solutions wait for a student who has been given longer than the class, until that ends."""
    policy = assignment.policy
    if policy.feedback is not Feedback.SOLUTIONS:
        return policy.feedback
    own_dates = [extension_in(decisions), assignment.section_dues.get(student.section.casefold())]
    # Whoever is given a date may submit until then, even where the class has none.
    until = (
        max(filter(None, [*own_dates, due_date(assignment, student, decisions)])) if any(own_dates) else None
    )
    has_longer = until and not policy.days_late(moment, until, assignment.course.zone)
    return Feedback.HINTS if has_longer else Feedback.SOLUTIONS
