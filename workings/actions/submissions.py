"""Actions that take in submitted files, or decide about them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from workings.actions.action import AssignmentAction, Long, Notes, Outcome, open_by_id
from workings.common.progress import Progress, quietly
from workings.common.students import Student
from workings.course.assignments.scheduling import draft_warnings
from workings.course.grades.accommodations import choose_attempt
from workings.course.grades.regrading import edit_notes
from workings.course.roster import some
from workings.course.submissions import file_decisions
from workings.course.submissions.attempts import Instructions
from workings.course.submissions.downloads import take_in
from workings.course.submissions.rerunning import attempts_to_rerun, rerun
from workings.reports.class_report import Report
from workings.reports.publishing import publish
from workings.reports.queue import dismiss
from workings.reports.while_grading import GradingReporter
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import ActionContext


@dataclass(frozen=True)
class GradeFiles(Long, AssignmentAction):
    default_reason, title = "Work came in.", "Grading the submissions"

    # A notebook, a folder or a zip.
    path: Path
    instructions: Instructions = field(default_factory=Instructions)
    # `apply` sets it, where the reports are to be written.
    reporter: GradingReporter | None = None

    def apply(
        self, course: Course, context: ActionContext, progress: Progress = quietly, with_reports: bool = True
    ) -> Outcome:
        assignment = Assignment.with_id(course, self.assignment_id) if with_reports else None
        action = replace(self, reporter=GradingReporter.of(assignment)) if assignment else self
        return AssignmentAction.apply(action, course, context, progress, with_reports)

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> Notes:
        return [
            *draft_warnings(assignment),
            *edit_notes(assignment),
            *take_in(assignment, self.path, self.instructions, context, progress, self.reporter),
        ]

    def refresh(
        self, course: Course, outcome: Outcome, progress: Progress, with_reports: bool
    ) -> list[Report]:
        """Grading always writes the whole report and every feedback page, even if no file was new."""
        super().refresh(course, outcome, progress, with_reports=False)
        if not with_reports:
            return []
        return [publish(open_by_id(course, self.assignment_id), progress, reporter=self.reporter)]


@dataclass(frozen=True)
class RunCodeAgain(Long, AssignmentAction):
    default_reason, title = "The code was run again.", "Running the code again"

    # With none, the whole class.
    students: Sequence[Student] = ()
    # Also work in which no code failed.
    everything: bool = False
    cluster: str = ""
    run_unisolated: bool = False

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> Notes:
        if not (attempts := attempts_to_rerun(assignment, self.students, self.everything)):
            return [f"No submission has code{'' if self.everything else ' that failed or was not run'}."]
        return rerun(assignment, attempts, self.cluster, self.run_unisolated, context, progress)


@dataclass(frozen=True)
class GiveFile(Long, AssignmentAction):
    default_reason, title = "The file is this student's.", "Giving the file to a student"

    attempt: int
    student: Student

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> Notes:
        return file_decisions.give_file(assignment, self.attempt, self.student, context)


@dataclass(frozen=True)
class SetAside(AssignmentAction):
    default_reason = "The file does not belong here."

    attempt: int

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> None:
        file_decisions.set_aside(assignment, self.attempt, context)


@dataclass(frozen=True)
class BringBack(AssignmentAction):
    default_reason = "The file was brought back."

    attempt: int

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> Notes:
        # While it was set aside, the same file may have been given to someone else.
        digest = file_decisions.find_attempt(assignment, self.attempt).digest
        twins = assignment.course.gradebook.attempts_with_digest(assignment.id, digest)
        others = [
            found for each in twins if each.id != self.attempt and (found := assignment.student(each.student))
        ]
        file_decisions.set_aside(assignment, self.attempt, context, undo=True)
        return [f"Warning: the same file is also the work of {some(others)}."] if others else []


@dataclass(frozen=True)
class SetTime(AssignmentAction):
    attempt: int
    submitted_at: datetime

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> None:
        file_decisions.set_time(assignment, self.attempt, self.submitted_at, context)


@dataclass(frozen=True)
class ChooseAttempt(AssignmentAction):
    student: Student
    # With None, the assignment's setting decides again.
    attempt: int | None

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> None:
        choose_attempt(assignment, self.student, self.attempt, context)


@dataclass(frozen=True)
class DismissNotes(AssignmentAction):
    default_reason = "Notes in the queue were dealt with."

    # By student id.
    note_ids: Mapping[str, Sequence[str]]

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> None:
        dismiss(assignment, self.note_ids, context)


@dataclass(frozen=True)
class RestoreNotes(DismissNotes):
    default_reason = "Notes were put back in the queue."

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> None:
        dismiss(assignment, self.note_ids, context, undo=True)
