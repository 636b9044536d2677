"""Each enrolled student's percentage in every assignment, and their total for the course."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from workings.autograder.marking.results import tidy_score
from workings.common.students import Student
from workings.common.times import now
from workings.course.grades.scoring import Grade, Status
from workings.course.grades.totals import Weighted, mean, to_drop
from workings.platforms.spreadsheets.workbooks import Cell
from workings.reports.class_report import Report
from workings.reports.summaries import Row, Score
from workings.store.assignment import Assignment


@dataclass(frozen=True)
class Result:
    """One student's, in one assignment."""

    assignment: Assignment
    # None is left out of the total.
    percent: float | None
    # Why it is as it is, where the number does not say: excused, missing, unreadable, pending, and so on.
    remark: str = ""


@dataclass(frozen=True)
class Total:
    student: Student
    results: list[Result]
    dropped: list[str]
    percent: float | None

    @property
    def unsettled(self) -> list[str]:
        """The assignments that are left out only because their work could not be read."""
        return [each.assignment.name for each in self.results if each.remark == "unreadable"]

    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.student.id,
            "name": self.student.name,
            "section": self.student.section,
            "percent": tidy_score(self.percent),
            "assignments": {each.assignment.name: tidy_score(each.percent) for each in self.results},
            "dropped": self.dropped,
            "unsettled": self.unsettled,
            "remarks": {each.assignment.name: each.remark for each in self.results if each.remark},
        }


def result_of(assignment: Assignment, grade: Row | Score | Grade | None, moment: datetime) -> Result:
    if not grade:
        return Result(assignment, None, "not set")
    if assignment.policy.draft:
        return Result(assignment, None, "draft")
    if grade.is_excused:
        return Result(assignment, None, "excused")
    if grade.status is Status.MISSING:
        is_overdue = grade.due and assignment.policy.days_late(moment, grade.due, assignment.course.zone)
        return Result(assignment, 0, "missing") if is_overdue else Result(assignment, None, "not due")
    if grade.score is None:
        # A failure to grade is not a zero.
        return Result(assignment, None, "unreadable")
    is_decided = grade.max_score - grade.pending > 1e-9
    percent = 100 * grade.score / grade.max_score if is_decided else None
    return Result(assignment, percent, "pending" if grade.pending else "")


def total_of(student: Student, results: list[Result], drop_lowest: int) -> Total:
    weighted = {
        each.assignment.name: Weighted(each.percent, each.assignment.policy.weight)
        for each in results
        if each.percent is not None
    }
    dropped = to_drop(weighted, drop_lowest)
    return Total(student, results, dropped, mean({k: v for k, v in weighted.items() if k not in dropped}))


def course_totals(students: Iterable[Student], reports: Sequence[Report], drop_lowest: int) -> list[Total]:
    moment = now()
    rows = [(each.assignment, {row.student.id: row for row in each.rows}) for each in reports]
    return [
        total_of(student, [result_of(each, own.get(student.id), moment) for each, own in rows], drop_lowest)
        for student in students
        if student.is_enrolled
    ]


def totals_table(totals: Sequence[Total], names: Sequence[str]) -> list[list[Cell]]:
    table: list[list[Cell]] = [
        ["id", "name", "email", "section", *names, "total", "dropped", "remarks", "unsettled"]
    ]
    for each in totals:
        student, percents = each.student, [*(result.percent for result in each.results), each.percent]
        remarks = "; ".join(
            f"{result.assignment.name}: {result.remark}" for result in each.results if result.remark
        )
        cells: list[Cell] = [
            student.id,
            student.name,
            student.email,
            student.section,
            *map(tidy_score, percents),
        ]
        table.append([*cells, ", ".join(each.dropped), remarks, ", ".join(each.unsettled)])
    return table
