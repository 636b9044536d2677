"""Builds the FastAPI application from its routers."""

from collections.abc import Callable, Iterable

from fastapi import APIRouter, FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from workings.errors import WorkingsError
from workings.web import assets, pages
from workings.web.addresses import add_routes
from workings.web.lti import handshake, launch, registration
from workings.web.request_checks import RequestChecks
from workings.web.site import Site
from workings.web.staff import (
    account,
    as_student,
    file_uploads,
    grade_downloads,
    history,
    job_pages,
    login,
    outbox,
    paper,
    prose_marking,
    queue,
    quiz_progress,
    report,
    work,
)
from workings.web.staff.instructor import (
    accommodations,
    assignment_contents,
    assignment_settings,
    authoring,
    exports,
    importing,
    mistakes,
    people,
    roster,
    set_pages,
)
from workings.web.student import answering, home, lost_link, mastery, practice, quiz_clock, uploading


def create_app(site: Site) -> FastAPI:
    for_staff = (
        report,
        queue,
        work,
        prose_marking,
        file_uploads,
        history,
        job_pages,
        account,
        outbox,
        paper,
        as_student,
        quiz_progress,
        grade_downloads,
    )
    for_instructors = (
        assignment_contents,
        assignment_settings,
        accommodations,
        exports,
        roster,
        people,
        authoring,
        set_pages,
        importing,
        mistakes,
        registration,
    )
    for_others = (login, lost_link, handshake, launch, home, answering, uploading, mastery, quiz_clock)
    with_course = (*for_others, *for_staff, *for_instructors) if site.services else ()
    by_link = (practice.by_link, practice.explore_by_link) if site.services else ()
    return app_with(site, [*(module.router for module in (practice, *with_course)), *by_link])


def app_with(site: Site, routers: Iterable[APIRouter], platform: Callable[[], str] | None = None) -> FastAPI:
    """With the static files, the pages about errors, and the checks of each request."""
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.site = site
    for kind in (HTTPException, RequestValidationError, WorkingsError, Exception):
        app.add_exception_handler(kind, pages.error_page)
    app.add_middleware(RequestChecks, url=site.url, platform=platform or site.platform)
    add_routes(app, [assets.router, *routers], site.url)
    return app
