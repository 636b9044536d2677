"""Reads the file names in a Canvas download, and fills in the gradebook that it imports."""

import re
from collections.abc import Sequence
from pathlib import Path

from workings.common.students import Student
from workings.errors import Note, WorkingsError
from workings.platforms.downloads.submission import Label, Submitter
from workings.platforms.grade_sheet import (
    GIVE_COLUMN,
    GIVE_SHEET,
    Grade,
    Sheet,
    open_sheet,
    read_points,
    write_points,
)
from workings.platforms.names import squash
from workings.platforms.spreadsheets.headings import CANVAS_ASSIGNMENT, is_points_row

HOW_TO_EXPORT = "In Canvas, choose Grades, Export, Export Entire Gradebook, and give that file."

_FILE = re.compile(
    r"(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>\d{1,20})_"
    r"(?:(?P<attachment>\d{1,20})_(?P<own>.+)|(?P<entry>(?:text|link)\.html))"
)
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?anon_(?P<id>\w{5})_(?P<attachment>\d{1,20})_(?P<own>.+)")
# In a quiz's download, the question's id stands where the user's would.
_QUIZ = re.compile(r"(?P<name>.*?)(?P<id>\d{1,20})_question")
# otter's hw5_2026_01_31T09_00_00_123456.zip, and other dated names, have the shape of Canvas's.
_DATE = re.compile(r"20\d\d_[01]?\d_[0-3]?\d(?!\d)")
# Canvas's import needs these columns, in this order.
_IDENTITY = ["student", "lastname", "firstname", "id", "sisuserid", "sisloginid", "integrationid"]
_IDENTITY += ["rootaccount", "section"]


def read_label(name: str) -> Label | None:
    if found := _ANONYMOUS.fullmatch(name):
        serial = int(found["attachment"])
        return Label("Canvas", found["id"], found["own"], (), is_late=bool(found["late"]), serial=serial)
    found = _FILE.fullmatch(name)
    # Blackboard names its whole download gradebook_<course>_..., and a course's id may be all numbers.
    if not found or found["name"] == "gradebook" or _DATE.match(name, found.start("id")):
        return None
    quiz = _QUIZ.fullmatch(found["name"])
    who = quiz or found
    return Label(
        "Canvas",
        who["id"],
        found["own"] or found["entry"],
        (Submitter("Canvas", who["id"], who["name"], is_run_together=bool(quiz)),),
        is_late=bool(found["late"]),
        serial=int(found["attachment"]) if found["attachment"] else None,
        assumed="A Canvas quiz's download gives no times, so it shows no work as late." if quiz else "",
    )


def fill_canvas(
    name: str,
    content: bytes,
    out: Path,
    assignment: str,
    max_score: float,
    grades: Sequence[Grade],
    column: str | None = None,
    add_rows: bool = False,
) -> list[str]:
    """Writes the identity columns and this assignment's, and returns notes for the TA.

    With `add_rows`, students whom the sheet lacks get a row if their Canvas id is known.
    """
    sheet = open_sheet(name, content, "Canvas")
    if sheet is None:
        raise WorkingsError(f"{name}: is not a Canvas gradebook. {HOW_TO_EXPORT}", remedy=GIVE_SHEET)
    notes: list[str] = []
    headings = [squash(heading) for heading in sheet.headings]
    identity = [headings.index(heading) for heading in _IDENTITY if heading in headings]
    mark = sheet.decimal_mark(index for index in range(len(headings)) if index not in identity)
    if add_rows:
        sheet.add_rows(grades, _cells_of)
    target = sheet.column_for(CANVAS_ASSIGNMENT, assignment, column)
    if target is None:
        target = _add_column(sheet, assignment, write_points(max_score, mark), identity[0])
        notes.append(
            Note(
                f"{name} has no column called `{assignment}`, so Canvas will offer to create the assignment. "
                "To fill an existing one, name it.",
                remedy=GIVE_COLUMN,
            )
        )
    maximum = next((read_points(row[target]) for row in sheet.rows.values() if is_points_row(row)), None)
    if not maximum:
        notes.append(f"{name} gives no `Points Possible` for the column, so marks are out of {max_score:g}.")
    scale = sheet.scale(max_score, maximum, notes)
    marks = {
        number: "EX" if grade.is_excused else write_points((grade.score or 0) * scale, mark)
        for number, grade in sheet.grades_by_row(grades, notes).items()
        if grade.is_excused or grade.score is not None
    }
    for number, points in marks.items():
        sheet.rows[number][target] = points
    # Canvas takes a blank cell as clearing a grade, and an old one would undo what was marked since the
    # download. So other students' rows are left out, as other assignments' columns are.
    rows = [row for number, row in sheet.rows.items() if number in marks or not sheet.person(row)]
    sheet.write(out, [[row[index] for index in [*identity, target]] for row in [sheet.headings, *rows]])
    return notes


def _cells_of(student: Student) -> dict[str, str]:
    given, _, surname = student.name.rpartition(" ")
    return {
        "student": f"{surname}, {given}".strip(", "),
        "lastname": surname,
        "firstname": given,
        "id": student.aliases.get("canvas", ""),
        "sisuserid": student.aliases.get("sis", ""),
        "sisloginid": student.aliases.get("login", ""),
        "section": student.section,
    }


def _add_column(sheet: Sheet, title: str, points: str, first_column: int) -> int:
    target = len(sheet.headings)
    if not any(map(is_points_row, sheet.rows.values())):
        row = ["    Points Possible" if index == first_column else "" for index in range(target)]
        sheet.rows = {0: row, **sheet.rows}
    sheet.headings.append(title)
    for row in sheet.rows.values():
        row[target:] = [points if is_points_row(row) else ""]
    return target
