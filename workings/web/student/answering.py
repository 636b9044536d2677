"""Answering in the page: a draft that is saved as it is typed, then reviewed and submitted."""

from fastapi import APIRouter, Depends, Request
from starlette.responses import JSONResponse, Response

from workings.course.submissions.drafts import load_draft, parts_by_variable, reading_of, same_as, save_draft
from workings.course.submissions.submitting import submit_page
from workings.errors import WorkingsError
from workings.web.access import Services
from workings.web.forms import Form
from workings.web.link_auth import AssignmentUser, Me, student_gate
from workings.web.pages import go
from workings.web.student.home import standing_page, to_receipt

router = APIRouter(prefix="/s/{token}", dependencies=[Depends(student_gate)])


def _draft_page(request: Request, me: AssignmentUser, template: str) -> Response:
    allowed = me.eligibility()
    sheet = me.assignment.sheet(allowed.sheet)
    parts = parts_by_variable(sheet)
    draft = load_draft(allowed, parts)
    readings = {name: reading_of(part, draft.answers.get(name, "")) for name, part in parts.items()}
    twin = same_as(allowed, draft, parts)
    return standing_page(
        request, me, template, allowed, sheet=sheet, draft=draft, readings=readings, twin=twin
    )


@router.get("/answer")
def answer(request: Request, me: Me) -> Response:
    return _draft_page(request, me, "answer")


@router.post("/answer")
def save(request: Request, me: Me, form: Form) -> Response:
    allowed = me.eligibility()
    if form.text("sheet") != allowed.sheet.code:
        raise WorkingsError("You have been given new numbers, so this was not saved. Reload the page.")
    parts = parts_by_variable(me.assignment.sheet(allowed.sheet))
    typed = {variable: form.text(variable) for variable in parts if variable in form}
    changed = save_draft(allowed, parts, typed).changed
    if request.headers.get("accept") != "application/json":
        return go(f"{me.home}/submit" if "review" in form else f"{me.home}/answer")
    return JSONResponse(
        {
            name: vars(reading_of(parts[name], text)) | {"is_changed": name in changed}
            for name, text in typed.items()
        }
    )


@router.get("/submit")
def review(request: Request, me: Me) -> Response:
    return _draft_page(request, me, "review")


@router.post("/submit")
def submit(me: Me, services: Services, form: Form) -> Response:
    return to_receipt(
        me, services, submit_page(me.assignment, me.student, form.text("version"), form.arrived), form
    )
