"""Undoes any action by writing back what it replaced. That is an action too, and so can be undone."""

from dataclasses import replace

from workings.errors import WorkingsError
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.gradebook import Gradebook
from workings.store.journal import ActionContext, ActionRecord, Change, Topic
from workings.store.results.stored_results import Remarked, mark_outdated, replace_outdated

_ON_RESULTS = (Topic.CONTENTS, Topic.MARKING)


def is_reversible(book: Gradebook, action: ActionRecord) -> bool:
    return action.is_staff and not book.has_topic(action.id, Topic.ACCOUNT, Topic.ERASURE)


def undo(course: Course, number: int, context: ActionContext) -> None:
    book, ready = course.gradebook, dict[int, Remarked]()
    if _may_need_marking(course, number):
        # Work that came in after a regrade must be marked again. A rehearsal does that without the lock.
        with course.rehearsal() as trial:
            for assignment in _write_back(trial, number, _undoing(trial, number, context)):
                ready |= mark_outdated(assignment)
    with book.transaction():
        context = _undoing(course, number, context)
        for assignment in _write_back(course, number, context):
            replace_outdated(assignment, context, ready)


def _may_need_marking(course: Course, number: int) -> bool:
    book = course.gradebook
    return (
        book.action(number).is_staff
        and not book.database.is_rehearsal
        and book.has_topic(number, *_ON_RESULTS)
    )


def _undoing(course: Course, number: int, context: ActionContext) -> ActionContext:
    # What is undone is named by its number, so an old page cannot undo the wrong thing.
    return replace(context, undoes=number, seen=course.gradebook.head())


def _write_back(course: Course, number: int, context: ActionContext) -> list[Assignment]:
    """Returns the assignments whose stored results may no longer be of their contents."""
    book = course.gradebook
    if not book.action(number).is_staff:
        raise WorkingsError(f"Action {number} was not taken by staff, so it cannot be undone.")
    if book.has_topic(number, Topic.ACCOUNT):
        raise _refusal(number, "old passwords and links are not kept. Withdraw the link, or make a new one.")
    if book.has_topic(number, Topic.ERASURE):
        raise _refusal(number, "nothing of an erased student is kept. Enrol them as a new student instead.")
    if done := book.undoing(number):
        raise WorkingsError(f"Action {number} has been undone already, by {done.who}.")
    changes = [each for each in book.changes(number) if each.address.topic is not Topic.ERASED]
    if not changes and book.has_topic(number, Topic.ERASED):
        raise _refusal(number, "it concerned only a student who has since been erased.")
    for address, before, after in changes:
        # A stored result goes with its attempt, whatever regrades it has been through.
        is_leaving = address.topic is Topic.MARKING and before is None
        if book.get(address) not in (before, after) and not is_leaving:
            later = book.last_writer(address)
            cure = f"Undo action {later.id} first." if later.is_staff else "Change it directly instead."
            raise _refusal(number, f"{later.who} has changed the same thing since. {cure}")
        book.put(context, address, before)
    if fault := _left_dangling(course, changes):
        raise _refusal(number, fault)
    ids = {each.address.assignment for each in changes if each.address.topic in _ON_RESULTS}
    return list(filter(None, (Assignment.with_id(course, each) for each in ids)))


def _refusal(number: int, cause: str) -> WorkingsError:
    return WorkingsError(f"Action {number} cannot be undone: {cause}")


def _left_dangling(course: Course, changes: list[Change]) -> str:
    """Why the records that remain would no longer fit together, if they would not."""
    book = course.gradebook
    names = [each.casefold() for each in book.assignment_names().values()]
    if len(set(names)) < len(names):
        return "another assignment has that name now. Rename it first."
    for address, before, _ in changes:
        topic, id_, student, key = address
        if topic is Topic.SHEET and any(
            not book.sheet_owner(each) for each in _handed_in(course, id_, student)
        ):
            return f"{student} has handed in work on a sheet that it gave them. Delete or drop instead."
        if topic is Topic.ATTEMPT and not all(map(book.sheet_owner, _handed_in(course, id_, student))):
            return f"{student} no longer has the sheet that the work was done on."
        if topic is Topic.SHEET and before and not book.student(student):
            return f"{student} is no longer in the course. Enrol them first."
        if (
            topic is Topic.STUDENT
            and not before
            and any(book.sheets(a, student) for a in book.assignment_ids())
        ):
            return f"{student} has been given a sheet since. Undo that first, or drop them instead."
        if (
            topic is Topic.NAME
            and before
            and not book.get(address._replace(topic=Topic.CONTENTS, assignment=key, key=""))
        ):
            return "the making of that assignment has been undone."
        if topic is Topic.CONTENTS and (fault := _misfit(course, id_, is_gone=not before)):
            return fault
    return ""


def _handed_in(course: Course, assignment: str, student: str) -> list[str]:
    """The codes of the sheets that a student's work is on."""
    return [each.sheet for each in course.gradebook.every_attempt(assignment, student) if each.sheet]


def _misfit(course: Course, id_: str, is_gone: bool) -> str:
    book = course.gradebook
    if is_gone:
        is_used = book.sheet_codes(id_) or id_ in book.assignment_names()
        return "the assignment has been added to since. Delete it instead." if is_used else ""
    contents = book.contents(id_)
    wanted = len(contents.problems) - sum(len(pool.numbers) - pool.pick for pool in contents.pools)
    for code in book.sheet_codes(id_):
        sheet = book.sheet(code)
        if len(sheet.givens.keys() & contents.problems.values()) != wanted:
            return (
                f"{sheet.student} has been given a sheet of the present problems since. "
                "Change them back instead."
            )
    return ""
