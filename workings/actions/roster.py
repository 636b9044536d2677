"""Actions on the course as a whole: who is in it, their links, and its rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from workings.actions.action import Action, ClassWide, Long, Notes, Outcome, open_by_id
from workings.common.progress import Progress, quietly
from workings.common.students import Student
from workings.course import roster
from workings.course.accounts import links
from workings.course.assignments.scheduling import change_rules, change_settings
from workings.course.erasure.erasing import erase_student
from workings.course.roster import RosterFile
from workings.store.course import Course
from workings.store.journal import ActionContext


@dataclass(frozen=True)
class Enrol(Long):
    default_reason, title = "The roster was brought up to date.", "Enrolling the roster"

    roster: RosterFile

    def write(self, course: Course, context: ActionContext, progress: Progress) -> Notes:
        return roster.enrol(course, self.roster, context)


@dataclass(frozen=True)
class MoveToSection(Action):
    default_reason = "The sections changed."

    students: Sequence[Student]
    section: str

    def write(self, course: Course, context: ActionContext, progress: Progress) -> None:
        roster.move(course, self.students, self.section, context)


@dataclass(frozen=True)
class EditStudent(Action):
    default_reason = "The student's details were corrected."

    student: Student
    # Any of name, email and time_factor.
    fields: Mapping[str, object]

    def write(self, course: Course, context: ActionContext, progress: Progress) -> Notes:
        return roster.edit(course, self.student, self.fields, context)


@dataclass(frozen=True)
class Drop(Action):
    default_reason = "The enrolment changed."

    students: Sequence[Student]
    undo: bool = False

    def write(self, course: Course, context: ActionContext, progress: Progress) -> None:
        roster.drop(course, self.students, context, self.undo)


@dataclass(frozen=True)
class Erase(Long):
    """Removes a student's work and names for good. The history records that someone was erased, and why."""

    title = "Erasing the student"

    student: Student

    def write(self, course: Course, context: ActionContext, progress: Progress) -> Notes:
        return erase_student(course, self.student, context)

    def preview(self, course: Course, context: ActionContext, progress: Progress = quietly) -> Outcome:
        """Only the preview names the student, because it is not stored."""
        line = f"This erases {self.student.name} ({self.student.id}), with their work and grades."
        return replace(super().preview(course, context, progress), changes=[line], erases_grades=True)


@dataclass(frozen=True)
class ReplaceLinks(Action):
    default_reason = "The link was replaced."

    students: Sequence[Student]
    # Empty for all of their links.
    assignment_id: str = ""

    def write(self, course: Course, context: ActionContext, progress: Progress) -> None:
        links.revoke(
            open_by_id(course, self.assignment_id) if self.assignment_id else course, self.students, context
        )


@dataclass(frozen=True)
class ChangeRules(ClassWide):
    default_reason, title = "The course's rules were changed.", "Changing the rules"

    rules: Mapping[str, object]
    # By assignment id.
    weights: Mapping[str, float] = field(default_factory=dict)

    def write(self, course: Course, context: ActionContext, progress: Progress) -> None:
        with course.gradebook.transaction():
            change_rules(course, self.rules, context)
            for assignment_id, weight in self.weights.items():
                change_settings(open_by_id(course, assignment_id), {"weight": weight}, context)
