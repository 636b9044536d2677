"""What a class's marks say: hard problems, common mistakes, and the prose that awaits a person."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from workings.errors import WorkingsError
from workings.generators.handouts.sheet import Question, Sheet
from workings.reports.class_mistakes import CommonMistake, Lesson, lessons_from, mistakes_of
from workings.reports.summaries import Row

# With fewer students than this, a correlation says nothing.
MIN_FOR_DISCRIMINATION = 5


@dataclass(frozen=True)
class ProblemFigures:
    question: Question
    # As in item analysis: the mean share earned, so a low figure is a hard problem.
    difficulty: float | None
    # The correlation between this problem and the rest of the sheet.
    discrimination: float | None
    commonest: list[CommonMistake]


class Analysis:
    def __init__(self, specimen: Sheet, rows: Sequence[Row]) -> None:
        self._questions = {each.number: each for each in specimen.questions}
        self.rows = [each for each in rows if not each.is_excused]

    @cached_property
    def prose_waiting(self) -> Counter[str]:
        return Counter(chain.from_iterable(each.prose_waiting for each in self.rows))

    @cached_property
    def mistakes(self) -> list[CommonMistake]:
        """Across the sheet, the commonest first."""
        _, decided = self.marks
        return mistakes_of(list(self._questions.values()), self.rows, (decided > 0).sum(axis=0).tolist())

    @cached_property
    def lessons(self) -> list[Lesson]:
        """What to teach again, by how many students need it."""
        return lessons_from(self.mistakes)

    @cached_property
    def doubts(self) -> list[CommonMistake]:
        """The mistakes that are so common that the key may be wrong."""
        return [each for each in self.mistakes if each.doubts_the_key]

    def mistake(self, name: str, problem: int) -> CommonMistake:
        found = [each for each in self.mistakes if (each.name, each.question.number) == (name, problem)]
        if not found:
            raise WorkingsError(f"Nobody has this mistake in problem {problem} now, so nothing was changed.")
        return found[0]

    @cached_property
    def marks(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Students by problems: the points earned, and those decided. What awaits a person is in neither."""
        shape = len(self.rows), len(self._questions)
        earned = np.fromiter(chain.from_iterable(each.earned for each in self.rows), float)
        decided = np.fromiter(chain.from_iterable(each.decided for each in self.rows), float)
        return earned.reshape(shape), decided.reshape(shape)

    @cached_property
    def problems(self) -> list[ProblemFigures]:
        earned, decided = self.marks
        all_earned, all_decided = earned.sum(axis=1), decided.sum(axis=1)
        figures = []
        for position, question in enumerate(self._questions.values()):
            has = decided[:, position] > 0
            here, out_of = earned[has, position], decided[has, position]
            shares, others = (
                here / out_of,
                (all_earned[has] - here) / np.maximum(all_decided[has] - out_of, 1e-9),
            )
            is_telling = len(shares) >= MIN_FOR_DISCRIMINATION and min(np.ptp(shares), np.ptp(others)) > 1e-9
            figures.append(
                ProblemFigures(
                    question,
                    float(shares.mean()) if len(shares) else None,
                    float(np.corrcoef(shares, others)[0, 1]) if is_telling else None,
                    [each for each in self.mistakes if each.question is question],
                )
            )
        return figures
