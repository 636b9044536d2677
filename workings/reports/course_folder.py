"""Brings the handouts, reports and feedback pages in a course's folder into line with the journal.

The gradebook records the revision that each assignment's files were written at, and only once they have been
written. So whatever a killed run left undone is still seen to be due by the next.
"""

import shutil
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TypeAlias

from workings.common.files import remove_abandoned_drafts
from workings.common.progress import Progress, quietly
from workings.course.erasure.erasing import finish_erasure
from workings.reports.class_report import Report
from workings.reports.publishing import publish
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.gradebook import Gradebook
from workings.store.journal import Address, Topic
from workings.store.tables.folders import Folder

# Whether what files show of a student has changed since a revision.
_HasChanged: TypeAlias = Callable[[str, int], bool]

# All that is ever written into an assignment's folder, and can be written again.
_WRITTEN = ("handouts", "reports", "feedback", "keys")
_SETTINGS_ON_A_HANDOUT = {"title", "due", "otter"}
_NOT_IN_A_REPORT = {Topic.LINK, Topic.ROSTER}


def refresh_folder(course: Course, progress: Progress = quietly, with_reports: bool = True) -> list[Report]:
    """Returns the reports that it rewrote. Those that it is told to leave stay due."""
    book = course.gradebook
    if book.database.is_rehearsal:
        return []
    remove_abandoned_drafts(course.folder)
    finish_erasure(course)
    head, names = book.head(), book.assignment_names()
    _move_folders(course, names)
    folders, has_changed = book.folders.all(), _student_comparer(book)
    reports, unaffected = [], []
    for id_, name in names.items():
        old = new = folders.get(id_) or book.folders.claim(id_, name)
        if since := _written_since(book, id_, old.handouts, head):
            if _handouts_due(id_, since, old.handouts, has_changed):
                old = new = new._replace(handouts=_refresh_handouts(course, id_, old.handouts, progress))
            else:
                new = new._replace(handouts=head)
        if with_reports and (since := _written_since(book, id_, old.reports, head)):
            is_due = _is_report_due(book, id_, since, old.reports, has_changed)
            is_wanted = is_due and (book.has_attempts(id_) or _has_report_files(course.folder / name))
            if is_wanted and (assignment := Assignment.with_id(course, id_)):
                reports.append(publish(assignment, progress, everyone=False))
            else:
                new = new._replace(reports=head)
        if new != old:
            unaffected.append((id_, old, new))
    if unaffected:
        # Recording this saves the next run from reading the same entries again.
        with book.transaction():
            for each in unaffected:
                book.folders.advance(*each)
    return reports


def _has_report_files(folder: Path) -> bool:
    """Grading writes feedback pages first, so a killed run can leave those and no report."""
    return (folder / "reports").exists() or (folder / "feedback").exists()


def _written_since(book: Gradebook, id_: str, revision: int, head: int) -> set[Address]:
    return book.addresses_since(revision, id_) if revision < head else set()


def _student_comparer(book: Gradebook) -> _HasChanged:
    @cache
    def has_changed(student: str, revision: int) -> bool:
        # A first launch from a platform records an alias, and no file shows those.
        then, now = (each.student(student) for each in (book.as_of(revision), book))
        return not (then and now) or replace(then, aliases={}) != replace(now, aliases={})

    return has_changed


def _handouts_due(id_: str, since: set[Address], revision: int, has_changed: _HasChanged) -> set[str]:
    """The ids of the students whose handouts are out of date, where "" stands for the whole class."""
    return {
        student
        for topic, _, student, key in since
        if topic in (Topic.SHEET, Topic.CONTENTS)
        or (topic is Topic.NAME and key == id_)
        or (topic is Topic.SETTING and key in _SETTINGS_ON_A_HANDOUT)
        or (topic is Topic.STUDENT and has_changed(student, revision))
    }


def _refresh_handouts(course: Course, id_: str, revision: int, progress: Progress) -> int:
    """Returns the revision that they have been brought up to."""
    from workings.course.assignments.handouts import write_handouts

    book = course.gradebook
    # If another run changes the assignment meanwhile, these files may replace newer ones, so look again.
    while True:
        head = book.head()
        due = _handouts_due(id_, book.addresses_since(revision, id_), revision, _student_comparer(book))
        if not due or not (assignment := Assignment.with_id(course, id_)):
            return revision
        write_handouts(assignment, progress, None if "" in due else due)
        remove_abandoned_drafts(assignment.folder / "keys")
        book.folders.set_handouts_revision(id_, revision := head)


def _is_report_due(
    book: Gradebook, id_: str, since: set[Address], revision: int, has_changed: _HasChanged
) -> bool:
    return any(
        (assignment and topic not in _NOT_IN_A_REPORT)
        or topic is Topic.ERASURE
        or (topic is Topic.NAME and key == id_)
        or (topic is Topic.STUDENT and has_changed(student, revision) and book.sheet_codes(id_, student))
        for topic, assignment, student, key in since
    )


def _move_folders(course: Course, names: dict[str, str]) -> None:
    """This comes before any writing, as one assignment may have taken the name that another gave up."""
    folders = course.gradebook.folders
    for id_, recorded in folders.all().items():
        if (name := names.get(id_)) == recorded.name:
            continue
        old, new = course.folder / recorded.name, course.folder / name if name else None
        if name and new and old.is_dir() and (not new.exists() or new.samefile(old)):
            old.rename(new)
            folders.rename(id_, name)
            continue
        # The old folder may by now hold files of an assignment that has taken its name.
        for other, each in folders.all().items():
            if each.name.casefold() == recorded.name.casefold():
                folders.advance(other, each, Folder(each.name))
        _clear(old)
        folders.forget(id_)


def _clear(folder: Path) -> None:
    """Files that someone else put in the folder are left there."""
    for name in _WRITTEN:
        shutil.rmtree(folder / name, ignore_errors=True)
    if folder.is_dir() and not any(folder.iterdir()):
        folder.rmdir()
