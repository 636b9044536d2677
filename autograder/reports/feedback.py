"""A student's feedback page. It shows no more than the assignment's feedback level allows."""

from dataclasses import dataclass
from html import escape

from markupsafe import Markup

from workings.autograder.assignment import Assignment
from workings.autograder.decisions import feedback_level
from workings.autograder.results import PartResult, ProblemResult, Verdict
from workings.autograder.scoring import Grade, MarkedSheet
from workings.autograder.settings import Feedback
from workings.autograder.times import now
from workings.generators.sheet import Question
from workings.solutions.parts import Part
from workings.templates.environment import fragment, render
from workings.templates.markup import as_html

# Each verdict's label, and the style that it is shown in.
_LABELS = {
    Verdict.BLANK: ("– Blank", "bad"),
    Verdict.UNREADABLE: ("? Could not be read", "bad"),
    Verdict.CORRECT: ("✓ Correct", "good"),
    Verdict.FOLLOW_THROUGH: ("✓ Follows from your own answer", "good"),
    Verdict.IMPRECISE: ("≈ Not precise enough", "some"),
    Verdict.MISTAKE: ("✗ Not right", "bad"),
    Verdict.INCORRECT: ("✗ Not right", "bad"),
    Verdict.NEEDS_REVIEW: ("… Not marked yet", "wait"),
    Verdict.MARKED: ("✎ Marked by a person", "wait"),
}
# The label has already said this much.
_SAID = ("Correct.", "This is not right.", "No answer was given.")


@dataclass(frozen=True)
class _Totals:
    score: float | None
    max_score: float
    pending: float


def label(result: PartResult) -> str:
    return _LABELS[result.verdict][0]


def advice(result: PartResult, level: Feedback) -> str:
    if result.message in _SAID and not result.hint:
        return ""
    if level is Feedback.VERDICTS and result.verdict in (Verdict.MISTAKE, Verdict.INCORRECT, Verdict.BLANK):
        return ""
    message = result.message.replace("This cannot be right:", "Remember that")
    for opening in _SAID:
        message = message.removeprefix(opening)
    # A named mistake has its own advice.
    hint = f" Hint: {result.hint}" if result.hint and result.verdict is not Verdict.MISTAKE else ""
    return f"{message}{hint}".strip()


def read_as(result: PartResult) -> str:
    """How an answer was read, unless that is just as it was typed."""
    return "" if result.read_as == result.typed.strip("[]") else result.read_as


class _ProblemView:
    def __init__(self, question: Question, result: ProblemResult, level: Feedback) -> None:
        number, totals = question.number, (result.score, result.max_score, result.pending)
        self.question = question
        self.has_lost_marks = result.max_score - result.pending - result.score > 1e-9
        self.link = Markup(fragment("link", number, self.has_lost_marks))
        pieces = [fragment("heading", number, question.title, *totals), as_html(question.statement)]
        for position, part in enumerate(question.parts, start=1):
            pieces.append(_part_html(number, position, part, result.parts[part.name], level))
        self.html = Markup("".join(pieces))


def _part_html(number: int, position: int, part: Part, result: PartResult, level: Feedback) -> str:
    heading, tone = _LABELS[result.verdict]
    options = "".join([fragment("option", *each) for each in part.options.items()]) if part.letters else ""
    typed, reading, comment = result.typed, read_as(result), result.comment
    present = bool(options), bool(typed), bool(reading), bool(comment)
    return fragment("part", number, position, tone, heading, result.score, result.max_score, *present).format(
        ask=as_html(part.ask, inline=True),
        options=options,
        typed=escape(typed),
        read_as=reading and escape(reading),
        advice=escape(advice(result, level)),
        comment=comment and escape(comment),
    )


def _page(
    title: str,
    student: str,
    marked: MarkedSheet | None,
    score: float | None,
    notes: list[str],
    level: Feedback,
) -> str:
    pairs = zip(marked.sheet.questions, marked.results, strict=True) if marked else ()
    return render(
        "html/feedback.html.j2",
        title=title,
        student=student,
        totals=marked and _Totals(score, marked.max_score, marked.pending),
        notes=notes,
        marked=[_ProblemView(question, result, level) for question, result in pairs],
        with_solutions=level is Feedback.SOLUTIONS,
    )


def practice_page(marked: MarkedSheet, notes: list[str]) -> str:
    notes = [
        *notes,
        *["Nobody marks your sentences here. Compare them with the worked solutions."] * bool(marked.pending),
    ]
    return _page("Practice", "", marked, marked.score, notes, Feedback.SOLUTIONS)


def homework_page(assignment: Assignment, grade: Grade) -> str:
    level, notes = feedback_level(assignment, grade.decisions, now()), _notes(grade)
    if level is not assignment.record.policy.feedback:
        notes.append("Your worked solutions will be ready once your extension has ended.")
    student = grade.student
    return _page(assignment.title, student.name or student.id, grade.marked, grade.score, notes, level)


def _notes(grade: Grade) -> list[str]:
    notes = ["You are excused from this assignment."] * grade.is_excused
    if not grade.attempts:
        return notes or ["No notebook from you has been received. If you handed one in, tell your TA."]
    counted = grade.attempts.index(grade.attempt) if grade.attempt else -1
    for each in grade.attempts[counted + 1 :]:
        if each.fault:
            notes.append(
                f"A file that you handed in could not be graded. {each.fault} Please talk to your TA."
            )
    if grade.attempt:
        if len(grade.attempts) > 1:
            notes.append(
                f"You handed in {len(grade.attempts)} files. This is your feedback on number {counted + 1}."
            )
        if grade.penalty:
            days = f"{grade.days_late} day{'s' * (grade.days_late > 1)}"
            notes.append(
                f"Your work was {days} late, so {grade.share_lost:.0%} "
                f"({grade.penalty:.4g} points) was taken off."
            )
        notes += grade.attempt.notes
    return notes
