"""Reads and writes CSV and its relatives, as spreadsheets, platforms and people write them."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from workings.errors import WorkingsError
from workings.solutions.data_files.decoding import decode, is_binary

# If two separators fit equally well the earlier wins. The comma is last, as text often holds one.
SEPARATORS = "\t;|,"
MAX_ROWS = 500_000
MAX_COLUMNS = 16_384
MAX_CELLS = 5_000_000
_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 500_000
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_CUT_DOWN = "Delete the empty ones, and any that are not needed."
_BOMS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)
_NEEDS_QUOTES = re.compile(r"^ |^sep=|[\t;|\r\n]", re.IGNORECASE)
# Marks the end of the file. Decoded text never holds a lone surrogate, so no real line equals it.
_LAST_LINE = "\ud800"


@dataclass(frozen=True)
class Dialect:
    separator: str = ","
    line_end: str = "\r\n"
    has_bom: bool = False


def read_delimited(name: str, content: bytes) -> tuple[Iterator[list[str]], Dialect]:
    text = decode(content)
    if is_binary(text):
        raise WorkingsError(f"{name}: is not text that can be read. Save it as CSV UTF-8 or as .xlsx.")
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(SEPARATORS, key=lambda each: _fit(text, each))
    # Cells are counted before they are built, as each takes far more memory than its separator.
    if text.count(separator) > MAX_CELLS:
        raise WorkingsError(f"{name}: has more than {MAX_CELLS:,} cells. {_CUT_DOWN}")
    line_end = "\r\n" if text.find("\r\n") + 1 == text.find("\n") else "\n"
    return _rows(name, text, separator), Dialect(separator, line_end, content.startswith(_BOMS))


def stray_quote(where: str) -> WorkingsError:
    return WorkingsError(f'{where}: a stray quote (") joins this row to those below it. Close or remove it.')


def write_delimited(rows: Iterable[Sequence[str]], dialect: Dialect) -> bytes:
    text = io.StringIO()
    plain = csv.writer(text, delimiter=dialect.separator, lineterminator=dialect.line_end)
    quoted = csv.writer(
        text, delimiter=dialect.separator, lineterminator=dialect.line_end, quoting=csv.QUOTE_ALL
    )
    for row in rows:
        # A spreadsheet set to another separator would otherwise start a new cell inside the text.
        (quoted if any(map(_NEEDS_QUOTES.search, row)) else plain).writerow(row)
    return text.getvalue().encode("utf-8-sig" if dialect.has_bom else "utf-8", errors="replace")


def _sample(text: str, separator: str) -> list[list[str]]:
    rows = csv.reader(_LINE.findall(text, 0, _SAMPLE_CHARACTERS), delimiter=separator)
    try:
        return list(islice((row for row in rows if "".join(row).strip()), _SAMPLE_ROWS))
    except csv.Error:
        return []


def _fit(text: str, separator: str) -> tuple[float, float, int]:
    """Scores a separator by the share of rows that it splits, the share of equal width, and that width."""
    widths = [len(row) for row in _sample(text, separator)]
    split = Counter(width for width in widths if width > 1)
    if not split:
        return 0, 0, separator == ","
    width, alike = split.most_common(1)[0]
    return split.total() / len(widths), alike / len(widths), width


def _rows(name: str, text: str, separator: str) -> Iterator[list[str]]:
    has_padded_quotes = any(re.match(' +"', cell) for row in _sample(text, separator) for cell in row)
    # The lines of the row being read.
    lines: list[str] = []

    def feed() -> Iterator[str]:
        for line in _LINE.finditer(text):
            lines.append(line[0])
            yield line[0]
        yield _LAST_LINE

    number, width = 1, 0
    try:
        for row in csv.reader(feed(), delimiter=separator, skipinitialspace=has_padded_quotes):
            if row == [_LAST_LINE]:
                return
            if number > MAX_ROWS or len(row) > MAX_COLUMNS:
                limit = f"{MAX_ROWS:,} rows" if number > MAX_ROWS else f"{MAX_COLUMNS:,} columns"
                raise WorkingsError(f"{name}: has more than {limit}. {_CUT_DOWN}")
            if row and row[-1].endswith(_LAST_LINE):
                raise WorkingsError(f'{name}, row {number}: a quote (") is never closed. Close or remove it.')
            if len(lines) > 1 and _swallows_rows(lines, separator, width):
                raise stray_quote(f"{name}, row {number}")
            yield row
            number, width = number + 1, len(row) or width
            lines.clear()
    except csv.Error:
        raise WorkingsError(
            f"{name}, row {number}: a cell is longer than {csv.field_size_limit():,} characters. "
            'Shorten it, or close the quote (") that starts it.'
        ) from None


def _swallows_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether a cell of several lines is really whole rows that a stray quote has joined."""
    # A separator that is followed by a space is taken as punctuation in prose, and is not counted.
    widths = {line.count(separator) - line.count(f"{separator} ") + 1 for line in lines if line.strip()}
    if width > 1 and widths == {width} and "".join(lines).count('"') == 2:
        return True
    try:
        unpadded = (line.replace(" ", "") for line in lines)
        list(csv.reader(unpadded, delimiter=separator, strict=True))
    except csv.Error:
        return True
    return False
