"""Finds the course totals that an action moved."""

from collections.abc import Mapping
from datetime import datetime
from functools import partial
from itertools import chain
from typing import NamedTuple, TypeAlias

from workings.common.cores import across_cores
from workings.common.progress import in_batches
from workings.common.students import Student
from workings.reports.course_totals import Result, result_of, total_of
from workings.reports.summary_cache import grades_of
from workings.store.assignment import Assignment
from workings.store.course import Course

# One student's percentage in each assignment, by its id, before an action and after it.
Percents: TypeAlias = dict[str, tuple[float | None, ...]]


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


def total_changes(
    earlier: Course, later: Course, known: Mapping[str, Percents], moment: datetime
) -> list[TotalChange]:
    """Of the students in `known`. Any assignment that it leaves out is the same before and after."""
    return list(
        chain(*across_cores(partial(_compare, earlier, later, moment), in_batches(sorted(known.items()))))
    )


def _compare(
    earlier: Course, later: Course, moment: datetime, batch: list[tuple[str, Percents]]
) -> list[TotalChange]:
    views, found = [(Assignment.all_of(each), each.rules.drop_lowest) for each in (earlier, later)], []
    for id_, known in batch:
        if not (student := later.gradebook.student(id_) or earlier.gradebook.student(id_)):
            continue
        others = [each for each in views[1][0] if each.id not in known]
        grades = grades_of(others, student)
        percents = {
            each.id: (result_of(each, grades.get(each.id), moment).percent,) * 2 for each in others
        } | known
        totals = []
        for side, (assignments, drop_lowest) in enumerate(views):
            results = [Result(each, percents[each.id][side]) for each in assignments if each.id in percents]
            totals.append(total_of(student, results, drop_lowest).percent)
        change = TotalChange(student, *totals)
        if change.gain or totals.count(None) == 1:
            found.append(change)
    return found
