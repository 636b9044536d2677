"""The command that runs a simulated class, and tells a newcomer what happened."""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from workings.cli.run_action import awaiting_review, counts_in_words
from workings.cli.terminal import progress, tell
from workings.errors import counted

if TYPE_CHECKING:
    from workings.reports.analysis import Analysis


def demo(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to put the demo course.")] = Path(
        "workings-demo"
    ),
    students: Annotated[int, typer.Option(min=1, max=20_000, help="The size of the class.")] = 30,
    term: Annotated[
        bool, typer.Option("--term", help="Add a timed quiz, a mastery drill, a test on paper, and more.")
    ] = False,
) -> None:
    """Run the whole job on a simulated class: handouts, filled notebooks, marks and reports."""
    from workings.demo.classroom import ONE_WEEK, TERM, run_demo
    from workings.reports.publishing import publish

    for assignment, story in run_demo(folder, students, TERM if term else ONE_WEEK, progress):
        tell(f"{assignment.policy.title} ({assignment.name}, {counted(len(assignment.problems), 'problem')})")
        _paragraph(story)
        if assignment.course.gradebook.has_attempts(assignment.id):
            report = publish(assignment, progress)
            _paragraph(f"{counts_in_words(report)} {awaiting_review(report)}")
            _tell_undeclared(report.analysis)
            tell(f"  Report: {report.index}")
        tell("")
    tell(f"The class of {students} is simulated, and each student has their own numbers.")
    tell(f"Their notebooks are in {folder / 'hw1' / 'handouts'}.")
    tell("Open a report in your browser. Each name in it leads to that student's feedback. Then try:")
    tell(f"  workings mistakes {folder} --assignment hw1")
    if term:
        tell(f"  workings clocks {folder} --assignment quiz")
        tell(f"  workings explain {folder} --assignment drill --student {min(students, 4):05}")
        tell(f"  workings export {folder} print --assignment test --out sheets.html")
        tell(f"  workings totals {folder}")
    tell(f"  workings serve {folder}")


def _tell_undeclared(analysis: "Analysis") -> None:
    from workings.reports.class_mistakes import Lesson

    if found := next((each for each in analysis.mistakes if each.is_undeclared), None):
        _paragraph(f"Their answers to problem {found.question.number} show a mistake that nobody declared:")
        _paragraph(Lesson([found]).sentence, indent=4)
        for _, ours, theirs in found.formulas:
            _paragraph(f"The key has `{ours}`, and their answers fit `{theirs}`.", indent=4)


def _paragraph(text: str, indent: int = 2) -> None:
    lines = textwrap.fill(text, 100 - indent, break_on_hyphens=False, break_long_words=False)
    tell(textwrap.indent(lines, " " * indent))
