"""The forms from which any of the staff download grades as a spreadsheet."""

from functools import partial

from fastapi import APIRouter, Depends
from starlette.responses import Response

from workings.actions.export_formats import Export
from workings.actions.exports import Options
from workings.jobs import downloads
from workings.web.access import Named, staff_gate
from workings.web.forms import Form, Posted
from workings.web.staff.run_action import Runner

router = APIRouter(prefix="/staff", dependencies=[Depends(staff_gate)])


def spreadsheet_name(stem: str, form: Posted) -> str:
    return f"{stem}.csv" if form.text("format") == "csv" else f"{stem}.xlsx"


@router.post("/gradebook/export")
def export_totals(runner: Runner, form: Form) -> Response:
    writer = partial(downloads.totals, sections=form.given("section"))
    return runner.download(spreadsheet_name("gradebook", form), writer)


@router.post("/a/{name}/grades")
def export_grades(assignment: Named, runner: Runner, form: Form) -> Response:
    options = Options(form.given("section"))
    writer = partial(downloads.export, assignment=assignment.id, form=Export.CSV, options=options)
    return runner.download(f"{assignment.name}-grades.csv", writer)
