"""Hands a launch that came to a department's addresses to the course that it is from."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import Depends, Request
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import Message, Receive, Scope, Send

from workings.errors import WorkingsError
from workings.integrations.lti_connection import connection_of, share
from workings.integrations.lti_signing import Signer, platform_url
from workings.platforms.lti.messages import Launch
from workings.platforms.lti.registration import Registration
from workings.store.allowed_platforms import AllowedPlatform, AllowedPlatforms
from workings.store.course import Course
from workings.store.journal import ActionContext
from workings.web.department.courses import Courses
from workings.web.lti.launch import ARRIVAL, ARRIVAL_PATH, Arrival


class HandOver(Response):
    """The course's own app answers, so the launch never passes through the browser again."""

    def __init__(self, courses: Courses, name: str, arrival: Arrival) -> None:
        super().__init__()
        self._courses, self._name, self._arrival = courses, name, arrival

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookies(message: Message) -> None:
            if message["type"] == "http.response.start":
                cookies = [each for each in self.raw_headers if each[0] == b"set-cookie"]
                message["headers"] = [*message["headers"], *cookies]
            await send(message)

        inner = {**scope, "method": "GET", "query_string": b"", ARRIVAL: self._arrival}
        await self._courses.hand_over(self._name, ARRIVAL_PATH, inner, receive, send_with_cookies)


class Routing:
    """Between one platform's courses and the department's."""

    def __init__(self, courses: Courses, name: str) -> None:
        self.courses, self.name, self.url = courses, name, platform_url(courses.url, name)
        self.platforms = AllowedPlatforms(courses.department.folder)
        self.signer = Signer(self.platforms.key_file(name), self.url)
        # Held to register or to set a course up, so that a double click or two people at once make only one.
        self.turn = threading.Lock()
        # What was sent to the one-time address, when that last worked.
        self.last_registration: list[str] = []

    def registered(self) -> AllowedPlatform:
        if not ((platform := self.platforms.find(self.name)) and platform.registration):
            raise HTTPException(404, "This platform is not registered here. Tell its administrator.")
        return platform

    def registration(self) -> Registration:
        registration = self.registered().registration
        assert registration
        return registration

    def framer(self) -> str:
        """The one site that may show these addresses' pages in a frame."""
        return platform.site if (platform := self.platforms.find(self.name)) else ""

    def course_for(self, launch: Launch) -> str:
        """Empty if there is none. The course must agree, as its instructor may have disconnected it."""
        platform = self.registered()
        if not (name := platform.courses.get(launch.course, "")) or not self.courses.has(name):
            return ""
        with self._opened(name) as course:
            connection = connection_of(course.gradebook)
            if not connection or (connection.shared, connection.course) != (self.name, launch.course):
                return ""
            if connection.platform != platform.registration:
                context = ActionContext(
                    "workings", "The administrator changed the registration.", is_staff=False
                )
                share(course, context, platform, launch)
        return name

    @contextmanager
    def _opened(self, name: str) -> Iterator[Course]:
        try:
            with self.courses.course(name) as course:
                yield course
        except WorkingsError:
            raise HTTPException(503, "This course cannot be opened just now. Tell your instructor.") from None

    def connect(self, name: str, launch: Launch, context: ActionContext) -> None:
        with self.courses.course(name) as course:
            share(course, context, self.registered(), launch)
        with self.platforms.changing(self.name) as platform:
            platform.courses[launch.course] = name


async def _routing(request: Request) -> Routing:
    routing: Routing = request.app.state.receiver.routing
    return routing


TheRouting = Annotated[Routing, Depends(_routing)]
