"""Lists the problems that are offered for practice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from workings.solutions.definition.catalog import (
    PROBLEMS_FOLDER,
    SHIPPED,
    Catalog,
    Problem,
    ProblemSet,
    sets_in,
)
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.policy_choices import OwnPractice


def is_own(problem: Problem) -> bool:
    return problem.set.folder.parent != SHIPPED


@dataclass(frozen=True)
class Menu:
    # By id.
    problems: dict[str, Problem]

    @classmethod
    def of(cls, shipped: Catalog, own: Iterable[Problem] = ()) -> "Menu":
        """The course's own come first, and replace shipped problems of the same name."""
        first = {each.id: each for each in own if not each.fault}
        sets = sorted(shipped.sets.values(), key=lambda each: -len(each.problems))
        return cls(
            first | {each.id: each for within in sets for each in within.problems if each.id not in first}
        )

    @cached_property
    def sets(self) -> dict[str, list[Problem]]:
        """By the set's name, each in the order of its numbers."""
        sets: dict[str, list[Problem]] = {}
        for problem in sorted(self.problems.values(), key=lambda each: (each.number or 0, each.id)):
            sets.setdefault(problem.set.name, []).append(problem)
        return {each.set.name: sets[each.set.name] for each in self.problems.values()}


class OwnProblems:
    """Parsing is slow, so a set is kept until its files change."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self._sets: dict[str, ProblemSet] = {}

    def offered(self, assignments: Sequence[Assignment], whole_course: bool) -> list[Problem]:
        """Problems that were assigned are offered as they were issued, whatever has been edited since."""
        rule = self.course.rules.own_practice
        if rule is OwnPractice.NONE:
            return []
        issued = [problem for each in assignments for problem in each.problems.values() if is_own(problem)]
        on_disk = self._on_disk()
        return [*(on_disk if rule is OwnPractice.ALL and whole_course else ()), *issued]

    def is_draft(self, problem: Problem) -> bool:
        """The problem comes from the files as they are now, so it may never have been drawn successfully."""
        return any(problem.set is each for each in self._sets.values())

    def today(self, problem: Problem) -> Problem | None:
        """One of the course's own problems, as its file was at the last call of `offered`."""
        within = self._sets.get(problem.set.name) if is_own(problem) else None
        return next((each for each in within.problems if each.id == problem.id), None) if within else None

    def _on_disk(self) -> list[Problem]:
        sets = {}
        for found in sets_in(self.course.folder / PROBLEMS_FOLDER):
            kept = self._sets.get(found.name)
            sets[found.name] = kept if kept and kept.files == found.files else found
        self._sets = sets
        return [problem for each in sets.values() for problem in each.problems]
