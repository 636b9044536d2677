"""Identifies a student by their personal link. It uses no cookie, so another site cannot act as them.

/s/TOKEN is the link itself. Under a link to the whole course, an assignment's pages are at /s/TOKEN~ID.
"""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

from workings.common.students import Student
from workings.common.times import now
from workings.common.tokens import digest_of
from workings.course.accounts.links import holder_of
from workings.course.submissions.eligibility import Eligibility, eligibility_of
from workings.solutions.graph import graph_of
from workings.store.assignment import Assignment
from workings.web import rate_limits
from workings.web.access import Services, TheSite
from workings.web.addresses import url_for
from workings.web.forms import DATA_NOTEBOOK_BYTES, NOTEBOOK_BYTES, PAGE_BYTES, reading_form
from workings.web.site import CourseServices

UNKNOWN_LINK = "This link does not work. It may have been replaced: ask your instructor."
_SUBMITTING = ("/upload", "/submit", "/regrade")


@dataclass(frozen=True)
class LinkUser:
    request: Request
    student: Student
    token: str
    opens_course: bool

    def url_for(self, route: str, /, **values: object) -> str:
        """A page that is under the link itself."""
        return url_for(self.request, route, token=self.token, **values)

    @property
    def link(self) -> str:
        return self.url_for("home.home")

    @property
    def home(self) -> str:
        return self.link

    def home_of(self, assignment: Assignment) -> str:
        return url_for(self.request, "home.home", token=self._token_of(assignment))

    def _token_of(self, assignment: Assignment) -> str:
        return f"{self.token}~{assignment.id}" if self.opens_course else self.token

    def assignments(self, services: CourseServices) -> list[Assignment]:
        """All of theirs that this link opens, and whose problems they may read."""
        return [each for each in self._opened(services) if self._may_read(each)]

    def hidden_problems(self, services: CourseServices) -> set[str]:
        """The ids of those that are waiting in a draft, for an opening time, or for the student to start."""
        hidden = (
            each for each in services.live.assignments() if each.is_timetabled and not self._may_read(each)
        )
        return {id_ for each in hidden for id_ in each.contents.problems.values()}

    def _opened(self, services: CourseServices) -> list[Assignment]:
        return services.live.assignments()

    def _may_read(self, assignment: Assignment) -> bool:
        if not (student := assignment.student(self.student.id)):
            return False
        return not assignment.is_timetabled or eligibility_of(assignment, student, now()).may_read


@dataclass(frozen=True)
class AssignmentUser(LinkUser):
    """A student on the pages of one assignment."""

    assignment: Assignment

    @property
    def home(self) -> str:
        return self.home_of(self.assignment)

    def at(self, route: str, /, **values: object) -> str:
        """One of the assignment's pages."""
        return url_for(self.request, route, token=self._token_of(self.assignment), **values)

    def _opened(self, services: CourseServices) -> list[Assignment]:
        return super()._opened(services) if self.opens_course else [self.assignment]

    @property
    def largest_notebook(self) -> int:
        has_data = any(graph_of(each).files for each in self.assignment.problems.values())
        return DATA_NOTEBOOK_BYTES if has_data else NOTEBOOK_BYTES

    def eligibility(self) -> Eligibility:
        return eligibility_of(self.assignment, self.student, now())

    def as_a_reader(self) -> Eligibility:
        """For any page that shows the problems of their sheet. Their home says why they may not yet."""
        if not (allowed := self.eligibility()).may_read:
            raise HTTPException(403, f"You cannot see these problems yet. {allowed.refusal}")
        return allowed


def _link_user(request: Request, token: str, site: TheSite, services: Services) -> LinkUser:
    token, _, asked = token.partition("~")
    scope, student_id = holder_of(services.course, token) or ("", "")
    gone = HTTPException(404, UNKNOWN_LINK)
    student = services.course.gradebook.student(student_id)
    if not student or not student.is_enrolled or (scope and asked):
        raise gone
    site.rates.spend(rate_limits.BY_LINK, digest_of(token))
    if request.method == "POST" and request.url.path.endswith(_SUBMITTING):
        site.rates.spend(rate_limits.SUBMISSIONS, digest_of(token))
    user = LinkUser(request, student, token, opens_course=not scope)
    if not scope:
        request.state.holder = user
    if scope or asked:
        assignment = services.live.with_id(scope or asked)
        if (
            not assignment
            or not (student := assignment.student(student_id))
            or (asked and assignment.policy.draft)
        ):
            raise gone if scope else HTTPException(404, "You have no such assignment.")
        request.state.holder = user = AssignmentUser(request, student, token, user.opens_course, assignment)
        services.quiz_timer.catch_up(assignment, student)
    return user


TheLinkUser = Annotated[LinkUser, Depends(_link_user)]


async def _assignment_user(user: TheLinkUser) -> AssignmentUser:
    if not isinstance(user, AssignmentUser):
        raise HTTPException(404, "There is no such page.")
    return user


Me = Annotated[AssignmentUser, Depends(_assignment_user)]


async def student_gate(request: Request, me: TheLinkUser) -> AsyncIterator[None]:
    limit = PAGE_BYTES
    if request.url.path.endswith("/upload") and isinstance(me, AssignmentUser):
        limit = await run_in_threadpool(lambda: me.largest_notebook)
    async with reading_form(request, limit):
        yield


async def submission_turn(me: TheLinkUser, site: TheSite) -> AsyncIterator[None]:
    """In a rush, work waits here once the gate has noted its time. That leaves threads free for the gate."""
    async with site.submission_turns.turn(me.student.id):
        yield
