"""Notices when a student's wrong answers are the right ones for another student's numbers.

Among many students some wrong answer is bound to fit someone, so a note needs more than chance would give.
"""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from workings.autograder.marking.results import PartResult, Verdict
from workings.generators.handouts.sheet import Sheet
from workings.solutions.language.quantity import SLACK

# A note is made when chance alone would give so good a match in fewer classes than this.
MAX_CHANCE = 0.01
# The least chance that is credited to one number, and to one problem, fitting a stranger's sheet.
_CHANCE_BY_NUMBER, _CHANCE_BY_PROBLEM = 1e-3, 1e-5
# An answer that is right for more students than this points to none of them.
_COMMON_SHARE, _COMMON_COUNT = 0.02, 3
_MAX_EVIDENCE = 8
# Of a long list, so many entries are compared.
_ENTRIES = 4
# A named mistake explains itself.
_UNEXPLAINED = (Verdict.INCORRECT, Verdict.FOLLOW_THROUGH)


class Wrong(NamedTuple):
    variable: str
    numbers: tuple[float, ...]


def unexplained(results: Mapping[int, Mapping[str, PartResult]]) -> list[Wrong]:
    return [
        Wrong(f"q{number}_{name}", each.numbers)
        for number, parts in results.items()
        for name, each in parts.items()
        if each.numbers and each.verdict in _UNEXPLAINED
    ]


class _Column(NamedTuple):
    position: int
    problem: int
    # Problems that share numbers are one piece of evidence.
    group: str


class Layout:
    """Where each numeric part's accepted range lies among the bytes that stand for a sheet."""

    def __init__(self, specimen: Sheet) -> None:
        self.columns: dict[str, _Column] = {}
        for question in specimen.questions:
            problem = question.key.problem
            group = problem.block if problem.definition.uses else problem.id
            for part in (each for each in question.parts if each.ranges):
                self.columns[question.variable(part)] = _Column(len(self.columns), question.number, group)

    @property
    def size(self) -> int:
        return len(self.columns) * _ENTRIES * 2 * array("d").itemsize

    def ranges_of(self, sheet: Sheet) -> bytes:
        ends = array("d", [math.nan]) * (len(self.columns) * _ENTRIES * 2)
        for question in sheet.questions:
            for part in question.parts:
                if (column := self.columns.get(question.variable(part))) and (ranges := part.ranges):
                    for entry, each in enumerate(ranges[0][:_ENTRIES], start=column.position * _ENTRIES):
                        margin = SLACK * abs(each.low)
                        ends[2 * entry], ends[2 * entry + 1] = each.low - margin, each.high + margin
        return ends.tobytes()


class Lookalikes:
    """Everyone's accepted ranges, searchable by each part's first entry."""

    def __init__(self, layout: Layout, ranges: Iterable[tuple[str, bytes]]) -> None:
        """`ranges` are by student, and are taken one at a time, so that a class's are held only once."""
        import numpy as np

        self._columns, self._students, joined = layout.columns, list[str](), bytearray()
        for student, own in ranges:
            self._students.append(student)
            joined += own
        self._groups = {each.group for each in layout.columns.values()}
        shape = len(self._students), len(layout.columns), _ENTRIES, 2
        self._ends = np.frombuffer(joined).reshape(shape)
        first = self._ends[:, :, 0]
        self._order = np.argsort(first[:, :, 0].T, axis=1).astype(np.int32)
        self._lows = np.take_along_axis(first[:, :, 0].T, self._order, axis=1)
        self._widest = [np.fmax.reduce(each[:, 1] - each[:, 0], initial=0) for each in first.swapaxes(0, 1)]

    def _right_for(self, answer: Wrong) -> list[int]:
        """Students by position."""
        at, numbers = self._columns[answer.variable].position, answer.numbers[:_ENTRIES]
        lows = self._lows[at]
        start, end = lows.searchsorted(numbers[0] - self._widest[at]), lows.searchsorted(numbers[0], "right")
        if start == end:
            return []
        near = self._order[at, start:end]
        ends = self._ends[near, at, : len(numbers)]
        return list(near[((ends[:, :, 0] <= numbers) & (ends[:, :, 1] >= numbers)).all(axis=1)])

    def notes(self, student: str, answers: Iterable[Wrong]) -> list[str]:
        wrong = [each for each in answers if each.variable in self._columns]
        most = max(_COMMON_COUNT, _COMMON_SHARE * len(self._students))
        matches: defaultdict[str, list[tuple[Wrong, int]]] = defaultdict(list)
        for answer in wrong:
            others = self._right_for(answer)
            for other in others if len(others) <= most else ():
                matches[self._students[other]].append((answer, len(others)))
        tried = len({self._columns[answer.variable].group for answer in wrong})
        return [
            _note(other, [answer for answer, _ in found])
            for other, found in matches.items()
            if other != student and self._chance(found, tried) < MAX_CHANCE
        ]

    def _chance(self, found: list[tuple[Wrong, int]], tried: int) -> float:
        """How many pairs of honest students in a class this size would be expected to match as well."""
        groups = {self._columns[answer.variable].group for answer, _ in found}
        if len(groups) < min(2, len(self._groups)):
            return 1
        chance = float(len(self._students) ** 2 * math.comb(tried, len(groups)))
        for group in groups:
            inside = [
                (answer, shared_by)
                for answer, shared_by in found
                if self._columns[answer.variable].group == group
            ]
            numbers = {number for answer, _ in inside for number in answer.numbers}
            problems = {self._columns[answer.variable].problem for answer, _ in inside}
            seen = (min(shared_by for _, shared_by in inside) - 1) / len(self._students)
            chance *= seen + max(_CHANCE_BY_NUMBER ** len(numbers), _CHANCE_BY_PROBLEM ** len(problems))
        return chance


def _note(other: str, answers: list[Wrong]) -> str:
    evidence = "; ".join(
        f"{each.variable} = {', '.join(f'{x:.10g}' for x in each.numbers)}"
        for each in answers[:_MAX_EVIDENCE]
    )
    more = f"; and {len(answers) - _MAX_EVIDENCE} more" if len(answers) > _MAX_EVIDENCE else ""
    return (
        f"{len(answers)} answers that are wrong for this student's numbers are right for those of {other}: "
        f"{evidence}{more}. Working together or mixing up sheets could explain it. No mark was changed."
    )
