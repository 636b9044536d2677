"""Marks one homework notebook without recording anything."""

from pathlib import Path

from workings.autograder.marking.sheet_result import MarkedSheet, mark_sheet
from workings.autograder.notebook_answers import collect, open_notebook, slots_of, wrong_file_fault
from workings.autograder.notebooks.answers import find_answers
from workings.autograder.sandbox.runner import Sandbox
from workings.course.submissions.ownership import find_owners
from workings.errors import WorkingsError
from workings.platforms.downloads.submission import Submission
from workings.store.assignment import Assignment


def mark_file(assignment: Assignment, path: Path, student: str | None) -> tuple[str, MarkedSheet, list[str]]:
    """Whose it is, its marks, and notes on how it was read."""
    document, submission = open_notebook(path), Submission(path.name, b"")
    chosen = assignment.find_student(student) if student else None
    [owner] = find_owners(assignment, submission, document.sheet_codes, chosen, by_sheet_code=False)
    if owner.fault or not owner.student:
        raise WorkingsError(
            f"{path}: {owner.fault or 'It has no sheet code of this assignment. Name the student.'}"
        )
    sheet = assignment.sheet(assignment.course.gradebook.sheet(owner.sheet))
    found = find_answers(document, slots_of(sheet))
    if fault := wrong_file_fault(document, found, owner.sheet):
        raise WorkingsError(f"{path}: {fault}")
    with Sandbox(assignment.policy.limits, private=[assignment.course.folder, path]) as sandbox:
        collected = collect(found, sandbox, sheet)
    return owner.student, mark_sheet(sheet, collected.answers), [*owner.flags, *collected.notes]
