"""Actions by which a person gives a mark, or takes one back."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from workings.actions.action import AssignmentAction, Long, Notes
from workings.common.progress import Progress
from workings.common.students import Student
from workings.course.grades import overrides, regrade_requests
from workings.course.grades.overrides import Entry
from workings.course.grades.scoring import grade_student
from workings.store.assignment import Assignment
from workings.store.journal import ActionContext


@dataclass(frozen=True)
class GiveMark(AssignmentAction):
    student: Student
    entry: Entry
    # The version of the answer that a page showed. It is refused if the answer has changed since.
    seen: str | None = None
    # The entry comes from a form that was filled in with the present score and comment.
    is_prefilled: bool = False

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> None:
        entry = self.entry
        if self.is_prefilled:
            changed = overrides.without_repeats(grade_student(assignment, self.student), entry)
            # Saving with nothing changed is how a person agrees with the score, as for an unreadable answer.
            entry = entry if changed.comment is None else changed
        overrides.give_mark(assignment, self.student, entry, context, self.seen)


@dataclass(frozen=True)
class GiveTotal(AssignmentAction):
    """A mark for the whole assignment, where no work could be read."""

    student: Student
    score: float
    submitted_at: datetime | None = None

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> None:
        overrides.give_total(assignment, self.student, self.score, context, self.submitted_at)


@dataclass(frozen=True)
class WithdrawMark(AssignmentAction):
    default_reason = "The mark was withdrawn."

    student: Student
    # Empty for a mark for the whole assignment.
    part: str = ""
    seen: str | None = None

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> Notes:
        if self.part:
            return overrides.withdraw_mark(assignment, self.student, self.part, context, self.seen)
        overrides.give_total(assignment, self.student, None, context)
        return None


@dataclass(frozen=True)
class RuleOnFollowThrough(AssignmentAction):
    students: Sequence[Student]
    # None holds the marks again.
    grant: bool | None

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> None:
        overrides.rule_on_follow_through(assignment, self.students, self.grant, context)


@dataclass(frozen=True)
class ImportMarks(Long, AssignmentAction):
    default_reason, title = "Marked in a spreadsheet.", "Entering the marks"

    path: Path

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> Notes:
        from workings.course.grades.marks_sheet import read_sheet

        return read_sheet(assignment, self.path, context)


@dataclass(frozen=True)
class ReplyToRequest(AssignmentAction):
    """Answers a regrade request, and saves any new score or comment that was typed with the reply."""

    student: Student
    reply: str
    entry: Entry
    seen: str | None = None
    # Which of the student's requests about this part. With none, it is the oldest that waits.
    request: str = ""

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> None:
        student, blank = self.student, Entry(self.entry.variable)
        with assignment.course.gradebook.transaction():
            regrade_requests.reply(assignment, student, blank.variable, self.reply, context, self.request)
            if self.entry != blank:
                changed = overrides.without_repeats(grade_student(assignment, student), self.entry)
                if changed != blank:
                    overrides.give_mark(assignment, student, changed, context, self.seen)
