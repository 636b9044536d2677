"""Reads the list of students from a platform's export or a typed table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from operator import eq

from workings.common.students import Student
from workings.errors import WorkingsError
from workings.platforms.names import given_name_first, squash, words
from workings.platforms.spreadsheets.headings import (
    IDENTIFYING,
    PARTICIPANT,
    PERSONAL,
    Header,
    find_header,
    is_points_row,
)
from workings.platforms.spreadsheets.tables import Table, cell_at, is_summary, read_tables
from workings.solutions.data_files.delimited import stray_quote

_STAFF = {"instructor", "teacher", "ta", "assistant", "reader", "grader", "tutor", "designer", "observer"}
_STAFF |= {"manager", "admin", "staff", "professor", "lecturer", "trainer", "enseignant", "profesor"}
# Matches an id in disguise: ="007" and '007 keep a spreadsheet's leading zeros, and pandas writes 7.0.
_WRAPPED_ID = re.compile(r'="(.*)"|\'(\d+)|(\d+)\.0')
_ROUNDED_NUMBER = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.IGNORECASE)


@dataclass(frozen=True)
class Roster:
    students: list[Student]
    notes: list[str]


def read_roster(name: str, content: bytes) -> Roster:
    lists = [(table, header) for table in read_tables(name, content) if (header := find_header(name, table))]
    if not lists:
        raise WorkingsError(
            f"{name}: no row near the top names a column of ids or emails. "
            "Put a row with the headings `id,name,email` above the students."
        )
    roster = _read_students(name, *lists[0])
    roster.notes.extend(
        f"{name}: only the sheet `{lists[0][0].title}` was read, not `{table.title}`."
        for table, _ in lists[1:]
    )
    return roster


def student_in(row: Sequence[str], header: Header) -> Student:
    """The person that a row describes. The id is empty if nothing in the row can serve as one."""
    number, plain_id = _id_cell(row, header, "number"), _id_cell(row, header, "id")
    login, email = header.cell(row, "login"), header.cell(row, "email")
    if header.platform == "brightspace":
        number, login = number.removeprefix("#"), login.removeprefix("#")
    aliases = {"sis": number, "login": login}
    name = header.cell(row, "name")
    match header.platform:
        case "canvas":
            aliases["canvas"], name = plain_id, given_name_first(name)
            email = email or (login if "@" in login else "")
            student_id = number or plain_id
        case "moodle":
            aliases["moodle"] = found[1] if (found := PARTICIPANT.fullmatch(plain_id)) else ""
            aliases["team"] = header.cell(row, "section") if found else ""
            # A participant number lasts for one assignment only, so it is the last resort.
            student_id = number or login or email or aliases["moodle"]
        case _:
            student_id = number or plain_id or login or email
    name = name or f"{header.cell(row, 'first')} {header.cell(row, 'last')}".strip()
    known_aliases = {kind: alias for kind, alias in aliases.items() if alias}
    return Student(student_id, name or student_id, email, header.cell(row, "section"), known_aliases)


def is_test_student(student: Student) -> bool:
    return student.name == "Test Student" and "canvas" in student.aliases and "sis" not in student.aliases


def _id_cell(row: Sequence[str], header: Header, meaning: str) -> str:
    text = header.cell(row, meaning)
    return "".join(found.groups("")) if (found := _WRAPPED_ID.fullmatch(text)) else text


def _read_students(name: str, table: Table, header: Header) -> Roster:
    students: dict[int, Student] = {}
    notes = []
    headings = [squash(cell) for cell in table.rows[header.index] if cell.strip()]
    for number, row in enumerate(table.rows[header.index + 1 :], start=header.index + 2):
        if not any(row):
            continue
        student, where = student_in(row, header), f"{name}, row {number}"
        is_blank = student.name == student.id and not squash(student.id)
        filled = [cell for cell in row if cell.strip()]
        is_heading = len(filled) == len(headings) and all(map(eq, map(squash, filled), headings))
        _check_line_breaks(where, row, header, table)
        if is_blank or is_heading or (not student.id and is_points_row(row)):
            continue
        if reason := _reason_to_skip(row, header, student):
            notes.append(f"{where}: skipped `{student.name}`, {reason}.")
            continue
        _check_row(where, row, table.rows[header.index], student)
        if not header.platform and _lacks_own_id(row, header):
            notes.append(f"{where}: {student.name} has no id, so `{student.id}` serves as one.")
        students[number] = student
    if not students:
        raise WorkingsError(
            f"{name}: has no students below the headings in row {header.index + 1}. Add them."
        )
    _refuse_duplicates(name, students)
    return Roster(list(students.values()), notes)


def _lacks_own_id(row: Sequence[str], header: Header) -> bool:
    id_columns = header.columns.keys() & {"number", "id"}
    return bool(id_columns) and not any(header.cell(row, meaning) for meaning in id_columns)


def _reason_to_skip(row: Sequence[str], header: Header, student: Student) -> str:
    role = header.cell(row, "role")
    if _STAFF.intersection(words(role)) and "student" not in words(role):
        return f"whose role is {role}"
    if is_test_student(student):
        return "Canvas's test student"
    first, *others = (cell.strip() for cell in row if cell.strip())
    is_total = is_summary(first) and not student.email
    is_remark = not others and len(header.columns) > 1 and first == student.id and " " in first
    return "which is a remark or a total" if is_total or is_remark else ""


def _check_line_breaks(where: str, row: Sequence[str], header: Header, table: Table) -> None:
    """Refuses a line break in an id, and one in a name that has taken in a later row's cells."""
    for meaning in header.columns.keys() & {*PERSONAL, "section"}:
        later_lines = "".join(cell_at(row, header.columns[meaning]).splitlines()[1:])
        if later_lines and (meaning in IDENTIFYING or table.dialect.separator in later_lines):
            if table.title:
                heading = table.rows[header.index][header.columns[meaning]].strip()
                raise WorkingsError(
                    f"{where}: the cell under `{heading}` has more than one line. "
                    "Keep one, and give any other student a row of their own."
                )
            raise stray_quote(where)


def _check_row(where: str, row: Sequence[str], headings: Sequence[str], student: Student) -> None:
    if not student.id:
        raise WorkingsError(f"{where}: `{student.name}` has no id or email. Add one, or delete the row.")
    if _ROUNDED_NUMBER.fullmatch(student.id):
        raise WorkingsError(
            f"{where}: a spreadsheet has rounded the id to `{student.id}`. "
            "Download the list again, or format the column as text and retype it."
        )
    if "@" not in student.email and any("@" in cell for cell in row[len(headings) :]):
        raise WorkingsError(
            f"{where}: has more cells than there are headings. Put quotes round a name that holds a comma."
        )


def _refuse_duplicates(name: str, students: dict[int, Student]) -> None:
    rows: dict[str, int] = {}
    for number, student in students.items():
        # Ids become file names, and on macOS and Windows those ignore case.
        first = rows.setdefault(student.id.casefold(), number)
        if first != number:
            other = students[first].id
            clash = f"`{other}`" if other == student.id else f"`{other}` and `{student.id}`, apart from case"
            raise WorkingsError(
                f"{name}, rows {first} and {number}: both have the same id, {clash}. "
                "Delete one row, or correct its id."
            )
