"""Actions that make exceptions for students or sections: more time or attempts, an excusal, new numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import Enum

from workings.actions.action import AssignmentAction, ClassWide, Notes, is_large
from workings.common.progress import FEW_STUDENTS, Progress
from workings.common.students import Student
from workings.course.assignments import issuing
from workings.course.assignments.scheduling import as_it_stands, date_warnings, set_section_times
from workings.course.grades import accommodations
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import ActionContext
from workings.store.records import Ruling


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
    # For a timed quiz. They are added to what each student has.
    extra_minutes: float | None = None
    excused: bool | None = None
    new_numbers: bool = False

    def is_long(self, course: Course) -> bool:
        return len(self.students) > FEW_STUDENTS or (bool(self.sections) and is_large(course))

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> Notes:
        students, notes, before = self.students, [], as_it_stands(assignment)
        # Drawing is slow, so it is done before anyone has to wait for the gradebook.
        drawn = issuing.draw_new_sheets(assignment, students, context, progress) if self.new_numbers else None
        with assignment.course.gradebook.transaction():
            if self.extra_attempts is not None:
                accommodations.allow_attempts(assignment, students, self.extra_attempts, context)
            if self.extra_minutes is not None:
                accommodations.give_minutes(assignment, students, self.extra_minutes, context)
            if self.excused is not None:
                accommodations.excuse(assignment, students, context, undo=not self.excused)
            if self.until is not Keep.DATE:
                set_section_times(
                    assignment, Ruling.SECTION_DUE, dict.fromkeys(self.sections, self.until), context
                )
                notes += accommodations.extend(assignment, students, self.until, context)
            if drawn:
                notes += issuing.save_new_sheets(assignment, drawn, context)
            if self.sections:
                notes += date_warnings(before, assignment.fresh())
        return notes


@dataclass(frozen=True)
class SetSectionTimes(ClassWide, AssignmentAction):
    """By section. None gives it the class's time again, and one that is not named keeps what it has."""

    default_reason, title = "The sections have their own timetable.", "Changing the sections' times"

    openings: Mapping[str, datetime | None]
    dues: Mapping[str, datetime | None]

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> Notes:
        before = as_it_stands(assignment)
        with assignment.course.gradebook.transaction():
            set_section_times(assignment, Ruling.SECTION_OPENS, self.openings, context)
            set_section_times(assignment, Ruling.SECTION_DUE, self.dues, context)
        return date_warnings(before, assignment.fresh())
