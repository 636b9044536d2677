"""Actions by which a person gives a mark, or takes one back."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from workings.actions.action import (
    AssignmentAction,
    Long,
    Notes,
)
from workings.common.progress import Progress
from workings.common.students import Student
from workings.course.grades import overrides, regrade_requests
from workings.course.grades.marks_sheet import read_sheet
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

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> None:
        overrides.give_mark(assignment, self.student, self.entry, context, self.seen)


@dataclass(frozen=True)
class GiveTotal(AssignmentAction):
    """A mark for the whole assignment, where no work could be read."""

    student: Student
    score: float

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> None:
        overrides.give_total(assignment, self.student, self.score, context)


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
    grant: bool

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> None:
        overrides.rule_on_follow_through(assignment, self.students, self.grant, context)


@dataclass(frozen=True)
class ImportMarks(Long, AssignmentAction):
    default_reason, title = "Marked in a spreadsheet.", "Entering the marks"

    path: Path

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> Notes:
        return read_sheet(assignment, self.path, context)


@dataclass(frozen=True)
class ReplyToRequest(AssignmentAction):
    """Answers a regrade request, and saves any new score or comment that was typed with the reply."""

    student: Student
    reply: str
    entry: Entry
    seen: str | None = None

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> None:
        blank = Entry(self.entry.variable)
        with assignment.course.gradebook.transaction():
            regrade_requests.reply(assignment, self.student, self.entry.variable, self.reply, context)
            if self.entry != blank and (changed := self._changed(assignment)) != blank:
                overrides.give_mark(assignment, self.student, changed, context, self.seen)

    def _changed(self, assignment: Assignment) -> Entry:
        """The entry without what the form only repeated."""
        typed = self.entry
        old = overrides.find_part(grade_student(assignment, self.student), typed.variable).result
        # The box shows a score to six figures.
        is_same = (
            typed.score is not None
            and old.score is not None
            and math.isclose(typed.score, old.score, rel_tol=1e-5)
        )
        return Entry(
            typed.variable,
            None if is_same else typed.score,
            None if typed.comment == old.comment else typed.comment,
        )
