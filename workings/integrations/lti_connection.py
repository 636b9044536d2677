"""The LTI connection to one course on one platform. It is in the journal, so it can be undone."""

import json
from dataclasses import dataclass

from workings.common.tokens import digest_of
from workings.errors import WorkingsError
from workings.platforms.lti.messages import Launch
from workings.platforms.lti.registration import Registration
from workings.store.allowed_platforms import AllowedPlatform
from workings.store.course import Course
from workings.store.gradebook import Gradebook
from workings.store.journal import ActionContext, Address, Topic
from workings.store.outbox import Outbox
from workings.store.tables.lti import Column

_REGISTRATION = Address(Topic.PLATFORM, key="registration")
_COURSE = Address(Topic.PLATFORM, key="course")
# Stands for the user in a launch that is kept only for its link.
_LINK = "link "


@dataclass(frozen=True)
class Connection:
    book: Gradebook
    platform: Registration
    # The platform's id and title for the course. Empty until an instructor connects one.
    course: str = ""
    title: str = ""
    # The department's name for the platform, where the registration is the department's.
    shared: str = ""

    @property
    def alias(self) -> str:
        """What a student's id on this platform is kept under. Two Moodles both have a user 7."""
        return f"lti {self.platform.issuer}"

    @property
    def _name(self) -> str:
        """Services' addresses hold for one registration, and only those that it gave may have its tokens."""
        client = [self.shared, self.platform.client_id] if self.shared else []
        return json.dumps([self.platform.issuer, self.course, *client])

    @property
    def members_url(self) -> str:
        return self.book.fact(f"members of {self._name}") or ""

    def columns(self) -> list[Column]:
        return self.book.lti.columns(self._name)

    def forget_column(self, url: str) -> None:
        self.book.lti.forget_column(url)

    def learn_from(self, launch: Launch, assignment: str = "") -> None:
        """A platform tells where its services are only in a launch. `assignment` is what its link opens."""
        if launch.members_url not in ("", self.members_url):
            self.book.set_fact(f"members of {self._name}", launch.members_url)
        column = launch.column_url, assignment
        is_new = column not in [(each.url, each.assignment) for each in self.columns()]
        if all(column) and is_new and not launch.is_choosing:
            self.book.lti.add_column(self._name, *column, launch.link_title)

    def callers(self) -> dict[str, Launch]:
        """By key, the newest first."""
        launches = self.book.lti.callers(self._callers_key)
        return {key: Launch.model_validate_json(launch) for key, launch in launches.items()}

    @property
    def _callers_key(self) -> str:
        if self.shared:
            return f"shared{digest_of(self._name)[:10]}"
        return digest_of(self.platform.issuer)[:16]

    def keep_caller(self, launch: Launch) -> None:
        key = self._callers_key + digest_of(json.dumps([launch.course, launch.user]))[:16]
        self.book.lti.keep_caller(key, launch.model_dump_json())

    def keep_link(self, launch: Launch) -> None:
        """Lists it for instructors, with nothing about who opened it."""
        fields = launch.model_dump(include={"course", "link", "link_title", "assignment", "column_url"})
        kept = Launch(user=_LINK + launch.link, **fields)
        # Keeping it again would push out the oldest callers.
        if launch.link and kept.model_dump() not in map(Launch.model_dump, self.links().values()):
            self.keep_caller(kept)

    def links(self) -> dict[str, Launch]:
        found = self.callers().items()
        return {
            key: each for key, each in found if each.course == self.course and each.user == _LINK + each.link
        }

    def caller(self, key: str) -> Launch:
        if not (launch := self.callers().get(key)):
            raise WorkingsError("That launch is no longer listed. Open the link in the platform again.")
        return launch


def connection_of(book: Gradebook) -> Connection | None:
    if not (body := book.get(_REGISTRATION)):
        return None
    platform, course = Registration.model_validate_json(body), json.loads(book.get(_COURSE) or "{}")
    if course.get("issuer") != platform.issuer:
        return Connection(book, platform)
    return Connection(book, platform, course["id"], course["title"], json.loads(body).get("shared", ""))


def connected(book: Gradebook) -> Connection:
    if not (connection := connection_of(book)):
        raise WorkingsError("No platform is registered for this course. An instructor can register one.")
    return connection


def register(course: Course, context: ActionContext, platform: Registration | None) -> None:
    """With none, launches are refused and no more scores are sent."""
    with course.gradebook.transaction():
        Outbox(course.gradebook).claim_as_original()
        course.gradebook.put(context, _REGISTRATION, platform.model_dump_json() if platform else None)


def connect(course: Course, context: ActionContext, caller: str) -> list[str]:
    """Any teacher on the platform may be able to launch the tool, so one who is signed in here decides."""
    book = course.gradebook
    with book.transaction():
        old = connected(book)
        _put_course(book, context, old.platform, old.caller(caller))
    notes = ["Its instructors and TAs become staff here when they open the tool."]
    warning = (
        f"Warning: Launches from {old.title or old.course} are now refused, and its students and their work "
        "stay here. For a new term, make a new course instead."
    )
    return notes + ([warning] if old.course else [])


def share(course: Course, context: ActionContext, platform: AllowedPlatform, launch: Launch) -> None:
    """Connects the course through its department's registration, or brings its copy of that up to date."""
    assert platform.registration
    book = course.gradebook
    with book.transaction():
        Outbox(book).claim_as_original()
        book.put(context, _REGISTRATION, json.dumps(dict(platform.registration) | {"shared": platform.name}))
        _put_course(book, context, platform.registration, launch)


def _put_course(book: Gradebook, context: ActionContext, platform: Registration, launch: Launch) -> None:
    chosen = {"issuer": platform.issuer, "id": launch.course, "title": launch.course_title}
    book.put(context, _COURSE, json.dumps(chosen))
    connected(book).learn_from(launch)
