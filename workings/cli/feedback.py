"""Marks and worked steps, as a student sees them in a terminal."""

from workings.autograder.marking.results import PartResult, Verdict
from workings.autograder.marking.sheet_result import MarkedSheet
from workings.cli.terminal import say
from workings.generators.handouts.sheet import Question
from workings.reports.student.verdict_text import advice, label, read_as
from workings.solutions.parts import Part
from workings.solutions.rendering.markup import as_plain
from workings.solutions.rendering.templates import as_text
from workings.store.policy_choices import Feedback


def show_step(question: Question, part: Part) -> None:
    say(as_text("step", next(each for each in question.solution.steps if each.name == part.name)))


def verdict_line(result: PartResult) -> str:
    reading = f" (read as {read_as(result)})" if read_as(result) else ""
    return f"  {label(result)}{reading}. {advice(result, Feedback.HINTS)}".rstrip()


def report(marked: MarkedSheet) -> None:
    untouched = []
    for question, result in zip(marked.sheet.questions, marked.results, strict=True):
        if all(each.verdict is Verdict.BLANK for each in result.parts.values()):
            untouched.append(str(question.number))
            continue
        say(f"Problem {question.number}. {as_plain(question.title)}")
        for part in question.parts:
            outcome = result.parts[part.name]
            if part.is_prose:
                say(f"  {question.variable(part)}: compare your answer with this.")
                show_step(question, part)
            else:
                say(f"  {question.variable(part)} = {outcome.typed or '...'}\n  {verdict_line(outcome)}")
        say()
    if untouched:
        say(f"Not started: {', '.join(untouched)}.")
    automatic = sum(each.part.points for each in marked.parts if not each.part.is_prose)
    say(f"You have {marked.score:g} of the {automatic:g} points that are marked automatically.")
