"""A department's courses as its server sees them. Only those that are in use are open."""

import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Annotated, Self
from urllib.parse import urlsplit

from anyio import to_thread
from fastapi import Depends, Request
from starlette.exceptions import HTTPException
from starlette.types import Receive, Scope, Send

from workings.autograder.sandbox.runner import SHARED_FOLDER
from workings.course.prose.embedding import Embed
from workings.course.prose.suggestions import Suggester
from workings.errors import WorkingsError
from workings.jobs.nightly_backups import NightlyBackups
from workings.platforms.smtp import MailServer
from workings.store.allowed_platforms import AllowedPlatforms
from workings.store.backup_rotation import BACKUPS_FOLDER
from workings.store.course import Course
from workings.store.department import Department, fingerprints_of, looks_like_course, why_no_address
from workings.store.sqlite.database import StorageError
from workings.web.department.hosting import HostedCourse, IsCopy
from workings.web.department.running import RunningCourse
from workings.web.department.watcher import Watcher
from workings.web.site import CourseHold, Site

ADMIN = "admin"


class Courses:
    """Use it in a `with` block. A course that is unknown, archived or broken raises an `HTTPException`."""

    def __init__(
        self,
        department: Department,
        url: str,
        mail: MailServer | None = None,
        cluster: str = "",
        model: Embed | None = None,
        backups: Path | None = None,
    ) -> None:
        self.department, self.url = department, url
        self._mail, self._cluster, self._model = mail, cluster, model
        self._hosted: dict[str, HostedCourse] = {}
        self._lock, self.separating = threading.Lock(), threading.Lock()
        with ExitStack() as stack:
            # Of the department's own state: its administrators, and its key for platforms.
            self.own_site = stack.enter_context(Site(url, department.own))
            self.admin_site = self.own_site.at(f"{url}/{ADMIN}")
            os.environ[SHARED_FOLDER] = str(department.folder)
            stack.callback(os.environ.pop, SHARED_FOLDER, None)
            stack.callback(self._close_all)
            backups = backups or department.folder / BACKUPS_FOLDER
            self.backups = stack.enter_context(NightlyBackups(department, backups))
            self.watcher = stack.enter_context(Watcher(self._survey))
            self._stack = stack.pop_all()

    def names(self) -> list[str]:
        """Of those that are not archived."""
        return [each for each in self.department.names() if not self.department.is_archived(each)]

    def url_of(self, name: str) -> str:
        return f"{self.url}/{name}"

    def has(self, name: str) -> bool:
        """Archived or not. It is quick, as every request asks."""
        if why_no_address(name) or not looks_like_course(self.department.folder / name):
            return False
        # Some file systems would find the folder under any mixture of capitals.
        return name in self._hosted or name in self.department.names()

    def hosted(self, name: str) -> HostedCourse:
        if not self.has(name):
            raise HTTPException(404, "There is no such course.")
        return self._host(name)

    def _host(self, name: str) -> HostedCourse:
        with self._lock:
            if name not in self._hosted:
                self._hosted[name] = HostedCourse(self.department.folder / name, self._start)
            return self._hosted[name]

    def _served(self, name: str) -> HostedCourse:
        hosted = self.hosted(name)
        # Damage to the department's own state must not stop its courses.
        with suppress(StorageError):
            if self.department.is_archived(name):
                raise HTTPException(
                    410, "This course has been archived. Its administrator can bring it back."
                )
        return hosted

    def _survey(self) -> dict[HostedCourse, bool]:
        """Each that has been seen, and whether it is to be served."""
        wanted = self.names()
        return {self._host(name): name in wanted for name in [*wanted, *self._hosted]}

    def _shared_fingerprints(self, name: str) -> dict[str, frozenset[str]]:
        own = self._host(name).fingerprints()
        return {
            each: own & self._host(each).fingerprints() for each in self.department.names() if each != name
        }

    def copies_of(self, name: str) -> list[str]:
        return [each for each, fingerprints in self._shared_fingerprints(name).items() if fingerprints]

    def originals_of(self, name: str) -> list[str]:
        """It is not served while there is one."""
        return self.department.originals_of(name, self._shared_fingerprints(name))

    def _start(self, course: Course, hold: CourseHold) -> Site:
        if originals := self.originals_of(name := course.folder.name):
            raise IsCopy(originals)
        self.department.note_served(name, fingerprints_of(course))
        site = Site(self.url_of(name), course, self._mail, self._cluster, hold=hold)
        assert site.services
        site.services.suggester = Suggester(self._model) if self._model else None
        site.services.department_platforms = AllowedPlatforms(self.department.folder)
        return site

    @contextmanager
    def site(self, name: str) -> Iterator[Site]:
        """It stays open during the block, and may be closed after. Its `Turns` are for its own app alone."""
        hosted = self._served(name)
        with _using(hosted, hosted.take() or hosted.open_and_take()) as running:
            yield running.site

    @contextmanager
    def course(self, name: str) -> Iterator[Course]:
        """For a quick look, even at an archived course. Nothing is started. It may raise a WorkingsError."""
        if (hosted := self.hosted(name)).is_copy:
            raise WorkingsError(hosted.fault)
        with Course(hosted.folder) as course:
            yield course

    async def hand_over(self, name: str, path: str, scope: Scope, receive: Receive, send: Send) -> None:
        """The course's own app answers, as if the request had been for `path` under the course's address."""
        hosted, root = self._served(name), urlsplit(self.url_of(name)).path
        taken = hosted.take() or await to_thread.run_sync(hosted.open_and_take, limiter=hosted.waiting)
        with _using(hosted, taken) as running:
            await running({**scope, "root_path": root, "path": root + path, "state": {}}, receive, send)

    def settle(self, name: str) -> None:
        """After an administrator's change, so that the next page shows its outcome."""
        copies = [each for each, hosted in list(self._hosted.items()) if hosted.is_copy and self.has(each)]
        for each in [name, *copies]:
            (hosted := self.hosted(each)).try_again()
            self.watcher.tend(hosted, not self.department.is_archived(each))

    def _close_all(self) -> None:
        with ExitStack() as stack:
            for each in list(self._hosted.values()):
                stack.callback(each.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()


@contextmanager
def _using(hosted: HostedCourse, running: RunningCourse | None) -> Iterator[RunningCourse]:
    if not running:
        message = "This course cannot be opened just now. Its administrator's page says why."
        raise HTTPException(503, message, {"Retry-After": "60"})
    try:
        yield running
    finally:
        hosted.give_back()


async def _courses(request: Request) -> Courses:
    courses: Courses = request.app.state.courses
    return courses


# For the routes of the department's own apps.
TheCourses = Annotated[Courses, Depends(_courses)]
