"""A student's feedback page. It shows no more than the feedback level allows."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Protocol

from markupsafe import Markup

from workings.autograder.marking.results import PartResult, ProblemResult
from workings.autograder.marking.sheet_result import MarkedSheet
from workings.generators.handouts.sheet import Question, Sheet
from workings.reports.student.verdict_text import LABELS, advice, read_as
from workings.solutions.parts import Part
from workings.solutions.rendering.markup import typeset
from workings.solutions.rendering.templates import fragment, render
from workings.store.policy_choices import Feedback


class Totals(Protocol):
    @property
    def score(self) -> float | None: ...
    @property
    def max_score(self) -> float: ...
    @property
    def pending(self) -> float: ...


class _ProblemView:
    def __init__(
        self, question: Question, result: ProblemResult, level: Feedback, pictures: Mapping[str, list[str]]
    ) -> None:
        self.question = question
        self.has_lost_marks = result.has_lost_marks
        self.link = Markup(fragment("link", question.number, self.has_lost_marks))
        self.html = problem_html(question, result, level, pictures)


def problem_html(
    question: Question,
    result: ProblemResult,
    level: Feedback,
    pictures: Mapping[str, list[str]],
    beneath: Mapping[str, str] = {},
) -> Markup:
    """`pictures` and `beneath` go by variable. The second has HTML to put under a verdict."""
    pieces = [
        fragment("heading", question.number, question.title, result.score, result.max_score, result.pending),
        typeset(question.statement, inline=False),
    ]
    for position, part in enumerate(question.parts, start=1):
        name, outcome = question.variable(part), result.parts[part.name]
        own, below = pictures.get(name, ()), beneath.get(name, "")
        pieces.append(_part_html(question, position, part, outcome, level, own, below))
    return Markup("".join(pieces))


def _part_html(
    question: Question,
    position: int,
    part: Part,
    result: PartResult,
    level: Feedback,
    pictures: Sequence[str],
    beneath: str,
) -> str:
    heading, tone = LABELS[result.verdict]
    options = "".join([fragment("option", *each) for each in part.options.items()]) if part.letters else ""
    typed, reading, comment = result.typed, read_as(result), result.comment
    told = advice(result, level)
    verdict = tone, heading, result.score, result.max_score
    present = bool(options), bool(typed), bool(reading), bool(comment)
    return fragment("part", question.number, position, *verdict, *present).format(
        name=question.variable(part),
        ask=typeset(part.ask),
        options=options,
        typed=escape(typed),
        read_as=reading and escape(reading),
        pictures=render("html/pictures.html.j2", pictures=pictures) if pictures else "",
        advice=told and escape(told),
        comment=comment and escape(comment),
        beneath=beneath,
    )


def feedback_page(
    title: str,
    student: str,
    marked: MarkedSheet | None,
    totals: Totals | None,
    notes: list[str],
    level: Feedback,
    solved: Sequence[Question] = (),
    pictures: Mapping[str, list[str]] = {},
) -> str:
    """`solved` are shown with their solutions alone, where the marks are held back."""
    pairs = zip(marked.sheet.questions, marked.results, strict=True) if marked else ()
    return render(
        "html/feedback.html.j2",
        title=title,
        student=student,
        totals=totals,
        exhibits=(marked.sheet if marked else Sheet(list(solved))).exhibits,
        notes=notes,
        marked=[_ProblemView(question, result, level, pictures) for question, result in pairs],
        solved=solved,
        with_solutions=level is Feedback.SOLUTIONS,
    )


def practice_page(marked: MarkedSheet, notes: list[str]) -> str:
    if marked.pending:
        notes = [*notes, "Nobody marks your sentences here. Compare them with the worked solutions."]
    return feedback_page("Practice", "", marked, marked, notes, Feedback.SOLUTIONS)
