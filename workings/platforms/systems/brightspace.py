"""Reads the file names in a Brightspace download, and fills in the grades file that it imports."""

import re
from collections.abc import Sequence
from datetime import datetime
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

# Brightspace puts this list of submissions beside them, and it is not one itself.
INDEX = "index.html"
# This stands in for an export when only the students' ids are known.
EMPTY_SHEET = b"OrgDefinedId,End-of-Line Indicator\r\n"

# A folder for each submission, or the same words before each file's own name.
_FILE = re.compile(
    r"(?P<id>\d{1,20})-\d{1,20} ?- (?P<name>.+?) ?- (?P<date>(?:(?! - ).){6,30}?),? "
    r"(?P<hour>\d\d?)[:_.h]?(?P<minute>\d\d)(?:\s?(?P<half>[AaPp])\.?[Mm]\.?)?"
    r"(?: ?\(\d+\))?(?:\.zip| ?- (?P<own>.+))?"
)
_MONTHS = "january february march april may june july august september october november december"
ITEM = re.compile(r"(.*)[ _]Points[ _]Grade(?:[ _]*<.*>)?", re.DOTALL | re.IGNORECASE)
_MAXIMUM = re.compile(r"Max[ _]?Points: ?([\d.,]*\d)", re.IGNORECASE)
_NO_ZONE = (
    "Brightspace's times have no zone, so they are taken to be in the course's. "
    "Students are matched by name, as its numbers are on no roster."
)
_NO_DATE = (
    "Brightspace's dates could not be read, so no work is shown as late, and a student's attempts may be out "
    "of order. Set your Brightspace language to English (United States), and download them again."
)


def read_label(name: str) -> Label | None:
    if not (found := _FILE.fullmatch(name)):
        return None
    submitted_at = _time(found)
    return Label(
        "Brightspace",
        name.removesuffix(found["own"] or ""),
        found["own"] or "",
        (Submitter("Brightspace", found["id"], found["name"]),),
        submitted_at,
        assumed=_NO_ZONE if submitted_at else _NO_DATE,
    )


def _time(found: re.Match[str]) -> datetime | None:
    """None unless the month is named in English or the year comes first: 02-03-2026 could be either."""
    numbers = re.findall(r"\d+", found["date"])
    named = re.findall(r"[^\W\d_]{3,}", found["date"].lower())
    months = [
        number for word in named for number, month in enumerate(_MONTHS.split(), 1) if month.startswith(word)
    ]
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] in "Pp" else 0)
    match months, numbers:
        case [month], [day, year] if len(year) == 4:
            date = int(year), month, int(day)
        case [], [year, digits, day] if len(year) == 4:
            date = int(year), int(digits), int(day)
        case _:
            return None
    try:
        return datetime(*date, hour, int(found["minute"]))
    except (ValueError, OverflowError):
        return None


def fill_brightspace(
    name: str,
    content: bytes,
    out: Path,
    assignment: str,
    max_score: float,
    grades: Sequence[Grade],
    column: str | None = None,
    add_rows: bool = False,
) -> list[str]:
    """Writes the key columns and this assignment's, for students with a score. Returns notes for the TA.

    With `add_rows`, students whom the sheet lacks get a row, with their id as the Org Defined ID.
    """
    sheet = open_sheet(name, content, "Brightspace")
    keys = [sheet.header.columns.get(each) for each in ("number", "login")] if sheet else []
    if sheet is None or keys == [None, None]:
        raise WorkingsError(
            f"{name}: is not a Brightspace grades export. In Grades, choose Export, with the key field Both "
            "and Points grade, and give that file.",
            remedy=GIVE_SHEET,
        )
    notes: list[str] = []
    if add_rows:
        sheet.add_rows(grades, _cells_of)
    title, maximum = _item(sheet, assignment, column)
    if not maximum:
        notes.append(
            Note(
                f"{name} gives no maximum for a grade item `{title}`, so marks are out of {max_score:g}. "
                "Give the item that maximum in Brightspace, or name another.",
                remedy=GIVE_COLUMN,
            )
        )
    scale = sheet.scale(max_score, maximum, notes)
    mark = sheet.decimal_mark(index for index, each in enumerate(sheet.headings) if ITEM.fullmatch(each))
    used = {
        heading: key
        for heading, key in zip(("OrgDefinedId", "Username"), keys, strict=True)
        if key is not None
    }
    rows = [[*used, f"{title} Points Grade", "End-of-Line Indicator"]]
    for number, grade in sheet.grades_by_row(grades, notes).items():
        if grade.is_excused:
            notes.append(f"{grade.student.name} is excused, and is left out. Exempt them in Brightspace.")
        elif grade.score is not None:
            ids = [sheet.rows[number][key] for key in used.values()]
            rows.append([*ids, write_points(grade.score * scale, mark), "#"])
    sheet.write(out, rows)
    return notes


def _cells_of(student: Student) -> dict[str, str]:
    ids = {"orgdefinedid": student.aliases.get("sis", student.id), "username": student.aliases.get("login")}
    return {heading: f"#{each}" for heading, each in ids.items() if each}


def _item(sheet: Sheet, assignment: str, column: str | None) -> tuple[str, float | None]:
    """The grade item's title and maximum."""
    has_items = any(ITEM.fullmatch(heading.strip()) for heading in sheet.headings)
    target = sheet.column_for(ITEM, assignment, column) if has_items else None
    if target is None:
        return column or assignment, None
    heading = sheet.headings[target].strip()
    maximum = _MAXIMUM.search(heading)
    return ITEM.sub(r"\1", heading), read_points(maximum[1]) if maximum else None
