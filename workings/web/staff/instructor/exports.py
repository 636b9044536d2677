"""All that an instructor can download."""

from dataclasses import replace
from functools import partial

from fastapi import APIRouter, Depends, Request
from starlette.responses import Response

from workings.actions.exports import Options
from workings.actions.formats import DEFAULT_VARIANTS, Export
from workings.common.times import now
from workings.course.assignments.assignment_file import as_yaml
from workings.course.assignments.quizzes import MAX_VARIANTS
from workings.course.assignments.scheduling import sections_of
from workings.errors import WorkingsError
from workings.jobs import class_jobs
from workings.web.access import Named, Services, TheSite, instructor_gate
from workings.web.forms import Form, Posted
from workings.web.pages import download, page
from workings.web.staff.run_action import TheActor

router = APIRouter(prefix="/staff", dependencies=[Depends(instructor_gate)])


@router.get("/a/{name}/export")
def exports_page(request: Request, assignment: Named) -> Response:
    return page(
        request,
        "staff/export",
        sections=sections_of(assignment.students),
        variants=DEFAULT_VARIANTS,
        most_variants=MAX_VARIANTS,
    )


@router.post("/a/{name}/export")
def export(site: TheSite, services: Services, assignment: Named, actor: TheActor, form: Form) -> Response:
    if form.text("format") not in set(Export):
        raise WorkingsError("Choose what to download.")
    folder, kind = services.jobs.new_folder(), Export(form.text("format"))
    sheet = form.save("sheet", folder / "in") if form.has_file("sheet") else None
    options = Options(form.given("section"), sheet, form.text("column") or None, site.url)
    if form.text("variants"):
        options = replace(options, variants=form.whole("variants", "The number of variants"))
    name = f"{assignment.name}-{'grades' if kind in (Export.CSV, Export.XLSX) else kind}{kind.suffix}"
    writer = partial(class_jobs.export, assignment=assignment.id, form=kind, options=options)
    return actor.prepare(assignment, name, writer, folder)


@router.get("/a/{name}/assignment.yaml")
def as_a_file(assignment: Named) -> Response:
    return download(f"{assignment.name}.yaml", as_yaml(assignment).encode())


@router.post("/gradebook/export")
def export_totals(services: Services, actor: TheActor, form: Form) -> Response:
    writer = partial(class_jobs.totals, sections=form.given("section"))
    return actor.prepare(services.course, spreadsheet_name("gradebook", form), writer)


@router.post("/students/links")
def export_course_links(site: TheSite, services: Services, actor: TheActor, form: Form) -> Response:
    writer = partial(class_jobs.course_links, sections=form.given("section"), url=site.url)
    return actor.prepare(services.course, "course-links.csv", writer)


@router.get("/backup")
def backup_page(request: Request) -> Response:
    return page(request, "staff/backup")


@router.post("/backup")
def backup(services: Services, actor: TheActor) -> Response:
    name = f"backup-{now().astimezone(services.course.zone):%Y-%m-%d-%H%M}.zip"
    return actor.prepare(services.course, name, class_jobs.backup)


def spreadsheet_name(stem: str, form: Posted) -> str:
    return f"{stem}.csv" if form.text("format") == "csv" else f"{stem}.xlsx"
