"""Makes the record of one submitted file."""

import hashlib
from dataclasses import dataclass
from datetime import datetime

from workings.autograder.notebook_answers import pending, wrong_file_fault
from workings.autograder.notebooks.answers import Found
from workings.autograder.notebooks.document import (
    BrokenFile,
    Document,
    read_document,
    salvage_sheet_codes,
)
from workings.common.students import Student
from workings.common.times import in_zone
from workings.course.submissions.ownership import Owner
from workings.platforms.downloads.submission import Submission
from workings.practice.notebooks import read_practice_code
from workings.store.assignment import Assignment
from workings.store.records import Attempt


@dataclass(frozen=True)
class Instructions:
    """What the TA says about these files."""

    student: Student | None = None
    by_sheet_code: bool = False
    submitted_at: datetime | None = None
    use_file_times: bool = False
    run_unisolated: bool = False
    # The address of a Dask scheduler, whose workers then run the code.
    cluster: str = ""
    # Read and run files that were taken in before, too.
    rerun: bool = False
    # False where the gradebook is thrown away afterwards, so that no time is spent on saving room.
    is_kept: bool = True


def open_file(submission: Submission) -> tuple[Document | None, list[str], str]:
    """The document, the sheet codes in it, and why there is no document if there is none."""
    document, fault = None, submission.fault
    try:
        document = None if fault else read_document(submission.name, submission.content)
    except BrokenFile as error:
        fault = str(error)
    codes = document.sheet_codes if document else salvage_sheet_codes(submission.content)
    if document and not codes and read_practice_code(document):
        return None, codes, "This is a practice notebook, not the homework."
    return document, codes, fault


def new_attempt(
    assignment: Assignment,
    submission: Submission,
    owner: Owner,
    fault: str,
    told: Instructions,
    received_at: datetime,
) -> Attempt:
    """An attempt with no answers yet."""
    zone = assignment.course.zone
    platform_time = submission.submitted_at and in_zone(submission.submitted_at, zone)
    saved_at = submission.saved_at and in_zone(submission.saved_at, zone)
    saved = saved_at.timestamp() if saved_at else 0
    digest = hashlib.sha256(submission.content).hexdigest()
    # The times in a platform's zip are those of the download, so its numbering comes first.
    if submission.submitters:
        rank = [*submission.order, -1, saved]
        fingerprint = f"{digest} {submission.submitted_at} {submission.order}"
    else:
        rank, fingerprint = [saved, *submission.order], digest
    name = submission.name.encode(errors="replace").decode()
    return Attempt(
        # Two strangers may well hand in the same empty file.
        fingerprint=fingerprint if owner.student else f"{fingerprint} {name}",
        student=owner.student,
        sheet=owner.sheet,
        file_name=name,
        digest=digest,
        received_at=received_at,
        submitted_at=told.submitted_at or platform_time or (saved_at if told.use_file_times else None),
        rank=rank,
        platform_says_late=submission.is_late,
        is_doubtful=owner.is_doubtful,
        fault=fault or owner.fault,
        flags=[flag.encode(errors="replace").decode() for flag in owner.flags],
    )


def problems_in(document: Document) -> list[int]:
    return sorted({each.answers_to for each in document.cells if each.answers_to is not None})


def with_written(attempt: Attempt, document: Document, found: Found) -> Attempt:
    """Adds the answers that need no running. Those that do are left pending."""
    if fault := wrong_file_fault(document, found, attempt.sheet):
        return attempt.model_copy(update={"fault": fault})
    return attempt.model_copy(update=vars(pending(found)))
