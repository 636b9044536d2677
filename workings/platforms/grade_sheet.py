"""Opens a platform's own grade sheet, and matches its rows to students so that it can be filled in."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from workings.common.students import Student
from workings.errors import Note, WorkingsError, suggest
from workings.platforms.downloads.submission import Platform, Submitter
from workings.platforms.identity import Directory
from workings.platforms.names import squash
from workings.platforms.roster import is_test_student, student_in
from workings.platforms.spreadsheets.headings import Header, find_header, is_points_row
from workings.platforms.spreadsheets.tables import read_tables, save
from workings.solutions.data_files.delimited import Dialect, write_delimited

GIVE_SHEET = "Pass the platform's file with `--sheet`."
GIVE_COLUMN = "Name the column with `--column`."


@dataclass(frozen=True)
class Grade:
    student: Student
    score: float | None
    is_excused: bool = False
    comment: str = ""


@dataclass
class Sheet:
    name: str
    platform: Platform
    header: Header
    headings: list[str]
    # The rows below the headings, each as wide as they are, by row number.
    rows: dict[int, list[str]]
    dialect: Dialect

    def match(self, students: Sequence[Student], notes: list[str]) -> dict[int, Student]:
        """The student of each row that has exactly one, with a note on everyone left over."""
        directory = Directory(students)
        people = {number: person for number, row in self.rows.items() if (person := self.person(row))}
        matches = {number: found for number, person in people.items() if (found := directory.match(person))}
        # Where several rows match one student, only a row that matches without its name is trusted.
        for number in _contested(matches):
            if directory.match(replace(people[number], name="")) != matches[number]:
                del matches[number]
        for number in _contested(matches):
            del matches[number]
        matched = {student.id for student in matches.values()}
        notes.extend(
            f"{self.name}, row {number}: {person} matches no one student on the roster, and is not filled in."
            for number, person in people.items()
            if number not in matches and not is_test_student(student_in(self.rows[number], self.header))
        )
        notes.extend(
            Note(
                f"{student.name} ({student.id}) has no row of their own in {self.name}, so no mark is sent. "
                "Download the sheet again, and give that.",
                remedy=GIVE_SHEET,
            )
            for student in students
            if student.id not in matched
        )
        return matches

    def grades_by_row(self, grades: Sequence[Grade], notes: list[str]) -> dict[int, Grade]:
        by_id = {grade.student.id: grade for grade in grades}
        matches = self.match([grade.student for grade in grades], notes)
        return {number: by_id[student.id] for number, student in matches.items()}

    def add_rows(self, grades: Sequence[Grade], cells_of: Callable[[Student], dict[str, str]]) -> None:
        """Adds rows for students who joined after the sheet was downloaded, if their cells hold an id."""
        students = [grade.student for grade in grades]
        listed = {student.id for student in self.match(students, []).values()}
        number = max(self.rows, default=self.header.index + 1)
        for student in students:
            cells = {} if student.id in listed else cells_of(student)
            if self.person(row := [cells.get(squash(heading), "") for heading in self.headings]):
                number += 1
                self.rows[number] = row

    def scale(self, max_score: float, maximum: float | None, notes: list[str]) -> float:
        if not maximum or not max_score or maximum == max_score:
            return 1
        notes.append(f"Marks out of {max_score:g} are scaled to {self.platform}'s maximum of {maximum:g}.")
        return maximum / max_score

    def column_for(self, pattern: re.Pattern[str], assignment: str, column: str | None) -> int | None:
        """`pattern` fits the headings of assignments and not of totals, and its first group is the title."""
        titled = {
            index: found
            for index, heading in enumerate(self.headings)
            if (found := pattern.fullmatch(heading.strip()))
        }
        wanted = (column or assignment).strip()
        matches = [index for index, found in titled.items() if wanted in (found[0], found[1])]
        matches = matches or [
            index for index, found in titled.items() if _loosely(found[1]) == _loosely(wanted)
        ]
        if len(matches) > 1:
            rivals = " and ".join(f"`{titled[index][0]}`" for index in matches)
            raise WorkingsError(
                f"{self.name}: `{wanted}` could be {rivals}. Name one in full.", remedy=GIVE_COLUMN
            )
        if column and not matches:
            cure = suggest(column, (found[0] for found in titled.values()))
            raise WorkingsError(f"{self.name}: has no assignment called `{column}`. {cure}")
        return matches[0] if matches else None

    def decimal_mark(self, columns: Iterable[int]) -> str:
        """The decimal mark in these columns.

        The platform expects the one that it wrote, which goes by language.
        """
        for column in columns:
            for row in self.rows.values():
                if found := re.fullmatch(r"[\d.,]*\d([.,])\d+", row[column].strip()):
                    return found[1]
        return "," if self.dialect.separator == ";" else "."

    def write(self, out: Path, rows: Iterable[Sequence[str]]) -> None:
        if out.suffix.lower() == ".xlsx":
            raise WorkingsError(f"{out}: {self.platform} imports CSV only. End the name in .csv.")
        save(out, write_delimited(rows, self.dialect))

    def person(self, row: Sequence[str]) -> Submitter | None:
        """None for a row of settings, totals or remarks."""
        listed = student_in(row, self.header)
        aliases = listed.aliases
        # Brightspace's sheet has no id of its own.
        if not (aliases if self.platform == "Brightspace" else self.header.platform in aliases):
            return None
        return Submitter(
            self.platform,
            aliases.get(self.header.platform, ""),
            "" if listed.name == listed.id else listed.name,
            # A Canvas login may look like an email, and yet not be the one on a typed roster.
            "" if self.platform == "Canvas" else listed.email,
            aliases.get("sis", ""),
            (aliases["login"],) if "login" in aliases else (),
        )


def open_sheet(name: str, content: bytes, platform: Platform) -> Sheet | None:
    """None if the file is not that platform's sheet."""
    for table in read_tables(name, content, keep_escapes=True):
        header = find_header(name, table)
        if header and header.platform == platform.lower():
            headings = table.rows[header.index]
            sheet = Sheet(name, platform, header, headings, {}, table.dialect)
            for number, row in enumerate(table.rows[header.index + 1 :], start=header.index + 2):
                # Totals and remarks that someone added would be taken for unknown students.
                if any(row) and (sheet.person(row) or _is_canvas_setting(row)):
                    sheet.rows[number] = row + [""] * (len(headings) - len(row))
            return sheet
    return None


def _is_canvas_setting(row: Sequence[str]) -> bool:
    return is_points_row(row) or any(cell.strip().endswith(" Posting") for cell in row)


def _loosely(title: str) -> list[str]:
    """A title's words and numbers, so that `hw5` matches `HW 5` but `hw11` does not match `HW 1.1`."""
    return re.findall(r"\d+|[^\W\d_]+", title.casefold())


def _contested(matches: dict[int, Student]) -> list[int]:
    claims = Counter(student.id for student in matches.values())
    return [number for number, student in matches.items() if claims[student.id] > 1]


def read_points(text: str) -> float | None:
    """Reads a number from a platform. They always write decimals, so the last mark is the decimal one."""
    if re.fullmatch(r"\d(\.\d+)?[eE]\+?\d{1,2}", text.strip()):
        return float(text)
    found = re.fullmatch(r"([\d.,]*?\d)(?:[.,](\d+))?", re.sub(r"[\s']", "", text))
    return float(f"{re.sub('[.,]', '', found[1])}.{found[2] or 0}") if found else None


def write_points(points: float, decimal_mark: str) -> str:
    return f"{points:.2f}".replace(".", decimal_mark)
