"""One student's work as staff see it, with overrides and replies."""

from fastapi import APIRouter, Depends, Request
from starlette.exceptions import HTTPException
from starlette.responses import Response

from workings.actions.marks import GiveMark, GiveTotal, ReplyToRequest, RuleOnFollowThrough, WithdrawMark
from workings.actions.submissions import ChooseAttempt
from workings.common.students import Student
from workings.common.times import now
from workings.course.grades import regrade_requests
from workings.course.grades.overrides import Entry, follow_through_ruling, version_of
from workings.course.grades.scoring import grade_student, with_attempt
from workings.course.paper.scans import scans_of
from workings.course.prose.figures import pictures_in
from workings.course.submissions.eligibility import eligibility_of
from workings.errors import WorkingsError
from workings.reports.accepted_ranges import accepted_ranges
from workings.reports.evidence import describe_attempt
from workings.store.decisions import ruled
from workings.store.records import Ruling
from workings.web.access import Chosen, Named, staff_gate
from workings.web.forms import Form, Posted, safe_name
from workings.web.pages import download, page
from workings.web.staff.run_action import Runner

router = APIRouter(prefix="/staff/a/{name}/work", dependencies=[Depends(staff_gate)])
_RULINGS = {"grant": True, "refuse": False, "hold": None}


def _home(runner: Runner, student: Student, **query: str) -> str:
    return runner.at("work.work", student=student.id, **query)


@router.get("")
def work(
    request: Request, assignment: Named, student: Chosen, part: str = "", reply: str = "", attempt: int = 0
) -> Response:
    """With `attempt`, the answers shown are that one's, even if it does not count."""
    book, grade = assignment.course.gradebook, grade_student(assignment, student)
    graded = {each.id: with_attempt(grade, each) for each in grade.attempts if not each.fault}
    shown = graded.get(attempt, grade)
    return page(
        request,
        "staff/work",
        grade=grade,
        shown=shown,
        ranges=accepted_ranges(shown),
        pictures=pictures_in(shown),
        graded=graded,
        describe_attempt=describe_attempt,
        ruling=follow_through_ruling(grade),
        scans=scans_of(assignment, student.id),
        is_chosen=ruled(grade.decisions, Ruling.ATTEMPT) is not None,
        set_aside=book.attempts(assignment.id, student.id, set_aside=True),
        allowed=eligibility_of(assignment, student, now()),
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
def change_mark(assignment: Named, student: Chosen, runner: Runner, form: Form) -> Response:
    part, seen = form.text("part"), form.text("seen")
    # A reply that was typed, but not sent, is still in its box afterwards.
    unsent = {"part": part, "reply": form.text("reply")} if form.text("reply") else {}
    then = f"{_home(runner, student, **unsent)}#{part}"
    if "withdraw" in form:
        return runner.run(WithdrawMark(assignment.id, student, part, seen), then)
    if (entry := _entry(form)).score is None and not entry.comment:
        raise WorkingsError("Give a score, a comment, or both.")
    return runner.run(GiveMark(assignment.id, student, entry, seen, is_prefilled=True), then)


@router.post("/reply")
def reply(assignment: Named, student: Chosen, runner: Runner, form: Form) -> Response:
    text = form.text("reply")
    action = ReplyToRequest(
        assignment.id, student, text, _entry(form), form.text("seen") or None, form.text("request")
    )
    return runner.run(action, runner.at("queue.queue"), f"A regrade request was answered: {text}")


@router.post("/total")
def mark_the_whole(assignment: Named, student: Chosen, runner: Runner, form: Form) -> Response:
    then = _home(runner, student)
    if "withdraw" in form:
        return runner.run(WithdrawMark(assignment.id, student), then)
    score, moment = form.number("score", "The score"), form.time("at", assignment.course.zone)
    return runner.run(GiveTotal(assignment.id, student, score, moment), then)


@router.post("/count")
def choose_the_attempt(assignment: Named, student: Chosen, runner: Runner, form: Form) -> Response:
    number = form.whole("attempt", "The attempt") if form.text("attempt") else None
    return runner.run(ChooseAttempt(assignment.id, student, number), _home(runner, student))


@router.post("/follow-through")
def rule_on_follow_through(assignment: Named, student: Chosen, runner: Runner, form: Form) -> Response:
    if form.text("ruling") not in _RULINGS:
        raise WorkingsError("Choose whether to grant the marks or to refuse them.")
    grant, then = _RULINGS[form.text("ruling")], runner.back(_home(runner, student))
    return runner.run(RuleOnFollowThrough(assignment.id, [student], grant), then)
