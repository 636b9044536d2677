"""A department's app, which hands each request to a course, to the administrator's pages or to its own."""

import logging
import time
from urllib.parse import urlsplit

from fastapi import Request
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.types import Message, Receive, Scope, Send

from workings.integrations.lti_signing import PLATFORMS_SEGMENT
from workings.platforms.lti.registration import KEYS_PATH
from workings.web.application import app_with
from workings.web.department import administration, front, moved
from workings.web.department.courses import ADMIN, Courses
from workings.web.lti import platforms
from workings.web.lti.platform_apps import PlatformApps
from workings.web.pages import error_page
from workings.web.staff import account, login

# At the department's own address, open to anyone.
PUBLIC_ROUTERS = [front.router]
# Under /admin. Each has the prefix /staff and depends on `instructor_gate`, which here admits administrators.
ADMIN_ROUTERS = [administration.router, account.router, platforms.router]
_SLOW_SECONDS = 10


class DepartmentApp:
    def __init__(self, courses: Courses) -> None:
        self._courses, self._root = courses, urlsplit(courses.url).path
        self.public = app_with(courses.own_site, [*PUBLIC_ROUTERS, moved.router])
        self.admin = app_with(courses.admin_site, [login.router, administration.entrance, *ADMIN_ROUTERS])
        self.public.state.courses = self.admin.state.courses = courses
        self._platform_apps = PlatformApps(courses)
        self.public.state.moved_links = moved.MovedLinks(courses)
        # The pages that are shared with courses know the first pages by these names.
        self.public.state.routes["practice.problems"] = self.public.state.routes["front.first_page"]
        for name in ("practice.problems", "report.assignments"):
            self.admin.state.routes[name] = self.admin.state.routes["administration.list_courses"]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.public(scope, receive, send)
            return
        path = scope["path"]
        # The proxy may have taken the department's own path off already.
        path = path.removeprefix(self._root) if f"{path}/".startswith(f"{self._root}/") else path
        scope = {**scope, "root_path": self._root, "path": self._root + (path or "/")}
        name, _, rest = path[1:].partition("/")
        if name == ADMIN:
            await self.admin({**scope, "root_path": f"{self._root}/{ADMIN}"}, receive, send)
        elif name == PLATFORMS_SEGMENT and (app := self._platform_apps.find(rest.partition("/")[0])):
            await app({**scope, "root_path": ""}, receive, send)
        elif path == KEYS_PATH and self._courses.has(root := self._courses.department.root_course):
            # A platform may follow no redirect when it fetches keys.
            await self._hand_over(root, path, scope, receive, send)
        elif self._courses.has(name):
            await self._hand_over(name, f"/{rest}", scope, receive, send)
        else:
            await self.public(scope, receive, send)

    async def _hand_over(self, name: str, path: str, scope: Scope, receive: Receive, send: Send) -> None:
        started = time.monotonic()

        async def send_and_log(message: Message) -> None:
            seconds, status = time.monotonic() - started, message.get("status")
            if status and (status >= 500 or seconds > _SLOW_SECONDS):
                # Never the path, which can hold a link or a student's id.
                line = "%s answered a %s with %d, after %.1f s."
                logging.getLogger(__name__).warning(line, name, scope["method"], status, seconds)
            await send(message)

        try:
            await self._courses.hand_over(name, path, scope, receive, send_and_log)
        except HTTPException as refusal:
            response = await run_in_threadpool(error_page, Request({**scope, "app": self.public}), refusal)
            await response(scope, receive, send)
