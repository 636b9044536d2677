"""Marks and comments from people, in place of the engine's."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from workings.autograder.marking.sheet_result import MarkedPart
from workings.common.students import Student
from workings.course.grades.attempt_scores import GRANTED, REFUSED, basis_at
from workings.course.grades.scoring import Grade, grade_student
from workings.errors import WorkingsError, suggest
from workings.store.assignment import Assignment
from workings.store.decisions import decide, withdraw
from workings.store.journal import ActionContext
from workings.store.records import Decision, Ruling
from workings.store.results.mark_basis import as_shown, terms_of

UNTOUCHED = "0"


@dataclass(frozen=True)
class Entry:
    variable: str
    # None leaves each of these as it is. An empty comment takes the old one away.
    score: float | None = None
    comment: str | None = None
    # Set where the mark was suggested to the person who gave it.
    origin: str = ""


def labels_of(grade: Grade) -> dict[str, str]:
    """The number that the handout gives each part, such as 5.2, by the answer's name."""
    return {
        f"q{number}_{name}": f"{number}.{position}"
        for number, problem in grade.results.items()
        for position, name in enumerate(problem.parts, start=1)
    }


def find_part(grade: Grade, typed: str) -> MarkedPart:
    if not grade.attempt:
        raise WorkingsError(
            f"{grade.student.id} has no readable submission to mark. Grade one first, "
            "or give a mark for the whole."
        )
    labels = labels_of(grade)
    spellings = {each.lower(): each for each in labels} | {label: each for each, label in labels.items()}
    if not (found := grade.marked_part(typed if typed in labels else spellings.get(typed.lower(), ""))):
        raise WorkingsError(f"There is no part `{typed}`. {suggest(typed, labels)}")
    return found


def without_repeats(grade: Grade, typed: Entry) -> Entry:
    """An entry from a form, without what the form was filled in with.

    A score that is sent back with a new comment is not a person's mark, and must go on following the engine.
    """
    marked = find_part(grade, typed.variable)
    old = marked.result
    # The box shows a score to six figures.
    is_same = (
        typed.score is not None
        and old.score is not None
        and math.isclose(typed.score, old.score, rel_tol=1e-5)
    )
    is_repeat = is_same and marked.variable not in grade.judged.to_confirm
    return Entry(
        typed.variable,
        None if is_repeat else typed.score,
        None if typed.comment == old.comment else typed.comment,
    )


class CheckedEntry(NamedTuple):
    """An entry that needs no key to be saved, with the decision's fields that say which answer it is for."""

    entry: Entry
    subject: dict[str, str]
    # The marks and comments that the answer has now.
    given: list[Decision]


def check_entry(grade: Grade, marked: MarkedPart, entry: Entry) -> CheckedEntry:
    assignment = grade.assignment
    assert grade.attempt and grade.stored_result
    if entry.score is not None and not 0 <= entry.score <= marked.part.points:
        raise WorkingsError(f"A score for {marked.variable} must lie between 0 and {marked.part.points:g}.")
    basis = basis_at(assignment, grade.attempt, grade.stored_result, marked.variable)
    terms = terms_of(marked.part.key.problem, marked.part.name)
    subject = {"variable": marked.variable, "basis": basis, "terms": terms, "origin": entry.origin}
    return CheckedEntry(entry, subject, _given(grade, marked.variable))


def save_entry(assignment: Assignment, student: str, checked: CheckedEntry, context: ActionContext) -> None:
    entry, subject, given = checked
    with assignment.course.gradebook.transaction():
        for ruling, value in {Ruling.MARK: entry.score, Ruling.COMMENT: entry.comment}.items():
            if value is not None:
                for each in given:
                    if each.ruling is ruling and (value == "" or each.basis != subject["basis"]):
                        withdraw(assignment, context, each)
                decide(assignment, context, ruling, None if value == "" else value, student, **subject)


def _given(grade: Grade, variable: str) -> list[Decision]:
    rulings = (Ruling.MARK, Ruling.COMMENT)
    return [each for ruling in rulings for each in grade.judged.given.get((ruling, variable), [])]


