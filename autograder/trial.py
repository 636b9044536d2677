"""Marks one homework notebook without recording anything."""

from pathlib import Path

from workings.autograder.assignment import Assignment
from workings.autograder.collecting import collect, slots_of
from workings.autograder.notebooks.answers import find_answers
from workings.autograder.notebooks.document import BrokenFile, read_document
from workings.autograder.ownership import find_owners
from workings.autograder.platforms.downloads import Submission
from workings.autograder.sandbox.runner import Sandbox
from workings.autograder.scoring import MarkedSheet, mark_sheet
from workings.problems.errors import WorkingsError


def mark_file(assignment: Assignment, path: Path, student: str | None) -> tuple[str, MarkedSheet, list[str]]:
    """Whose it is, its marks, and notes on how it was read."""
    submission = Submission(path.name, path.read_bytes())
    try:
        document = read_document(submission.name, submission.content)
    except BrokenFile as error:
        raise WorkingsError(f"{path}: {error}") from None
    chosen = assignment.directory.find(student) if student else None
    [owner] = find_owners(assignment, submission, document.sheet_codes, chosen, by_sheet_code=False)
    if owner.fault or not owner.student:
        raise WorkingsError(
            f"{path}: {owner.fault or 'It has no sheet code of this assignment. Name the student.'}"
        )
    sheet = assignment.sheet(assignment.course.gradebook.sheet(owner.sheet))
    with Sandbox(private=[assignment.course.folder, path]) as sandbox:
        collected = collect(document, find_answers(document, slots_of(sheet)), sandbox)
    if not collected.answers and owner.sheet not in document.sheet_codes:
        raise WorkingsError(f"{path}: It has none of this assignment's answers. It may be the wrong file.")
    return owner.student, mark_sheet(sheet, collected.answers), [*owner.flags, *collected.notes]
