"""CSV and its relatives, as spreadsheets, platforms and people write them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from workings.problems.errors import WorkingsError

# Where two fit equally well the earlier wins: a comma is the likeliest to be part of the text.
SEPARATORS = "\t;|,"
_SAMPLE_ROWS = 200
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)
_NEEDS_QUOTES = re.compile(r"^ |^sep=|[\t;|\r\n]", re.IGNORECASE)
# Decoded text never holds a lone surrogate, so this line can only be ours.
_LAST_LINE = "\ud800"


@dataclass(frozen=True)
class Dialect:
    separator: str = ","
    line_end: str = "\r\n"
    has_bom: bool = False


def read_delimited(name: str, content: bytes) -> tuple[Iterator[list[str]], Dialect]:
    from charset_normalizer import from_bytes

    # Scoring short text misleads it: Søren looks Central European, and `→ ½` looks like Windows-1252. With
    # three candidates and next to nothing to score, it takes the first that decodes the whole file.
    decoded = from_bytes(
        content,
        steps=1,
        chunk_size=1,
        threshold=100,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        preemptive_behaviour=False,
    ).best()
    if decoded is None or "\0" in str(decoded)[:4]:
        raise WorkingsError(f"{name}: is not text that can be read. Save it as CSV UTF-8 or as .xlsx.")
    text = str(decoded)
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(SEPARATORS, key=lambda each: _fit(text, each))
    line_end = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
    return _rows(name, text, separator), Dialect(separator, line_end, decoded.bom)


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
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
    try:
        return list(islice((row for row in rows if "".join(row).strip()), _SAMPLE_ROWS))
    except csv.Error:
        return []


def _fit(text: str, separator: str) -> tuple[float, float, int]:
    """How well a separator suits: the share of rows that it splits, the share split alike, and how finely."""
    widths = [len(row) for row in _sample(text, separator)]
    split = Counter(width for width in widths if width > 1)
    if not split:
        return 0, 0, separator == ","
    width, alike = split.most_common(1)[0]
    return split.total() / len(widths), alike / len(widths), width


def _rows(name: str, text: str, separator: str) -> Iterator[list[str]]:
    has_padded_quotes = any(re.match(' +"', cell) for row in _sample(text, separator) for cell in row)
    lines = chain(io.StringIO(text, newline=""), [_LAST_LINE])
    number = 1
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=has_padded_quotes):
            if row == [_LAST_LINE]:
                return
            if row and row[-1].endswith(_LAST_LINE):
                raise WorkingsError(f'{name}, row {number}: a quote (") is never closed. Close or remove it.')
            yield row
            number += 1
    except csv.Error:
        raise WorkingsError(
            f"{name}, row {number}: a cell is longer than {csv.field_size_limit():,} characters. "
            'Shorten it, or close the quote (") that starts it.'
        ) from None
