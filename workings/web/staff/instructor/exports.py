"""The pages from which an instructor downloads grades, handouts and backups."""

from dataclasses import replace
from functools import partial

from fastapi import APIRouter, Depends, Request
from starlette.responses import Response

from workings.actions.export_formats import DEFAULT_VARIANTS, Export
from workings.actions.exports import Options
from workings.common.times import now
from workings.course.assignments.assignment_file import as_yaml
from workings.course.assignments.quizzes import MAX_VARIANTS
from workings.course.assignments.scheduling import sections_of
from workings.errors import WorkingsError
from workings.jobs import downloads
from workings.web.access import Named, Services, TheSite, instructor_gate
from workings.web.forms import Form
from workings.web.pages import download, page
from workings.web.staff.run_action import Runner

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
def export(site: TheSite, services: Services, assignment: Named, runner: Runner, form: Form) -> Response:
    if form.text("format") not in set(Export):
        raise WorkingsError("Choose what to download.")
    folder, kind = services.jobs.new_folder(), Export(form.text("format"))
    sheet = form.save("sheet", folder / "in") if form.has_file("sheet") else None
    options = Options(form.given("section"), sheet, form.text("column") or None, site.url)
    if form.text("variants"):
        options = replace(options, variants=form.whole("variants", "The number of variants"))
    name = f"{assignment.name}-{'grades' if kind in (Export.CSV, Export.XLSX) else kind}{kind.suffix}"
    writer = partial(downloads.export, assignment=assignment.id, form=kind, options=options)
    return runner.download(name, writer, folder)


@router.get("/a/{name}/assignment.yaml")
def as_a_file(assignment: Named) -> Response:
    return download(f"{assignment.name}.yaml", as_yaml(assignment).encode())


@router.post("/students/links")
def export_course_links(site: TheSite, runner: Runner, form: Form) -> Response:
    writer = partial(downloads.course_links, sections=form.given("section"), url=site.url)
    return runner.download("course-links.csv", writer)


@router.get("/backup")
def backup_page(request: Request) -> Response:
    return page(request, "staff/backup")


@router.post("/backup")
def backup(services: Services, runner: Runner) -> Response:
    name = f"backup-{now().astimezone(services.course.zone):%Y-%m-%d-%H%M}.zip"
    return runner.download(name, downloads.backup)
