"""Students' requests for a part to be marked again, and the replies. Both are kept as decisions."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from workings.common.students import Student
from workings.course.grades.overrides import find_part
from workings.course.grades.scoring import Grade
from workings.errors import WorkingsError
from workings.store.assignment import Assignment
from workings.store.decisions import decide
from workings.store.journal import ActionContext
from workings.store.records import Attempt, Decision, Ruling

MAX_REASON = 2000
MAX_FOR_A_PART = 2


@dataclass(frozen=True)
class Appeal:
    request: Decision
    reply: Decision | None = None
    # The work that counted when it was made. None if that has been taken out of the gradebook.
    attempt: Attempt | None = None

    @property
    def typed(self) -> str:
        """The answer that it is about."""
        answer = self.attempt.answers.get(self.request.variable, "") if self.attempt else ""
        return answer if isinstance(answer, str) else answer.code

    def is_about(self, attempt: Attempt | None) -> bool:
        """Whether an attempt has the very answer, to the same numbers, that was asked about."""
        variable, own = self.request.variable, self.attempt
        return bool(own and attempt) and _answer_at(own, variable) == _answer_at(attempt, variable)

    def is_shown_in(self, grade: Grade) -> bool:
        """Whether it belongs beside one of this grade's answers."""
        variable = self.request.variable
        return variable in grade.parts and self.is_about(grade.attempt_at(variable))


def _answer_at(attempt: Attempt | None, variable: str) -> object:
    return attempt and (attempt.sheet, attempt.numbers, attempt.answers.get(variable))


def appeals_in(decisions: Iterable[Decision]) -> list[Appeal]:
    """A reply has the basis of its request, which counts the requests about that part."""
    known = {(each.ruling, each.variable, each.basis): each for each in decisions}
    requests = sorted(
        (each for each in known.values() if each.ruling is Ruling.APPEAL), key=lambda each: each.when
    )
    return [Appeal(each, known.get((Ruling.REPLY, each.variable, each.basis))) for each in requests]


def appeals_of(assignment: Assignment, student: Student) -> list[Appeal]:
    """Each with the work that it is about."""
    book = assignment.course.gradebook
    if not (appeals := appeals_in(book.decisions(assignment.id, student.id))):
        return []
    files = book.every_attempt(assignment.id, student.id)
    return [replace(each, attempt=_asked_about(each.request, files)) for each in appeals]


def _asked_about(request: Decision, files: list[Attempt]) -> Attempt | None:
    # Release 0.2 did not record the attempt, so the last that was in by then is taken.
    possible = [
        each
        for each in files
        if (
            each.id == request.attempt
            if request.attempt
            else not each.fault and each.received_at <= request.when
        )
    ]
    return max(possible, key=lambda each: each.id, default=None)


def appeal(grade: Grade, variable: str, reason: str) -> None:
    assignment = grade.assignment
    if not grade.attempt or assignment.policy.hold_marks:
        raise WorkingsError("Nothing of yours has been marked yet.")
    variable, reason = find_part(grade, variable).variable, reason.strip()
    if not 0 < len(reason) <= MAX_REASON:
        raise WorkingsError(f"Say why the mark should change, in up to {MAX_REASON:,} characters.")
    with assignment.course.gradebook.transaction():
        every = [each for each in appeals_of(assignment, grade.student) if each.request.variable == variable]
        attempt = grade.attempt_at(variable) or grade.attempt
        earlier = [each for each in every if each.is_about(attempt)]
        if earlier and not earlier[-1].reply:
            if earlier[-1].request.value == reason:
                # The same request was sent twice, as by a double click.
                return
            raise WorkingsError("You have already asked about this part. The reply will appear on your page.")
        if len(earlier) >= MAX_FOR_A_PART:
            raise WorkingsError("This answer has been looked at twice. Please talk to your instructor.")
        context = ActionContext("the student", "A regrade was asked for.", is_staff=False)
        decide(
            assignment,
            context,
            Ruling.APPEAL,
            reason,
            grade.student.id,
            variable=variable,
            basis=str(len(every) + 1),
            attempt=attempt.id,
        )


def reply(
    assignment: Assignment,
    student: Student,
    variable: str,
    text: str,
    context: ActionContext,
    number: str = "",
) -> None:
    """Answers the request that the author saw, and never a newer one."""
    if not text.strip():
        raise WorkingsError("Write a reply. The student will see it.")
    book = assignment.course.gradebook
    with book.transaction():
        seen = [
            each.request for each in appeals_in(book.as_of(context.seen).decisions(assignment.id, student.id))
        ]
        waiting = [
            each.request
            for each in appeals_of(assignment, student)
            if not each.reply and number in ("", each.request.basis)
        ]
        if not (
            request := next((each for each in waiting if each.variable == variable and each in seen), None)
        ):
            is_known = any(each.variable == variable for each in seen)
            raise WorkingsError(
                "Someone has already answered this request. Reload the page to see the reply."
                if is_known
                else f"{student.id} has not asked about `{variable}`."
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
