"""Suggests a mark for an answer from the marks of those like it. It never gives one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from workings.course.prose.embedding import Embed, Vectors
from workings.course.prose.negation import are_opposed, claims_of

# The share earned of each item in the rubric.
Mark: TypeAlias = tuple[float, ...]

# Two marks agree if they differ by no more than this share of the points.
_AGREE = 0.1 + 1e-9
# A marked answer that disagrees, and has this share of the votes, stops a suggestion by itself.
_VETO = 1 / 3
# The model reads only the start of a longer answer.
_MOST_WORDS = 150
_MOST_SHOWN = 3


@dataclass(frozen=True)
class Settings:
    """Chosen by benchmarks/suggestions.py."""

    # This many of the most similar marked answers have a vote.
    voters: int = 10
    # A vote grows e-fold with each such gain in likeness.
    spread: float = 0.3
    # What an answer gains in likeness by using all the words of a marked one.
    overlap: float = 0.6
    # Doubt has a vote too, as if it were a marked answer with this likeness.
    doubt: float = 1.0
    # The share of the votes that a mark needs.
    sure: float = 0.5
    # The least cosine with the most similar marked answer.
    floor: float = 0.5
    is_guarded: bool = True


@dataclass(frozen=True)
class Sample:
    text: str
    # See `numbers_quoted`.
    figures: frozenset[int | str]

    def conflicts_with(self, other: "Sample") -> bool:
        """A sentence model hardly tells such answers apart, though one may be right and the other wrong."""
        extra, lacking = self.figures - other.figures, other.figures - self.figures
        one_quotes_its_own = any(isinstance(each, int) for each in extra | lacking)
        return bool(extra and lacking) or one_quotes_its_own or are_opposed(self.text, other.text)


@dataclass(frozen=True)
class Suggestion:
    mark: Mark
    # The positions of the marked answers that weighed most for it.
    relied_on: list[int]
    share: float


class Suggester:
    """It keeps nothing but each text's vector, so a mark that is changed or undone is unlearnt at once."""

    def __init__(self, embed: Embed) -> None:
        self._embed, self._vectors = embed, dict[str, Vectors]()

    def likeness(self, rows: Sequence[str], columns: Sequence[str]) -> Vectors:
        """The cosine of each pair."""
        if new := [each for each in dict.fromkeys([*rows, *columns]) if each not in self._vectors]:
            self._vectors.update(zip(new, self._embed(new), strict=True))
        if not (rows and columns):
            return np.zeros((len(rows), len(columns)), np.float32)
        one, other = (np.array([self._vectors[each] for each in texts]) for texts in (rows, columns))
        product: Vectors = one @ other.T
        return product

    def worth(self, waiting: Sequence[str], sizes: Sequence[int], marked: Sequence[str]) -> list[float]:
        """For each waiting answer, how much nearer its mark would bring the waiting ones to a marked one."""
        covered = self.likeness(waiting, marked).max(axis=1, initial=0)
        gains = np.maximum(self.likeness(waiting, waiting) - covered, 0) @ np.array(sizes)
        return [float(each) for each in gains]

    def suggest(
        self,
        answer: Sample,
        marked: Sequence[tuple[Sample, Mark]],
        ask: str,
        settings: Settings | None = None,
    ) -> Suggestion | None:
        settings = settings or Settings()
        if not marked or len(answer.text.split()) > _MOST_WORDS:
            return None
        [cosines] = self.likeness([answer.text], [each.text for each, _ in marked])
        own, asked = _stems(answer.text), _stems(ask)
        # Words that only repeat the question show nothing.
        theirs = [_stems(each.text) - asked for each, _ in marked]
        likeness = cosines + settings.overlap * np.array(
            [len(own & each) / (len(each) or 1) for each in theirs]
        )
        voters = np.argsort(-likeness, kind="stable")[: settings.voters]
        votes = np.exp((likeness[voters] - settings.doubt) / settings.spread)
        marks = np.array([marked[each][1] for each in voters])
        distances = np.abs(marks[:, None] - marks).mean(axis=2)
        # The weighted median, among marks that were really given.
        chosen = int((distances @ votes).argmin())
        agrees = distances[chosen] <= _AGREE
        share, likest = float(votes[agrees].sum() / (votes.sum() + 1)), marked[voters[0]][0]
        is_contested = not agrees[0] or votes[~agrees].max(initial=0) > _VETO * votes.sum()
        if share < settings.sure or is_contested or cosines[voters[0]] < settings.floor:
            return None
        if settings.is_guarded and answer.conflicts_with(likest):
            return None
        return Suggestion(marked[voters[chosen]][1], voters[agrees][:_MOST_SHOWN].tolist(), share)


def _stems(text: str) -> set[str]:
    return {each.stem for each in claims_of(text)}
