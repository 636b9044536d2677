"""One student's whole course: each assignment that they were set, and their total."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from workings.common.students import Student
from workings.course.submissions.drafts import has_unsubmitted_work
from workings.course.submissions.eligibility import Eligibility, eligibility_of
from workings.reports.course_totals import Result, Total, result_of, total_of
from workings.store.assignment import Assignment
from workings.store.course import Course


@dataclass(frozen=True)
class Entry:
    allowed: Eligibility
    result: Result
    has_unsubmitted_work: bool


@dataclass(frozen=True)
class Overview:
    # Those that still take new work, the soonest due first, and then the rest.
    open: list[Entry]
    closed: list[Entry]
    total: Total


def overview(
    course: Course, assignments: Iterable[Assignment], student: Student, moment: datetime
) -> Overview:
    """Marks that are held back are left out of the total too, as they could be worked out from it."""
    entries = []
    for each in assignments:
        allowed = eligibility_of(each, student, moment)
        result = (
            Result(each, None, "held") if each.policy.hold_marks else result_of(each, allowed.grade, moment)
        )
        entries.append(Entry(allowed, result, has_unsubmitted_work(allowed)))
    total = total_of(student, [each.result for each in entries], course.rules.drop_lowest)
    entries.sort(key=lambda each: (not each.allowed.due, each.allowed.due or moment))
    current = [each for each in entries if _is_current(each.allowed)]
    return Overview(current, [each for each in entries if not _is_current(each.allowed)], total)


def _is_current(allowed: Eligibility) -> bool:
    is_handed_in_elsewhere = not allowed.limit and not allowed.days_late and not allowed.submissions
    return not allowed.refusal or is_handed_in_elsewhere
