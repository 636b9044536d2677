"""Reads the file names in a Moodle download, and fills in the grading worksheet that it imports."""

import html
import re
from collections.abc import Sequence
from pathlib import Path

from workings.errors import WorkingsError
from workings.platforms.downloads.submission import Label, Submitter
from workings.platforms.grade_sheet import GIVE_SHEET, Grade, Sheet, open_sheet, read_points, write_points
from workings.platforms.names import squash

# The name and the number are a participant's or a group's. The default group has no number.
_FILE = re.compile(
    r"(?:(?P<name>.*?)_(?P<id>\d{1,20})|(?P<group>[^_]+))_assignsubmission_[a-z]+(?:_(?P<own>.*))?"
)


def read_label(name: str) -> Label | None:
    if not (found := _FILE.fullmatch(name)):
        return None
    who = Submitter("Moodle", found["id"] or "", found["name"] or found["group"] or "")
    assumed = "Moodle's download gives no times, so it shows no work as late."
    return Label("Moodle", f"{who.name} {who.id}", found["own"] or "", (who,), assumed=assumed)


def open_worksheet(name: str, content: bytes) -> Sheet:
    sheet = open_sheet(name, content, "Moodle")
    if sheet is None:
        raise WorkingsError(
            f"{name}: is not a Moodle grading worksheet, or its headings are in a language that is not known "
            "here (if so, set your Moodle language to English for the download and the upload). In the "
            "assignment's submissions, choose Download grading worksheet, and give that file.",
            remedy=GIVE_SHEET,
        )
    return sheet


def is_marked(sheet: Sheet) -> bool:
    return any(sheet.header.cell(row, each) for row in sheet.rows.values() for each in ("grade", "feedback"))


def fill_moodle(name: str, content: bytes, out: Path, max_score: float, grades: Sequence[Grade]) -> list[str]:
    """Writes the worksheet with its grades and feedback comments filled in, and returns notes for the TA."""
    sheet = open_worksheet(name, content)
    notes: list[str] = []
    columns = sheet.header.columns
    maximum = _maximum(sheet)
    scale = sheet.scale(max_score, maximum, notes)
    mark = sheet.decimal_mark([columns["maximum"], columns["grade"]])
    for number, grade in sheet.grades_by_row(grades, notes).items():
        row, who = sheet.rows[number], f"{name}, row {number}: {grade.student.name}"
        if grade.comment and "feedback" in columns:
            row[columns["feedback"]] = _as_html(grade.comment)
        if grade.is_excused:
            notes.append(f"{who} is excused, which a worksheet cannot say. Exclude the grade in Moodle.")
        elif grade.score is not None:
            points = round(grade.score * scale, 2)
            accepted = min(max(points, 0), maximum)
            row[columns["grade"]] = write_points(accepted, mark)
            if accepted != points:
                notes.append(
                    f"{who} earned {points:g}, but Moodle takes 0 to {maximum:g}: sent {accepted:g}."
                )
            if squash(sheet.header.cell(row, "changeable")) in ("no", "nein", "non"):
                notes.append(f"{who} has a locked grade, which Moodle will not change. Unlock it first.")
    if "feedback" not in columns and any(grade.comment for grade in grades):
        notes.append(
            f"{name} has no `Feedback comments` column, so comments are left out. "
            "Turn on that feedback type in the assignment, and download the worksheet again."
        )
    sheet.write(out, [row[: len(sheet.headings)] for row in [sheet.headings, *sheet.rows.values()]])
    return notes


def _maximum(sheet: Sheet) -> float:
    maxima = (read_points(sheet.header.cell(row, "maximum")) for row in sheet.rows.values())
    maximum = next(filter(None, maxima), None)
    if maximum is None or "grade" not in sheet.header.columns:
        raise WorkingsError(
            f"{sheet.name}: has no `Grade` with a `Maximum Grade` in points. Set the assignment's grade type "
            "to Point, download the grading worksheet again, and give that.",
            remedy=GIVE_SHEET,
        )
    return maximum


def _as_html(comment: str) -> str:
    """A comment as HTML, which Moodle expects.

    A leading = or + is escaped, so that no spreadsheet runs it.
    """
    text = re.sub(r"\r\n?|\n", "<br>", html.escape(comment.strip(), quote=False))
    return re.sub(r"^[=+\-@]", lambda found: f"&#{ord(found[0])};", text)
