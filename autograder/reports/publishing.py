"""Writes an assignment's reports and feedback pages from the gradebook, one student at a time."""

import json
import statistics
import zlib
from collections.abc import Container, Iterator
from dataclasses import dataclass
from pathlib import Path

from workings.autograder.assignment import Assignment, Progress, quietly
from workings.autograder.files import replacing, write_text
from workings.autograder.platforms.roster import Student, file_stem
from workings.autograder.platforms.tables import write_table
from workings.autograder.records import Attempt
from workings.autograder.reports.analysis import Analysis
from workings.autograder.reports.feedback import homework_page
from workings.autograder.reports.lookalikes import Lookalikes
from workings.autograder.results import tidy_score
from workings.autograder.scoring import Grade, Status, grade_student
from workings.autograder.times import now, show_time
from workings.templates.charts import Chart, bar_chart
from workings.templates.environment import stream

FORMAT = 1
Cell = str | float | None


@dataclass(frozen=True)
class Row:
    """What is kept of a student's grade while the rest of the class is marked."""

    student: Student
    status: Status
    score: float | None
    pending: float
    penalty: float
    days_late: int
    is_excused: bool
    submitted_at: str
    attempts: int
    flags: list[str]
    # None where the problem has nothing but pending points, or was not graded.
    problem_scores: list[float | None]
    zlib_problems: bytes

    @property
    def page(self) -> str:
        return f"{file_stem(self.student.id)}.html"


@dataclass(frozen=True)
class Report:
    assignment: Assignment
    rows: list[Row]
    analysis: Analysis
    unmatched: list[Attempt]

    @property
    def max_score(self) -> float:
        return self.assignment.specimen.points

    @property
    def index(self) -> Path:
        return self.assignment.folder / "reports" / "index.html"

    @property
    def pages(self) -> dict[str, str]:
        return {row.student.id: row.page for row in self.rows}

    def having(self, status: Status) -> list[Row]:
        return [row for row in self.rows if row.status == status and not row.is_excused]

    @property
    def queue(self) -> list[tuple[Row, list[str]]]:
        """Everything but prose that a person should look at, whole files first."""
        items = [(row, [*row.flags, *self.analysis.stuck.get(row.student.id, ())]) for row in self.rows]
        return sorted((each for each in items if each[1]), key=lambda each: each[0].status is Status.GRADED)

    @property
    def percentages(self) -> list[float]:
        """Each score as a share of the points that have been marked."""
        decided = [(row.score or 0, self.max_score - row.pending) for row in self.having(Status.GRADED)]
        return [100 * score / points for score, points in decided if points > 1e-9]

    @property
    def median(self) -> float | None:
        return statistics.median(percentages) if (percentages := self.percentages) else None

    @property
    def distribution(self) -> Chart:
        counts = [0] * 10
        for percentage in self.percentages:
            counts[min(9, int(percentage / 10 + 1e-9))] += 1
        bands = [f"{low}–{low + 9 + (low == 90)}" for low in range(0, 100, 10)]
        return bar_chart(
            "Students in each band", bands, {"Students": counts}, "Percent of the points marked so far"
        )

    def table(self) -> list[list[Cell]]:
        heading: list[Cell] = ["id", "name", "email", "status", "score", "max_score", "pending", "excused"]
        heading += [
            "submitted_at",
            "days_late",
            "penalty",
            *self.assignment.record.problems.values(),
            "flags",
        ]
        return [heading, *map(self._cells, self.rows)]

    def _cells(self, row: Row) -> list[Cell]:
        scores = map(tidy_score, (row.score, self.max_score, row.pending))
        cells: list[Cell] = [row.student.id, row.student.name, row.student.email, row.status.value, *scores]
        cells += ["yes" * row.is_excused, row.submitted_at, row.days_late, tidy_score(row.penalty)]
        return [*cells, *map(tidy_score, row.problem_scores), " | ".join(row.flags)]


def gather(assignment: Assignment, progress: Progress = quietly, pages_for: Container[str] = ()) -> Report:
    analysis, lookalikes, rows = Analysis(assignment.specimen), Lookalikes(), []
    for student in progress(assignment.students, "Marking"):
        grade = grade_student(assignment, student)
        analysis.add(grade)
        if grade.marked:
            lookalikes.add(student.id, grade.marked.sheet, grade.marked)
        elif issued := assignment.current_sheet(student):
            lookalikes.add(student.id, assignment.sheet(issued), None)
        if student.id in pages_for:
            write_text(assignment.path_for(student, "feedback", ".html"), homework_page(assignment, grade))
        rows.append(_row(assignment, grade))
    for row in rows:
        row.flags.extend(lookalikes.notes(row.student.id))
    return Report(assignment, rows, analysis, assignment.course.gradebook.unmatched(assignment.name))


def publish(assignment: Assignment, progress: Progress = quietly, only: Student | None = None) -> Report:
    """With `only`, no other student's page is written, as worked solutions are slow to make."""
    book = assignment.course.gradebook
    while True:
        version = book.version()
        current = Assignment.open(assignment.course, assignment.name)
        report = gather(current, progress, {each.id for each in ([only] if only else current.students)})
        folder = report.index.parent
        write_text(folder / "grades.json", _as_json(report))
        write_text(
            report.index,
            stream("html/index.html.j2", report=report, made=show_time(now(), assignment.course.zone)),
        )
        with replacing(folder / "grades.csv") as draft:
            write_table(draft, {"Grades": report.table()})
        # If another run changed the gradebook meanwhile, these files may have replaced newer ones.
        if book.version() == version:
            return report


def _row(assignment: Assignment, grade: Grade) -> Row:
    results = grade.marked.results if grade.marked else []
    scores = [None if 0 < result.pending == result.max_score else result.score for result in results]
    submitted_at = grade.attempt.submitted_at if grade.attempt else None
    return Row(
        student=grade.student,
        status=grade.status,
        score=grade.score,
        pending=grade.pending,
        penalty=grade.penalty,
        days_late=grade.days_late,
        is_excused=grade.is_excused,
        submitted_at=submitted_at.astimezone(assignment.course.zone).isoformat(timespec="seconds")
        if submitted_at
        else "",
        attempts=len(grade.attempts),
        flags=grade.flags,
        problem_scores=scores or [None] * len(assignment.problems),
        zlib_problems=zlib.compress(
            json.dumps({each.problem: each.as_json() for each in results}).encode(), level=1
        ),
    )


def _as_json(report: Report) -> Iterator[str]:
    """Written a student at a time, as a large class would not fit in memory at once."""
    unmatched = [
        {"file": each.file_name, "why": " ".join([each.fault, *each.flags]).strip()}
        for each in report.unmatched
    ]
    opening = {"format": FORMAT, "assignment": report.assignment.name, "unmatched": unmatched}
    yield json.dumps(opening)[:-1] + ', "students": ['
    max_score = tidy_score(report.max_score)
    for position, row in enumerate(report.rows):
        fields = {
            "id": row.student.id,
            "name": row.student.name,
            "status": row.status.value,
            "score": tidy_score(row.score),
            "max_score": max_score,
            "pending": tidy_score(row.pending),
            "excused": row.is_excused,
            "submitted_at": row.submitted_at or None,
            "days_late": row.days_late,
            "penalty": tidy_score(row.penalty),
            "attempts": row.attempts,
            "flags": row.flags,
        }
        problems = zlib.decompress(row.zlib_problems).decode()
        yield f'{"," * bool(position)}\n{json.dumps(fields)[:-1]}, "problems": {problems}}}'
    yield "\n]}\n"
