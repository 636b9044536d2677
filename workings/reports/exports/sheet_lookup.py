"""Finds the platform's own sheet to fill in, among the rosters that the course has kept."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from workings.errors import WorkingsError
from workings.platforms.downloads.submission import Platform
from workings.platforms.grade_sheet import GIVE_SHEET, Sheet, open_sheet
from workings.platforms.systems import moodle
from workings.store.assignment import Assignment

_OWN_WORKSHEET = "Download this assignment's own grading worksheet, and give that."


class File(NamedTuple):
    name: str
    content: bytes


def _sheets(
    assignment: Assignment, owners: Iterable[str], platform: Platform
) -> Iterator[tuple[File, Sheet]]:
    """The rosters of these assignments in turn, or of the course for "". The newest of each comes first."""
    book = assignment.course.gradebook
    for roster in (each for owner in owners for each in reversed(book.rosters(owner))):
        file = File(roster.name, book.file(roster.digest))
        # An earlier release may have kept a file that is now refused.
        with suppress(WorkingsError):
            if sheet := open_sheet(*file, platform):
                yield file, sheet


def kept_gradebook(
    assignment: Assignment, platform: Platform, pattern: re.Pattern[str], column: str | None
) -> File | None:
    """The first that has the assignment's column, or else the first. Any assignment's has the ids."""
    owners = dict.fromkeys([assignment.id, "", *reversed(assignment.course.gradebook.assignment_names())])
    first = None
    for file, sheet in _sheets(assignment, owners, platform):
        first = first or file
        if _name_in(sheet, assignment, pattern, column):
            return file
    return first


def column_name(assignment: Assignment, file: File, platform: Platform, pattern: re.Pattern[str]) -> str:
    """What the platform calls the assignment: its title, unless only its name has a column."""
    sheet = open_sheet(*file, platform)
    return (_name_in(sheet, assignment, pattern, None) if sheet else "") or assignment.heading


def _name_in(sheet: Sheet, assignment: Assignment, pattern: re.Pattern[str], column: str | None) -> str:
    for name in (assignment.heading, assignment.name):
        try:
            if sheet.column_for(pattern, name, column) is not None:
                return name
        except WorkingsError:
            # Filling the sheet in says which columns the name could be.
            return "" if column else name
    return ""


def moodle_worksheet(assignment: Assignment, given: File | None) -> tuple[File, list[str]]:
    """With notes for the TA. A worksheet's participant numbers, grades and comments are one assignment's."""
    kept = (file for file, _ in _sheets(assignment, [assignment.id, ""], "Moodle"))
    if not (file := given or next(kept, None)):
        raise WorkingsError(
            f"No Moodle worksheet was given for {assignment.name}. {_OWN_WORKSHEET}", remedy=GIVE_SHEET
        )
    sheet = moodle.open_worksheet(*file)
    listed, downloaded = _listed(assignment, sheet), _downloaded(assignment)
    shared = listed.keys() & downloaded
    agreeing = sum(listed[each] == downloaded[each] for each in shared)
    if 2 * agreeing < len(shared):
        raise WorkingsError(
            f"{file.name}: its participant numbers are not those in the download that was graded, so it is "
            f"another assignment's. {_OWN_WORKSHEET}",
            remedy=GIVE_SHEET,
        )
    doubt = "" if shared else _doubt(assignment, sheet, listed, is_kept=not given)
    if doubt and not given:
        raise WorkingsError(
            f"{file.name}: {doubt}, so it may not be {assignment.name}'s. {_OWN_WORKSHEET}", remedy=GIVE_SHEET
        )
    if doubt:
        return file, [f"Warning: {file.name}: {doubt}. Check that it is {assignment.name}'s own worksheet."]
    unsure = (
        f"{file.name} is taken to be {assignment.name}'s own worksheet. Moodle skips the rows of any other."
    )
    return file, ([unsure] if not shared and not given else [])


def _doubt(assignment: Assignment, sheet: Sheet, listed: dict[str, str], is_kept: bool) -> str:
    """Why a worksheet that no download bears out may be another assignment's."""
    everyone = Assignment.all_of(assignment.course)
    position = [each.id for each in everyone].index(assignment.id)
    for index, other in enumerate(everyone):
        numbers = [_downloaded(other)] if index != position else []
        if index < position:
            # One that was enrolled for the whole course is taken for the first assignment's.
            owners = [other.id, ""] if is_kept else [other.id]
            numbers += [_listed(assignment, each) for _, each in _sheets(assignment, owners, "Moodle")]
        if any(listed.items() & each.items() for each in numbers):
            return f"its participant numbers were used for {other.name}"
    # A roster is given before there is any work to mark.
    return "it already holds grades or comments" if is_kept and moodle.is_marked(sheet) else ""


def _listed(assignment: Assignment, sheet: Sheet) -> dict[str, str]:
    """Each student's participant number."""
    people = (
        (sheet.person(sheet.rows[row]), each) for row, each in sheet.match(assignment.holders, []).items()
    )
    return {student.id: person.id for person, student in people if person}


def _downloaded(assignment: Assignment) -> dict[str, str]:
    """Each student's participant number, as the names of their files give it."""
    numbers = {}
    for attempt in assignment.course.gradebook.matched_attempts(assignment.id):
        label = next(filter(None, map(moodle.read_label, attempt.file_name.split("/"))), None)
        # A group's name matches nobody.
        if label and (student := assignment.directory.match(label.submitters[0])):
            numbers[student.id] = label.submitters[0].id
    return numbers
