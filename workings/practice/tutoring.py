"""Practice one problem at a time: what may be shown, and which problem to offer next."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from workings.autograder.direct_answers import run_and_mark
from workings.autograder.marking.results import RIGHT, PartResult, Verdict
from workings.autograder.sandbox.runner import Sandbox
from workings.common.tokens import digest_of
from workings.generators.handouts.sheet import Question
from workings.practice.withholding import hints_without, result_without, solution_without
from workings.solutions.definition.catalog import Problem
from workings.solutions.hints import hint_ladder
from workings.solutions.key import Key
from workings.solutions.parts import Part
from workings.solutions.worked_solution import Solution

_WRONG = (Verdict.INCORRECT, Verdict.MISTAKE, Verdict.IMPRECISE, Verdict.PARTIAL)


class Outcome(StrEnum):
    SOLVED = "solved"
    MISSED = "missed"
    # Right as far as it was asked, with a part withheld that could have been marked.
    UNFINISHED = "unfinished"


@dataclass(frozen=True)
class Exercise:
    question: Question
    seed: int
    # Parts whose answer is also that of open homework, so practice must not give it away.
    withheld: frozenset[str]

    @classmethod
    def of(cls, key: Key, seed: int, withheld: frozenset[str] = frozenset()) -> "Exercise":
        return cls(Question(key.problem.number or 1, key), seed, withheld)

    @property
    def asked(self) -> list[Part]:
        return [part for part in self.question.parts if part.name not in self.withheld]

    @property
    def name(self) -> str:
        """An id for its numbers and the parts that it asks.

        The seed cannot serve, as its numbers change while the problem is homework.
        """
        key = self.question.key
        return digest_of(repr((key.problem.id, key.variant, sorted(self.withheld))))[:16]

    def hints(self, part: Part) -> list[str]:
        if part.name in self.withheld:
            return []
        return hints_without(self.question.key, part.name, hint_ladder(part), self.withheld)

    def mark(self, answers: Mapping[str, str], sandbox: Sandbox) -> dict[str, PartResult]:
        """The results of the parts that may be shown."""
        allowed = {name: typed for name, typed in answers.items() if name not in self.withheld}
        key = self.question.key
        results = run_and_mark(key, allowed, sandbox).parts
        return {
            part.name: result_without(key, part.name, results[part.name], self.withheld)
            for part in self.asked
        }

    @property
    def solution(self) -> Solution:
        whole = self.question.solution
        return solution_without(self.question.key, whole, self.withheld) if self.withheld else whole

    def outcome(self, results: Mapping[str, PartResult], gave_up: bool) -> Outcome | None:
        """None while it is still being worked."""
        prose = {part.name for part in self.question.parts if part.is_prose}
        verdicts = [result.verdict for name, result in results.items() if name not in prose]
        if not verdicts:
            return None
        if all(each in RIGHT for each in verdicts):
            return Outcome.UNFINISHED if self.withheld - prose else Outcome.SOLVED
        return Outcome.MISSED if gave_up or any(each in _WRONG for each in verdicts) else None


@dataclass
class Record:
    """One visitor's latest outcome at each problem, with its seed. What is solved stays solved."""

    latest: dict[str, tuple[int, Outcome]] = field(default_factory=dict)

    def note(self, problem: str, seed: int, outcome: Outcome | None) -> None:
        # Correcting a slip after a hint does not count as solving the problem. That needs new numbers.
        last_seed, last = self.latest.get(problem, (None, None))
        if outcome and last is not Outcome.SOLVED and (last, last_seed) != (Outcome.MISSED, seed):
            self.latest[problem] = seed, outcome

    def outcome(self, problem: Problem) -> Outcome | None:
        return self.latest[problem.id][1] if problem.id in self.latest else None

    def having(self, outcome: Outcome | None, problems: Sequence[Problem]) -> list[Problem]:
        return [each for each in problems if self.outcome(each) == outcome]

    def after(
        self, current: Problem, problems: list[Problem], opens: Callable[[Problem], bool]
    ) -> Problem | None:
        """The next of these problems that opens and is not solved yet."""
        position = problems.index(current)
        following = problems[position + 1 :] + problems[:position]
        unsolved = [each for each in following if self.outcome(each) is not Outcome.SOLVED]
        unsolved.sort(key=lambda each: self.outcome(each) is Outcome.UNFINISHED)
        return next(filter(opens, unsolved), None)
