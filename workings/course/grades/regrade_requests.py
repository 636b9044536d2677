"""Students' requests for a part to be marked again, and the replies. Both are kept as decisions."""

from collections.abc import Iterable
from dataclasses import dataclass

from workings.common.students import Student
from workings.course.grades.overrides import find_part
from workings.course.grades.scoring import Grade
from workings.errors import WorkingsError
from workings.store.assignment import Assignment
from workings.store.decisions import decide
from workings.store.journal import ActionContext
from workings.store.records import Decision, Ruling

MAX_REASON = 2000
MAX_FOR_A_PART = 2


@dataclass(frozen=True)
class Appeal:
    request: Decision
    reply: Decision | None = None


def appeals_in(decisions: Iterable[Decision]) -> list[Appeal]:
    """A reply has the basis of its request, which counts the requests about that part."""
    known = {(each.ruling, each.variable, each.basis): each for each in decisions}
    requests = sorted(
        (each for each in known.values() if each.ruling is Ruling.APPEAL), key=lambda each: each.when
    )
    return [Appeal(each, known.get((Ruling.REPLY, each.variable, each.basis))) for each in requests]


def appeals_of(assignment: Assignment, student: Student) -> list[Appeal]:
    return appeals_in(assignment.course.gradebook.decisions(assignment.id, student.id))


def appeal(grade: Grade, variable: str, reason: str) -> None:
    assignment = grade.assignment
    if not grade.attempt or assignment.policy.hold_marks:
        raise WorkingsError("Nothing of yours has been marked yet.")
    variable, reason = find_part(grade, variable).variable, reason.strip()
    if not 0 < len(reason) <= MAX_REASON:
        raise WorkingsError(f"Say why the mark should change, in up to {MAX_REASON:,} characters.")
    with assignment.course.gradebook.transaction():
        earlier = [
            each for each in appeals_of(assignment, grade.student) if each.request.variable == variable
        ]
        if earlier and not earlier[-1].reply:
            if earlier[-1].request.value == reason:
                # The same request was sent twice, as by a double click.
                return
            raise WorkingsError("You have already asked about this part. The reply will appear on your page.")
        if len(earlier) >= MAX_FOR_A_PART:
            raise WorkingsError("This part has been looked at twice. Please talk to your instructor.")
        context = ActionContext("the student", "A regrade was asked for.", is_staff=False)
        decide(
            assignment,
            context,
            Ruling.APPEAL,
            reason,
            grade.student.id,
            variable=variable,
            basis=str(len(earlier) + 1),
        )


def reply(assignment: Assignment, student: Student, variable: str, text: str, context: ActionContext) -> None:
    """Answers the request that the author saw, and never a newer one."""
    if not text.strip():
        raise WorkingsError("Write a reply. The student will see it.")
    book = assignment.course.gradebook
    with book.transaction():
        seen = [
            each.request for each in appeals_in(book.as_of(context.seen).decisions(assignment.id, student.id))
        ]
        waiting = [each.request for each in appeals_of(assignment, student) if not each.reply]
        if not (
            request := next((each for each in waiting if each.variable == variable and each in seen), None)
        ):
            raise WorkingsError(
                "Someone has already answered this request. Reload the page to see the reply."
            )
        decide(
            assignment,
            context,
            Ruling.REPLY,
            text.strip(),
            student.id,
            variable=variable,
            basis=request.basis,
        )
