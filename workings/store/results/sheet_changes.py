"""Finds the problems that have come onto a sheet, or left it, since it was handed out."""

from workings.generators.handouts.sheet import Question, Sheet
from workings.store.assignment import Assignment
from workings.store.records import Attempt, Issued
from workings.store.results.issued_sheets import key_of


def added_to(assignment: Assignment, issued: Issued) -> list[int]:
    """The numbers of its problems that some version of it lacked."""
    versions = assignment.course.gradebook.sheet_versions(issued.code)
    late = {id_ for each in versions for id_ in issued.givens.keys() - each.givens.keys()}
    return [number for number, id_ in assignment.contents.problems.items() if id_ in late]


def withdrawn_from(assignment: Assignment, issued: Issued, numbers: Issued | None = None) -> list[Question]:
    """The problems that it once had, as they were last asked. A try has `numbers` of its own."""
    course = assignment.course
    versions = [numbers] if numbers else course.gradebook.sheet_versions(issued.code)
    gone = {id_: each for each in versions for id_ in each.givens.keys() - issued.givens.keys()}
    last_asked = {
        id_: (number, contents)
        for contents in (course.gradebook.every_contents(assignment.id) if gone else ())
        for number, id_ in contents.problems.items()
        if id_ in gone
    }
    return [
        Question(number, key_of(contents, gone[id_], course.problems_in(contents.edition)[id_]))
        for id_, (number, contents) in last_asked.items()
    ]


def with_withdrawn(assignment: Assignment, issued: Issued) -> Sheet:
    """All that work may hold answers to, as a notebook or a page can be older than a change of problems."""
    return Sheet([*assignment.sheet(issued).questions, *withdrawn_from(assignment, issued)])


def sheet_answered(assignment: Assignment, attempt: Attempt) -> Sheet:
    """Every problem that the attempt can hold answers to."""
    if attempt.numbers:
        return assignment.sheet(attempt.numbers)
    return with_withdrawn(assignment, assignment.numbers_of(attempt))
