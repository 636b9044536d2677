"""The marking engine: answers and a key go in, verdicts and scores come out."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from workings.autograder.advice import plainly
from workings.autograder.kinds import choice, choices, formula, number, numbers, order, text
from workings.autograder.reading.typed import MAX_PROSE, Typed, Unreadable, as_one_text, as_typed, is_blank
from workings.autograder.results import CREDIT, Judgement, PartResult, ProblemResult, Verdict
from workings.autograder.trail import Trail
from workings.problems.steps import Calculation
from workings.solutions.key import Key
from workings.solutions.parts import Kind, Part


class _AnswerKind(Protocol):
    def read(self, typed: Typed, part: Part, /) -> Any: ...

    def judge(self, reading: Any, part: Part, trail: Trail, /) -> Judgement: ...


_KINDS: dict[Kind, _AnswerKind] = {
    Kind.NUMBER: number,
    Kind.NUMBERS: numbers,
    Kind.CHOICE: choice,
    Kind.CHOICES: choices,
    Kind.ORDER: order,
    Kind.FORMULA: formula,
    Kind.TEXT: text,
}


@dataclass(frozen=True)
class Computed:
    """An answer that is code in a notebook, with what came of running it."""

    code: str
    value: Typed | None = None
    # Why there is no value, for the student.
    failure: str = ""
    # The failure is ours, not the student's, so a person must look.
    awaits_review: bool = False


def mark(key: Key, answers: Mapping[str, object]) -> ProblemResult:
    """Marks one problem. A part that is absent from `answers` is blank."""
    trail = Trail(key)
    results = {}
    for name, step in key.graph.steps.items():
        if isinstance(step, Calculation):
            trail.reach(name)
        if step.ask:
            results[name] = _mark_part(Part(key, name, step), answers.get(name), trail)
    return ProblemResult(key.problem.id, results)


def _mark_part(part: Part, answer: object, trail: Trail) -> PartResult:
    shown = answer.code if isinstance(answer, Computed) else ""
    try:
        typed = as_typed(answer.value if isinstance(answer, Computed) else answer)
        shown = shown or as_one_text(typed)
        if isinstance(answer, Computed) and answer.failure:
            judgement = Judgement(
                Verdict.NEEDS_REVIEW if answer.awaits_review else Verdict.UNREADABLE, answer.failure
            )
        elif is_blank(typed):
            shown, judgement = "", Judgement(Verdict.BLANK, "No answer was given.")
        else:
            kind = _KINDS[part.kind]
            judgement = kind.judge(kind.read(typed, part), part, trail)
    except Unreadable as why:
        judgement = Judgement(Verdict.UNREADABLE, str(why))
    except ArithmeticError as cause:
        # One answer must never stop a class's marking, nor may our failure be shown as their zero.
        judgement = Judgement(
            Verdict.NEEDS_REVIEW, f"This could not be marked ({cause}). A person will look."
        )

    verdict = judgement.verdict
    score = None if verdict is Verdict.NEEDS_REVIEW else CREDIT.get(verdict, 0) * part.points
    is_stuck = verdict in (Verdict.BLANK, Verdict.INCORRECT, Verdict.MISTAKE)
    hint = plainly(part.key, part.step.hint) if is_stuck else ""
    shown, message = _printable(shown[:MAX_PROSE]), _printable(judgement.message)
    values = tuple(map(float, trail.written.get(part.name, ())))
    return PartResult(
        verdict,
        score,
        part.points,
        message,
        shown,
        judgement.read_as,
        judgement.mistake,
        hint,
        numbers=values,
    )


def _printable(text: str) -> str:
    """A lone surrogate, which JSON allows, could not be written to any report."""
    return text if text.isascii() else text.encode(errors="replace").decode()
