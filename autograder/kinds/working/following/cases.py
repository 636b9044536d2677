"""Keeps track of a working that has split into cases, each on lines of its own."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

from workings.autograder.kinds.working.following.solution_sets import finite_places
from workings.autograder.reading.lines.statements import Statement
from workings.solutions.formulas.intervals import Intervals, complement, is_within, pieces_of, union


@dataclass
class Case:
    numbers: Intervals
    latest: Statement
    first: Statement
    # What it was split from.
    source: Statement
    source_numbers: Intervals


@dataclass
class Cases:
    """The halves of a double inequality are cases too. Each rules numbers out, so its complement is kept."""

    are_all_needed: bool = False
    each: list[Case] = field(default_factory=list)

    def view(self, numbers: Intervals) -> Intervals:
        """Turns a line's numbers into those that its case stands for, or back."""
        return complement(numbers) if self.are_all_needed else numbers

    @property
    def covered(self) -> Intervals:
        return union(*(case.numbers for case in self.each))

    def apart_from(self, numbers: Intervals) -> list[Case]:
        """The cases that a new one with these numbers neither divides nor takes in."""
        return [
            case
            for case in self.each
            if not (is_within(case.numbers, numbers) or is_within(numbers, case.numbers))
        ]

    def holding(self, numbers: Intervals) -> Case | None:
        return next((case for case in self.each if is_within(numbers, case.numbers)), None)

    def add(self, statement: Statement, numbers: Intervals, source: Statement, whole: Intervals) -> None:
        if (old := self.holding(numbers)) and old.numbers == numbers:
            old.latest = statement
            return
        source, whole = (old.latest, old.numbers) if old else (source, whole)
        self.each = [*self.apart_from(numbers), Case(numbers, statement, statement, source, whole)]


def are_pieces(part: Intervals, whole: Intervals) -> bool:
    return bool(part) and {*pieces_of(part)} <= {*pieces_of(whole)}


def nearest_pieces(pieces: Iterable[Intervals], numbers: Intervals) -> Intervals:
    """As many of the pieces as `numbers` has: those that it was most likely meant to be."""

    def distance(piece: Intervals) -> tuple[int, float]:
        infinite = [{end.place for end in each if math.isinf(end.place)} for each in (piece, numbers)]
        gaps = (
            abs(abs(one) - abs(other)) for one in finite_places(piece) for other in finite_places(numbers)
        )
        return len(infinite[0] ^ infinite[1]), min(gaps, default=math.inf)

    return union(*sorted(pieces, key=distance)[: max(1, len(numbers) // 2)])
