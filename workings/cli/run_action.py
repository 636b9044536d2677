"""Carries out a command that changes a course, and says what came of it."""

from typing import TYPE_CHECKING

from workings.cli.terminal import progress, tell
from workings.errors import WorkingsError, counted

if TYPE_CHECKING:
    from workings.actions.performing import Deed, Outcome, Subject
    from workings.reports.class_report import Report

_MAX_EFFECTS = 12


def act(
    subject: "Subject", deed: "Deed[Subject]", by: str, why: str, dry_run: bool, *, reports: bool = True
) -> "Outcome":
    """Afterwards, the handouts, reports and feedback pages in the course's folder are true again."""
    from workings.actions.folders import refresh_handouts, refresh_reports
    from workings.actions.performing import perform, signed
    from workings.store.course import Course

    if not why.strip():
        raise WorkingsError("--why is empty. Give a reason, for the gradebook's record.")
    outcome = perform(subject, deed, signed(by, why), dry_run)
    course = subject if isinstance(subject, Course) else subject.course
    _tell_outcome(outcome)
    if not outcome.action:
        tell("Nothing would change." if dry_run else "Nothing was changed.")
    elif dry_run:
        tell("That was a preview. Nothing has changed yet.")
    else:
        tell(f"To take that back: workings undo {course.folder} {outcome.action.id}")
        refresh_handouts(course, outcome.action, progress)
        for report in refresh_reports(course, outcome.action, progress) if reports else ():
            _tell_tally(report)
    return outcome


def _tell_outcome(outcome: "Outcome") -> None:
    effects = outcome.effects
    if len(effects) > _MAX_EFFECTS:
        # A fall is what someone will have to explain.
        falls = sorted((each for each in effects if each.gain < 0), key=lambda each: each.gain)
        shown = [
            f"Grades that change: {len(effects):,}, of which {len(falls):,} fall.",
            *falls[:_MAX_EFFECTS],
        ]
    else:
        shown = list(effects)
    for line in [*outcome.changes, *shown, *outcome.notes]:
        tell(str(line))


def _tell_tally(report: "Report") -> None:
    counts = report.counts
    tally = [f"{number} {status}" for status, number in counts.items() if number or status != "excused"]
    tell(f"{report.assignment.name}: {', '.join(tally)}.")


def tell_report(report: "Report") -> None:
    _tell_tally(report)
    waiting = {
        "prose answer": report.analysis.prose_waiting.total(),
        "flagged student": len(report.queue),
        "unmatched file": len(report.unmatched),
        "regrade request": len(report.appeals),
    }
    if any(waiting.values()):
        tell(
            "Awaiting review: "
            f"{', '.join(counted(number, noun) for noun, number in waiting.items() if number)}."
        )
    tell(f"Report:   {report.index}\nFeedback: {report.assignment.folder / 'feedback'}")
