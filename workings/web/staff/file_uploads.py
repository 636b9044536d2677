"""The files that any of the staff may bring: a marks sheet, and a replacement for one student's work."""

from functools import partial

from fastapi import APIRouter, Depends, Request
from starlette.responses import Response

from workings.actions import deeds
from workings.common.times import read_time
from workings.course.assignments.scheduling import sections_of
from workings.course.grades.marks_sheet import read_sheet
from workings.course.submissions.attempts import Instructions
from workings.jobs import class_jobs
from workings.web.access import Chosen, Named, Services, staff_path, staff_upload_gate
from workings.web.forms import Form
from workings.web.pages import page
from workings.web.staff.instructor.exports import spreadsheet_name
from workings.web.staff.run_action import TheActor

router = APIRouter(prefix="/staff/a/{name}", dependencies=[Depends(staff_upload_gate)])


@router.get("/marks")
def marks_page(request: Request, assignment: Named) -> Response:
    return page(request, "staff/marks_sheet", sections=sections_of(assignment.students))


@router.post("/marks/export")
def export_sheet(assignment: Named, actor: TheActor, form: Form) -> Response:
    writer = partial(
        class_jobs.marks_sheet,
        assignment=assignment.id,
        sections=form.given("section"),
        everything="all" in form,
    )
    return actor.prepare(assignment, spreadsheet_name(f"{assignment.name}-marks", form), writer)


@router.post("/marks/import")
def import_sheet(services: Services, assignment: Named, actor: TheActor, form: Form) -> Response:
    folder = services.jobs.new_folder()
    step, then = partial(read_sheet, path=form.save("sheet", folder / "in")), staff_path(assignment)
    return actor.start("Entering the marks", assignment, step, then, "Marked in a spreadsheet.", folder)


@router.post("/work/replace")
def replace_work(
    services: Services, assignment: Named, student: Chosen, actor: TheActor, form: Form
) -> Response:
    moment = read_time(form.text("at"), assignment.course.zone) if form.text("at") else None
    folder, told = services.jobs.new_folder(), Instructions(student=student, submitted_at=moment)
    return actor.start(
        f"Taking in work for {student.name or student.id}",
        assignment,
        partial(deeds.grade, path=form.save("notebook", folder / "in"), told=told),
        staff_path(assignment, "/work", student=student.id),
        "Work came in for this student.",
        folder,
    )
