"""The actions that are made of several steps. The rest are single functions of the autograder's packages."""

from pathlib import Path

from workings.common.progress import Progress, quietly
from workings.course.assignments import issuing
from workings.course.grades.regrading import edit_notes
from workings.course.roster import some
from workings.course.submissions.attempts import Instructions
from workings.course.submissions.downloads import take_in
from workings.course.submissions.file_decisions import find_attempt, set_aside
from workings.errors import counted
from workings.generators.verification.fairness_warnings import warnings_for
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import ActionContext


def generate(
    course: Course, context: ActionContext, order: issuing.Order, progress: Progress = quietly
) -> list[str]:
    old = Assignment.find(course, order.name)
    had_sheets = {each.id for each in old.students} if old and not order.start_over else set()
    notes = issuing.generate(course, order, context, progress)
    assignment = Assignment.open(course, order.name)
    new = sum(each.id not in had_sheets for each in assignment.students)
    handouts, problems = (
        counted(len(assignment.students), "handout"),
        counted(len(assignment.problems), "problem"),
    )
    unfair = warnings_for(list(assignment.problems.values()), assignment.contents.decimals)
    notes += [f"Warning: {each}" for each in unfair]
    return [*notes, *edit_notes(assignment), f"{handouts} ({new} new) of {problems}."]


def grade(
    assignment: Assignment,
    context: ActionContext,
    path: Path,
    told: Instructions,
    progress: Progress = quietly,
) -> list[str]:
    return [*edit_notes(assignment), *take_in(assignment, path, told, context, progress)]


def bring_back(assignment: Assignment, context: ActionContext, number: int) -> list[str]:
    """A file that was set aside may have been given to someone else since."""
    digest = find_attempt(assignment, number).digest
    twins = assignment.course.gradebook.attempts_with_digest(assignment.id, digest)
    holders = list(filter(None, (assignment.student(each.student) for each in twins if each.id != number)))
    set_aside(assignment, number, context, undo=True)
    return [f"Warning: the same file is also the work of {some(holders)}."] if holders else []
