"""Reads and writes a table of text, whichever kind of file holds it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from workings.errors import WorkingsError
from workings.platforms.names import squash
from workings.platforms.spreadsheets.workbooks import (
    Cell,
    fit_cell,
    number_text,
    read_workbook,
    write_workbook,
)
from workings.solutions.data_files.delimited import Dialect, read_delimited, write_delimited

MAX_BYTES = 50_000_000

# Matches text that a spreadsheet would run as a formula. Leading apostrophes match too, so that escaping can
# be undone exactly.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@]|[\t\r])")
_SUMMARIES = {"total", "totals", "sum", "count", "average", "mean", "grandtotal"}
_OTHER_FORMATS = {b"%PDF-": "a PDF", b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password"}


@dataclass(frozen=True)
class Table:
    """`rows[0]` is row 1 of the spreadsheet. Rows may be empty or of different lengths."""

    rows: list[list[str]]
    dialect: Dialect = field(default_factory=Dialect)
    # Only a sheet of a workbook has a title.
    title: str = ""


def read_table(name: str, content: bytes) -> Table:
    """A CSV file, or the first visible sheet of a workbook that holds anything."""
    return read_tables(name, content)[0]


def read_tables(name: str, content: bytes, *, keep_escapes: bool = False) -> list[Table]:
    """Every visible sheet that holds anything, or else one table with no rows."""
    if len(content) > MAX_BYTES:
        raise WorkingsError(f"{name}: is larger than {MAX_BYTES // 10**6} MB. Delete what is not needed.")
    for signature, kind in _OTHER_FORMATS.items():
        if content.startswith(signature):
            raise WorkingsError(f"{name}: is {kind}. Save the table as plain .xlsx or as CSV UTF-8.")
    if content.startswith(b"PK\x03\x04"):
        sheets = read_workbook(name, content).items()
        return [Table(rows, title=title) for title, rows in sheets if any(map(any, rows))] or [Table([])]
    rows, dialect = read_delimited(name, content)
    if not keep_escapes:
        rows = ([_unescape(cell) for cell in row] if "'" in "".join(row) else row for row in rows)
    return [Table(list(rows), dialect)]


def write_table(path: Path, sheets: Mapping[str, Sequence[Sequence[Cell]]]) -> None:
    """A workbook of every sheet, or a CSV file of the first, as the suffix says."""
    match path.suffix.lower():
        case ".xlsx":
            content = write_workbook(sheets)
        case ".csv":
            rows = next(iter(sheets.values()), [])
            content = write_delimited(([_escape(cell) for cell in row] for row in rows), Dialect())
        case _:
            raise WorkingsError(f"{path}: the name must end in .csv or .xlsx.")
    save(path, content)


def save(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        raise WorkingsError(
            f"{path}: cannot be written ({error.strerror}). Close it if it is open, or choose another place."
        ) from None


@contextmanager
def naming_the_row(path: Path, number: int) -> Iterator[None]:
    """For an import that enters every row or none."""
    try:
        yield
    except WorkingsError as error:
        raise WorkingsError(
            f"{path}, row {number}: {error.message} Nothing was entered.", remedy=error.remedy
        ) from None


def cell_at(row: Sequence[str], column: int | None) -> str:
    """The cell without its padding, or nothing where the row is short or the column absent."""
    return row[column].strip() if column is not None and column < len(row) else ""


def is_summary(first_cell: str) -> bool:
    return squash(first_cell) in _SUMMARIES


def _escape(cell: Cell) -> str:
    if isinstance(cell, str):
        return fit_cell(f"'{cell}" if _FORMULA.match(cell) else cell)
    return "" if cell is None else number_text(cell)


def _unescape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
