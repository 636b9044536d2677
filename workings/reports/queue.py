"""The review queue: notes that wait for a person, and those that have been dismissed."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from workings.autograder.marking.results import PartResult, Verdict
from workings.common.tokens import digest_of
from workings.course.grades.scoring import Flag, Grade
from workings.store.assignment import Assignment
from workings.store.decisions import decide
from workings.store.journal import ActionContext
from workings.store.records import Ruling


def note_id(note: str) -> str:
    return digest_of(note)[:12]


def _is_dismissed(grade: Grade, note: Flag) -> bool:
    """A dismissal covers the attempts that were in by then, so the same words about a later one come back."""
    dismissal = grade.decisions.get((Ruling.DISMISS, note_id(note.text), ""))
    return bool(dismissal and note.attempt <= float(dismissal.value or 0))


def _all_notes(grade: Grade, prose: Collection[str]) -> list[Flag]:
    by_cause: defaultdict[str, dict[str, PartResult]] = defaultdict(dict)
    for variable, result in {} if grade.is_excused else grade.parts.items():
        is_waiting = result.score is None and variable not in prose and variable not in grade.judged.held
        if is_waiting or result.verdict is Verdict.UNREADABLE:
            by_cause[result.message][variable] = result
    attempt = grade.attempt.id if grade.attempt else 0
    return [*grade.notes, *(Flag(_stuck_note(cause, parts), attempt) for cause, parts in by_cause.items())]


def _stuck_note(cause: str, parts: dict[str, PartResult]) -> str:
    names = list(parts)
    if len(names) == 1:
        return f"{names[0]}, typed as “{parts[names[0]].typed[:80]}”: {cause}"
    more = f" and {len(names) - 3} more" if len(names) > 3 else ""
    return f"{', '.join(names[:3])}{more}: {cause}"


def sorted_notes(grade: Grade, prose: Collection[str]) -> tuple[list[str], list[str]]:
    """Those that wait, and those that have been dealt with."""
    # Held marks stay in the queue until they are granted or refused.
    doubt = grade.stored_result.doubt if grade.stored_result and grade.judged.held else None
    notes = _all_notes(grade, prose)
    waiting = dict.fromkeys(
        each.text for each in notes if each.text == doubt or not _is_dismissed(grade, each)
    )
    return list(waiting), list(dict.fromkeys(each.text for each in notes if each.text not in waiting))


def dismissed_in(grade: Grade) -> list[str]:
    """The ids of the notes about the work that counts which have been dealt with."""
    counted = grade.attempt.id if grade.attempt else 0
    dismissals = (each for each in grade.decisions.values() if each.ruling is Ruling.DISMISS)
    return [each.variable for each in dismissals if counted <= float(each.value or 0)]


def dismiss(
    assignment: Assignment, note_ids: Mapping[str, Iterable[str]], context: ActionContext, undo: bool = False
) -> None:
    """`note_ids` is by student id."""
    book = assignment.course.gradebook
    with book.transaction():
        for student, ids in note_ids.items():
            seen = max(
                (each.id for each in book.as_of(context.seen).attempts(assignment.id, student)), default=0
            )
            for each in ids:
                decide(
                    assignment, context, Ruling.DISMISS, None if undo else seen, student, variable=each[:12]
                )
