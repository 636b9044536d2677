"""Turns submitted files into marked attempts. It saves nothing and runs no code, so any process can do it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from workings.autograder.notebooks.answers import Found, find_answers
from workings.course.grades.scoring import Unsaved
from workings.course.submissions.answer_slots import slots_for
from workings.course.submissions.attempts import (
    Instructions,
    new_attempt,
    open_file,
    problems_in,
    with_written,
)
from workings.course.submissions.ownership import ELSEWHERE, find_owners
from workings.platforms.downloads.submission import Submission
from workings.store.assignment import Assignment
from workings.store.deadlines import usual_due_date
from workings.store.records import Attempt
from workings.store.results.stored_results import EncodedResult, encoded, result_and_sheet
from workings.store.tables.files import CompressedFile

# The fields that an attempt keeps when its file is taken in again.
_KEPT = ("id", "received_at", "rank", "late_for", "is_undated", "is_time_set")
# The fields that come from reading the file, which need not be done twice.
_READ = ("answers", "shown", "notes", "sheet", "fault", "flags")


class Opened(NamedTuple):
    attempt: Attempt
    # The same file, from an earlier run.
    earlier: Attempt | None
    # None if the gradebook has it already.
    file: CompressedFile | None
    # The due date that the platform gives its student.
    extended_to: datetime | None
    # The faults and flags that say that it belongs to another assignment.
    strays: list[str]
    # Set while its code is still to be run.
    found: Found | None = None
    # None if it has no new marks.
    stored_result: EncodedResult | None = None
    # What the opener's `prepare` made of it.
    prepared: Any = None


@dataclass
class Opener:
    assignment: Assignment
    told: Instructions
    started: datetime
    # The journal as this run found it. Whether a twin in this run has been saved yet is a matter of timing.
    revision: int
    # The digest of the dictionary that files are compressed with.
    dictionary: str
    # It is given each new attempt in the process that marked it, while the keys are still at hand.
    prepare: Callable[[Unsaved], Any] | None = None

    def __call__(self, submissions: Iterable[Submission]) -> list[Opened]:
        opened = [each for file in submissions for each in self._open(file)]
        return [each if each.found else self.marked(each) for each in opened]

    def marked(self, opened: Opened) -> Opened:
        """Taking a file in again is no regrade."""
        attempt, earlier = opened.attempt, opened.earlier
        if earlier and all(getattr(earlier, x) == getattr(attempt, x) for x in ("answers", "sheet", "fault")):
            return opened
        if not attempt.can_be_marked:
            return opened
        result, sheet = result_and_sheet(self.assignment, attempt)
        prepared = self.prepare(Unsaved(attempt, result, sheet)) if self.prepare and not earlier else None
        return opened._replace(stored_result=encoded(result), prepared=prepared)

    def _open(self, submission: Submission) -> Iterator[Opened]:
        assignment, told = self.assignment, self.told
        before = assignment.course.gradebook.as_of(self.revision)
        document, codes, fault = open_file(submission)
        for owner in find_owners(assignment, submission, codes, told.student, told.by_sheet_code):
            attempt = new_attempt(assignment, submission, owner, fault, told, self.started)
            strays = [each for each in (attempt.fault, *attempt.flags) if each.startswith(ELSEWHERE)]
            earlier, found = before.attempt(assignment.id, attempt.student, attempt.fingerprint), None
            attempt = self._again(attempt, earlier) if earlier else self._in_context(attempt)
            if earlier and earlier.is_final and not earlier.fault and not told.rerun:
                attempt = attempt.model_copy(update={name: getattr(earlier, name) for name in _READ})
            elif document and owner.student and not attempt.fault:
                attempt = attempt.model_copy(update={"shown": problems_in(document)})
                found = find_answers(document, slots_for(assignment, attempt))
                if not found.code:
                    attempt, found = with_written(attempt, document, found), None
            file = None if earlier else before.files.compressed(submission.content, self.dictionary)
            yield Opened(attempt, earlier, file, submission.extended_to, strays, found)

    def _again(self, attempt: Attempt, earlier: Attempt) -> Attempt:
        """It keeps its place among the student's attempts, and what staff have decided about it."""
        is_kept = earlier.is_time_set and not self.told.submitted_at
        changes = {name: getattr(earlier, name) for name in _KEPT} | {
            "submitted_at": earlier.submitted_at if is_kept else attempt.submitted_at or earlier.submitted_at,
            "is_set_aside": earlier.is_set_aside and not self.told.student,
        }
        return attempt.model_copy(update=changes)

    def _was_given(self, attempt: Attempt) -> bool:
        """Whether a nobody's file has found its student already, though it came in then by another path."""
        book, id_, name = (
            self.assignment.course.gradebook,
            self.assignment.id,
            PurePosixPath(attempt.file_name).name,
        )
        earlier = [] if attempt.student else book.attempts(id_, "", set_aside=True)
        is_known = any(
            (each.digest, PurePosixPath(each.file_name).name) == (attempt.digest, name) for each in earlier
        )
        return is_known and bool(book.holder_of_file(id_, attempt.digest))

    def _in_context(self, attempt: Attempt) -> Attempt:
        """With what the gradebook knows as a file first comes in."""
        book, student = self.assignment.course.gradebook, self.assignment.student(attempt.student)
        if not student:
            return attempt.model_copy(update={"is_set_aside": self._was_given(attempt)})
        changes: dict[str, object] = {}
        if attempt.platform_says_late:
            changes["late_for"] = usual_due_date(self.assignment, student)
        if not attempt.submitted_at and not self.told.student:
            earlier = book.attempts(self.assignment.id, student.id)
            changes["is_undated"] = any(each.by_link and not each.fault for each in earlier)
        if book.drafts.has_seen_solutions(attempt.sheet):
            changes["flags"] = [
                *attempt.flags,
                f"{attempt.file_name} came in after the student had opened this sheet's solutions.",
            ]
        return attempt.model_copy(update=changes)
