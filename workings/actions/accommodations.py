"""The action that makes exceptions for students: more time or attempts, an excusal, or new numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import Enum

from workings.actions.action import AssignmentAction, Notes, is_large
from workings.common.progress import FEW_STUDENTS, Progress
from workings.common.students import Student
from workings.course.assignments import issuing
from workings.course.assignments.scheduling import set_section_due
from workings.course.grades import accommodations
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import ActionContext


class Keep(Enum):
    """Stands for a date that is left as it is, since None withdraws it."""

    DATE = "as it is"


@dataclass(frozen=True)
class Accommodate(AssignmentAction):
    """What is not given stays as it is."""

    title = "Making the exceptions"

    students: Sequence[Student] = ()
    # These can be given a deadline, and nothing else.
    sections: Sequence[str] = ()
    until: datetime | Keep | None = Keep.DATE
    extra_attempts: int | None = None
    excused: bool | None = None
    new_numbers: bool = False

    def is_long(self, course: Course) -> bool:
        return len(self.students) > FEW_STUDENTS or (bool(self.sections) and is_large(course))

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> Notes:
        students, notes = self.students, []
        # Drawing is slow, so it is done before anyone has to wait for the gradebook.
        drawn = issuing.draw_new_sheets(assignment, students, context, progress) if self.new_numbers else None
        with assignment.course.gradebook.transaction():
            if self.extra_attempts is not None:
                accommodations.allow_attempts(assignment, students, self.extra_attempts, context)
            if self.excused is not None:
                accommodations.excuse(assignment, students, context, undo=not self.excused)
            if self.until is not Keep.DATE:
                set_section_due(assignment, self.sections, self.until, context)
                notes += accommodations.extend(assignment, students, self.until, context)
            if drawn:
                notes += issuing.save_new_sheets(assignment, drawn, context)
        return notes
