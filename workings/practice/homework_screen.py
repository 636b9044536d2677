"""Keeps the answers of homework that is still open out of practice.

Merely skipping a sheet's numbers would give them away, as the ones that never come up. So such a problem is
drawn from the course's secret, where nobody can see what was skipped, and a secret share of all its numbers
is skipped too.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from workings.common.tokens import derive
from workings.errors import WorkingsError
from workings.generators.dependence import Values, dependence_of, givens_of
from workings.generators.draw import Drawer
from workings.generators.spare_variants import PracticeDrawer, moved_by
from workings.practice.issued_answers import IssuedAnswers, numbers_in, worked_givens
from workings.practice.tutoring import Exercise
from workings.solutions.definition.catalog import Problem
from workings.solutions.definition.givens import Given
from workings.solutions.graph import graph_of
from workings.solutions.key import Key
from workings.solutions.parts import parts_of

_DRAWS = 100
# Practice needs this many spare variants. With fewer, a few visits would show them all.
_ENOUGH = 6
# A variant is also skipped if its secret hash starts with one of these, which is about a third of them.
_DECOYS = "abcdefghijk"

_Spares = Mapping[str, Given]


class _Plan(NamedTuple):
    """The same parts are withheld at every seed, so that a suggestion can promise what will be asked."""

    spares: _Spares
    withheld: frozenset[str]
    # Variants that are known to need no more withheld than that.
    known: list[Key]


@dataclass
class Screen:
    """Draws one problem for practice. With no secret, it gives what the public seeds do."""

    problem: Problem
    secret: str = ""
    spares: _Spares = field(default_factory=dict)
    # No answer on these sheets may be shown.
    guarded: Sequence[IssuedAnswers] = ()
    # The numbers on these are passed over if there are others, but nothing is withheld for them.
    avoided: Sequence[IssuedAnswers] = ()
    # Any variant may be open work, as in mastery, where numbers are drawn as they are needed.
    guards_every_variant: bool = False

    @property
    def is_guarded(self) -> bool:
        return bool(self.guarded) or self.guards_every_variant

    @property
    def asked(self) -> Collection[str]:
        """The parts that practice asks. A closed problem has none."""
        parts = graph_of(self.problem).asked.keys()
        if not self.is_guarded:
            return parts
        return parts - self._plan.withheld if self._plan else ()

    def exercise(self, seed: int, current: Sequence[IssuedAnswers] = ()) -> Exercise | None:
        """None if it is closed. `current` holds the mastery tries that this student is working on."""
        if not self.secret:
            return Exercise.of(Drawer.for_seed(seed).key(self.problem), seed)
        if not self.is_guarded:
            return Exercise.of(self._unguarded(seed), seed)
        if not (plan := self._plan):
            return None
        first = seed % len(plan.known)
        for keys in (
            self._unissued(seed, plan.spares, self.guarded),
            plan.known[first:] + plan.known[:first],
        ):
            for key in keys:
                if self._given_away(key, [*self.guarded, *current]) <= plan.withheld:
                    return Exercise.of(key, seed, plan.withheld)
        return None

    def _unguarded(self, seed: int) -> Key:
        # Where every answer is common, passing over a sheet's story would only show that there are sheets.
        if self.avoided and not dependence_of(self.problem).inputs:
            return next(self._draws(seed, self.spares), None) or Drawer.for_seed(seed).key(self.problem)
        found = (key for spares in self._sources for key in self._unissued(seed, spares, self.avoided))
        return next(found, None) or Drawer.for_seed(seed).key(self.problem)

    @property
    def _sources(self) -> list[_Spares]:
        return [self.spares, {}] if self.spares else [{}]

    def _draws(self, seed: int, spares: _Spares) -> Iterator[Key]:
        for turn in range(_DRAWS):
            try:
                yield PracticeDrawer(("practice", self.secret, seed, turn), spares=spares).key(self.problem)
            except WorkingsError:
                # `verify` tells the author of spare values that give no fair variant.
                if not spares:
                    raise
                return

    def _unissued(self, seed: int, spares: _Spares, sheets: Sequence[IssuedAnswers]) -> Iterator[Key]:
        views = {worked_givens(graph_of(self.problem))}
        views |= {each.names for each in self.guarded if each.settles_the_sheet}
        for key in self._draws(seed, spares):
            givens = givens_of(key.graph, key.variant)
            hashes = (derive(self.secret, "decoy", repr((each, numbers_in(each, givens)))) for each in views)
            is_decoy = not spares and any(each[0] in _DECOYS for each in hashes)
            if not is_decoy and not any(each.has_numbers_of(key) for each in sheets):
                yield key

    def _given_away(self, key: Key, sheets: Sequence[IssuedAnswers]) -> frozenset[str]:
        return frozenset(name for each in sheets for name in each.given_away_by(key))

    def _always_withheld(self, spares: _Spares) -> frozenset[str]:
        editions = {each.problem for each in self.guarded if each.is_same_problem}
        names = {name for each in editions for name in dependence_of(each).common}
        if self.guards_every_variant:
            dependence, moved = dependence_of(self.problem), moved_by(graph_of(self.problem), spares)
            names |= dependence.common
            names |= {
                name
                for name in dependence.scarce
                if moved.isdisjoint(place[0] for place in dependence.inputs[name])
            }
        return frozenset(names & graph_of(self.problem).asked.keys())

    @cached_property
    def _plan(self) -> _Plan | None:
        plans: list[_Plan] = []
        # A problem that cannot be drawn is closed, so that it does not break the pages that list it.
        with suppress(WorkingsError):
            if self._always_withheld(self.spares) == graph_of(self.problem).asked.keys() and not self.spares:
                return None
            for plan in filter(None, map(self._plan_with, self._sources)):
                plans.append(plan)
                if plan.withheld == self._always_withheld(plan.spares):
                    break
        best = min(plans, key=lambda each: len(each.withheld), default=None)
        return (
            best if best and any(each.name not in best.withheld for each in parts_of(best.known[0])) else None
        )

    def _plan_with(self, spares: _Spares) -> _Plan | None:
        """The fewest parts to withhold that leave enough variants."""
        always, names = self._always_withheld(spares), worked_givens(graph_of(self.problem))
        found: dict[Values, tuple[Key, frozenset[str]]] = {}

        def plan(withheld: frozenset[str]) -> _Plan:
            return _Plan(spares, withheld, [key for key, each in found.values() if each <= withheld])

        for key in self._unissued(-1, spares, self.guarded):
            numbers = numbers_in(names, givens_of(key.graph, key.variant))
            found[numbers] = key, always | self._given_away(key, self.guarded)
            if len(plan(always).known) == _ENOUGH:
                return plan(always)
        plans = [plan(withheld) for withheld in dict.fromkeys(each for _, each in found.values())]
        plans.append(plan(always.union(*(each.withheld for each in plans))))
        enough = (each for each in plans if len(each.known) >= _ENOUGH)
        return min(enough, key=lambda each: len(each.withheld), default=None)
