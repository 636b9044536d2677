"""The action that takes another back."""

from dataclasses import dataclass

from workings.actions.action import Action, is_large
from workings.common.progress import FEW_STUDENTS, Progress
from workings.store.course import Course
from workings.store.journal import ActionContext, Topic
from workings.store.undo import undo


@dataclass(frozen=True)
class Undo(Action):
    default_reason, title = "It was a mistake.", "Undoing the action"

    number: int

    def is_long(self, course: Course) -> bool:
        addresses = course.gradebook.addresses(self.number)
        is_class_wide = any(
            each.topic is Topic.NAME or (each.assignment and not each.student) for each in addresses
        )
        return (is_class_wide or len(addresses) > FEW_STUDENTS) and is_large(course)

    def write(self, course: Course, context: ActionContext, progress: Progress) -> None:
        undo(course, self.number, context)
