"""Finds where a practice variant would give away an answer on a sheet."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from workings.generators.dependence import Place, Values, dependence_of, givens_of, values_at
from workings.generators.verification.hidden_givens import answers_differ
from workings.solutions.definition.catalog import Problem
from workings.solutions.graph import Graph, graph_of
from workings.solutions.key import Key
from workings.solutions.parts import Part, part_of, parts_of
from workings.store.assignment import Assignment
from workings.store.records import Issued
from workings.store.results.issued_sheets import variant_of

# An answer that this many sheets with the same shared givens all have is taken to follow from those alone.
_WITNESSES = 4


def worked_givens(graph: Graph) -> tuple[str, ...]:
    """The givens that its steps read, or all of them if they read none."""
    read = {f"{name}." for needs in graph.needs.values() for name in needs}
    worked = [name for name in graph.givens if any(each.startswith(f"{name}.") for each in read)]
    return tuple(worked or graph.givens)


def numbers_in(names: Sequence[str], givens: Mapping[str, Any]) -> Values:
    """The values that identify a variant.

    Words count only if there are no numbers, as the same numbers in another story have the same answer.
    """
    leaves = values_at([(name,) for name in names], givens)
    return tuple(each for each in leaves if isinstance(each, float)) or leaves


def _in_any_order(places: Sequence[Place], givens: Mapping[str, Any]) -> Values:
    """A student can see that 3 by 4 has the area of 4 by 3."""
    return tuple(sorted(values_at(places, givens), key=repr))


def shared_between(practised: Problem, other: Problem) -> tuple[str, ...]:
    """The shared givens that two problems both read."""
    if not practised.definition.uses or practised.block != other.block:
        return ()
    return tuple(name for name in graph_of(practised).borrowed if name in graph_of(other).borrowed)


@dataclass
class IssuedAnswers:
    """Some sheets at one problem, which is the practised one or shares givens with it."""

    practised: Problem
    assignment: Assignment
    # As it was issued.
    problem: Problem
    sheets: Sequence[Issued]

    @property
    def is_same_problem(self) -> bool:
        return self.practised.id == self.problem.id

    @cached_property
    def _givens(self) -> list[tuple[Issued, dict[str, Any]]]:
        graph, contents = graph_of(self.problem), self.assignment.contents
        drawn = (each for each in self.sheets if self.problem.id in each.givens)
        return [(each, givens_of(graph, variant_of(contents, each, self.problem))) for each in drawn]

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The givens that a practice variant can have in common with these sheets."""
        if self.is_same_problem:
            return worked_givens(graph_of(self.practised))
        return shared_between(self.practised, self.problem)

    @cached_property
    def settles_the_sheet(self) -> bool:
        """Those givens are all that tells one of these sheets from another."""
        return self.is_same_problem or all(each.formula for each in self.problem.definition.givens.values())

    @cached_property
    def _by_numbers(self) -> dict[Values, list[Issued]]:
        found: defaultdict[Values, list[Issued]] = defaultdict(list)
        for sheet, givens in self._givens:
            found[numbers_in(self.names, givens)].append(sheet)
        return dict(found)

    @cached_property
    def _by_inputs(self) -> dict[tuple[str, Values], list[Issued]]:
        found: defaultdict[tuple[str, Values], list[Issued]] = defaultdict(list)
        for name, places in dependence_of(self.problem).inputs.items():
            for sheet, givens in self._givens:
                found[name, _in_any_order(places, givens)].append(sheet)
        return dict(found)

    def has_numbers_of(self, key: Key) -> bool:
        numbers = numbers_in(self.names, givens_of(key.graph, key.variant))
        return self.settles_the_sheet and numbers in self._by_numbers

    def given_away_by(self, key: Key) -> Iterator[str]:
        """The parts that have a sheet's answer, for the reason that they have the givens that decide it.

        An answer that is equal by chance tells a student nothing, as they cannot know that it is.
        """
        givens = givens_of(key.graph, key.variant)
        if not self.is_same_problem:
            sheets = self._by_numbers.get(numbers_in(self.names, givens), [])[:_WITNESSES]
            theirs = [parts_of(self.assignment.key(each, self.problem)) for each in sheets]
            for part in parts_of(key):
                if any(all(_passes_for(part, each) for each in same) for same in zip(*theirs, strict=True)):
                    yield part.name
            return
        for name, places in dependence_of(self.problem).inputs.items():
            sheets = self._by_inputs.get((name, _in_any_order(places, givens)), [])
            issued = (part_of(self.assignment.key(each, self.problem), name) for each in sheets)
            if name in key.graph.asked and any(_passes_for(part_of(key, name), each) for each in issued):
                yield name


def _passes_for(practised: Part, issued: Part) -> bool:
    return not issued.is_prose and practised.kind == issued.kind and not answers_differ(issued, practised)
