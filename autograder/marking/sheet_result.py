"""Marks a whole sheet, with no marks from people and no penalties."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from workings.autograder.marking.engine import mark_parts
from workings.autograder.marking.results import PartResult, ProblemResult
from workings.generators.handouts.sheet import Question, Sheet
from workings.solutions.parts import Part


class MarkedPart(NamedTuple):
    question: Question
    part: Part
    result: PartResult

    @property
    def variable(self) -> str:
        return self.question.variable(self.part)


@dataclass(frozen=True)
class MarkedSheet:
    sheet: Sheet
    results: list[ProblemResult]

    @cached_property
    def parts(self) -> list[MarkedPart]:
        return [
            MarkedPart(question, part, result.parts[part.name])
            for question, result in zip(self.sheet.questions, self.results, strict=True)
            for part in question.parts
        ]

    @cached_property
    def score(self) -> float:
        return sum(result.score for result in self.results)

    @cached_property
    def pending(self) -> float:
        return sum(result.pending for result in self.results)

    @cached_property
    def max_score(self) -> float:
        return self.sheet.points


def mark_sheet(sheet: Sheet, answers: Mapping[str, object]) -> MarkedSheet:
    """`answers` is keyed by the names on the handout, such as q5_p."""
    results = [
        mark_parts(question.key, [(part, answers.get(question.variable(part))) for part in question.parts])
        for question in sheet.questions
    ]
    return MarkedSheet(sheet, results)
