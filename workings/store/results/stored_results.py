"""Marks attempts and stores the results, which are always of the assignment's present contents."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from workings.common.cores import across_cores
from workings.common.progress import Progress, in_batches, quietly
from workings.errors import WorkingsError
from workings.generators.handouts.sheet import Sheet
from workings.store.assignment import Assignment
from workings.store.gradebook import as_body
from workings.store.journal import ActionContext, Topic
from workings.store.records import Attempt, Contents, Issued, StoredResult
from workings.store.results.issued_sheets import result_on
from workings.store.results.sheet_changes import added_to, withdrawn_from


class EncodedResult(NamedTuple):
    """A StoredResult as JSON, in which form it takes less memory and passes quickly between processes."""

    contents: str
    body: str


def encoded(result: StoredResult) -> EncodedResult:
    return EncodedResult(result.contents, as_body(result))


def mark_attempt(assignment: Assignment, attempt: Attempt) -> EncodedResult | None:
    """None for a file that could not be read, or that is nobody's."""
    return encoded(result_and_sheet(assignment, attempt)[0]) if attempt.can_be_marked else None


def result_and_sheet(
    assignment: Assignment, attempt: Attempt, issued: Issued | None = None
) -> tuple[StoredResult, Sheet]:
    """The sheet holds the keys that gave the result, which are slow to work out again."""
    issued = issued or assignment.course.gradebook.sheet(attempt.sheet)
    unseen = [] if attempt.numbers else added_to(assignment, issued)
    unseen = [each for each in unseen if each not in attempt.problems_seen]
    sheet = assignment.sheet(attempt.numbers or issued)
    asked = [each for each in sheet.questions if each.number not in unseen]
    result = result_on(Sheet(asked), assignment.contents, attempt)
    gone = withdrawn_from(assignment, issued, attempt.numbers)
    gone = [each for each in gone if each.number in attempt.problems_seen]
    withdrawn = result_on(Sheet(gone), assignment.contents, attempt).results if gone else {}
    if unseen or gone:
        result = result.model_copy(update={"unseen": unseen, "withdrawn": withdrawn})
    return result, sheet


def save_with_result(
    assignment: Assignment, context: ActionContext, attempt: Attempt, stored_result: EncodedResult | None
) -> Attempt:
    """The caller marks it beforehand, outside the write lock. With no result, it keeps any that it has."""
    book = assignment.course.gradebook
    with book.transaction():
        attempt = book.save_attempt(context, assignment.id, attempt)
        if stored_result and stored_result.contents != book.contents(assignment.id).digest:
            # A regrade was applied meanwhile.
            stored_result = mark_attempt(assignment.fresh(), attempt)
        if stored_result:
            book.save_result(context, assignment.id, attempt, stored_result.body)
    return attempt


def _readable(assignment: Assignment, student: str) -> Iterator[Attempt]:
    """Attempts that are set aside are included, as they may be brought back."""
    return (
        each for each in assignment.course.gradebook.every_attempt(assignment.id, student) if not each.fault
    )


def move_to(
    assignment: Assignment,
    contents: Contents,
    context: ActionContext,
    progress: Progress = quietly,
    sheets: Mapping[str, Issued] | None = None,
) -> None:
    """Gives an assignment these contents, and marks every attempt by them.

    With `sheets`, the problems are changing and not the marking, so those that stay keep their results.
    """
    book, proposed = assignment.course.gradebook, replace(assignment, contents=contents)
    start = book.head()
    mark_again = partial(_marked_again, proposed, sheets)
    batches = in_batches(each.id for each in progress(assignment.holders, "Marking again"))
    planned = {id_: own for batch in across_cores(mark_again, batches) for id_, own in batch.items()}

    def catch_up(since: int) -> int:
        """Marks the work that has come in since a revision, and returns the revision that it reached."""
        head = book.head()
        if book.last_change(assignment.id, Topic.CONTENTS, Topic.SHEET) > start:
            raise WorkingsError(
                f"Someone else changed {assignment.name} meanwhile. Nothing was saved. Try again."
            )
        for student, topic, _ in book.changed_since(since, assignment.id):
            if student and topic == Topic.ATTEMPT:
                planned.update(mark_again([student]))
        return head

    # Each round is shorter than the last, so little or nothing is left to mark under the write lock.
    reached = catch_up(catch_up(start))
    with book.transaction():
        catch_up(reached)
        for student in [each for each in planned if not book.student(each)]:
            # They have been erased meanwhile.
            del planned[student]
        book.save_contents(context, assignment.id, contents)
        for sheet in (sheets or {}).values():
            book.save_sheet(context, assignment.id, sheet)
        # These were worked out from the newest attempts, however old the page that asked for them.
        writer = replace(context, seen=book.head())
        for attempt, body in (each for own in planned.values() for each in own):
            book.save_result(writer, assignment.id, attempt, body)


def _marked_again(
    assignment: Assignment, sheets: Mapping[str, Issued] | None, students: list[str]
) -> dict[str, list[tuple[Attempt, str]]]:
    found: dict[str, list[tuple[Attempt, str]]] = {each: [] for each in students}
    for student in students:
        for attempt in _readable(assignment, student):
            stored_result, _ = result_and_sheet(
                assignment, attempt, sheets[attempt.sheet] if sheets else None
            )
            old = assignment.course.gradebook.stored_result(assignment.id, attempt) if sheets else None
            found[student].append((attempt, as_body(_keeping(old, stored_result) if old else stored_result)))
    return found


def _keeping(old: StoredResult, new: StoredResult) -> StoredResult:
    results = {number: old.results.get(number, parts) for number, parts in new.results.items()}
    withdrawn = {number: old.results.get(number, parts) for number, parts in new.withdrawn.items()}
    return old.model_copy(
        update={"contents": new.contents, "results": results, "unseen": new.unseen, "withdrawn": withdrawn}
    )


class Remarked(NamedTuple):
    """A new result, and the attempt as it was when that was worked out."""

    attempt: Attempt
    result: EncodedResult | None


def outdated_attempts(assignment: Assignment) -> list[Attempt]:
    """Those whose stored result is of other contents than the assignment's, as an undo can leave them."""
    found = assignment.course.gradebook.marked_by_other_contents(assignment.id, assignment.contents.digest)
    return [each for student, number in found for each in _readable(assignment, student) if each.id == number]


def mark_outdated(assignment: Assignment) -> dict[int, Remarked]:
    """By the attempt's number. Nothing is saved."""
    batches = across_cores(partial(_mark_each, assignment), in_batches(outdated_attempts(assignment)))
    return {each.attempt.id: each for batch in batches for each in batch}


def _mark_each(assignment: Assignment, attempts: list[Attempt]) -> list[Remarked]:
    return [Remarked(each, mark_attempt(assignment, each)) for each in attempts]


def replace_outdated(assignment: Assignment, context: ActionContext, ready: Mapping[int, Remarked]) -> None:
    """Only an attempt that has changed since `mark_outdated` made `ready` is marked here."""
    for attempt in outdated_attempts(assignment):
        known = ready.get(attempt.id)
        result = known.result if known and known.attempt == attempt else mark_attempt(assignment, attempt)
        save_with_result(assignment, context, attempt, result)
