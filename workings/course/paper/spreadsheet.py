"""Answers on paper as a spreadsheet, with a row for each sheet and a column for each part."""

import re
from collections.abc import Sequence
from pathlib import Path

from workings.common.files import replacing
from workings.common.students import Student
from workings.course.paper.transcripts import Transcript, entered, find_sheet, part_names
from workings.course.roster import student_in_spreadsheet
from workings.errors import WorkingsError
from workings.platforms.names import squash
from workings.platforms.spreadsheets.tables import (
    cell_at,
    is_summary,
    naming_the_row,
    read_table,
    write_table,
)
from workings.platforms.spreadsheets.workbooks import Cell
from workings.store.assignment import Assignment
from workings.store.records import Issued

_CODE_HEADINGS, _ID_HEADINGS = ("sheetcode", "sheet", "code"), ("id", "studentid")
_PART = re.compile(r"q\d+_\w+|\d+[.,]\d+", re.IGNORECASE)
# A spreadsheet turns 1/2 into a date, which would then be read as a subtraction.
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d( .*)?|\d\d?-(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)", re.IGNORECASE
)


def write_blank(assignment: Assignment, students: Sequence[Student], path: Path) -> None:
    """With any answers that have been typed already."""
    names = list(part_names(assignment.specimen).values())
    rows: list[list[Cell]] = [["sheet code", "id", "name", *names]]
    for student in students:
        if issued := assignment.current_sheet(student):
            _, answers = entered(assignment, issued)
            rows.append([issued.code, student.id, student.name, *(answers.get(each, "") for each in names)])
    with replacing(path) as draft:
        write_table(draft, {"Answers": rows})


def read_transcripts(assignment: Assignment, path: Path) -> tuple[list[Transcript], list[str]]:
    """With notes. An empty cell leaves that answer as it is, so several people can each type some columns."""
    rows = read_table(path.name, path.read_bytes()).rows
    start = next((index for index, row in enumerate(rows) if _is_header(row)), None)
    if start is None:
        raise WorkingsError(
            f"{path} has no row of headings with `sheet code` or `id`, "
            "and parts such as q1_area or 1.1. Add one."
        )
    headings = [each.strip() for each in rows[start]]
    code, id_ = (_column(headings, each) for each in (_CODE_HEADINGS, _ID_HEADINGS))
    columns = {index: each.replace(",", ".") for index, each in enumerate(headings) if _PART.fullmatch(each)}
    if twice := [each for each in columns.values() if [*columns.values()].count(each) > 1]:
        raise WorkingsError(f"{path} has two columns `{twice[0]}`. Use the parts' names, such as q1_area.")
    found, first_rows = [], dict[str, int]()
    for number, row in enumerate(rows[start + 1 :], start=start + 2):
        answers = {name: text for index, name in columns.items() if (text := cell_at(row, index))}
        if not answers or _is_header(row) or any(is_summary(cell_at(row, each)) for each in (code, id_)):
            continue
        with naming_the_row(path, number):
            issued = _sheet_of(assignment, cell_at(row, code), cell_at(row, id_))
            if (twin := first_rows.setdefault(issued.code, number)) != number:
                raise WorkingsError(f"It is the same sheet as row {twin}. Delete one of them.")
            if dates := [name for name, text in answers.items() if _DATE.fullmatch(text)]:
                raise WorkingsError(
                    f"The spreadsheet has made a date of {dates[0]}. Type it again after an apostrophe."
                )
        found.append(Transcript(issued.code, answers))
    known = (*_CODE_HEADINGS, *_ID_HEADINGS, "name", "email", "section")
    skipped = [
        f"`{each}`" if each else f"column {index + 1}"
        for index, each in enumerate(headings)
        if index not in columns
        and squash(each) not in known
        and any(cell_at(row, index) for row in rows[start + 1 :])
    ]
    return found, [f"Warning: not read, as no part is named so: {', '.join(skipped)}."] if skipped else []


def _column(headings: Sequence[str], names: Sequence[str]) -> int | None:
    return next((index for index, each in enumerate(headings) if squash(each) in names), None)


def _is_header(row: Sequence[str]) -> bool:
    has_key = _column(row, (*_CODE_HEADINGS, *_ID_HEADINGS)) is not None
    return has_key and any(_PART.fullmatch(each.strip()) for each in row)


def _sheet_of(assignment: Assignment, code: str, id_: str) -> Issued:
    if not (code or id_):
        raise WorkingsError("It has no sheet code or id.")
    student = student_in_spreadsheet(assignment, id_) if id_ else None
    issued = find_sheet(assignment, code or (student.id if student else ""))
    if student and student.id != issued.student:
        raise WorkingsError(f"Its sheet code is that of {issued.student}, and its id is {student.id}.")
    return issued
