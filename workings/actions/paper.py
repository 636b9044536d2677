"""Actions that take in work that was done on paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from workings.actions.action import AssignmentAction, Long, Notes
from workings.common.progress import Progress
from workings.common.students import Student
from workings.course.assignments.scheduling import draft_warnings
from workings.course.paper import scans
from workings.course.paper.spreadsheet import read_transcripts
from workings.course.paper.transcripts import Transcript, enter
from workings.errors import counted
from workings.store.assignment import Assignment
from workings.store.journal import ActionContext


@dataclass(frozen=True)
class EnterPaper(AssignmentAction):
    default_reason = "Answers were typed in from paper."

    transcript: Transcript
    submitted_at: datetime | None = None

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> Notes:
        return [
            *draft_warnings(assignment),
            *enter(assignment, [self.transcript], self.submitted_at, context),
        ]


@dataclass(frozen=True)
class ImportPaper(Long, AssignmentAction):
    default_reason, title = "Answers on paper were imported.", "Importing the answers"

    path: Path
    submitted_at: datetime | None = None

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> Notes:
        transcripts, notes = read_transcripts(assignment, self.path)
        notes += enter(assignment, transcripts, self.submitted_at, context, progress)
        return [
            *draft_warnings(assignment),
            f"Found the answers of {counted(len(transcripts), 'sheet')}.",
            *notes,
        ]


@dataclass(frozen=True)
class AttachScans(AssignmentAction):
    default_reason = "A scan was attached."

    student: Student
    # Each file's name and content.
    files: Sequence[tuple[str, bytes]]

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> None:
        with assignment.course.gradebook.transaction():
            for name, content in self.files:
                scans.attach(assignment, self.student.id, name, content, context)


@dataclass(frozen=True)
class RemoveScan(AssignmentAction):
    default_reason = "The scan does not belong here."

    student: Student
    digest: str

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> None:
        scans.remove(assignment, self.student.id, self.digest, context)
