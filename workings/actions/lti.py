"""Actions that tie the course to a learning platform."""

from dataclasses import dataclass

from workings.actions.action import Action, Notes
from workings.common.progress import Progress
from workings.integrations import lti_connection, lti_users
from workings.platforms.lti.registration import Registration
from workings.store.course import Course
from workings.store.journal import ActionContext


@dataclass(frozen=True)
class RegisterPlatform(Action):
    default_reason = "The platform was registered."

    platform: Registration

    def write(self, course: Course, context: ActionContext, progress: Progress) -> None:
        lti_connection.register(course, context, self.platform)


@dataclass(frozen=True)
class RemovePlatform(Action):
    default_reason = "The platform was removed."

    def write(self, course: Course, context: ActionContext, progress: Progress) -> None:
        lti_connection.register(course, context, None)


@dataclass(frozen=True)
class ConnectCourse(Action):
    default_reason = "The platform's course was connected."

    # The key of an instructor's launch from that course.
    caller: str

    def write(self, course: Course, context: ActionContext, progress: Progress) -> Notes:
        return lti_connection.connect(course, context, self.caller)


@dataclass(frozen=True)
class MatchLaunch(Action):
    default_reason = "A launch was matched to a student."

    caller: str
    # An id, an email or a name, as it was typed.
    student: str

    def write(self, course: Course, context: ActionContext, progress: Progress) -> Notes:
        return lti_users.name_caller(course, context, self.caller, self.student)
