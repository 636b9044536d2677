"""Mastery: the numbers of a student's next try at one problem, and checking that try."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace

from workings.course.submissions.confirmation import Agreed, MustConfirm, answered
from workings.course.submissions.drafts import load_draft, parts_by_variable, reading_of
from workings.course.submissions.eligibility import Eligibility
from workings.course.submissions.submitting import submit_draft
from workings.errors import WorkingsError, counted
from workings.generators.draw import Drawer
from workings.generators.handouts.sheet import Question, Sheet
from workings.practice.tutoring import Exercise
from workings.solutions.definition.catalog import Problem
from workings.solutions.key import Key
from workings.solutions.parts import parts_of
from workings.solutions.variant import Variant
from workings.solutions.worked_solution import Solution
from workings.store.records import Attempt, Issued
from workings.store.secret import sheet_code

# A problem is taken to have no fresh numbers left when this many draws in a row bring none.
_DRAWS = 60
NONE_FRESH = "This problem has no fresh numbers left, and you have seen its solution. Your best try stands."


class NotChecked(WorkingsError):
    """The answers need another look, and no try was used."""


@dataclass(frozen=True)
class Try:
    numbers: Issued
    sheet: Sheet


def next_try(allowed: Eligibility) -> Try | None:
    """The same until it is checked. The first has the sheet's own numbers. None if no fresh ones are left."""
    assignment, student = allowed.assignment, allowed.grade.student
    assert allowed.problem is not None
    problem = assignment.problems[allowed.problem]
    # A try that staff have set aside has still shown its solution.
    earlier = assignment.course.gradebook.every_attempt(assignment.id, student.id)
    used = [assignment.numbers_of(each) for each in earlier if not each.fault]
    keys = [assignment.key(each, problem) for each in used if problem.id in each.givens]
    known = set(map(_answers, keys))
    for variant in _variants(allowed, problem, len(keys)):
        numbers = _as_issued(allowed, problem, variant)
        if _answers(assignment.key(numbers, problem)) not in known:
            return Try(numbers, assignment.sheet(numbers))
    return None


def _variants(allowed: Eligibility, problem: Problem, tries: int) -> Iterator[Variant]:
    assignment = allowed.assignment
    yield assignment.key(allowed.sheet, problem).variant
    source = ("try", assignment.course.secret, allowed.sheet.code, tries)
    for turn in range(_DRAWS):
        yield Drawer((*source, turn), assignment.contents.decimals).key(problem).variant_to_store


def _answers(key: Key) -> str:
    """Numbers are fresh if an earlier solution does not give their answers.

    Letters are shuffled, so a problem that has only options goes by its givens. So does one in Python.
    """
    parts = [] if key.graph.has_python else parts_of(key)
    written = [each.shown_answer for each in parts if not (each.letters or each.is_prose)]
    return json.dumps(written or [key.variant.givens, key.variant.shared], sort_keys=True)


def _as_issued(allowed: Eligibility, problem: Problem, variant: Variant) -> Issued:
    subject = json.dumps(
        [allowed.sheet.code, problem.id, variant.givens, variant.shared, variant.orders], sort_keys=True
    )
    fields = {
        "code": sheet_code(allowed.assignment.course.secret, subject),
        "givens": {problem.id: variant.givens},
        "orders": {problem.id: variant.orders} if variant.orders else {},
        "shared": {problem.id: variant.shared} if variant.shared else {},
        "stored": {problem.id: dict(variant.stored)} if variant.stored else {},
    }
    return allowed.sheet.model_copy(update=fields)


def checked_with(allowed: Eligibility, code: str) -> Attempt | None:
    """The try that had these numbers, as the gradebook stands now."""
    assignment = allowed.assignment
    attempts = assignment.course.gradebook.attempts(assignment.id, allowed.grade.student.id)
    return next((each for each in attempts if each.numbers and each.numbers.code == code), None)


def check(allowed: Eligibility, current: Try, typed: dict[str, str], agreed: Agreed) -> Attempt:
    """An answer that cannot be read uses no try, and one that is left blank needs the student's word."""
    parts = parts_by_variable(current.sheet)
    draft = replace(load_draft(allowed, parts), answers={name: typed[name] for name in answered(typed)})
    if not draft.answers:
        raise NotChecked("You have not answered anything yet, so no try was used.")
    if any(reading_of(parts[name], text).fault for name, text in draft.answers.items()):
        raise NotChecked("An answer cannot be read, so nothing was checked and no try was used.")
    if (blank := len(parts) - len(draft.answers)) and not agreed.to_lose_answers:
        raise MustConfirm([f"You have left {counted(blank, 'part')} blank. Checking now uses a try."])
    return submit_draft(allowed, draft, replace(agreed, to_lose_answers=True), numbers=current.numbers)


def solution_after_a_miss(question: Question) -> Solution:
    """Without the model answer to any prose or Python, as that is the same at the next try."""
    same = frozenset(each.name for each in question.parts if each.is_prose or each.step.is_code)
    return Exercise(question, 0, same).solution