def last_touched(grade: Grade, marked: MarkedPart) -> str:
    """Changes whenever someone marks or comments on this answer."""
    latest = [grade.judged.latest(ruling, marked.variable) for ruling in (Ruling.MARK, Ruling.COMMENT)]
    return max((f"{each.when:%Y%m%d%H%M%S%f}" for each in latest if each), default=UNTOUCHED)


def version_of(grade: Grade, marked: MarkedPart) -> str:
    """Changes when the answer does, and when anyone marks it."""
    return f"{as_shown(marked.part, marked.result)}/{last_touched(grade, marked)}"


def _as_seen(
    assignment: Assignment, student: Student, part: str, seen: str | None
) -> tuple[Grade, MarkedPart]:
    grade = grade_student(assignment.fresh(), student)
    marked = find_part(grade, part)
    if seen is not None and version_of(grade, marked) != seen:
        given = grade.judged.latest(Ruling.MARK, marked.variable)
        standing = f" {given.who}'s mark of {given.value:g} stands." if given else ""
        raise WorkingsError(
            f"This answer or its mark changed while you were looking at it.{standing} "
            "Nothing was saved. Reload the page and look again."
        )
    return grade, marked


def give_mark(
    assignment: Assignment, student: Student, entry: Entry, context: ActionContext, seen: str | None = None
) -> None:
    """With `seen`, it is refused if the part is no longer at that version."""
    with assignment.course.gradebook.transaction():
        grade, marked = _as_seen(assignment, student, entry.variable, seen)
        save_entry(assignment, student.id, check_entry(grade, marked, entry), context)


def withdraw_mark(
    assignment: Assignment, student: Student, part: str, context: ActionContext, seen: str | None = None
) -> list[str]:
    """Takes back the mark and its comment, so that the automatic verdict holds again."""
    with assignment.course.gradebook.transaction():
        grade, marked = _as_seen(assignment, student, part, seen)
        for each in _given(grade, marked.variable):
            withdraw(assignment, context, each)
    is_idle = last_touched(grade, marked) == UNTOUCHED
    return [f"Nobody has marked {part} for {student.id}, so there is nothing to withdraw."] if is_idle else []


def give_total(
    assignment: Assignment,
    student: Student,
    score: float | None,
    context: ActionContext,
    submitted_at: datetime | None = None,
) -> None:
    """For work that cannot be read, or was handed in some other way. No score withdraws it.

    The late penalty comes off it. With no time given, that goes by the student's files.
    """
    with assignment.course.gradebook.transaction():
        if score is not None and grade_student(assignment, student).attempt:
            raise WorkingsError(
                f"{student.id} has work that can be read, so it is marked part by part. Name a part."
            )
        if score is not None and not 0 <= score <= assignment.points:
            raise WorkingsError(
                f"A score for {assignment.name} must lie between 0 and {assignment.points:g}."
            )
        decide(
            assignment, context, Ruling.TOTAL, score, student.id, may_be_late=True, submitted_at=submitted_at
        )


def rule_on_follow_through(
    assignment: Assignment, students: Iterable[Student], grant: bool | None, context: ActionContext
) -> None:
    """Grants or refuses all the follow-through marks that were held. None holds them again."""
    course = assignment.course
    with course.gradebook.transaction():
        # The ruling belongs to the work that the person saw, and not to any that has come in since.
        seen = assignment.fresh(course.as_of(context.seen))
        for student in students:
            grade = grade_student(seen, student)
            if not (grade.attempt and grade.stored_result and grade.stored_result.held):
                raise WorkingsError(f"No follow-through marks of {student.id} are held.")
            ruling = None if grant is None else GRANTED if grant else REFUSED
            for attempt in filter(None, map(grade.attempt_at, grade.stored_result.held)):
                decide(assignment, context, Ruling.FOLLOW_THROUGH, ruling, student.id, basis=attempt.digest)


def follow_through_ruling(grade: Grade) -> Decision | None:
    """What a person decided about the marks that were held on the work that counts."""
    held = grade.stored_result.held if grade.stored_result else []
    attempt = grade.attempt_at(held[0]) if held else None
    return grade.decisions.get((Ruling.FOLLOW_THROUGH, "", attempt.digest)) if attempt else None
