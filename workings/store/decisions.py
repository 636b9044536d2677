"""Records what people decide, with who, when and why, and says which decisions still stand."""

from datetime import datetime
from typing import TypeAlias

from workings.common.times import now
from workings.store.assignment import Assignment
from workings.store.gradebook import as_body, decision_address
from workings.store.journal import ActionContext
from workings.store.records import Decision, Ruling

# By ruling, by what it is about, and by its basis. The last two are empty for most rulings.
Standing: TypeAlias = dict[tuple[Ruling, str, str], Decision]


def decide(
    assignment: Assignment,
    context: ActionContext,
    ruling: Ruling,
    value: float | str | None,
    student: str = "",
    **subject: object,
) -> None:
    """`subject` holds the Decision's other fields. Deciding what already holds records nothing."""
    fields = {"who": context.who, "when": now(), "why": context.why} | subject
    decision = Decision.model_validate({"ruling": ruling, "student": student, "value": value, **fields})
    book, address = assignment.course.gradebook, decision_address(assignment.id, decision)
    with book.transaction():
        old = Decision.model_validate_json(body) if (body := book.get(address)) else None
        if _substance(old) != _substance(decision):
            book.put(context, address, as_body(decision))


def withdraw(assignment: Assignment, context: ActionContext, given: Decision) -> None:
    decide(assignment, context, given.ruling, None, given.student, variable=given.variable, basis=given.basis)


def _substance(decision: Decision | None) -> object:
    if not decision or decision.value is None:
        return None
    return decision.value, decision.terms, decision.origin, decision.may_be_late, decision.submitted_at


def standing(assignment: Assignment, student: str) -> Standing:
    decisions = assignment.course.gradebook.decisions(assignment.id, student)
    return {(each.ruling, each.variable, each.basis): each for each in decisions if each.value is not None}


def ruled_time(decisions: Standing, ruling: Ruling) -> datetime | None:
    value = ruled(decisions, ruling)
    return datetime.fromisoformat(str(value)) if value else None


def ruled(decisions: Standing, ruling: Ruling) -> float | str | None:
    """The value of a ruling that concerns the student's whole assignment."""
    decision = decisions.get((ruling, "", ""))
    return decision.value if decision else None
