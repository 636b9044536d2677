"""The verdicts, and the results of marking a part and a problem."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple


class Verdict(StrEnum):
    BLANK = "blank"
    UNREADABLE = "unreadable"
    CORRECT = "correct"
    FOLLOW_THROUGH = "follow_through"
    IMPRECISE = "imprecise"
    # Some of its entries are right, and the author gives credit for each.
    PARTIAL = "partial"
    MISTAKE = "mistake"
    INCORRECT = "incorrect"
    NEEDS_REVIEW = "needs_review"
    # A person has given the mark.
    MARKED = "marked"


RIGHT = (Verdict.CORRECT, Verdict.FOLLOW_THROUGH)
WRONG = (Verdict.INCORRECT, Verdict.MISTAKE, Verdict.PARTIAL)
CREDIT = {Verdict.CORRECT: 1.0, Verdict.FOLLOW_THROUGH: 1.0, Verdict.IMPRECISE: 0.5}


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """What probably went wrong, where no declared mistake says so. It never changes a mark."""

    step: str
    # Plain text. It never holds a value from the key.
    says: str


class Slip(NamedTuple):
    """A wrong working that gives an answer. It holds no student's numbers, so a class's can be counted."""

    step: str
    # What the step's formula would be, as an author would type it.
    formula: str
    # One of the kinds in `diagnosis/slip_kinds.py`.
    kind: str


# An answer keeps at most this many of the slips that fit it.
MOST_SLIPS = 4


class Findings(NamedTuple):
    diagnosis: Diagnosis | None = None
    slips: tuple[Slip, ...] = ()

    def after(self, result: "PartResult") -> "Findings":
        """A general slip such as a flipped sign has been told already. Its cause may still be in the key."""
        return Findings(None, self.slips) if result.mistake else self


# These classes are not frozen, as frozen ones are slower to create and a sheet needs hundreds.
@dataclass(slots=True)
class Judgement:
    verdict: Verdict
    # Plain text. It never holds a value from the key.
    message: str
    read_as: str = ""
    mistake: str | None = None
    # A share of the points, from 0 to 1, in place of what the verdict earns.
    share: float | None = None
    accepted: str = ""
    # The first faulty line of a working, counted from 1.
    line: int | None = None

    @property
    def credit(self) -> float:
        return CREDIT.get(self.verdict, 0) if self.share is None else self.share

    def credit_for(self, right: int, total: int, noun: str) -> None:
        """Gives a wrong answer its share for the pieces that are right. A named mistake keeps its name."""
        if right / total <= self.credit:
            return
        self.share = right / total
        count = f"{right} of the {total} {noun} {'is' if right == 1 else 'are'} right."
        self.message = f"{self.message} {count}" if self.mistake else count
        self.verdict = Verdict.MISTAKE if self.mistake else Verdict.PARTIAL


@dataclass(slots=True)
class PartResult:
    verdict: Verdict
    # None while the part awaits a person.
    score: float | None
    max_score: float
    message: str
    typed: str = ""
    read_as: str = ""
    mistake: str | None = None
    hint: str = ""
    # A comment for the student from a person who marked the part.
    comment: str = ""
    # The values read, at a numeric part.
    numbers: tuple[float, ...] = ()
    # The range that was applied. It is for staff only, so `as_json` leaves it out.
    accepted: str = ""
    # The engine's own result, where a person's mark has replaced it or is awaited.
    automatic: "PartResult | None" = None
    diagnosis: Diagnosis | None = None
    # The first faulty line of a working, counted from 1.
    line: int | None = None
    # The slips that fit the answer, the likeliest first, even where that could be chance. For staff only.
    slips: tuple[Slip, ...] = ()

    def as_json(self) -> dict[str, Any]:
        fields = {
            "verdict": str(self.verdict),
            "score": tidy_score(self.score),
            "max_score": tidy_score(self.max_score),
            "mistake": self.mistake,
            "message": self.message,
            "typed": self.typed,
            "read_as": self.read_as,
            "hint": self.hint,
            "comment": self.comment,
            "diagnosis": self.diagnosis and {"step": self.diagnosis.step, "says": self.diagnosis.says},
            "line": self.line,
        }
        return {**fields, "automatic": self.automatic.as_json()} if self.automatic else fields


@dataclass(slots=True)
class ProblemResult:
    problem: str
    parts: dict[str, PartResult]
    score: float = field(init=False)
    max_score: float = field(init=False)
    # Points that await a person.
    pending: float = field(init=False)

    def __post_init__(self) -> None:
        self.score = self.max_score = self.pending = 0
        for part in self.parts.values():
            self.max_score += part.max_score
            if part.score is None:
                self.pending += part.max_score
            else:
                self.score += part.score

    @property
    def has_lost_marks(self) -> bool:
        return self.max_score - self.pending - self.score > 1e-9

    def as_json(self) -> dict[str, Any]:
        return {
            "problem": self.problem,
            "score": tidy_score(self.score),
            "max_score": tidy_score(self.max_score),
            "pending": tidy_score(self.pending),
            "parts": {name: part.as_json() for name, part in self.parts.items()},
        }


@lru_cache(maxsize=1024)
def tidy_score(score: float | None) -> float | None:
    """A score as it is reported: 3 for 3.0, and otherwise rounded to hide float error."""
    if score is None:
        return None
    return int(score) if score == int(score) else round(score, 4)


def describe(result: PartResult | None) -> str:
    if not result:
        return "not asked"
    score = "pending" if result.score is None else f"{result.score:g}"
    return f"{result.verdict}, {score} of {result.max_score:g}"
