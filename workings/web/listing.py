"""Searches, sorts and pages a long list on the server, so that a page stays small in any class."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeAlias, TypeVar

from fastapi import Depends

from workings.common.students import Student

Entry = TypeVar("Entry")
# None stands for no value, which comes last either way.
Orders: TypeAlias = Mapping[str, Callable[[Entry], Any]]

PAGE = 50
BY_STUDENT: Orders[Student] = {
    "name": lambda each: (each.name or each.id).casefold(),
    "id": lambda each: (len(each.id), each.id),
    "email": lambda each: each.email.casefold() or None,
    "section": lambda each: each.section.casefold() or None,
}


@dataclass(frozen=True)
class Page(Generic[Entry]):
    entries: Sequence[Entry]
    start: int
    total: int
    size: int


@dataclass(frozen=True)
class View:
    """What a page's address asks of its list. A minus before `sort` puts the highest first."""

    q: str = ""
    section: str = ""
    show: str = ""
    sort: str = "name"
    start: int = 0

    @property
    def sections(self) -> list[str]:
        return [self.section] if self.section else []

    def page(self, entries: Sequence[Entry], size: int = PAGE) -> Page[Entry]:
        last = max(0, len(entries) - 1) // size * size
        start = max(0, self.start) if self.start < len(entries) else last
        return Page(entries[start : start + size], start, len(entries), size)

    def matching(self, entries: Iterable[Entry], student: Callable[[Entry], Student]) -> list[Entry]:
        words = self.q.casefold().split()
        return [each for each in entries if not words or _has(student(each), words)]

    def arrange(
        self,
        entries: Iterable[Entry],
        student: Callable[[Entry], Student],
        orders: Orders[Entry],
        size: int = PAGE,
    ) -> Page[Entry]:
        found, column = self.matching(entries, student), self.sort.removeprefix("-")
        by_student = BY_STUDENT.get(column, BY_STUDENT["name"])
        values = list(
            map(orders[column], found) if column in orders else map(by_student, map(student, found))
        )
        known = [position for position, value in enumerate(values) if value is not None]
        known.sort(key=values.__getitem__, reverse=self.sort.startswith("-"))
        blank = [each for each, value in zip(found, values, strict=True) if value is None]
        return self.page([found[position] for position in known] + blank, size)


def _has(student: Student, words: list[str]) -> bool:
    text = f"{student.id} {student.name} {student.email}".casefold()
    return all(each in text for each in words)


TheView = Annotated[View, Depends()]
