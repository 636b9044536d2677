"""Keeps the numbers of homework that is still open out of practice.

Merely skipping them would give them away, as the ones that never come up. So such a problem is drawn from the
course's secret, where nobody can see what was skipped, and a secret share of all its numbers is skipped too.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from workings.common.tokens import derive
from workings.generators.draw import Drawer
from workings.solutions.definition.catalog import Problem
from workings.solutions.graph import Graph, graph_of
from workings.solutions.key import Key
from workings.store.assignment import Assignment
from workings.store.policy_choices import Feedback
from workings.store.records import Ruling

_DRAWS = 100
# Practice needs this many spare variants. With fewer, a few visits would show them all.
_ENOUGH = 6
# A variant is also skipped if its secret hash starts with one of these, which is about a third of them.
_DECOYS = "abcdefghijk"

# The names of some givens, and their values in one variant.
_View = tuple[str, ...]
_Numbers = tuple[float | str, ...]


def is_open(assignment: Assignment, moment: datetime) -> bool:
    """An assignment is open until everyone can read its solutions, including students with extensions."""
    policy, course = assignment.policy, assignment.course
    if policy.feedback is not Feedback.SOLUTIONS:
        return True
    extensions = course.gradebook.rulings(assignment.id, Ruling.EXTENSION)
    dates = [datetime.fromisoformat(str(each.value)) for each in extensions if each.value]
    dates += assignment.section_dues.values()
    return bool(dates) and not policy.days_late(moment, max([*dates, policy.due or dates[0]]), course.zone)


def _leaves(datum: object) -> Iterator[float | str]:
    if isinstance(datum, list | dict):
        for each in datum.values() if isinstance(datum, dict) else datum:
            yield from _leaves(each)
    else:
        yield float(datum) if isinstance(datum, int | float) else str(datum)


def _numbers(view: _View, givens: Mapping[str, object]) -> _Numbers:
    """The values that identify a variant.

    Words count only if there are no numbers, as the same numbers in another story have the same answer.
    """
    leaves = list(_leaves([givens.get(name) for name in view]))
    return tuple([each for each in leaves if isinstance(each, float)] or leaves)


def _givens(graph: Graph, own: Mapping[str, object], shared: Mapping[str, object]) -> dict[str, object]:
    return {**own, **{full: shared.get(name) for full, name in graph.borrowed.items()}}


def _view(practised: Problem, homework: Problem) -> _View | None:
    """The givens through which a practice variant could reveal a homework variant. None if there are none."""
    ours = graph_of(practised)
    if practised.id == homework.id:
        read = {f"{name}." for needs in ours.needs.values() for name in needs}
        worked = [name for name in ours.givens if any(each.startswith(f"{name}.") for each in read)]
        return tuple(worked or ours.givens)
    if not ours.block or practised.block != homework.block:
        return None
    theirs = graph_of(homework)
    if any(not given.formula for given in theirs.definition.givens.values()):
        return None
    return tuple(name for name in ours.borrowed if name in theirs.borrowed) or None


@dataclass
class Screen:
    """Draws one problem for practice, while these assignments are open."""

    problem: Problem
    assignments: Sequence[Assignment]

    @cached_property
    def is_homework(self) -> bool:
        return any(self.problem.id in each.contents.problems.values() for each in self.assignments)

    @cached_property
    def _taken(self) -> dict[_View, set[_Numbers]]:
        taken: dict[_View, set[_Numbers]] = {}
        for assignment in self.assignments:
            views = {each: _view(self.problem, each) for each in assignment.problems.values()}
            if all(view is None for view in views.values()):
                continue
            book = assignment.course.gradebook
            for sheet in map(book.sheet, book.sheet_codes(assignment.id)):
                for problem, view in views.items():
                    if view is not None and problem.id in sheet.givens:
                        shared = sheet.shared.get(problem.block, {})
                        givens = _givens(graph_of(problem), sheet.givens[problem.id], shared)
                        taken.setdefault(view, set()).add(_numbers(view, givens))
        return taken

    def _spare(self, seed: int) -> Iterator[tuple[Key, tuple[_Numbers, ...]]]:
        secret = self.assignments[0].course.secret
        for turn in range(_DRAWS):
            key = Drawer(("practice", secret, seed, turn)).key(self.problem)
            givens = _givens(key.graph, key.variant.givens, key.variant.shared)
            numbers = {view: _numbers(view, givens) for view in self._taken}
            if not any(
                each in self._taken[view] or derive(secret, "decoy", repr((view, each)))[0] in _DECOYS
                for view, each in numbers.items()
            ):
                yield key, tuple(numbers.values())

    @cached_property
    def _has_enough(self) -> bool:
        found = set()
        for _, numbers in self._spare(-1):
            found.add(numbers)
            if len(found) == _ENOUGH:
                return True
        return False

    def key(self, seed: int) -> Key | None:
        """None if homework leaves too few numbers for practice."""
        if not self._taken:
            return Drawer.for_seed(seed).key(self.problem)
        return next((key for key, _ in self._spare(seed)), None) if self._has_enough else None


class Screens:
    """Reading a class's sheets is slow, so each screen is kept until an assignment changes."""

    def __init__(self) -> None:
        self._kept: dict[Problem, Screen] = {}

    def of(self, problem: Problem, assignments: Iterable[Assignment], moment: datetime) -> Screen:
        current = [each for each in assignments if is_open(each, moment)]
        kept = self._kept.get(problem)
        if not kept or list(map(id, kept.assignments)) != list(map(id, current)):
            kept = self._kept[problem] = Screen(problem, current)
        return kept
