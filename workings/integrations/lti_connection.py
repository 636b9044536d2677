"""The LTI connection to one course on one platform. It is in the journal, so it can be undone."""

import json
import threading
from dataclasses import dataclass
from functools import cached_property

from workings.common.tokens import digest_of
from workings.errors import WorkingsError
from workings.platforms.lti.keys import Key
from workings.platforms.lti.messages import Launch
from workings.platforms.lti.registration import LAUNCH_PATH, Registration
from workings.platforms.lti.tool import Tool
from workings.store.course import Course
from workings.store.gradebook import Gradebook
from workings.store.journal import ActionContext, Address, Topic
from workings.store.outbox import Outbox
from workings.store.tables.lti import Column

# In a folder, as a course's .gitignore leaves out every folder but its problems.
KEY_FILE = ".lti/private-key.pem"
_REGISTRATION = Address(Topic.PLATFORM, key="registration")
_COURSE = Address(Topic.PLATFORM, key="course")


@dataclass(frozen=True)
class Connection:
    book: Gradebook
    platform: Registration
    # The platform's id and title for the course. Empty until an instructor connects one.
    course: str = ""
    title: str = ""

    @property
    def alias(self) -> str:
        """What a student's id on this platform is kept under. Two Moodles both have a user 7."""
        return f"lti {self.platform.issuer}"

    @property
    def _name(self) -> str:
        return json.dumps([self.platform.issuer, self.course])

    @property
    def members_url(self) -> str:
        return self.book.fact(f"members of {self._name}") or ""

    def columns(self) -> list[Column]:
        return self.book.lti.columns(self._name)

    def forget_column(self, url: str) -> None:
        self.book.lti.forget_column(url)

    def learn_from(self, launch: Launch) -> None:
        """A platform tells where its services are only in a launch."""
        if launch.members_url not in ("", self.members_url):
            self.book.set_fact(f"members of {self._name}", launch.members_url)
        column = launch.column_url, launch.assignment
        is_new = column not in [(each.url, each.assignment) for each in self.columns()]
        if all(column) and is_new and not launch.is_choosing:
            self.book.lti.add_column(self._name, *column, launch.link_title)

    def callers(self) -> dict[str, Launch]:
        """By key, the newest first."""
        launches = self.book.lti.callers(self._callers_key)
        return {key: Launch.model_validate_json(launch) for key, launch in launches.items()}

    @property
    def _callers_key(self) -> str:
        return digest_of(self.platform.issuer)[:16]

    def keep_caller(self, launch: Launch) -> None:
        key = self._callers_key + digest_of(json.dumps([launch.course, launch.user]))[:16]
        self.book.lti.keep_caller(key, launch.model_dump_json())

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
    return Connection(book, platform, course["id"], course["title"])


def connected(book: Gradebook) -> Connection:
    if not (connection := connection_of(book)):
        raise WorkingsError("No platform is registered for this course. An instructor can register one.")
    return connection


def register(course: Course, context: ActionContext, platform: Registration | None) -> None:
    """With none, launches are refused and no more scores are sent."""
    with course.gradebook.transaction():
        Outbox(course.gradebook).settle_in()
        course.gradebook.put(context, _REGISTRATION, platform.model_dump_json() if platform else None)


def connect(course: Course, context: ActionContext, caller: str) -> list[str]:
    """Any teacher on the platform may be able to launch the tool, so one who is signed in here decides."""
    book = course.gradebook
    with book.transaction():
        old = connected(book)
        launch = old.caller(caller)
        chosen = {"issuer": old.platform.issuer, "id": launch.course, "title": launch.course_title}
        book.put(context, _COURSE, json.dumps(chosen))
        connected(book).learn_from(launch)
    notes = ["Its instructors and TAs become staff here when they open the tool."]
    return notes + ([f"Launches from {old.title or old.course} are now refused."] if old.course else [])


class Tools:
    """Keeps the key, and the platform's tokens, for as long as the registration stays the same."""

    def __init__(self, course: Course, url: str) -> None:
        self._course, self._url = course, url
        self._tool: Tool | None = None
        self._lock = threading.Lock()

    @cached_property
    def _key(self) -> Key:
        return Key(self._course.folder / KEY_FILE)

    def key_set(self) -> dict[str, object]:
        with self._lock:
            return self._key.as_key_set()

    def of(self, connection: Connection) -> Tool:
        with self._lock:
            if not self._tool or self._tool.platform != connection.platform:
                self._tool = Tool(connection.platform, self._key, self._url + LAUNCH_PATH)
            return self._tool
