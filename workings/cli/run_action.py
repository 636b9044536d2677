"""Previews or applies the action that a command has built, and prints its outcome."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from workings.cli.terminal import progress, tell
from workings.errors import WorkingsError, counted

if TYPE_CHECKING:
    from workings.actions.action import Action, Outcome
    from workings.actions.effects import Effect
    from workings.actions.total_changes import TotalChange
    from workings.reports.class_report import Report
    from workings.store.course import Course

_MAX_EFFECTS = 12


def act(course: "Course", action: "Action", by: str, why: str | None, dry_run: bool) -> "Outcome":
    from workings.actions.action import local_context
    from workings.store.undo import is_reversible

    if not (why := action.default_reason if why is None else why).strip():
        raise WorkingsError("--why is empty. Give a reason, for the gradebook's record.")
    outcome = (action.preview if dry_run else action.apply)(course, local_context(by, why), progress)
    _tell_outcome(outcome)
    if not outcome.action:
        tell("Nothing would change." if dry_run else "Nothing was changed.")
    elif dry_run:
        tell("That was a preview. Nothing has changed yet.")
    elif is_reversible(course.gradebook, outcome.action):
        tell(f"To take that back: workings undo {course.folder} {outcome.action.id}")
    for report in outcome.reports:
        tell(f"{report.assignment.name}: {counts_in_words(report)}")
    return outcome


def _tell_outcome(outcome: "Outcome") -> None:
    grades, totals = _listed("Grades", outcome.effects), _listed("Course totals", outcome.totals)
    for line in [*outcome.changes, *grades, *totals, *outcome.access, *outcome.notes, *outcome.remedies]:
        tell(str(line))


def _listed(noun: str, changes: "Sequence[Effect] | Sequence[TotalChange]") -> list[object]:
    if len(changes) <= _MAX_EFFECTS:
        return list(changes)
    # Only the falls are listed, as students will ask about those.
    falls = sorted((each for each in changes if each.falls), key=lambda each: each.gain)
    return [f"{noun} that change: {len(changes):,}, of which {len(falls):,} fall.", *falls[:_MAX_EFFECTS]]


def counts_in_words(report: "Report") -> str:
    counts = report.counts.items()
    return ", ".join(f"{number} {status}" for status, number in counts if number or status != "excused") + "."


def awaiting_review(report: "Report") -> str:
    """Empty if nothing awaits a person."""
    waiting = {
        "prose answer": report.analysis.prose_waiting.total(),
        "flagged student": len(report.queue),
        "unmatched file": len(report.unmatched),
        "regrade request": len(report.appeals),
    }
    listed = ", ".join(counted(number, noun) for noun, number in waiting.items() if number)
    return listed and f"Awaiting review: {listed}."


def tell_next_steps(report: "Report") -> None:
    """What awaits a person, and where the files are."""
    if waiting := awaiting_review(report):
        tell(waiting)
    for each in report.analysis.doubts:
        tell(f"{each.doubt} `workings mistakes` shows which.")
    tell(f"Report:   {report.index}\nFeedback: {report.assignment.folder / 'feedback'}")
