"""Redirects the addresses that a course had before it moved into a department, or was renamed."""

import asyncio
import re
from contextlib import suppress
from functools import partial
from urllib.parse import quote

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.responses import RedirectResponse, Response
from starlette.types import Receive, Scope, Send

from workings.course.accounts.links import holder_of
from workings.course.accounts.staff import Staff
from workings.errors import WorkingsError
from workings.store.department import COURSE_PAGES
from workings.web import rate_limits
from workings.web.access import TheSite, address_of
from workings.web.addresses import root_of, route_path
from workings.web.department.courses import Courses, TheCourses
from workings.web.link_auth import UNKNOWN_LINK

_PERSONAL = re.compile(r"/(s|join)/([a-z2-7]{32})([/~].*)?\Z")

router = APIRouter()


class MovedLinks:
    """Finds the course that gave out a link or an invitation, wherever it was served then."""

    def __init__(self, courses: Courses) -> None:
        self._courses, self._last_found = courses, ""
        # A search reads every gradebook, so strangers get one thread for it.
        self.turn = asyncio.Lock()

    def course_with(self, token: str) -> str:
        for name in sorted(self._courses.department.names(), key=lambda each: each != self._last_found):
            with suppress(WorkingsError, OSError, HTTPException), self._courses.course(name) as course:
                is_its_own = holder_of(course, token) or Staff(course.gradebook).invitation(token)
                if is_its_own and not self._courses.originals_of(name):
                    self._last_found = name
                    return name
        return ""


class _AnsweredByCourse(Response):
    def __init__(self, courses: Courses, name: str, path: str) -> None:
        super().__init__()
        self._hand_over = partial(courses.hand_over, name, path)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._hand_over(scope, receive, send)


def to_course(request: Request, name: str, path: str) -> Response:
    """A form is sent on as it is. Browsers do not remember it, so the course can move again."""
    if root_of(request) == f"/{name}":
        # A proxy that takes /maths off /maths/maths/login would bring a redirect back here for ever.
        return _AnsweredByCourse(request.app.state.courses, name, path)
    address = f"{root_of(request)}/{name}{quote(path, errors='replace')}?{request.url.query}"
    return RedirectResponse(address.removesuffix("?"), 307)


@router.api_route("/{rest:path}", methods=["GET", "HEAD", "POST"])
async def old_address(request: Request, site: TheSite, courses: TheCourses) -> Response:
    path, links = route_path(request.scope), request.app.state.moved_links
    first, slash, rest = path[1:].partition("/")
    if personal := _PERSONAL.search(path):
        site.rates.spend(rate_limits.OLD_LINKS, address_of(request))
        async with links.turn:
            if name := await run_in_threadpool(links.course_with, personal[2]):
                return to_course(request, name, personal[0])
    # A course that is named as the department's own path is asked for here if the proxy takes that path off.
    for name in (courses.department.root_course, root_of(request)[1:]):
        if first in COURSE_PAGES and courses.has(name):
            return to_course(request, name, path)
    if personal:
        raise HTTPException(404, UNKNOWN_LINK)
    for name in await run_in_threadpool(courses.department.names):
        if name.lower() == first.lower():
            return to_course(request, name, slash + rest)
    raise HTTPException(404, "There is no course at this address. Check the link that you were given.")
