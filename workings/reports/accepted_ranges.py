"""The ranges behind one student's marks, written out for staff. They are too costly to store with each."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from workings.autograder.marking.engine import mark_parts
from workings.autograder.marking.numeric import OR_WIDER, OWN_WORK
from workings.autograder.marking.rules_version import VERSION
from workings.autograder.marking.sheet_result import MarkedSheet
from workings.course.grades.scoring import Grade
from workings.store.records import Attempt, StoredResult

# A TA comes back to a student's page often, and these are most of its cost.
_MOST_REMEMBERED = 64


class Accepted(NamedTuple):
    # What the answer was held to, and what the key accepts.
    applied: str
    key: str


_remembered: dict[str, dict[str, Accepted]] = {}


def accepted_ranges(grade: Grade) -> dict[str, Accepted]:
    """By variable, for every part but prose."""
    if not (grade.attempt and grade.stored_result and grade.marked):
        return {}
    issued = grade.assignment.numbers_of(grade.attempt)
    subject = repr((grade.assignment.contents, issued, grade.attempt.answers, grade.stored_result))
    if (found := _remembered.get(subject)) is None:
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        found = _remembered[subject] = dict(_work_out(grade.marked, grade.attempt, grade.stored_result))
    return found


def _work_out(
    marked: MarkedSheet, attempt: Attempt, stored_result: StoredResult
) -> Iterator[tuple[str, Accepted]]:
    for question in marked.sheet.questions:
        stored = again = stored_result.results[question.number]
        if stored_result.rules == VERSION and any(OWN_WORK in each.accepted for each in stored.values()):
            answered = [(part, attempt.answers.get(question.variable(part))) for part in question.parts]
            again = mark_parts(question.key, answered, in_full=True).parts
        for part in (each for each in question.parts if not each.is_prose):
            old, new, key = stored[part.name], again[part.name], part.accepted
            # If marking again gives another result, the stored range is shown, as it is what counted.
            applied = new.accepted if replace(new, accepted=old.accepted) == old else old.accepted
            is_the_keys = applied.removesuffix(OR_WIDER) in ("", key)
            yield question.variable(part), Accepted(key if is_the_keys else applied, key)
