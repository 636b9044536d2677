"""Handing in a notebook, or an earlier submission again. If that would cost them, they are asked first."""

from dataclasses import replace
from datetime import datetime, timedelta

from fastapi import APIRouter, Depends, Request
from starlette.responses import Response

from workings.common.times import now
from workings.course.submissions.confirmation import Agreed, MustConfirm
from workings.course.submissions.eligibility import eligibility_of
from workings.course.submissions.submitting import submit_again, submit_notebook
from workings.errors import WorkingsError
from workings.web.access import Services
from workings.web.forms import Form
from workings.web.held_uploads import Upload
from workings.web.link_auth import AssignmentUser, Me, student_gate, submission_turn
from workings.web.student.home import cost_in, file_at, standing_page, to_receipt

# A student who is asked about an upload, and agrees within this time, keeps the time of the upload.
_TIME_TO_AGREE = timedelta(minutes=10)

router = APIRouter(prefix="/s/{token}", dependencies=[Depends(student_gate), Depends(submission_turn)])


def _ask(
    request: Request,
    me: AssignmentUser,
    question: MustConfirm,
    fields: dict[str, str],
    moment: datetime | None = None,
) -> Response:
    allowed = eligibility_of(me.assignment, me.student, moment or now())
    return standing_page(
        request, me, "confirm_submission", allowed, 409, reasons=question.reasons, fields=fields
    )


@router.post("/upload")
def upload(request: Request, me: Me, services: Services, form: Form) -> Response:
    """A form that has `held` agrees to the file that the student was asked about."""
    allowed = me.as_a_reader()
    if "held" in form:
        sent = services.held_uploads.get(allowed.sheet.code, form.text("held"))
        is_overtaken = any(each.received_at > sent.arrived for each in allowed.submissions)
        if is_overtaken or form.arrived > sent.arrived + _TIME_TO_AGREE:
            sent = sent._replace(arrived=form.arrived)
    else:
        file = form.file("notebook")
        sent = Upload(file.filename or "", file.file.read(), form.arrived)
    try:
        agreed = Agreed(cost_in(form.text("cost")), to_lose_answers="held" in form)
        attempt = submit_notebook(me.assignment, me.student, *sent, agreed)
    except MustConfirm as question:
        return _ask(
            request,
            me,
            question,
            {"held": services.held_uploads.keep(allowed.sheet.code, sent)},
            sent.arrived,
        )
    return to_receipt(me, services, attempt, replace(form, arrived=sent.arrived))


@router.post("/attempts/{number}/submit")
def go_back(request: Request, me: Me, services: Services, form: Form, number: int) -> Response:
    if form.text("digest") != (earlier := file_at(me, number)).digest:
        raise WorkingsError("This page was out of date, so nothing was submitted. Reload it.")
    agreed = Agreed(cost_in(form.text("cost")), to_lose_answers=True)
    try:
        return to_receipt(
            me, services, submit_again(me.assignment, me.student, earlier, form.arrived, agreed), form
        )
    except MustConfirm as question:
        return _ask(request, me, question, {"digest": earlier.digest})
