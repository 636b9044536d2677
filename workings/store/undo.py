"""Undoes any action by writing back what it replaced. That is an action too, and so can be undone."""

from dataclasses import replace

from workings.errors import WorkingsError
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import ActionContext, Change, Topic
from workings.store.stored_results import settle


def undo(course: Course, number: int, context: ActionContext) -> None:
    book = course.gradebook
    with book.transaction():
        if not book.action(number).is_staff:
            raise WorkingsError(f"Action {number} was not taken by staff, so it cannot be undone.")
        if book.has_topic(number, Topic.ACCOUNT):
            raise _refusal(
                number, "old passwords and links are not kept. Withdraw the link, or make a new one."
            )
        if done := book.undoing(number):
            raise WorkingsError(f"Action {number} has been undone already, by {done.who}.")
        # What is undone is named by its number, so an old page cannot undo the wrong thing.
        context, changes = replace(context, undoes=number, seen=book.head()), list(book.changes(number))
        for address, before, after in changes:
            # A marking goes with its attempt, whatever regrades it has been through.
            is_leaving = address.topic is Topic.MARKING and before is None
            if book.get(address) not in (before, after) and not is_leaving:
                later = book.last_writer(address)
                cure = f"Undo action {later.id} first." if later.is_staff else "Change it directly instead."
                raise _refusal(number, f"{later.who} has changed the same thing since. {cure}")
            book.put(context, address, before)
        if fault := _left_dangling(course, changes):
            raise _refusal(number, fault)
        remarked = (Topic.CONTENTS, Topic.MARKING)
        for id_ in {each.address.assignment for each in changes if each.address.topic in remarked}:
            if assignment := Assignment.with_id(course, id_):
                settle(assignment, context)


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
    book = course.gradebook
    attempts = book.attempts(assignment, student) + book.attempts(assignment, student, set_aside=True)
    return [each.sheet for each in attempts if each.sheet]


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
