"""An assignment's settings, and the deadlines of its sections."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from workings.common.students import Student
from workings.errors import WorkingsError, suggest
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.decisions import decide
from workings.store.journal import ActionContext
from workings.store.policy import CourseRules, Policy
from workings.store.records import Ruling


def sections_of(students: Iterable[Student]) -> list[str]:
    return sorted({each.section.casefold(): each.section for each in students if each.section}.values())


def find_section(students: Iterable[Student], typed: str) -> str:
    known = sections_of(students)
    if found := next((each for each in known if each.casefold() == typed.strip().casefold()), None):
        return found
    cure = suggest(typed, known) if known else "Enrol a roster with a `section` column."
    raise WorkingsError(f"Nobody is in a section `{typed}`. {cure}")


def in_sections(students: Sequence[Student], names: Iterable[str]) -> list[Student]:
    """With no names, all of them."""
    chosen = {find_section(students, each).casefold() for each in names}
    return [each for each in students if not chosen or each.section.casefold() in chosen]


def change_settings(assignment: Assignment, wanted: Mapping[str, object], context: ActionContext) -> None:
    assignment.course.gradebook.save_settings(context, assignment.id, Policy, wanted)


def change_rules(course: Course, wanted: Mapping[str, object], context: ActionContext) -> None:
    course.gradebook.save_settings(context, "", CourseRules, wanted)


def set_section_due(
    assignment: Assignment, sections: Iterable[str], due: datetime | None, context: ActionContext
) -> None:
    """With no date, the class's deadline holds for them again."""
    with assignment.course.gradebook.transaction():
        for section in sections:
            decide(
                assignment,
                context,
                Ruling.SECTION_DUE,
                due.isoformat() if due else None,
                variable=section.casefold(),
            )
