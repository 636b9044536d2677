"""Finds what an action did to students' grades, by comparing the course just before it and just after."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import NamedTuple

from workings.autograder.marking.results import describe, tidy_score
from workings.common.cores import across_cores
from workings.common.progress import in_batches
from workings.common.students import Student
from workings.common.times import now
from workings.course.grades.scoring import Grade, grade_student
from workings.course.submissions import eligibility_text
from workings.course.submissions.eligibility import eligibility_of
from workings.errors import counted
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import ActionRecord, Address, Topic
from workings.store.records import Ruling

# An action on this many students or fewer names each one, and says whether they can still submit.
_FEW = 5
# These settings cannot move a grade.
_NO_BEARING = {"title", "feedback", "hold_marks", "attempt_limit", "weight", "otter"}
# After one of these decisions, staff are told whether the student can submit.
_ON_TERMS = {Ruling.EXTENSION, Ruling.EXTRA_ATTEMPTS, Ruling.EXCUSE, Ruling.ATTEMPT}


class PartChange(NamedTuple):
    variable: str
    before: str
    after: str


@dataclass(frozen=True)
class Effect:
    assignment: str
    student: Student
    # The grade in words.
    before: str
    after: str
    scores: tuple[float | None, float | None]
    # Empty unless the same attempt counts before and after.
    parts: list[PartChange]
    is_of_few: bool
    # Whether they can hand work in. Empty where the action concerns many, or has no bearing on that.
    standing: str

    @property
    def gain(self) -> float:
        return round((self.scores[1] or 0) - (self.scores[0] or 0), 6)

    def __str__(self) -> str:
        grade = self.after if self.before == self.after else f"was {self.before}; now {self.after}"
        return f"{self.student.id} in {self.assignment}: {grade}. {self.standing}".rstrip()


def effects_of(course: Course, action: ActionRecord) -> list[Effect]:
    book = course.gradebook
    earlier, later = (course.as_of(revision) for revision in book.span(action.id))
    addresses, effects = book.addresses(action.id), list[Effect]()
    given_terms = {each.student for each in addresses if _sets_terms(each)}
    for id_, (students, is_few) in _concerned(later, addresses).items():
        before, after = (Assignment.with_id(each, id_) for each in (earlier, later))
        compare = partial(_compared, before, after, is_few, given_terms)
        effects += chain(*across_cores(compare, in_batches(students)))
    return effects


def _compared(
    before: Assignment | None, after: Assignment | None, is_few: bool, given_terms: set[str], ids: list[str]
) -> list[Effect]:
    effects = (_effect(_grade(before, id_), _grade(after, id_), is_few, id_ in given_terms) for id_ in ids)
    return [each for each in effects if each and (each.standing or each.before != each.after or each.parts)]


def _sets_terms(address: Address) -> bool:
    """Whether this record bears on the student's right to submit."""
    if address.topic is Topic.DECISION:
        return address.key.partition("/")[0] in _ON_TERMS
    return address.topic in (Topic.SHEET, Topic.STUDENT)


def _concerned(course: Course, addresses: list[Address]) -> dict[str, tuple[list[str], bool]]:
    """For each assignment, the students to look at, and whether they are few."""
    book, named = course.gradebook, defaultdict[str, dict[str, None]](dict)
    for topic, id_, student, key in addresses:
        is_class_wide = topic in (Topic.CONTENTS, Topic.DECISION) or (
            topic is Topic.SETTING and key not in _NO_BEARING
        )
        if student:
            for each in [id_] if id_ else book.assignment_names():
                named[each][student] = None
        elif id_ and is_class_wide:
            named[id_][""] = None
    found = {}
    for id_, students in named.items():
        is_few = len(students) <= _FEW and "" not in students
        # Only a student with work or a decision can have a grade that has moved, so the rest are skipped.
        active = [] if is_few else book.students_with(id_, Topic.ATTEMPT, Topic.DECISION)
        found[id_] = (
            list(students) if is_few else [each for each in active if "" in students or each in students],
            is_few,
        )
    return found


def _grade(assignment: Assignment | None, id_: str) -> Grade | None:
    student = assignment.student(id_) if assignment else None
    return grade_student(assignment, student) if assignment and student else None


def _effect(old: Grade | None, new: Grade | None, is_few: bool, has_new_terms: bool) -> Effect | None:
    if not (either := new or old):
        return None
    is_same_work = old and new and old.attempt and new.attempt and old.attempt.id == new.attempt.id
    return Effect(
        either.assignment.name,
        either.student,
        in_words(old),
        in_words(new),
        (old.score if old else None, new.score if new else None),
        list(_part_changes(old, new)) if old and new and is_same_work else [],
        is_few,
        _standing(old, new, has_new_terms) if new and is_few else "",
    )


def in_words(grade: Grade | None) -> str:
    if not grade:
        return "not in the class"
    words = [
        str(grade.status) if grade.score is None else f"{tidy_score(grade.score)} of {grade.max_score:g}"
    ]
    if grade.pending:
        words.append(f"{grade.pending:g} pending")
    if grade.days_late:
        words.append(f"{counted(grade.days_late, 'day')} late")
    if grade.is_excused:
        words.append("excused")
    return ", ".join(words)


def _part_changes(old: Grade, new: Grade) -> Iterator[PartChange]:
    before, after = old.parts, new.parts
    for variable in before | after:
        one, other = before.get(variable), after.get(variable)
        if one != other and describe(one) != describe(other):
            yield PartChange(variable, describe(one), describe(other))


def _standing(old: Grade | None, new: Grade, has_new_terms: bool) -> str:
    allowed = eligibility_of(new.assignment, new.student, now())
    if old and not has_new_terms and eligibility_of(old.assignment, old.student, now()).left == allowed.left:
        return ""
    told = " ".join(
        [
            eligibility_text.prospect(allowed),
            *([] if allowed.refusal else eligibility_text.deadline(allowed)),
            *eligibility_text.news(allowed),
        ]
    )
    if allowed.refusal:
        return f"They cannot submit through their link, which says: “{told}”"
    return f"They can submit through their link: {counted(allowed.left, 'attempt')} left. It says: “{told}”"
