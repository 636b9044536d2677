"""Gives each problem the screen that the course's assignments call for, for one visitor at one moment."""

from collections.abc import Container, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from workings.errors import WorkingsError
from workings.generators.spare_variants import spare_givens
from workings.practice.homework_screen import Screen
from workings.practice.issued_answers import IssuedAnswers, shared_between
from workings.practice.open_work import Stage, Status, status_of
from workings.solutions.definition.catalog import Problem
from workings.solutions.definition.givens import Given
from workings.store.assignment import Assignment
from workings.store.records import Issued


@dataclass
class _Kept:
    """What has been worked out for one assignment. It is opened afresh whenever its sheets change."""

    assignment: Assignment
    statuses: dict[tuple[int, datetime], Status] = field(default_factory=dict)
    answers: dict[Problem, list[IssuedAnswers]] = field(default_factory=dict)

    @cached_property
    def sheets(self) -> list[Issued]:
        book = self.assignment.course.gradebook
        return [book.sheet(code) for code in book.sheet_codes(self.assignment.id)]

    def status(self, moment: datetime) -> Status:
        when = self.assignment.course.gradebook.head(), moment.replace(second=0, microsecond=0)
        if not (status := self.statuses.get(when)):
            status = status_of(self.assignment, moment)
            self.statuses = {when: status}
        return status

    def answers_near(self, practised: Problem) -> list[IssuedAnswers]:
        if practised not in self.answers:
            self.answers[practised] = [
                IssuedAnswers(practised, self.assignment, each, self.sheets)
                for each in self.assignment.problems.values()
                if each.id == practised.id or shared_between(practised, each)
            ]
        return self.answers[practised]


class Screens:
    """Reading a class's sheets is slow, so what was read is kept until an assignment changes."""

    def __init__(self, shipped: Container[str]) -> None:
        """`shipped` holds the ids of the problems that anyone may practise."""
        self.shipped = shipped
        self._assignments: dict[str, _Kept] = {}
        self._screens: dict[tuple[Problem, bool], tuple[Hashable, Screen]] = {}

    def at(self, assignments: Iterable[Assignment], moment: datetime, student: str | None) -> "View":
        old = self._assignments
        self._assignments = kept = {
            each.id: old[each.id] if each.id in old and old[each.id].assignment is each else _Kept(each)
            for each in assignments
        }
        statuses = [(each, each.status(moment)) for each in kept.values()]
        return View(self, [each for each in statuses if each[1].stage is not Stage.RELEASED], student)

    def reused(self, screen: Screen, edition: Problem | None) -> Screen:
        """The same screen as was made before, which has its draws already."""
        slot = screen.problem, screen.guards_every_variant
        basis = screen.secret, edition, tuple(map(id, screen.guarded)), tuple(map(id, screen.avoided))
        if not (kept := self._screens.get(slot)) or kept[0] != basis:
            kept = self._screens[slot] = basis, screen
        return kept[1]


@dataclass
class View:
    screens: Screens
    unreleased: Sequence[tuple[_Kept, Status]]
    # None for a visitor with no link.
    student: str | None

    @cached_property
    def _secret_work(self) -> list[Status]:
        """Those with shipped problems, where this visitor must not learn which."""
        return [
            status
            for _, status in self.unreleased
            if status.stage is Stage.UNOPENED or status.is_hidden_from(self.student)
            if any(each in self.screens.shipped for each in status.assignment.contents.problems.values())
        ]

    def screen(self, problem: Problem, edition: Problem | None = None) -> Screen:
        """`edition` is the problem as its file is today, whose values for practice then count."""
        guarded, avoided, is_drilled = list[IssuedAnswers](), list[IssuedAnswers](), False
        for kept, status in self.unreleased:
            near = kept.answers_near(problem)
            (guarded if status.stage is Stage.OPEN else avoided).extend(near)
            if status.stage is Stage.OPEN and status.assignment.is_mastery:
                is_drilled |= any(each.is_same_problem for each in near)
        # Every shipped problem is then treated alike, whether it is in that work or not.
        disguises = self._secret_work if problem.id in self.screens.shipped else []
        if not (guarded or avoided or disguises):
            return Screen(problem)
        secret = self.unreleased[0][1].assignment.course.secret
        guards_all = is_drilled or any(each.stage is Stage.OPEN for each in disguises)
        screen = Screen(problem, secret, _spares(problem, edition), guarded, avoided, guards_all)
        return self.screens.reused(screen, edition)


def _spares(problem: Problem, edition: Problem | None) -> dict[str, Given]:
    """A file may be halfway through an edit, which must not stop practice."""
    for written in filter(None, (edition, problem)):
        with suppress(WorkingsError):
            return spare_givens(problem, written)
    return {}
