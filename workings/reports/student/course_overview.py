"""One student's whole course: each assignment that they were set, and their total."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from workings.common.students import Student
from workings.course.grades.scoring import Grade
from workings.course.submissions.drafts import has_unsubmitted_work
from workings.course.submissions.eligibility import Eligibility, eligibility_of
from workings.reports.course_totals import Result, Total, result_of, total_of
from workings.reports.summaries import Score
from workings.reports.summary_cache import grades_of
from workings.store.assignment import Assignment
from workings.store.course import Course

# This many assignments are shown in full, so that the page costs little more at the end of a term.
IN_FULL = 3


@dataclass(frozen=True)
class Entry:
    allowed: Eligibility
    result: Result
    has_unsubmitted_work: bool


@dataclass(frozen=True)
class Overview:
    # Those that take new work, or will, with the soonest due first, and then those that do not.
    open: list[Entry]
    closed: list[Entry]
    # It lists every assignment, those that have no entry too.
    total: Total


def overview(
    course: Course,
    assignments: Sequence[Assignment],
    student: Student,
    moment: datetime,
    in_full: int | None = IN_FULL,
) -> Overview:
    """Marks that are held back are left out of the total too, as they could be worked out from it."""
    published = [each for each in assignments if not each.policy.draft]
    grades = grades_of(published, student)
    results = [
        Result(each, None, "held") if each.policy.hold_marks else result_of(each, grades[each.id], moment)
        for each in published
        if each.id in grades
    ]
    newest_first = results[::-1]
    pressing = sorted(
        newest_first, key=lambda each: _urgency(each.assignment, grades[each.assignment.id], moment)
    )
    entries = []
    for result in (each for each in results if any(each is other for other in pressing[:in_full])):
        allowed = eligibility_of(result.assignment, student, moment)
        entries.append(Entry(allowed, result, has_unsubmitted_work(allowed)))
    entries.sort(key=lambda each: (not each.allowed.due, each.allowed.due or moment))
    current = [each for each in entries if _is_current(each.allowed)]
    closed = [each for each in entries if not _is_current(each.allowed)]
    return Overview(current, closed, total_of(student, results, course.rules.drop_lowest))


def _urgency(assignment: Assignment, grade: Score | Grade, moment: datetime) -> tuple[int, datetime]:
    """Work that is still to do comes first, and then what can still be improved, the soonest due ahead."""
    if grade.due and moment > assignment.policy.last_moment(grade.due, assignment.course.zone):
        return 4, moment
    is_unfinished = grade.score is None or (
        assignment.is_mastery and grade.score + grade.pending < grade.max_score
    )
    return (0 if is_unfinished else 2) + (0 if grade.due else 1), grade.due or moment


def _is_current(allowed: Eligibility) -> bool:
    is_handed_in_elsewhere = not allowed.limit and not allowed.days_late and not allowed.submissions
    return allowed.can_submit or not allowed.is_open or is_handed_in_elsewhere
