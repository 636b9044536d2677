"""Finds the places for answers on a student's sheet, mostly without working out its keys."""

from collections.abc import Sequence

from workings.autograder.notebook_answers import slots_of
from workings.autograder.notebooks.slots import Slot
from workings.solutions.caching import cached_on_first
from workings.store.assignment import Assignment
from workings.store.records import Attempt
from workings.store.results.sheet_changes import sheet_answered


def slots_for(assignment: Assignment, attempt: Attempt) -> Sequence[Slot]:
    """They are the same for all sheets that have had the same problems."""
    book, known = assignment.course.gradebook, _known_slots(assignment)
    versions = [attempt.numbers] if attempt.numbers else book.sheet_versions(attempt.sheet)
    problems = tuple(tuple(each.givens) for each in versions)
    if (subject := (bool(attempt.numbers), problems)) not in known:
        known[subject] = slots_of(sheet_answered(assignment, attempt))
    return known[subject]


@cached_on_first
def _known_slots(_assignment: Assignment) -> dict[object, Sequence[Slot]]:
    return {}
