"""The page that shows staff who is in the middle of a timed quiz."""

from operator import attrgetter

from fastapi import APIRouter, Depends, Request
from starlette.responses import Response

from workings.common.times import now
from workings.course.assignments.scheduling import in_sections, sections_of
from workings.reports.quiz_progress import STATES, progress_of
from workings.web.access import Named, staff_gate
from workings.web.listing import TheView
from workings.web.pages import page

router = APIRouter(prefix="/staff/a/{name}", dependencies=[Depends(staff_gate)])


@router.get("/clocks")
def clocks(request: Request, assignment: Named, view: TheView) -> Response:
    progress = progress_of(assignment, in_sections(assignment.students, view.sections), now())
    return page(
        request,
        "staff/clocks",
        counts={state: sum(each.state == state for each in progress) for state in STATES},
        table=view.page(view.matching(progress, attrgetter("student"))),
        view=view,
        sections=sections_of(assignment.students),
    )
