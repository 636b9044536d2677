"""Puts a roster's students into the course, and takes a student out of it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from workings.common.students import Student
from workings.errors import WorkingsError, counted
from workings.platforms.identity import Directory
from workings.platforms.roster import Roster, read_roster
from workings.store.assignment import Assignment, as_kept
from workings.store.course import Course
from workings.store.journal import ActionContext
from workings.store.policy_choices import MAX_TIME_FACTOR


@dataclass(frozen=True)
class RosterFile:
    name: str
    content: bytes
    listed: Roster

    @classmethod
    def read(cls, path: Path) -> Self:
        """Do this first, so that a faulty roster leaves the course as it was."""
        return cls.of(path.name, path.read_bytes())

    @classmethod
    def of(cls, name: str, content: bytes) -> Self:
        return cls(name, content, read_roster(name, content))


def enrol(course: Course, roster: RosterFile, context: ActionContext, assignment: str = "") -> list[str]:
    """Adds new students and updates the rest. Nobody is removed. Returns notes for the instructor."""
    book = course.gradebook
    with book.transaction():
        known, students = book.students(), identify(course, roster, assignment)
        for each in students:
            book.save_student(context, each)
        book.add_roster(context, assignment, roster.name, roster.content)
    return [*roster.listed.notes, *_cautions(known, students, assignment)]


def _cautions(known: dict[str, Student], students: list[Student], assignment: str) -> Iterator[str]:
    listed = {each.id for each in students}
    if known and listed.isdisjoint(known):
        yield "Nobody in this roster was in the course before. If it is the wrong file, undo this."
    if not assignment and (
        absent := [each for each in known.values() if each.is_enrolled and each.id not in listed]
    ):
        yield f"Not in this roster, but still enrolled: {some(absent)}."
    if dropped := [each for each in students if not each.is_enrolled]:
        yield f"In this roster, but dropped from the course, and left so: {some(dropped)}."
    changed = [
        each
        for each in students
        if (old := known.get(each.id)) and old.name != each.name and old.email not in ("", each.email)
    ]
    if changed:
        yield (
            f"Both the name and the email have changed for {some(changed)}. If it is the wrong file, "
            "undo this."
        )


def some(students: Sequence[Student]) -> str:
    return (
        students[0].id
        if len(students) == 1
        else f"{counted(len(students), 'student')}, such as {students[0].id}"
    )


def identify(course: Course, roster: RosterFile, assignment: str = "") -> list[Student]:
    """The roster's students as the course would hold them. Each keeps the id that they first had."""
    known, listed = list(course.gradebook.students().values()), roster.listed.students
    index = {trait: each for each in known for trait in _sure_traits(each)} | {
        ("id", each.id.casefold()): each for each in known
    }
    found = [next((index[trait] for trait in _sure_traits(each) if trait in index), None) for each in listed]
    matched = {each.id for each in found if each}
    absent = [each for each in known if each.id not in matched]
    by_digits = {each.id.lstrip("0"): each for each in absent}
    emails = Counter(each.email.casefold() for each in [*known, *listed])
    by_email = {
        each.email.casefold(): each for each in absent if each.email and emails[each.email.casefold()] == 2
    }
    students: dict[str, Student] = {}
    for new, old in zip(listed, found, strict=True):
        old = old or _twin(roster, new, by_digits.get(new.id.lstrip("0")), by_email.get(new.email.casefold()))
        student = _updated(old, as_kept(new, assignment)) if old else as_kept(new, assignment)
        if students.setdefault(student.id, student) is not student:
            raise WorkingsError(
                f"{roster.name}: two rows, one of them {new.name}'s, have ids of the student {student.id}. "
                "Delete one row, or correct its id."
            )
    return list(students.values())


