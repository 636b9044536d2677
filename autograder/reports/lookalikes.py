"""Notices when a student's wrong answers are the right ones for another student's numbers.

Among many students some wrong answer is bound to fit someone, so a note needs more than chance would give.
"""

import math
from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass

from workings.autograder.assignment import block_name
from workings.autograder.results import Verdict
from workings.autograder.scoring import MarkedSheet
from workings.generators.sheet import Sheet
from workings.problems.steps import Calculation
from workings.solutions.quantity import SLACK

# A note is made when chance alone would give so good a match in fewer classes than this.
MAX_CHANCE = 0.01
# The least chance that is credited to one number, and to one problem, fitting a stranger's sheet.
_CHANCE_BY_NUMBER, _CHANCE_BY_PROBLEM = 1e-3, 1e-5
# An answer that is right for more students than this points to none of them.
_COMMON_SHARE, _COMMON_COUNT = 0.02, 3
_MAX_EVIDENCE = 8


@dataclass(frozen=True, slots=True)
class _Wrong:
    variable: str
    problem: int
    # Problems that share numbers are one piece of evidence.
    group: str
    numbers: tuple[float, ...]


class _Answers:
    """Everyone's accepted ranges for one part, searchable by the first entry."""

    def __init__(self) -> None:
        self.students: list[str] = []
        self.ends: list[array[float]] = []
        self._order: list[int] = []
        self._lows: list[float] = []
        self._widest = 0.0

    def right_for(self, numbers: tuple[float, ...], most: float) -> list[str]:
        """Nobody, if they are right for more than `most` students."""
        if not self._order:
            self._order = sorted(range(len(self.ends)), key=lambda row: self.ends[row][0])
            self._lows = [self.ends[row][0] for row in self._order]
            self._widest = max(ends[1] - ends[0] for ends in self.ends)
        first = numbers[0]
        found = []
        for position in range(bisect_left(self._lows, first - self._widest), bisect_right(self._lows, first)):
            ends = self.ends[self._order[position]]
            if 2 * len(numbers) <= len(ends) and all(
                ends[2 * i] <= x <= ends[2 * i + 1] for i, x in enumerate(numbers)
            ):
                found.append(self.students[self._order[position]])
                if len(found) > most:
                    return []
        return found


class Lookalikes:
    def __init__(self) -> None:
        self._answers: defaultdict[str, _Answers] = defaultdict(_Answers)
        self._wrong: dict[str, list[_Wrong]] = {}
        self._groups: set[str] = set()
        self._students = 0

    def add(self, student: str, sheet: Sheet, marked: MarkedSheet | None) -> None:
        self._students += 1
        groups = {}
        for question in sheet.questions:
            problem = question.key.problem
            groups[question.number] = block_name(problem) if problem.definition.uses else problem.id
            for part in question.parts:
                if isinstance(part.step, Calculation):
                    self._groups.add(groups[question.number])
                    ranges = part.key.ranges(part.name, part.key.values[part.name])
                    answers = self._answers[question.variable(part)]
                    answers.students.append(student)
                    padded = (each.within(SLACK * abs(each.low)) for each in ranges)
                    answers.ends.append(array("d", [end for each in padded for end in (each.low, each.high)]))
        self._wrong[student] = [
            _Wrong(each.variable, each.question.number, groups[each.question.number], each.result.numbers)
            for each in (marked.parts if marked else ())
            # A named mistake explains itself.
            if isinstance(each.part.step, Calculation)
            and each.result.verdict in (Verdict.INCORRECT, Verdict.FOLLOW_THROUGH)
        ]

    def notes(self, student: str) -> list[str]:
        wrong = self._wrong.get(student, [])
        most = max(_COMMON_COUNT, _COMMON_SHARE * self._students)
        matches: defaultdict[str, list[tuple[_Wrong, int]]] = defaultdict(list)
        for answer in wrong:
            others = self._answers[answer.variable].right_for(answer.numbers, most)
            for other in others:
                matches[other].append((answer, len(others)))
        tried = len({answer.group for answer in wrong})
        return [
            _note(other, [answer for answer, _ in found])
            for other, found in matches.items()
            if other != student and self._chance(found, tried) < MAX_CHANCE
        ]

    def _chance(self, found: list[tuple[_Wrong, int]], tried: int) -> float:
        """How many pairs of honest students in a class this size would be expected to match as well."""
        groups = {answer.group for answer, _ in found}
        if len(groups) < min(2, len(self._groups)):
            return 1
        chance = float(self._students**2 * math.comb(tried, len(groups)))
        for group in groups:
            inside = [(answer, shared_by) for answer, shared_by in found if answer.group == group]
            numbers = {number for answer, _ in inside for number in answer.numbers}
            problems = {answer.problem for answer, _ in inside}
            seen = (min(shared_by for _, shared_by in inside) - 1) / self._students
            chance *= seen + max(_CHANCE_BY_NUMBER ** len(numbers), _CHANCE_BY_PROBLEM ** len(problems))
        return chance


def _note(other: str, answers: list[_Wrong]) -> str:
    evidence = "; ".join(
        f"{each.variable} = {', '.join(f'{x:.10g}' for x in each.numbers)}"
        for each in answers[:_MAX_EVIDENCE]
    )
    more = f"; and {len(answers) - _MAX_EVIDENCE} more" if len(answers) > _MAX_EVIDENCE else ""
    return (
        f"{len(answers)} answers that are wrong for this student's numbers are right for those of {other}: "
        f"{evidence}{more}. Working together or mixing up sheets could explain it. No mark was changed."
    )
