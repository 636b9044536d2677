"""An assignment of a course, with the problems as they were issued."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from workings.common.files import file_stem
from workings.common.students import Student
from workings.errors import WorkingsError, suggest
from workings.generators.draw import Drawer
from workings.generators.handouts.sheet import Question, Sheet
from workings.solutions.definition.catalog import Problem
from workings.solutions.graph import graph_of
from workings.solutions.key import Key
from workings.store.course import Course
from workings.store.policy import Policy
from workings.store.policy_choices import Mode
from workings.store.records import Attempt, Contents, Edition, Issued, Ruling
from workings.store.results.issued_sheets import key_of, sheet_of

if TYPE_CHECKING:
    from workings.platforms.identity import Directory

# Moodle numbers its participants afresh for each assignment, and each may have its own teams.
_OWN_ALIASES = ("moodle", "team")


def edition_of(problems: Iterable[Problem]) -> Edition:
    # Whole sets are kept, as problems that share numbers are drawn together.
    sets = {each.set.name: dict(sorted(each.set.files.items())) for each in problems}
    return Edition(files=dict(sorted(sets.items())))


def as_kept(student: Student, assignment: str) -> Student:
    """A student as the gradebook keeps them. An alias that holds for one assignment bears its id."""
    if not assignment or "moodle" not in student.aliases:
        return student
    # An empty team is kept too, as it says that they were in none.
    # The plain `team` stays, for assignments that have no worksheet.
    own = {f"{kind} {assignment}": student.aliases.get(kind, "") for kind in _OWN_ALIASES}
    others = {kind: alias for kind, alias in student.aliases.items() if kind != "moodle"}
    return replace(student, aliases=others | own)


@dataclass(frozen=True)
class Assignment:
    course: Course
    # The name that it was made with. Records and draws go by this, whatever it is called later.
    id: str
    name: str
    contents: Contents
    policy: Policy

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        """What it has cached, such as the whole class, is too large to send to another process."""
        return type(self), tuple(getattr(self, each.name) for each in fields(self))

    @classmethod
    def find(cls, course: Course, name: str) -> Self | None:
        names = course.gradebook.assignment_names()
        found = next((id_ for id_, each in names.items() if each.casefold() == name.casefold()), None)
        return cls.with_id(course, found) if found else None

    @classmethod
    def open(cls, course: Course, name: str) -> Self:
        if not (found := cls.find(course, name)):
            known = course.gradebook.assignment_names().values()
            raise WorkingsError(
                f"The course has no assignment `{name}`. {suggest(name, known)}",
                remedy="" if known else "Make it with `workings generate`.",
            )
        return found

    @classmethod
    def with_id(cls, course: Course, id_: str) -> Self | None:
        name = course.gradebook.assignment_names().get(id_)
        return cls._load(course, id_, name) if name else None

    @classmethod
    def all_of(cls, course: Course) -> list[Self]:
        return [cls._load(course, *each) for each in course.gradebook.assignment_names().items()]

    @classmethod
    def _load(cls, course: Course, id_: str, name: str) -> Self:
        return cls(course, id_, name, course.gradebook.contents(id_), course.gradebook.settings(id_, Policy))

    def fresh(self, course: Course | None = None) -> Self:
        """As it is now, or as it is in another view of its course."""
        if not (found := self.with_id(course or self.course, self.id)):
            raise WorkingsError(f"{self.name} has been deleted.")
        return found

    @property
    def heading(self) -> str:
        return self.policy.title or self.name

    @property
    def title(self) -> str:
        course = self.course.settings.title
        return f"{course}{' · ' if self.policy.title else ': '}{self.heading}" if course else self.heading

    @property
    def folder(self) -> Path:
        return self.course.folder / self.name

    def path_for(self, student: Student, folder: str, suffix: str) -> Path:
        return self.folder / folder / f"{file_stem(student.id)}{suffix}"

    @cached_property
    def problems(self) -> dict[int, Problem]:
        by_id = self.course.problems_in(self.contents.edition)
        return {number: by_id[name] for number, name in self.contents.problems.items()}

    @cached_property
    def points(self) -> float:
        """The same on every sheet, as the problems of a pool are worth the same."""
        spare = {number for pool in self.contents.pools for number in pool.numbers[pool.pick :]}
        return sum(graph_of(each).total_points for n, each in self.problems.items() if n not in spare)

    @cached_property
    def section_dues(self) -> dict[str, datetime]:
        """By the section's name, in lower case."""
        return self._section_times(Ruling.SECTION_DUE)

    @cached_property
    def section_openings(self) -> dict[str, datetime]:
        return self._section_times(Ruling.SECTION_OPENS)

    def _section_times(self, ruling: Ruling) -> dict[str, datetime]:
        decisions = self.course.gradebook.rulings(self.id, ruling)
        return {each.variable: datetime.fromisoformat(str(each.value)) for each in decisions if each.value}

    @property
    def is_timetabled(self) -> bool:
        """Whether anything can keep a student who has a sheet from reading it."""
        return bool(self.policy.draft or self.policy.opens or self.policy.time_limit or self.section_openings)

    @property
    def is_mastery(self) -> bool:
        return self.policy.mode is Mode.MASTERY

    @cached_property
    def holders(self) -> list[Student]:
        """All who have a sheet, those who have been dropped too."""
        known = self.course.gradebook.students()
        return [self._as_known(known[each]) for each in self.course.gradebook.sheet_holders(self.id)]

    @cached_property
    def students(self) -> list[Student]:
        return [each for each in self.holders if each.is_enrolled]

    def student(self, id_: str) -> Student | None:
        """One of `students`, without reading the rest."""
        found = self.course.gradebook.student(id_)
        has_sheet = self.course.gradebook.sheet_codes(self.id, id_)
        return self._as_known(found) if found and found.is_enrolled and has_sheet else None

    def _as_known(self, student: Student) -> Student:
        aliases = student.aliases
        own = {kind: aliases[kept] for kind in _OWN_ALIASES if (kept := f"{kind} {self.id}") in aliases}
        return replace(student, aliases=aliases | own) if own else student

    @cached_property
    def directory(self) -> "Directory":
        """With those who have been dropped, so that their work is still known for theirs."""
        from workings.platforms.identity import Directory

        return Directory(self.holders)

    def find_student(self, typed: str) -> Student:
        # An exact id, which the directory would try first, needs no index of the whole class.
        found = self.student(typed) or self.directory.find(typed)
        if not found.is_enrolled:
            raise WorkingsError(f"{found.id} has been dropped from the course. Enrol them again first.")
        return found

    def current_sheet(self, student: Student) -> Issued | None:
        return next(reversed(self.course.gradebook.sheets(self.id, student.id)), None)

    def numbers_of(self, attempt: Attempt) -> Issued:
        """What an attempt is marked against."""
        return attempt.numbers or self.course.gradebook.sheet(attempt.sheet)

    def key(self, issued: Issued, problem: Problem) -> Key:
        return key_of(self.contents, issued, problem)

    def problems_on(self, issued: Issued) -> dict[int, Problem]:
        return {number: each for number, each in self.problems.items() if each.id in issued.givens}

    def sheet(self, issued: Issued) -> Sheet:
        return sheet_of(self.contents, issued, self.problems)

    @cached_property
    def specimen(self) -> Sheet:
        """Every problem with somebody's numbers, for what all have in common: parts, kinds and points."""
        book, keys = self.course.gradebook, dict[int, Key]()
        for code in book.sheet_codes(self.id):
            issued = book.sheet(code)
            keys |= {
                n: self.key(issued, each) for n, each in self.problems_on(issued).items() if n not in keys
            }
            if len(keys) == len(self.problems):
                break
        # Nobody may have drawn some problem of a pool.
        spare = Drawer.for_seed(0, self.contents.decimals)
        return Sheet([Question(n, keys.get(n) or spare.key(each)) for n, each in self.problems.items()])
