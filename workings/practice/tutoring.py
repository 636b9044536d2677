"""Practice one problem at a time: what may be shown, and which problem to offer next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from workings.autograder.direct_answers import run_and_mark
from workings.autograder.marking.results import RIGHT, PartResult, Verdict
from workings.autograder.sandbox.runner import Sandbox
from workings.common.tokens import digest_of
from workings.generators.handouts.sheet import Question
from workings.solutions.definition.catalog import Problem
from workings.solutions.hints import hint_ladder
from workings.solutions.key import Key
from workings.solutions.parts import Part
from workings.solutions.worked_solution import Solution

_WRONG = (Verdict.INCORRECT, Verdict.MISTAKE, Verdict.IMPRECISE, Verdict.PARTIAL)


class Outcome(StrEnum):
    SOLVED = "solved"
    MISSED = "missed"


@dataclass(frozen=True)
class Exercise:
    question: Question
    seed: int
    # Parts whose answer may be the same on every sheet. Practice must not give those away for homework.
    withheld: frozenset[str]

    @classmethod
    def of(cls, key: Key, seed: int, is_homework: bool) -> "Exercise":
        question = Question(key.problem.number or 1, key)
        fixed = (part.name for part in question.parts if part.may_be_common)
        return cls(question, seed, frozenset(fixed if is_homework else ()))

    @property
    def name(self) -> str:
        """An id for its numbers.

        The seed cannot serve, as its numbers change while the problem is homework.
        """
        key = self.question.key
        return digest_of(repr((key.problem.id, key.variant)))[:16]

    def hint(self, part: Part) -> str:
        return hint_ladder(part)[0]

    def mark(self, answers: Mapping[str, str], sandbox: Sandbox) -> dict[str, PartResult]:
        """The results of the parts that may be shown."""
        allowed = {name: typed for name, typed in answers.items() if name not in self.withheld}
        results = run_and_mark(self.question.key, allowed, sandbox).parts
        return {name: result for name, result in results.items() if name not in self.withheld}

    @property
    def solution(self) -> Solution:
        whole = self.question.solution
        if not self.withheld:
            return whole
        # The notes and the closing check often say in words what the withheld part asks.
        return Solution(
            [replace(each, note="") for each in whole.steps if each.name not in self.withheld], ""
        )

    def outcome(self, results: Mapping[str, PartResult], gave_up: bool) -> Outcome | None:
        """None while it is still being worked."""
        prose = {part.name for part in self.question.parts if part.is_prose}
        verdicts = [result.verdict for name, result in results.items() if name not in prose]
        if not verdicts:
            return None
        if all(each in RIGHT for each in verdicts):
            return Outcome.SOLVED
        return Outcome.MISSED if gave_up or any(each in _WRONG for each in verdicts) else None


@dataclass
class Record:
    """One visitor's latest outcome at each problem, with its seed. What is solved stays solved."""

    latest: dict[str, tuple[int, Outcome]] = field(default_factory=dict)

    def note(self, problem: str, seed: int, outcome: Outcome | None) -> None:
        # Correcting a slip after a hint does not count as solving the problem. That needs new numbers.
        earlier = self.latest.get(problem)
        if outcome and (not earlier or (earlier[1] is Outcome.MISSED and earlier[0] != seed)):
            self.latest[problem] = seed, outcome

    def outcome(self, problem: Problem) -> Outcome | None:
        return self.latest[problem.id][1] if problem.id in self.latest else None

    def having(self, outcome: Outcome | None, problems: Sequence[Problem]) -> list[Problem]:
        return [each for each in problems if self.outcome(each) == outcome]

    def after(self, current: Problem, problems: list[Problem]) -> Problem | None:
        """The next of these problems that is not solved yet."""
        position = problems.index(current)
        following = problems[position + 1 :] + problems[:position]
        return next((each for each in following if self.outcome(each) is not Outcome.SOLVED), None)
