"""The action that marks a group of prose answers."""

from dataclasses import dataclass

from workings.actions.action import Action, Notes
from workings.common.progress import Progress
from workings.course.prose.claims import ProseQueue, Ticks
from workings.store.course import Course
from workings.store.journal import ActionContext


@dataclass(frozen=True)
class MarkProse(Action):
    """It holds the running server's record of who has which answers, so it is never run as a job."""

    default_reason = "Prose was looked at again."

    queue: ProseQueue
    ticks: Ticks

    def write(self, course: Course, context: ActionContext, progress: Progress) -> Notes:
        return self.queue.give(self.ticks, context)
