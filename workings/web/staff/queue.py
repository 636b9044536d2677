"""What awaits a person, what has been dealt with, and all that staff can do about one file."""

from functools import partial

from fastapi import APIRouter, Depends, Request
from starlette.exceptions import HTTPException
from starlette.responses import Response

from workings.actions import deeds
from workings.common.times import read_time
from workings.course.submissions import file_decisions
from workings.reports.queue import dismiss, note_id
from workings.store.assignment import Assignment
from workings.store.records import Attempt
from workings.web.access import Named, Services, staff_gate, staff_path
from workings.web.forms import Form, safe_name
from workings.web.listing import TheView
from workings.web.pages import download
from workings.web.staff.report import overview_page
from workings.web.staff.run_action import TheActor

router = APIRouter(prefix="/staff/a/{name}/queue", dependencies=[Depends(staff_gate)])


@router.get("")
def queue(request: Request, services: Services, assignment: Named, view: TheView) -> Response:
    return overview_page(request, services, assignment, "staff/queue", note_id=note_id, view=view)


@router.get("/dismissed")
def dealt_with(request: Request, services: Services, assignment: Named, view: TheView) -> Response:
    return overview_page(request, services, assignment, "staff/dismissed", note_id=note_id, view=view)


@router.post("/dismiss")
def dismiss_notes(assignment: Named, actor: TheActor, form: Form, student: str = "") -> Response:
    """One student's, or with none named those of each field `note-ID`."""
    fields = (
        {student: "note"} if student else {each[5:]: each for each in form.data if each.startswith("note-")}
    )
    if not all(map(assignment.student, fields)):
        raise HTTPException(404, "There is no such student.")
    notes, undo = {id_: form.texts(name) for id_, name in fields.items()}, "undo" in form
    why = "Notes were put back in the queue." if undo else "Notes in the queue were dealt with."
    then = actor.back(staff_path(assignment, "/queue"))
    return actor.act(assignment, lambda each, by: dismiss(each, notes, by, undo), then, why)


def _file(assignment: Assignment, number: int) -> Attempt:
    if not (found := assignment.course.gradebook.attempt_numbered(assignment.id, number)):
        raise HTTPException(404, "There is no such file. Taking it in may have been undone.")
    return found


@router.get("/files/{number}")
def submitted_file(assignment: Named, number: int) -> Response:
    attempt = _file(assignment, number)
    return download(safe_name(attempt.file_name), assignment.course.gradebook.file(attempt.digest))


@router.post("/files/{number}")
def give_to_student(assignment: Named, number: int, actor: TheActor, form: Form) -> Response:
    file, student = _file(assignment, number), assignment.find_student(form.text("student"))
    return actor.start(
        f"Giving {file.file_name} to {student.name or student.id}",
        assignment,
        partial(file_decisions.give_file, number=number, student=student),
        actor.back(staff_path(assignment, "/queue")),
        "The file is this student's.",
    )


@router.post("/files/{number}/aside")
def set_aside(assignment: Named, number: int, actor: TheActor) -> Response:
    then, why = actor.back(staff_path(assignment, "/queue")), "The file does not belong here."
    return actor.act(assignment, lambda each, by: file_decisions.set_aside(each, number, by), then, why)


@router.post("/files/{number}/back")
def bring_back(assignment: Named, number: int, actor: TheActor) -> Response:
    file, then = _file(assignment, number), actor.back(staff_path(assignment, "/queue"))
    return actor.act(
        assignment, lambda each, by: deeds.bring_back(each, by, file.id), then, "The file was brought back."
    )


@router.post("/files/{number}/time")
def set_time(assignment: Named, number: int, actor: TheActor, form: Form) -> Response:
    moment, then = read_time(form.text("at"), assignment.course.zone), actor.back(staff_path(assignment))
    return actor.act(assignment, lambda each, by: file_decisions.set_time(each, number, moment, by), then)
