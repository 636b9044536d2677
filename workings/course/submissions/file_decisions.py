"""What staff can do about one file: give it to a student, set it aside, or say when it came in."""

import html
from datetime import datetime
from functools import lru_cache
from itertools import islice

from workings.common.students import Student
from workings.course.submissions.attempts import Instructions, open_file
from workings.course.submissions.downloads import Intake
from workings.course.submissions.submitting import PAGE_FILE, PAPER_FILE
from workings.errors import WorkingsError
from workings.platforms.downloads.submission import Submission
from workings.store.assignment import Assignment
from workings.store.gradebook import Gradebook
from workings.store.journal import ActionContext
from workings.store.records import Attempt


def find_attempt(assignment: Assignment, number: int) -> Attempt:
    """Anybody's or nobody's, set aside or not."""
    found = assignment.course.gradebook.attempt_numbered(assignment.id, number)
    if not found:
        raise WorkingsError(f"{assignment.name} has no attempt {number}.")
    return found


def heading_of(assignment: Assignment, attempt: Attempt) -> str:
    """The first lines of a file, where a handout has the assignment's title and the student's name."""
    return _heading(assignment.course.gradebook, attempt.file_name, attempt.digest)


# The queue's page is drawn again every few seconds.
@lru_cache(maxsize=256)
def _heading(book: Gradebook, name: str, digest: str) -> str:
    document, _, _ = open_file(Submission(name, book.file(digest)))
    # A handout writes punctuation as character references, so that Markdown leaves it alone.
    lines = (
        html.unescape(line)
        for cell in (document.cells[:3] if document else ())
        for line in cell.source.splitlines()
    )
    return "\n".join(islice((line.replace("**", "").strip("# ")[:160] for line in lines if line.strip()), 3))


def give_file(assignment: Assignment, number: int, student: Student, context: ActionContext) -> list[str]:
    """It is set aside where it was, and becomes this student's attempt, with the same time."""
    book, old = assignment.course.gradebook, find_attempt(assignment, number)
    if old.student == student.id:
        raise WorkingsError(f"{old.file_name} is {student.id}'s already.")
    if old.file_name in (PAGE_FILE, PAPER_FILE):
        raise WorkingsError("These answers were typed for one student's numbers. Set them aside instead.")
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
    file = find_attempt(assignment, number)
    holder = assignment.course.gradebook.holder_of_file(assignment.id, file.digest) if undo else ""
    if holder and file.is_set_aside and not file.student:
        raise WorkingsError(
            f"{file.file_name} has been given to {holder}. Give it to someone else from their page."
        )
    _amend(assignment, number, context, is_set_aside=not undo)


def set_time(assignment: Assignment, number: int, moment: datetime, context: ActionContext) -> None:
    _amend(assignment, number, context, submitted_at=moment, is_time_set=True, is_undated=False)


def _amend(assignment: Assignment, number: int, context: ActionContext, **fields: object) -> None:
    book = assignment.course.gradebook
    with book.transaction():
        book.save_attempt(context, assignment.id, find_attempt(assignment, number).model_copy(update=fields))
