"""One student's work as staff see it, with overrides and replies."""

import math

from fastapi import APIRouter, Depends, Request
from starlette.exceptions import HTTPException
from starlette.responses import Response

from workings.common.students import Student
from workings.common.times import now
from workings.course.grades import overrides, regrade_requests
from workings.course.grades.accommodations import choose_attempt
from workings.course.grades.overrides import Entry, give_mark, version_of, withdraw_mark
from workings.course.grades.scoring import grade_student, with_attempt
from workings.course.submissions.eligibility import allowance
from workings.errors import WorkingsError
from workings.reports.accepted_ranges import accepted_ranges
from workings.store.assignment import Assignment
from workings.store.decisions import ruled
from workings.store.journal import ActionContext
from workings.store.records import Ruling
from workings.web.access import Chosen, Named, staff_gate, staff_path
from workings.web.forms import Form, Posted, safe_name
from workings.web.pages import download, page
from workings.web.staff.run_action import TheActor

router = APIRouter(prefix="/staff/a/{name}/work", dependencies=[Depends(staff_gate)])


def _home(assignment: Assignment, student: Student, **query: str) -> str:
    return staff_path(assignment, "/work", student=student.id, **query)


@router.get("")
def work(request: Request, assignment: Named, student: Chosen, part: str = "", reply: str = "") -> Response:
    book, grade = assignment.course.gradebook, grade_student(assignment, student)
    return page(
        request,
        "work",
        grade=grade,
        ranges=accepted_ranges(grade),
        scores={each.id: with_attempt(grade, each).score for each in grade.attempts if not each.fault},
        is_chosen=ruled(grade.decisions, Ruling.ATTEMPT) is not None,
        set_aside=book.attempts(assignment.id, student.id, set_aside=True),
        allowed=allowance(assignment, student, now()),
        appeals=regrade_requests.appeals_of(assignment, student),
        unsent_replies={part: reply},
        history=book.decision_history(assignment.id, student.id),
        version_of=version_of,
    )


@router.get("/file")
def submitted_file(assignment: Named, student: Chosen, attempt: int) -> Response:
    book = assignment.course.gradebook
    if not (found := book.attempt_numbered(assignment.id, attempt)) or found.student != student.id:
        raise HTTPException(404, "This student has no such attempt.")
    return download(safe_name(found.file_name), book.file(found.digest))


@router.get("/key")
def worked_solutions(request: Request, assignment: Named, student: Chosen) -> Response:
    issued = assignment.current_sheet(student)
    assert issued
    return page(request, "staff/key", student=student, sheet=assignment.sheet(issued))


def _entry(form: Posted) -> Entry:
    score = form.number("score", "The score") if form.text("score") else None
    return Entry(form.text("part"), score, form.text("comment") if "comment" in form else None)


@router.post("/mark")
def change_mark(assignment: Named, student: Chosen, actor: TheActor, form: Form) -> Response:
    part, seen = form.text("part"), form.text("seen")
    # A reply that was typed, but not sent, is still in its box afterwards.
    unsent = {"part": part, "reply": form.text("reply")} if form.text("reply") else {}
    then = f"{_home(assignment, student, **unsent)}#{part}"
    if "withdraw" in form:
        why = "The mark was withdrawn."
        return actor.act(assignment, lambda each, by: withdraw_mark(each, student, part, by, seen), then, why)
    if (entry := _entry(form)).score is None and not entry.comment:
        raise WorkingsError("Give a score, a comment, or both.")
    return actor.act(assignment, lambda each, by: give_mark(each, student, entry, by, seen), then)


@router.post("/reply")
def reply(assignment: Named, student: Chosen, actor: TheActor, form: Form) -> Response:
    """Saves any new score or comment that was typed above the reply, in the same action."""
    typed, text = _entry(form), form.text("reply")

    def deed(each: Assignment, by: ActionContext) -> None:
        with each.course.gradebook.transaction():
            regrade_requests.reply(each, student, typed.variable, text, by)
            if typed == Entry(typed.variable):
                return
            old = overrides.find_part(grade_student(each, student), typed.variable).result
            # The box shows a score to six figures.
            is_same = None not in (typed.score, old.score) and math.isclose(
                typed.score or 0, old.score or 0, rel_tol=1e-5
            )
            new = Entry(
                typed.variable,
                None if is_same else typed.score,
                None if typed.comment == old.comment else typed.comment,
            )
            if new != Entry(typed.variable):
                give_mark(each, student, new, by, form.text("seen") or None)

    return actor.act(
        assignment, deed, staff_path(assignment, "/queue"), f"A regrade request was answered: {text}"
    )


@router.post("/total")
def mark_the_whole(assignment: Named, student: Chosen, actor: TheActor, form: Form) -> Response:
    score = None if "withdraw" in form else form.number("score", "The score")
    then, why = _home(assignment, student), "The mark was withdrawn." * (score is None)
    return actor.act(assignment, lambda each, by: overrides.give_total(each, student, score, by), then, why)


@router.post("/count")
def choose_the_attempt(assignment: Named, student: Chosen, actor: TheActor, form: Form) -> Response:
    number = form.whole("attempt", "The attempt") if form.text("attempt") else None
    then = _home(assignment, student)
    return actor.act(assignment, lambda each, by: choose_attempt(each, student, number, by), then)


@router.post("/follow-through")
def rule_on_follow_through(assignment: Named, student: Chosen, actor: TheActor, form: Form) -> Response:
    if form.text("ruling") not in ("grant", "refuse"):
        raise WorkingsError("Choose whether to grant the marks or to refuse them.")
    grant, then = form.text("ruling") == "grant", actor.back(_home(assignment, student))
    return actor.act(
        assignment, lambda each, by: overrides.rule_on_follow_through(each, [student], grant, by), then
    )
