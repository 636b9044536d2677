"""Takes a student's rows out of a kept roster or grade sheet, which exports go on using."""

from workings.course.erasure.names import Names
from workings.errors import WorkingsError
from workings.platforms.roster import student_in
from workings.platforms.spreadsheets.headings import find_header
from workings.platforms.spreadsheets.tables import Table, read_tables
from workings.platforms.spreadsheets.workbooks import write_workbook
from workings.solutions.data_files.delimited import write_delimited


def roster_without(names: Names, file_name: str, content: bytes) -> bytes:
    """A file that does not name them is returned as it is."""
    try:
        tables = read_tables(file_name, content, keep_escapes=True)
    except WorkingsError:
        # An earlier release may have kept a file that is now refused. No export can use it, so it is emptied.
        return b""
    kept = [_rows_without(names, file_name, each) for each in tables]
    if kept == [each.rows for each in tables]:
        return content
    if content.startswith(b"PK\x03\x04"):
        return write_workbook({table.title: rows for table, rows in zip(tables, kept, strict=True)})
    return write_delimited(kept[0], tables[0].dialect)


def _rows_without(names: Names, file_name: str, table: Table) -> list[list[str]]:
    try:
        header = find_header(file_name, table)
    except WorkingsError:
        header = None
    if not header:
        return [row for row in table.rows if not any(map(names.is_surely_in, row))]
    start = header.index + 1
    rows = [row for row in table.rows[start:] if not names.is_listed_as(student_in(row, header))]
    # Another row may name them too, as in a column of partners. A number there is somebody's score or id.
    return table.rows[:start] + [
        [cell if cell.replace(".", "").isdecimal() else names.removed_from_prose(cell) for cell in row]
        for row in rows
    ]
