"""Carries out any staff action once, however often it is sent, or previews it on a copy."""

import getpass
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import TypeAlias, TypeVar, cast

from workings.actions.effects import Effect, effects_of
from workings.errors import WorkingsError
from workings.reports.history import describe_action
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import ActionContext, ActionRecord

Subject = TypeVar("Subject", bound=Course | Assignment)
# It writes through the author that it is given, and may return notes for them.
Deed: TypeAlias = Callable[[Subject, ActionContext], Iterable[str] | None]


@dataclass(frozen=True)
class Outcome:
    """Plain data, so that one process can act and another show it."""

    # None if nothing changed.
    action: ActionRecord | None = None
    changes: list[str] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    is_preview: bool = False


def signed(by: str, why: str) -> ActionContext:
    """With no name, it is whoever is logged in to this computer."""
    try:
        return ActionContext(by or getpass.getuser(), why)
    except (KeyError, OSError):
        raise WorkingsError("This system gives no login name. Say who you are with --by, or by=.") from None


def perform(subject: Subject, deed: Deed[Subject], context: ActionContext, preview: bool = False) -> Outcome:
    course = subject if isinstance(subject, Course) else subject.course
    if preview:
        with course.rehearsal() as copy:
            stand_in = cast("Subject", copy if isinstance(subject, Course) else subject.fresh(copy))
            return replace(perform(stand_in, deed, replace(context, form=None)), is_preview=True)
    book, notes = course.gradebook, list[str]()
    try:
        if not book.action_by(context):
            notes = list(deed(subject, context) or ())
    except WorkingsError:
        # The same form, sent a moment earlier, may be what stood in the way.
        if not (context.form and book.action_by(context)) or book.action_by(replace(context, form=None)):
            raise
    if own := book.action_by(replace(context, form=None)):
        return outcome_of(course, book.add_notes(own, notes))
    earlier = book.action_by(context)
    return outcome_of(course, earlier) if earlier else Outcome(notes=notes)


def outcome_of(course: Course, action: ActionRecord) -> Outcome:
    """Of any action, however long ago."""
    return Outcome(action, describe_action(course, action), effects_of(course, action), action.notes)
