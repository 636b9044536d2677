"""Turns a notebook into one list of statements, with the names that each changes."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from workings.autograder.notebooks.document import SHEET_CODE, Cell
from workings.autograder.notebooks.python import is_empty_function, names_changed
from workings.autograder.notebooks.quotes import is_untouched
from workings.autograder.notebooks.slots import Slot
from workings.autograder.notebooks.statements import Statement, split_statements
from workings.autograder.notebooks.values import needs_running

_ASSIGNED = re.compile(r"\n[ \t]*(\w+) *=")
_CELL_MAGIC = re.compile(r"\s*%%(\w+).*")
# The body of these cell magics is ordinary code, whose names outlive the cell.
_TRANSPARENT_MAGICS = {"time", "capture", "prun"}


class Entry(NamedTuple):
    # A position in the document's cells.
    cell: int
    statement: Statement
    changes: frozenset[str]
    is_untouched: bool = False
    is_written: bool = False


def read_script(cells: list[Cell], slots: Mapping[str, Slot]) -> list[Entry]:
    """`slots` is keyed by the variable in lower case."""
    statements = [
        (position, statement, _changes(statement))
        for position, cell in enumerate(cells)
        if cell.source
        for statement in _statements_of(cell, slots)
    ]
    bound_anywhere = {slot.variable for slot in slots.values()}.union(*(names for _, _, names in statements))
    functions = {step.function_name for slot in slots.values() if (step := slot.function)}
    bound_above: set[str] = set()
    script = []
    for position, statement, names in statements:
        slot, value = statement.slot, statement.value
        is_written = False
        if slot is None:
            is_blank = not names.isdisjoint(functions) and is_empty_function(statement.source)
        elif slot.function:
            is_blank = is_untouched(value)
        else:
            is_written = not slot.is_source(value) and (
                statement.is_quoted or not needs_running(value, slot, bound_above, bound_anywhere)
            )
            is_blank = is_written and is_untouched(value)
        script.append(Entry(position, statement, names, is_blank, is_written))
        bound_above |= names
    return script


def _statements_of(cell: Cell, slots: Mapping[str, Slot]) -> list[Statement]:
    source = cell.source
    if not cell.is_code and cell.answers_to is None:
        # The cell with the sheet code is the handout's own, and may show an example.
        if not _has_answer_line(source, slots) or SHEET_CODE.search(source):
            return []
        return [each for each in split_statements(source, slots) if each.slot]
    if magic := _CELL_MAGIC.match(source):
        if magic[1] not in _TRANSPARENT_MAGICS and cell.answers_to is None:
            return [Statement(1, source.strip())]
        source = "\n" * magic[0].count("\n") + source[magic.end() :]
    return split_statements(source, slots)


def _has_answer_line(source: str, slots: Mapping[str, Slot]) -> bool:
    return any(name.lower() in slots for name in _ASSIGNED.findall("\n" + source))


def _changes(statement: Statement) -> frozenset[str]:
    if statement.slot is None:
        return frozenset() if statement.source.startswith("%%") else names_changed(statement.source)
    own = frozenset([statement.slot.variable])
    is_chained = "=" in statement.value and not statement.is_quoted
    return own | names_changed(statement.source) if is_chained else own
