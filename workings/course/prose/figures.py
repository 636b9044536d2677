"""The pictures that belong to an answer: the student's own, and the model's."""

from typing import NamedTuple

from workings.autograder.marking.computed_answers import Computed
from workings.common.students import Student
from workings.course.grades.scoring import Grade, grade_student
from workings.store.assignment import Assignment


class Figures(NamedTuple):
    theirs: list[str]
    # For this student's data. It is empty where the part is no plot.
    model: str


def pictures_in(grade: Grade) -> dict[str, list[str]]:
    """By variable, for the answers that have any."""
    answers = grade.attempt.answers if grade.attempt else {}
    return {
        name: each.pictures for name, each in answers.items() if isinstance(each, Computed) and each.pictures
    }


def pictures_of(assignment: Assignment, student: Student, variable: str) -> list[str]:
    return pictures_in(grade_student(assignment, student)).get(variable, [])


def figures_of(assignment: Assignment, student: Student, variable: str) -> Figures:
    """The model is drawn now, so this is for the one answer that is being shown."""
    grade = grade_student(assignment, student)
    marked = grade.marked_part(variable)
    return Figures(pictures_in(grade).get(variable, []), getattr(marked and marked.part, "picture", ""))
