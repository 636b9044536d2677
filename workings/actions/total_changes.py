"""Finds the course totals that an action moved."""

from datetime import datetime
from functools import partial
from itertools import chain
from typing import NamedTuple

from workings.common.cores import across_cores
from workings.common.progress import in_batches
from workings.common.students import Student
from workings.reports.course_totals import result_of, total_of
from workings.reports.summary_cache import grades_of
from workings.store.assignment import Assignment
from workings.store.course import Course


class TotalChange(NamedTuple):
    student: Student
    # Percentages. None is no total, as when nothing has counted yet.
    before: float | None
    after: float | None

    @property
    def gain(self) -> float:
        return 0 if self.before is None or self.after is None else round(self.after - self.before, 6)

    @property
    def falls(self) -> bool:
        return self.gain < 0

    @property
    def shown(self) -> list[str]:
        return ["none" if each is None else f"{round(each, 2):g}%" for each in (self.before, self.after)]

    def __str__(self) -> str:
        return f"{self.student.id}'s course total: was {self.shown[0]}; now {self.shown[1]}."


def total_changes(earlier: Course, later: Course, ids: list[str], moment: datetime) -> list[TotalChange]:
    return list(chain(*across_cores(partial(_compare, earlier, later, moment), in_batches(ids))))


def _compare(earlier: Course, later: Course, moment: datetime, ids: list[str]) -> list[TotalChange]:
    views, found = [(each.gradebook, Assignment.all_of(each), each.rules) for each in (earlier, later)], []
    for id_ in ids:
        students = [book.student(id_) for book, _, _ in views]
        before, after = (
            _total(student, assignments, rules.drop_lowest, moment)
            for student, (_, assignments, rules) in zip(students, views, strict=True)
        )
        change = TotalChange(next(filter(None, reversed(students)), Student(id_, "")), before, after)
        if change.gain or (before is None) != (after is None):
            found.append(change)
    return found


def _total(
    student: Student | None, assignments: list[Assignment], drop_lowest: int, moment: datetime
) -> float | None:
    if not (student and student.is_enrolled):
        return None
    grades = grades_of(assignments, student)
    results = [result_of(each, grades.get(each.id), moment) for each in assignments]
    return total_of(student, results, drop_lowest).percent
