"""What a class's marks say: hard problems, common mistakes, and the prose that awaits a person."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from workings.autograder.diagnosis.mistake_messages import plainly
from workings.autograder.marking.numeric import SLIPS
from workings.common.students import Student
from workings.errors import counted
from workings.generators.handouts.sheet import Question, Sheet
from workings.reports.summaries import Made, Row

# With fewer students than this, a correlation says nothing.
MIN_FOR_DISCRIMINATION = 5
_OF_OTHERS = {"you": "they", "your": "their", "You": "They", "Your": "Their"}


@dataclass(frozen=True)
class CommonMistake:
    question: Question
    name: str
    part: str
    students: list[Student]

    @cached_property
    def option(self) -> str:
        """The text of the wrong option, if the mistake is to pick one."""
        part = next(each for each in self.question.parts if each.name == self.part)
        return plainly(self.question.key, part.option_texts.get(self.name))

    @property
    def wording(self) -> str:
        """With somebody's numbers."""
        key = self.question.key
        if self.option:
            return f"Picked: {self.option}"
        if advice := key.graph.advice.get(self.name):
            return plainly(key, advice.say)
        return SLIPS.get(self.name, f"{self.name.replace('_', ' ').capitalize()}.")


@dataclass(frozen=True)
class Lesson:
    """One mistake, in all the problems where it was made. The commonest is first."""

    mistakes: list[CommonMistake]

    @cached_property
    def count(self) -> int:
        """Of the students who made it at least once."""
        first, *others = self.mistakes
        return len(
            {student.id for each in self.mistakes for student in each.students} if others else first.students
        )

    @property
    def sentence(self) -> str:
        """The advice that is given to one student, said of the class."""
        who, wording = counted(self.count, "student"), self.mistakes[0].wording
        if option := self.mistakes[0].option:
            return f"{who} picked “{option}”"
        if not wording.startswith("You "):
            return f"{who} made this mistake: “{wording}”"
        return f"{who} " + re.sub(
            r"\b[Yy]our?\b", lambda word: _OF_OTHERS[word[0]], wording.removeprefix("You ")
        )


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
        makers: defaultdict[Made, list[Student]] = defaultdict(list)
        for row in self.rows:
            for made in row.mistakes:
                makers[made].append(row.student)
        found: dict[tuple[int, str], CommonMistake] = {}
        for (number, name, part), students in makers.items():
            found.setdefault(
                (number, name), CommonMistake(self._questions[number], name, part, [])
            ).students.extend(students)
        return sorted(found.values(), key=lambda each: (-len(each.students), each.question.number, each.name))

    @cached_property
    def lessons(self) -> list[Lesson]:
        """What to teach again, by how many students need it. Problems that give the same advice share one."""
        alike: defaultdict[tuple[str, object], list[CommonMistake]] = defaultdict(list)
        for each in self.mistakes:
            advice = each.question.key.graph.advice.get(each.name)
            problem = each.question.number if each.option else None
            alike[each.name, str(advice.say) if advice and not problem else problem].append(each)
        return sorted(map(Lesson, alike.values()), key=lambda each: -each.count)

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
