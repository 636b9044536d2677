"""Reads Excel workbooks as the text that their cells show, and writes them so that text stays text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, time
from itertools import islice
from typing import TYPE_CHECKING

from workings.errors import WorkingsError

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

MAX_EXPANDED_BYTES = 100_000_000
MAX_CELLS = 2_000_000
_LONGEST_CELL = 32_767
_EXCEL_ROWS = 1_048_576
_NARROWEST, _WIDEST = 8, 60

# The format spells what XML cannot hold as _x0007_, so an underscore that looks like that is spelt out too.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_SPELT_OUT = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)

Cell = str | float | None


def read_workbook(name: str, content: bytes) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet, by its title."""
    try:
        _check_expansion(name, content)
        with warnings.catch_warnings():
            # openpyxl's warnings are about styles and extensions, which do not change any value.
            warnings.simplefilter("ignore")
            return _read_sheets(name, content)
    except WorkingsError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise.
        raise WorkingsError(
            f"{name}: is damaged, or is not an Excel workbook. Save it again as .xlsx or as CSV UTF-8."
        ) from None


def write_workbook(sheets: Mapping[str, Sequence[Sequence[Cell]]]) -> bytes:
    from openpyxl import Workbook

    workbook = Workbook()
    if sheets:
        workbook.remove(workbook.worksheets[0])
    for title, rows in sheets.items():
        legal_title = re.sub(r"[\x00-\x1f\\/*?:\[\]]", " ", title)[:31].strip("' ")
        _fill_sheet(workbook.create_sheet(legal_title), rows)
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()


def number_text(number: float) -> str:
    return str(int(number)) if number % 1 == 0 else str(number)


def fit_cell(text: str) -> str:
    """The text, cut to what a spreadsheet can hold in one cell."""
    return text if len(text) <= _LONGEST_CELL else text[: _LONGEST_CELL - 1] + "…"


def _check_expansion(name: str, content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_EXPANDED_BYTES:
            raise WorkingsError(
                f"{name}: expands to more than {MAX_EXPANDED_BYTES // 10**6} MB. Save the sheet as CSV UTF-8."
            )
        is_ordinary = all(part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts)
        # testzip reads in small pieces, and so safely finds a part that is larger than it says.
        if not is_ordinary or archive.testzip():
            raise zipfile.BadZipFile


def _read_sheets(name: str, content: bytes) -> dict[str, list[list[str]]]:
    from openpyxl import load_workbook

    sheets: dict[str, list[list[str]]] = {}
    cells_left = MAX_CELLS
    for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
        if sheet.sheet_state != "visible":
            continue
        rows = sheets[sheet.title] = []
        for row in _sheet_rows(sheet):
            cells_left -= len(row) or 1
            if cells_left < 0:
                raise WorkingsError(f"{name}: has more than {MAX_CELLS:,} cells. Delete those not needed.")
            rows.append(row)
    return sheets


def _sheet_rows(sheet: "Worksheet") -> Iterator[list[str]]:
    # Some programs state a wrong size for the sheet, which would cut it short.
    sheet.reset_dimensions()  # type: ignore[attr-defined]
    for row in islice(sheet.iter_rows(), _EXCEL_ROWS):
        yield [_shown(cell.value, cell.number_format) for cell in row]


def _shown(value: object, number_format: str | None) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            return _padded(number_text(value), number_format or "")
        case datetime():
            return str(value.date() if value.time() == time() else value)
        case _:
            return _SPELT_OUT.sub(lambda found: chr(int(found[1], 16)), str(value))


def _padded(digits: str, number_format: str) -> str:
    """A whole number as a format such as 00000 or 000-00-0000 shows it."""
    pattern = number_format.replace("\\", "")
    if not (digits.isdecimal() and re.fullmatch(r"0+(-0+)*", pattern)):
        return digits
    if len(digits) > pattern.count("0"):
        return digits
    remaining = iter(digits.zfill(pattern.count("0")))
    return "".join(next(remaining) if place == "0" else place for place in pattern)


def _fill_sheet(sheet: "Worksheet", rows: Sequence[Sequence[Cell]]) -> None:
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    top, wrapped, bold = Alignment(vertical="top"), Alignment(vertical="top", wrap_text=True), Font(bold=True)
    widths: dict[int, int] = {}
    for row_number, row in enumerate(rows, start=1):
        for column, value in enumerate(row, start=1):
            if value is None or value == "":
                continue
            cell = sheet.cell(row_number, column, _writable(value) if isinstance(value, str) else value)
            if isinstance(value, str):
                # The type is set after the value, or openpyxl would take some text for a formula or an error
                # code.
                cell.data_type, cell.number_format = "s", "@"
            length = len(str(value))
            cell.alignment = wrapped if length > _WIDEST - 2 or "\n" in str(value) else top
            if row_number == 1:
                cell.font = bold
            widths[column] = max(widths.get(column, _NARROWEST), min(length + 2, _WIDEST))
    for column, width in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.freeze_panes = "A2"


def _writable(text: str) -> str:
    return fit_cell(_UNWRITABLE.sub(_spell_out, text))


def _spell_out(found: re.Match[str]) -> str:
    return "?" if "\ud800" <= found[0] <= "\udfff" else f"_x{ord(found[0]):04X}_"
