"""The class report as plain data, so that one process can work it out and another show it."""

from dataclasses import dataclass
from datetime import datetime

from workings.autograder.assignment import Assignment
from workings.autograder.decisions import Author
from workings.autograder.online.tokens import digest_of
from workings.autograder.platforms.roster import Student
from workings.autograder.records import Attempt, Ruling
from workings.autograder.reports.analysis import CommonMistake
from workings.autograder.reports.class_report import Row, gather
from workings.autograder.scoring import Status
from workings.autograder.times import now
from workings.templates.charts import Chart


@dataclass(frozen=True)
class ProblemRow:
    number: int
    title: str
    difficulty: float | None
    discrimination: float | None
    mistakes: list[CommonMistake]


@dataclass(frozen=True)
class Overview:
    revision: int
    made: datetime
    max_score: float
    median: float | None
    distribution: Chart
    counts: dict[Status, int]
    rows: list[Row]
    problems: list[ProblemRow]
    prose_waiting: dict[str, int]
    notes: list[tuple[Student, list[str]]]
    unmatched: list[Attempt]


def overview_of(assignment: Assignment, revision: int) -> Overview:
    """Read `revision` before opening the assignment: the result is then at least that new."""
    made, report = now(), gather(assignment)
    return Overview(
        revision=revision,
        made=made,
        max_score=report.max_score,
        median=report.median,
        distribution=report.distribution,
        counts={status: len(report.having(status)) for status in Status},
        rows=report.rows,
        problems=[
            ProblemRow(
                each.question.number,
                str(each.question.title),
                each.difficulty,
                each.discrimination,
                each.commonest,
            )
            for each in report.analysis.problems
        ],
        prose_waiting=dict(report.analysis.prose_waiting),
        notes=[(row.student, notes) for row, notes in report.queue],
        unmatched=report.unmatched,
    )


def note_id(note: str) -> str:
    return digest_of(note)[:12]


def open_notes(assignment: Assignment, overview: Overview) -> list[tuple[Student, list[str]]]:
    """The queue, less what someone has dismissed."""
    history = assignment.course.gradebook.rulings(assignment.name, Ruling.DISMISS)
    dismissed = {(each.student, each.variable) for each in history}
    queue = [
        (student, [note for note in notes if (student.id, note_id(note)) not in dismissed])
        for student, notes in overview.notes
    ]
    return [(student, notes) for student, notes in queue if notes]


def dismiss(assignment: Assignment, student: Student, note_ids: list[str], who: str) -> None:
    author = Author(who, "A note in the queue was dealt with.")
    with assignment.course.gradebook.transaction():
        for each in note_ids:
            author.decide(assignment, Ruling.DISMISS, "done", student, each)
