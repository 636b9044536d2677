"""Splits a typed matrix into its entries."""

import re

from workings.autograder.reading.lists import splittings, without_wrappers
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.typed_text import MAX_PROSE, Typed, as_one_text
from workings.errors import counted

_BETWEEN_BRACKETS = re.compile(r"(?<=[\]}])[\s,;]*(?=[\[{])")
_BETWEEN_PARENTHESES = re.compile(r"(?<=\))[\s,;]*(?=\()")
# Brackets nest far less deeply than this in any answer, and each pair costs a pass over the text.
_TOO_DEEP = re.compile(r"(?:[\[({]\s*){20}")


def row_splittings(text: str) -> list[list[str]]:
    """Every way to split the text into rows, the likeliest first."""
    if len(text) > MAX_PROSE or _TOO_DEEP.search(text):
        raise Unreadable(f"A matrix can have at most {MAX_PROSE:,} characters, and two levels of brackets.")
    text = without_wrappers(text.strip().strip("\"'`$").removeprefix("...").rstrip(".; "))
    ways = (
        _BETWEEN_BRACKETS.split(text),
        text.splitlines(),
        text.split(";"),
        _BETWEEN_PARENTHESES.split(text),
    )
    rows = ([row.strip("|;, \t") for row in way if row.strip("|;, \t\n")] for way in ways)
    return [each for each in rows if len(each) > 1] or [[text]]


def grid_splittings(typed: Typed, height: int, width: int) -> list[list[str]]:
    """Every way to find a matrix of this shape, as its entries row by row. A vector may lie either way."""
    text = as_one_text(typed)
    ways, found = row_splittings(text), []
    for rows in ways:
        if len(rows) == height:
            options = [[each for each in splittings(row) if len(each) == width] for row in rows]
            found += [[entry for row in options for entry in row[end]] for end in (0, -1) if all(options)]
    if 1 in (height, width):
        found += [each for each in splittings(text) if len(each) == height * width]
    if not found:
        lengths = {len(splittings(row)[0]) for row in ways[0][: 2 * height * width]}
        given = f"{counted(len(ways[0]), 'row')} of {' or '.join(map(str, sorted(lengths)))}"
        how = "Put commas between entries, and a semicolon or a new line between rows."
        raise Unreadable(f"You gave {given}, and {counted(height, 'row')} of {width} are asked for. {how}")
    return found
