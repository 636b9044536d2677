"""Says in a few words what a value is."""

from dataclasses import replace

from workings.autograder.data_values.decoding import Array, Column, Members, Plain, Table
from workings.errors import counted

_LONGEST = 80
_SHOWN_ROWS = 5


def kind_of_value(value: Plain) -> str:
    """It says nothing of the value's size or contents."""
    match value:
        case None:
            return "None"
        case bool():
            return "True or False"
        case int() | float():
            return "a number"
        case str():
            return "a text"
        case Table(is_series=is_series):
            return "a Series" if is_series else "a DataFrame"
        case Array():
            return "an array"
        case Members():
            return "a set"
    return "a dictionary" if isinstance(value, dict) else f"a {type(value).__name__}"


def in_brief(value: Plain) -> str:
    """A small value in full, and the size of a large one."""
    match value:
        case Table(columns, _, is_series):
            width = "" if is_series else f" and {counted(len(columns), 'column')}"
            return f"{kind_of_value(value)} of {counted(len(value), 'row')}{width}"
        case Array(column, shape) if len(shape) > 1 or shape[0] > _SHOWN_ROWS:
            return f"an array of {' × '.join(f'{each:,}' for each in shape)} entries"
        case Array(column, _):
            return in_brief(column.as_list())
        case float():
            return f"{value:.10g}"
        case list() | tuple() | Members() | dict():
            return _container(value)
    text = repr(value)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"


def _container(value: Plain) -> str:
    items = value.items if isinstance(value, Members) else value
    if len(items) <= _LONGEST // 3:
        shown = (
            f"{in_brief(each)}: {in_brief(value[each])}" if isinstance(value, dict) else in_brief(each)
            for each in items
        )
        opening, closing = "[]" if isinstance(value, list) else "()" if isinstance(value, tuple) else "{}"
        if len(text := f"{opening}{', '.join(shown)}{closing}") <= _LONGEST:
            return text
    return f"{kind_of_value(value)} of {counted(len(items), 'item')}"


def first_rows(table: Table) -> list[str]:
    """Its heading and first few rows, as lines of aligned text."""
    columns = [each for each in table.index if each.name is not None or each.numbers is None] + table.columns
    cells = [
        [str(each.name or ""), *(f"{x:.6g}" if isinstance(x, float) else str(x) for x in _head(each))]
        for each in columns[:8]
    ]
    widths = [max(map(len, each)) for each in cells]
    return ["  ".join(map(str.rjust, row, widths)) for row in zip(*cells, strict=True)]


def _head(column: Column) -> list[Plain]:
    return replace(column, entries=column.entries[:_SHOWN_ROWS]).as_list()