def _sure_traits(student: Student) -> list[tuple[str, str]]:
    """The surest first. A student who gains a SIS id keeps their Canvas id."""
    canvas, sis = student.aliases.get("canvas", ""), student.aliases.get("sis", "")
    traits = [("canvas", canvas), ("id", student.id), ("id", sis)]
    return [(kind, value.casefold()) for kind, value in traits if value]


def _twin(
    roster: RosterFile, new: Student, same_digits: Student | None, same_email: Student | None
) -> Student | None:
    """Platforms number people in their own ways, but two typed lists should agree."""
    if same_digits:
        raise WorkingsError(
            f"{roster.name}: {new.name} has the id {new.id} in this roster, "
            f"but is enrolled as {same_digits.id}. "
            "A spreadsheet may have dropped leading zeros. Restore the ids, then try again."
        )
    if same_email and not any(
        each.aliases.keys() - {"sis"} or each.id == each.email for each in (new, same_email)
    ):
        raise WorkingsError(
            f"{roster.name}: {new.name} has the id {new.id} in this roster, but {same_email.id} is enrolled "
            "with the same email. Correct the id or the email, then try again."
        )
    return same_email


def _updated(old: Student, new: Student) -> Student:
    """What a roster leaves out stays as it was."""
    # A team lasts for one assignment, and a section sets the deadlines of all.
    stays = old.section if "team" in new.aliases else ""
    return replace(
        old,
        name=old.name if new.name == new.id else new.name,
        email=new.email or old.email,
        section=stays or new.section or old.section,
        aliases=old.aliases | new.aliases,
    )


def find_student(course: Course, typed: str) -> Student:
    return Directory(list(course.gradebook.students().values())).find(typed)


def student_in_spreadsheet(assignment: Assignment, name: str) -> Student:
    try:
        return assignment.find_student(name)
    except WorkingsError:
        # A spreadsheet drops the leading zeros when it opens a CSV file.
        padded = [each for each in assignment.students if name.isdecimal() and each.id.lstrip("0") == name]
        if len(padded) != 1:
            raise
        return padded[0]


def drop(course: Course, students: Iterable[Student], context: ActionContext, undo: bool = False) -> None:
    """Their work and marks are kept, for the day that they come back."""
    _amend(course, students, context, is_enrolled=undo)


def move(course: Course, students: Iterable[Student], section: str, context: ActionContext) -> None:
    _amend(course, students, context, section=" ".join(section.split()))


def edit(course: Course, student: Student, fields: Mapping[str, object], context: ActionContext) -> list[str]:
    """Changes a name, an email or a time factor. Returns notes for the instructor."""
    book, email, factor = course.gradebook, str(fields.get("email", "")), fields.get("time_factor", 1)
    if email and not re.fullmatch(r"[^\s@,;<>]+@[^\s@,;<>]+", email):
        raise WorkingsError(f"`{email}` is not one email address. Write it like name@example.edu.")
    if not (isinstance(factor, int | float) and 1 <= factor <= MAX_TIME_FACTOR):
        raise WorkingsError(
            f"A time factor must be from 1 to {MAX_TIME_FACTOR}. For half as long again, use 1.5."
        )
    if fields.get("name") == "":
        raise WorkingsError("A student's name cannot be empty.")
    with book.transaction():
        others = (each for each in book.students().values() if each.id != student.id) if email else ()
        if twin := next((each for each in others if each.email.casefold() == email.casefold()), None):
            raise WorkingsError(f"{twin.id} has that email already. Correct theirs first.")
        _amend(course, [student], context, **fields)
    is_replaced = student.email and fields.get("email", student.email) != student.email
    return (
        ["If a link was sent to the old address, and that is not theirs, revoke it."] if is_replaced else []
    )


def _amend(course: Course, students: Iterable[Student], context: ActionContext, **fields: object) -> None:
    book = course.gradebook
    with book.transaction():
        for each in filter(None, [book.student(student.id) for student in students]):
            book.save_student(context, replace(each, **fields))  # type: ignore[arg-type]
