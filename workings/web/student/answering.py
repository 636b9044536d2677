"""Answering in the page: a draft that is saved as it is typed, then reviewed and submitted."""

from collections.abc import Mapping, Sequence

from fastapi import APIRouter, Depends, Request
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from workings.course.submissions.confirmation import Agreed, MustConfirm
from workings.course.submissions.drafts import load_draft, parts_by_variable, reading_of, same_as, save_draft
from workings.course.submissions.submitting import submit_page
from workings.course.submissions.tries import next_try
from workings.errors import WorkingsError
from workings.generators.handouts.sheet import Question
from workings.solutions.parts import Part
from workings.web.access import Services
from workings.web.forms import Form
from workings.web.link_auth import AssignmentUser, Me, student_gate, submission_turn
from workings.web.pages import download, go
from workings.web.student.home import cost_in, standing_page, to_receipt

router = APIRouter(prefix="/s/{token}", dependencies=[Depends(student_gate)])


def _draft_page(request: Request, me: AssignmentUser, template: str, reasons: Sequence[str] = ()) -> Response:
    if me.assignment.is_mastery or not (allowed := me.eligibility()).may_read:
        return go(me.home)
    sheet = me.assignment.sheet(allowed.sheet)
    parts = parts_by_variable(sheet)
    draft = load_draft(allowed, parts)
    readings = {name: reading_of(part, draft.answers.get(name, "")) for name, part in parts.items()}
    twin = same_as(allowed, draft, parts)
    return standing_page(
        request,
        me,
        template,
        allowed,
        409 if reasons else 200,
        reasons=reasons,
        sheet=sheet,
        draft=draft,
        readings=readings,
        twin=twin,
    )


@router.get("/answer")
def answer(request: Request, me: Me) -> Response:
    return _draft_page(request, me, "answer")


@router.post("/answer")
def save(request: Request, me: Me, form: Form) -> Response:
    allowed = me.eligibility()
    if me.assignment.is_mastery:
        raise WorkingsError("This homework is now answered one problem at a time. Reload the page.")
    if form.text("sheet") != allowed.sheet.code:
        raise WorkingsError("You have been given new numbers, so this was not saved. Reload the page.")
    parts = parts_by_variable(me.assignment.sheet(allowed.sheet))
    typed = {variable: form.text(variable) for variable in parts if variable in form}
    changed = save_draft(allowed, parts, typed).changed
    if request.headers.get("accept") != "application/json":
        return go(me.at("answering.review" if "review" in form else "answering.answer"))
    return readings_as_json(parts, typed, changed)


def readings_as_json(parts: Mapping[str, Part], typed: Mapping[str, str], changed: set[str]) -> Response:
    return JSONResponse(
        {
            name: vars(reading_of(parts[name], text)) | {"is_changed": name in changed}
            for name, text in typed.items()
        }
    )


@router.get("/data/{number}")
def data_file(me: Me, number: int, file: str = "") -> Response:
    """From the sheet, or in a mastery homework from the try that is under way."""
    allowed = me.as_a_reader()
    if number not in allowed.problems:
        raise HTTPException(404, "You have no such problem.")
    if me.assignment.is_mastery:
        allowed = allowed.at(number)
        current = None if allowed.refusal and allowed.tries else next_try(allowed)
        questions = current.sheet.questions if current else []
    else:
        questions = me.assignment.sheet(allowed.sheet).questions
    return data_download(next((each for each in questions if each.number == number), None), file)


def data_download(question: Question | None, name: str) -> Response:
    if not question or name not in question.file_names:
        raise HTTPException(404, "This problem has no such file now. Go back, and reload the page.")
    return download(name.rpartition("/")[2], question.key.python.file(name))


@router.get("/submit")
def review(request: Request, me: Me) -> Response:
    return _draft_page(request, me, "review")


@router.post("/submit", dependencies=[Depends(submission_turn)])
def submit(request: Request, me: Me, services: Services, form: Form) -> Response:
    """The version names what was reviewed: the answers, and then what they would cost."""
    version, _, cost = form.text("version").partition("~")
    agreed = Agreed(cost_in(cost), to_lose_answers=True)
    me.as_a_reader()
    try:
        return to_receipt(
            me, services, submit_page(me.assignment, me.student, version, form.arrived, agreed), form
        )
    except MustConfirm as question:
        return _draft_page(request, me, "review", question.reasons)
