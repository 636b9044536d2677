"""Erases a student from the gradebook and from the course's folder, and records that it was done."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from workings.common.files import file_stem, remove_abandoned_drafts
from workings.common.students import Student
from workings.errors import WorkingsError, counted
from workings.store.course import Course
from workings.store.journal import ActionContext, Address, Topic
from workings.store.tables.erasure import ErasureTables

# Every action calls `finish_erasure`, so what only an erasure needs is imported late.
if TYPE_CHECKING:
    from workings.course.erasure.plan import Plan

_RECORD = "A student was erased, with all their work"
_UNFINISHED = "an erasure is unfinished"
_OWN_FILES = {"handouts": ".ipynb", "feedback": ".html", "keys": ".html"}
_REPORTS = ("index.html", "grades.json", "grades.csv")


def erase_student(course: Course, student: Student, context: ActionContext) -> list[str]:
    """Returns notes for the instructor, which name nobody. `refresh_folder` then writes the reports again."""
    from workings.course.erasure.plan import Plan

    book = course.gradebook
    plan = Plan(book, student)
    with book.transaction():
        if not book.student(student.id):
            raise WorkingsError("That student is not in the course, so nothing was erased.")
        if plan.is_out_of_date():
            plan = Plan(book, student)
        # The record is written first, so that the latest revision is never among the entries that go.
        context = replace(context, why=plan.names.removed_from_own(context.why))
        book.put(context, Address(Topic.ERASURE, key=context.token), json.dumps(_RECORD))
        if book.database.is_rehearsal:
            return _notes(course, plan)
        # If the run is killed after the commit, nothing is left to say which files were theirs.
        _remove_files(course, plan)
        _erase_rows(course, plan)
        book.set_fact(_UNFINISHED, context.token)
    _remove_files(course, plan)
    notes = _notes(course, plan)
    if not finish_erasure(course):
        notes.append(
            "The gradebook was in use, so its file holds old copies of their records until the next action."
        )
    return notes


def finish_erasure(course: Course) -> bool:
    """Rebuilds the gradebook's file, if an erasure has left that undone. Returns whether it is now clean."""
    book = course.gradebook
    if not (erasure := book.fact(_UNFINISHED)):
        return True
    if book.database.in_transaction or not ErasureTables(book.database).rebuild_file():
        return False
    with book.transaction():
        if book.fact(_UNFINISHED) == erasure:
            book.forget_fact(_UNFINISHED)
    return True


def _erase_rows(course: Course, plan: "Plan") -> None:
    book, names = course.gradebook, plan.names
    tables = ErasureTables(book.database)
    tables.rewrite_journal(plan.removed.values(), plan.rewritten)
    tables.delete_files(plan.old_files)
    for file in plan.new_files.values():
        book.files.add(file)
    tables.delete_working_state(names.id, plan.sheets, names.emails)
    tables.delete_summaries(plan.mentioning)
    tables.delete_callers(key for key, launch in book.lti.callers("").items() if names.has_launched(launch))
    for old in tables.staff_actions():
        remove = names.removed_from_own if old.id in plan.own_actions else names.removed_from_prose
        notes = [remove(names.removed_from_note(each)) for each in old.notes]
        if (new := old.model_copy(update={"why": remove(old.why), "notes": notes})) != old:
            tables.rewrite_action(new)


def _remove_files(course: Course, plan: "Plan") -> None:
    """A folder may still have an old name, so each name that an assignment has had is tried."""
    stem, names = file_stem(plan.names.id), course.gradebook.last_names()
    paths = [
        course.folder / names[id_] / "feedback" / f"{file_stem(other)}.html" for id_, other in plan.mentioning
    ]
    remove_abandoned_drafts(course.folder)
    for name in ErasureTables(course.gradebook.database).assignment_names():
        folder = course.folder / name
        paths += [folder / inner / f"{stem}{suffix}" for inner, suffix in _OWN_FILES.items()]
        paths += [folder / "reports" / each for each in _REPORTS]
        for inner in (*_OWN_FILES, "reports"):
            remove_abandoned_drafts(folder / inner)
    for path in filter(Path.is_file, paths):
        path.unlink(missing_ok=True)


def _notes(course: Course, plan: "Plan") -> list[str]:
    notes = [
        "This cannot be undone.",
        "It does not reach backups, exports, otter zips, the rosters and downloads that you took in, "
        "email that was sent, or the learning platform. Erase the student there too.",
    ]
    if copies := sorted(each.name for each in course.folder.glob("gradebook-format-*.sqlite")):
        notes.append(f"Copies from before an upgrade may still hold them. Delete {', '.join(copies)}.")
    if plan.shared_files:
        files = counted(len(plan.shared_files), "file")
        notes.append(f"Kept, because another student's grade rests on the same work: {files}.")
    return notes
