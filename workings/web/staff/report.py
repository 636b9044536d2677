"""The staff's first page, the class report and the gradebook."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter

from fastapi import APIRouter, Depends, Request
from starlette.exceptions import HTTPException
from starlette.responses import Response

from workings.course.accounts.staff import Role
from workings.course.assignments.scheduling import in_sections, sections_of
from workings.integrations.lti_staff import staff_with_no_work
from workings.reports.class_report import Report
from workings.reports.course_totals import Total, course_totals
from workings.reports.publishing import report_page
from workings.reports.summaries import Row
from workings.store.assignment import Assignment
from workings.web.access import Named, Services, Who, staff_gate
from workings.web.listing import Orders, TheView
from workings.web.pages import download, page
from workings.web.site import CourseServices

router = APIRouter(prefix="/staff", dependencies=[Depends(staff_gate)])

# The report's table comes after much else, so it is shorter than other lists.
_ROWS = 30


def overview_page(
    request: Request, services: CourseServices, assignment: Assignment, template: str, **context: object
) -> Response:
    """Its `overview` is of the section that the address names, or of the whole class."""
    report, is_fresh = services.report_cache.latest(assignment)
    if report and not is_fresh:
        # So that a form on the page covers nothing that the page does not show yet.
        request.state.revision = min(request.state.revision, report.revision)
    overview = report and _in_view(request, report)
    return page(
        request,
        template if overview else "staff/report_pending",
        overview=overview,
        is_fresh=is_fresh,
        **context,
    )


def _in_view(request: Request, report: Report) -> Report:
    return report.of_sections(list(filter(None, request.query_params.getlist("section"))))


@router.get("")
def assignments(request: Request, services: Services, who: Who) -> Response:
    listed = services.live.assignments()
    reports, is_fresh = services.report_cache.of_all(listed)
    rows = list(zip(listed, reports, strict=True))
    idle = staff_with_no_work(services.course.gradebook) if who.role is Role.INSTRUCTOR else []
    return page(request, "staff/assignments", rows=rows, is_fresh=is_fresh, idle_staff=idle)


def _row_orders(report: Report) -> Orders[Row]:
    def in_problem(position: int, row: Row) -> float | None:
        return row.earned[position] if row.decided[position] else None

    orders: dict[str, Callable[[Row], object]] = {
        f"q{number}": partial(in_problem, position)
        for position, number in enumerate(report.assignment.contents.problems)
    }
    return orders | {
        "status": lambda row: (row.standing, row.days_late),
        "score": lambda row: row.score if row.has_score else None,
        "pending": attrgetter("pending"),
    }


@router.get("/a/{name}")
def class_report(request: Request, services: Services, assignment: Named, view: TheView) -> Response:
    def table_of(report: Report) -> object:
        return view.arrange(report.showing(view.show), attrgetter("student"), _row_orders(report), _ROWS)

    return overview_page(request, services, assignment, "staff/report", view=view, table_of=table_of)


@router.get("/a/{name}/report.html")
def report_to_keep(request: Request, services: Services, assignment: Named) -> Response:
    report, is_fresh = services.report_cache.latest(assignment)
    if not (report and is_fresh):
        raise HTTPException(503, "Newer figures are being worked out. Try again in a moment.")
    text = "".join(report_page(_in_view(request, report), has_neighbours=False))
    return download(f"{assignment.name}-report.html", text.encode(errors="replace"))


@router.get("/a/{name}/mistake")
def who_made_it(
    request: Request, services: Services, assignment: Named, problem: int, mistake: str, view: TheView
) -> Response:
    return overview_page(
        request, services, assignment, "staff/mistake", number=problem, mistake=mistake, view=view
    )


@router.get("/gradebook")
def gradebook(request: Request, services: Services, view: TheView) -> Response:
    course, listed = services.course, services.live.assignments()
    found, is_fresh = services.report_cache.of_all(listed)
    if len(reports := list(filter(None, found))) < len(listed):
        return page(request, "staff/report_pending")
    everyone = list(course.gradebook.students().values())
    totals = course_totals(in_sections(everyone, view.sections), reports, course.rules.drop_lowest)

    def in_assignment(position: int, total: Total) -> float | None:
        return total.results[position].percent

    orders: Orders[Total] = {"total": attrgetter("percent")} | {
        f"a{position}": partial(in_assignment, position) for position in range(len(listed))
    }
    return page(
        request,
        "staff/gradebook",
        assignments=listed,
        table=view.arrange(totals, attrgetter("student"), orders),
        view=view,
        sections=sections_of(everyone),
        is_fresh=is_fresh,
    )
