"""What staff can do about one file: give it to a student, set it aside, or say when it came in."""

from datetime import datetime

from workings.common.students import Student
from workings.course.submissions.attempts import Instructions
from workings.course.submissions.downloads import Intake
from workings.errors import WorkingsError
from workings.platforms.downloads.submission import Submission
from workings.store.assignment import Assignment
from workings.store.journal import ActionContext
from workings.store.records import Attempt


def find_attempt(assignment: Assignment, number: int) -> Attempt:
    """Anybody's or nobody's, set aside or not."""
    found = assignment.course.gradebook.attempt_numbered(assignment.id, number)
    if not found:
        raise WorkingsError(f"{assignment.name} has no attempt {number}.")
    return found


def give_file(assignment: Assignment, number: int, student: Student, context: ActionContext) -> list[str]:
    """It is set aside where it was, and becomes this student's attempt, with the same time."""
    book, old = assignment.course.gradebook, find_attempt(assignment, number)
    if old.student == student.id:
        raise WorkingsError(f"{old.file_name} is {student.id}'s already.")
    file = Submission(old.file_name, book.file(old.digest), is_late=old.platform_says_late)
    with Intake.opened(assignment, Instructions(student=student, submitted_at=old.submitted_at)) as intake:
        [[marked]] = intake.batches([file])
        kept = {"received_at": old.received_at, "rank": old.rank}
        with book.transaction():
            if find_attempt(assignment, number).is_set_aside:
                raise WorkingsError(
                    f"{old.file_name} has been set aside or given to a student already, so nothing was done."
                )
            set_aside(assignment, number, context)
            intake.save([marked._replace(attempt=marked.attempt.model_copy(update=kept))], context)
    return [each for each in (marked.attempt.fault, *marked.attempt.flags) if each]


def set_aside(assignment: Assignment, number: int, context: ActionContext, undo: bool = False) -> None:
    """It leaves the queue, counts for nothing, uses no attempt, and is hidden from the student."""
    _amend(assignment, number, context, is_set_aside=not undo)


def set_time(assignment: Assignment, number: int, moment: datetime, context: ActionContext) -> None:
    _amend(assignment, number, context, submitted_at=moment, is_time_set=True, is_undated=False)


def _amend(assignment: Assignment, number: int, context: ActionContext, **fields: object) -> None:
    book = assignment.course.gradebook
    with book.transaction():
        book.save_attempt(context, assignment.id, find_attempt(assignment, number).model_copy(update=fields))
