"""Timed quizzes: starting a student's clock, and handing in what they had typed when it ran out."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime

from workings.common.students import Student
from workings.common.times import now
from workings.course.submissions.confirmation import answered
from workings.course.submissions.drafts import load_draft, parts_by_variable, typed_since
from workings.course.submissions.eligibility import IN_TRANSIT, Eligibility, eligibility_of
from workings.course.submissions.submitting import submit_draft
from workings.errors import WorkingsError
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.deadlines import Clock, clocks_of
from workings.store.decisions import decide, standing
from workings.store.journal import ActionContext
from workings.store.records import Attempt, Ruling


def start(assignment: Assignment, student: Student, moment: datetime) -> None:
    """Starting again, as from a second device, leaves the clock as it is."""
    with assignment.course.gradebook.transaction():
        allowed = eligibility_of(assignment.fresh(), student, moment)
        if allowed.clock or not allowed.minutes:
            return
        if not allowed.can_start:
            raise WorkingsError(f"This cannot be started. {allowed.refusal}")
        context = ActionContext("the student", "The quiz was started.", is_staff=False)
        decide(assignment, context, Ruling.START, moment.isoformat(), student.id, basis=allowed.sheet.code)


def submit_if_time_is_up(allowed: Eligibility) -> Attempt | None:
    """It counts as handed in when the time ran out, however much later this is called."""
    if not (allowed.clock and allowed.is_time_up and (typed := typed_since(allowed))):
        return None
    draft = load_draft(allowed, parts_by_variable(allowed.assignment.sheet(allowed.sheet)))
    attempt = None
    if draft.changed and answered(draft.answers) and allowed.left:
        # The limit may have been shortened to before their last submission, which this must still follow.
        moment = max(
            [allowed.clock.ends, *(each.received_at for each in allowed.submissions if each.by_link)]
        )
        attempt = submit_draft(replace(allowed, moment=moment), draft, None, is_automatic=True)
    allowed.assignment.course.gradebook.drafts.forget(allowed.sheet.code, typed)
    return attempt


def clocks_in(assignment: Assignment, sheets: set[str] | None = None) -> Iterator[tuple[Student, str, Clock]]:
    """Each student who has started, with their sheet's code and their clock. `sheets` narrows them."""
    for each in assignment.course.gradebook.rulings(assignment.id, Ruling.START):
        if (sheets is None or each.basis in sheets) and (student := assignment.student(each.student)):
            clock = clocks_of(assignment, student, standing(assignment, student.id)).get(each.basis)
            if clock:
                yield student, each.basis, clock


def submit_overdue(assignments: Iterable[Assignment]) -> list[tuple[Assignment, Attempt]]:
    """For all whose time is up. An attempt that is not final should be passed to `run_code`."""
    handed_in, moment = [], now()
    for assignment in (each for each in assignments if each.policy.time_limit):
        typed_on = assignment.course.gradebook.drafts.sheets()
        for student, sheet, clock in clocks_in(assignment, typed_on) if typed_on else ():
            if moment > clock.ends + IN_TRANSIT and (
                attempt := submit_if_time_is_up(eligibility_of(assignment, student, moment, sheet))
            ):
                handed_in.append((assignment, attempt))
    return handed_in


def catch_up(course: Course) -> None:
    """For a command or a script, as the server that would have handed this work in may be stopped."""
    timed = course.gradebook.assignments_that_set("time_limit")
    submit_overdue(filter(None, (Assignment.with_id(course, each) for each in timed)))
