"""An instructor's pages for running an assignment."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from fastapi import APIRouter, Depends, Request
from starlette.responses import Response

from workings.actions import deeds
from workings.common.times import read_time
from workings.course.assignments import issuing
from workings.course.assignments.scheduling import change_settings, find_section, sections_of, set_section_due
from workings.course.grades.regrading import edited_files
from workings.course.submissions.attempts import Instructions
from workings.errors import WorkingsError
from workings.jobs import class_jobs
from workings.web.access import Named, Services, instructor_gate, staff_path
from workings.web.forms import Form
from workings.web.pages import page
from workings.web.staff.instructor.assignment_contents import settings_in, with_todays_files
from workings.web.staff.instructor.roster import uploaded_roster
from workings.web.staff.run_action import TheActor

router = APIRouter(prefix="/staff/a/{name}", dependencies=[Depends(instructor_gate)])


@router.get("/manage")
def manage(request: Request, assignment: Named) -> Response:
    holders = {each.id for each in assignment.holders}
    everyone = assignment.course.gradebook.students().values()
    lacking = [each for each in everyone if each.is_enrolled and each.id not in holders]
    edited = []
    # A fault in today's files must not keep anyone from a deadline.
    with suppress(WorkingsError):
        edited = edited_files(with_todays_files(assignment))
    return page(
        request,
        "staff/manage",
        policy=assignment.policy,
        sections=sections_of(assignment.students),
        lacking=len(lacking),
        lacking_sections=sections_of(lacking),
        edited=edited,
    )


@router.post("/settings")
def save_settings(assignment: Named, actor: TheActor, form: Form) -> Response:
    step = partial(change_settings, wanted=settings_in(assignment.course, form))
    then = staff_path(assignment, "/manage")
    return actor.act_on_class("Changing the settings", assignment, step, then, "The settings were changed.")


@router.post("/sections")
def save_section_due(assignment: Named, actor: TheActor, form: Form) -> Response:
    section = find_section(assignment.students, form.text("section"))
    due = read_time(form.text("until"), assignment.course.zone) if form.text("until") else None
    step, then = partial(set_section_due, sections=[section], due=due), staff_path(assignment, "/manage")
    why = "The section has its own timetable."
    return actor.act_on_class(f"Changing the deadline of section {section}", assignment, step, then, why)


@router.post("/release")
def release_solutions(assignment: Named, actor: TheActor, form: Form) -> Response:
    if "sure" not in form:
        raise WorkingsError("Tick the box to say that submissions may close.")
    then = staff_path(assignment, "/manage")
    return actor.act(assignment, class_jobs.release_solutions, then, "The solutions were released.")


@router.post("/roster")
def add_students(assignment: Named, actor: TheActor, form: Form) -> Response:
    order = issuing.Order(assignment.name, roster=uploaded_roster(form))
    step, then = partial(class_jobs.hand_out, order=order), staff_path(assignment, "/manage")
    return actor.start("Updating the roster", assignment, step, then, "The roster was brought up to date.")


@router.post("/sheets")
def give_sheets(assignment: Named, actor: TheActor, form: Form) -> Response:
    step = partial(class_jobs.hand_out, order=issuing.Order(assignment.name, sections=form.given("section")))
    then = actor.back(staff_path(assignment, "/manage"))
    return actor.start("Giving out sheets", assignment, step, then, "More students were given sheets.")


@router.post("/submissions")
def take_in_download(services: Services, assignment: Named, actor: TheActor, form: Form) -> Response:
    told = Instructions(
        by_sheet_code="by_sheet_code" in form,
        submitted_at=read_time(form.text("at"), assignment.course.zone) if form.text("at") else None,
        use_file_times="file_times" in form,
        rerun="rerun" in form,
    )
    folder = services.jobs.new_folder()
    step = partial(deeds.grade, path=form.save("submissions", folder / "in"), told=told)
    return actor.start(
        "Grading the submissions", assignment, step, staff_path(assignment), "Work came in.", folder
    )


@router.post("/rename")
def rename(assignment: Named, actor: TheActor, form: Form) -> Response:
    step = partial(issuing.rename, name=form.text("to"))
    then = staff_path(replace(assignment, name=form.text("to")), "/manage")
    return actor.act_on_class(
        f"Renaming {assignment.name}", assignment, step, then, "The assignment was renamed."
    )


@router.post("/delete")
def delete(assignment: Named, actor: TheActor) -> Response:
    return actor.act(assignment, issuing.delete, "/staff", "The assignment was deleted.")
