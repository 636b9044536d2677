"""Writes the notebooks of sheets that the gradebook holds."""

import hashlib
from collections.abc import Collection
from functools import partial

from workings.common.cores import across_cores
from workings.common.files import remove_abandoned_drafts, write_text
from workings.common.progress import Progress, in_batches, quietly
from workings.common.students import Student
from workings.generators.handouts.notebook import homework_notebook
from workings.store.assignment import Assignment
from workings.store.deadlines import shown_due_date
from workings.store.journal import Topic
from workings.store.records import Issued


def write_handouts(
    assignment: Assignment,
    progress: Progress = quietly,
    only: Collection[str] | None = None,
    only_missing: bool = False,
) -> None:
    """Of every student, or of those whose ids are given. Whoever no longer has a sheet loses the file."""
    book = assignment.course.gradebook
    book.folders.claim(assignment.id, assignment.name)
    remove_abandoned_drafts(assignment.folder / "handouts")
    written = book.folders.begin_handouts(assignment.id)
    students = assignment.students if only is None else list(filter(None, map(assignment.student, only)))
    due = [
        each
        for each in students
        if not (only_missing and assignment.path_for(each, "handouts", ".ipynb").exists())
    ]
    batches = in_batches(progress(due, "Writing handouts"))
    for digests in across_cores(partial(_write_each, assignment, written), batches):
        book.folders.save_handout_digests(assignment.id, digests)
    concerned = book.students_with(assignment.id, Topic.SHEET) if only is None else only
    for id_ in set(concerned) - {each.id for each in students}:
        assignment.path_for(Student(id_, ""), "handouts", ".ipynb").unlink(missing_ok=True)
    book.folders.end_handouts(assignment.id)


def _write_each(
    assignment: Assignment, old_digests: dict[str, str], students: list[Student]
) -> dict[str, str]:
    return {each.id: _write(assignment, each, old_digests.get(each.id)) for each in students}


def _write(assignment: Assignment, student: Student, old_digest: str | None) -> str:
    issued = assignment.current_sheet(student)
    assert issued
    notebook, path = (
        notebook_for(assignment, student, issued),
        assignment.path_for(student, "handouts", ".ipynb"),
    )
    digest = hashlib.sha256(notebook.encode()).hexdigest()
    # An unchanged handout is left alone, in case someone has been trying it out in place.
    if digest != old_digest or not path.exists():
        write_text(path, notebook)
    return digest


def notebook_for(assignment: Assignment, student: Student, issued: Issued) -> str:
    """With today's due date."""
    name, due, sheet = (
        student.name or student.id,
        shown_due_date(assignment, student),
        assignment.sheet(issued),
    )
    return homework_notebook(sheet, assignment.title, name, issued.code, due, assignment.policy.otter)
