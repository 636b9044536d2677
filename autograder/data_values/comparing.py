"""Compares a student's value with the right one. The container matters only where its dtype is asked for."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from workings.autograder.data_values.comparing_tables import (
    Differs,
    as_floats,
    as_series,
    compare_tables,
    family,
)
from workings.autograder.data_values.decoding import Array, Column, Members, Plain, Table
from workings.autograder.data_values.describing import in_brief, kind_of_value
from workings.autograder.data_values.strictness import Strictness, are_equal
from workings.errors import counted

_SCALARS = (bool, int, float, str, type(None))
NOT_RIGHT = "This is not right."


def difference(theirs: Plain, ours: Plain, strictness: Strictness) -> str:
    """Empty if the answer passes. Otherwise it says what differs, and quotes no right value."""
    try:
        _compare(theirs, ours, strictness)
    except Differs as how:
        return str(how)
    return ""


def _other_kind(theirs: Plain, ours: Plain) -> Differs:
    return Differs(f"It is {kind_of_value(theirs)}, and {kind_of_value(ours)} is asked for.")


def _compare(theirs: Plain, ours: Plain, strictness: Strictness) -> None:
    if strictness.dtype and kind_of_value(theirs) != kind_of_value(ours):
        raise _other_kind(theirs, ours)
    if isinstance(ours, _SCALARS):
        _compare_scalars(_only_entry(theirs), ours, strictness)
    elif isinstance(ours, Table):
        if (table := _as_table(theirs)) is None:
            raise _other_kind(theirs, ours)
        compare_tables(table, ours, strictness)
    elif isinstance(ours, dict):
        _compare_dictionaries(theirs, ours, strictness)
    else:
        _compare_sequences(theirs, ours, strictness)


def _only_entry(value: Plain) -> Plain:
    """A Series or an array of one entry, as `mode()` or `predict()` gives, stands for that entry."""
    if isinstance(value, Table | Array) and (array := _as_array(value)) and len(array.column.entries) == 1:
        return array.column.as_list()[0]
    return value


def _is_missing(value: Plain) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def _compare_scalars(theirs: Plain, ours: Plain, strictness: Strictness) -> None:
    if _is_missing(theirs) or _is_missing(ours):
        if _is_missing(theirs) != _is_missing(ours):
            raise Differs(
                f"It is {theirs}. A missing value may have got in." if _is_missing(theirs) else NOT_RIGHT
            )
    elif not isinstance(theirs, _SCALARS) or isinstance(theirs, str) != isinstance(ours, str):
        raise _other_kind(theirs, ours)
    elif isinstance(ours, str):
        if theirs != ours:
            is_near = str(theirs).strip().casefold() == ours.strip().casefold()
            raise Differs("Check its capitals and spaces." if is_near else NOT_RIGHT)
    elif isinstance(theirs, bool) and not isinstance(ours, bool):
        raise _other_kind(theirs, ours)
    elif strictness.dtype and type(theirs) is not type(ours):
        raise Differs(f"Check its type, which is {type(theirs).__name__}.")
    elif not strictness.agree(np.float64(theirs), np.float64(ours)) or (not theirs and abs(ours) > 1e-11):
        raise Differs(NOT_RIGHT)


def _column_of(items: list[Any]) -> Column | None:
    if not all(isinstance(each, _SCALARS) for each in items):
        return None
    kinds = {type(each).__name__ for each in items}
    return Column(None, kinds.pop() if len(kinds) == 1 else "float", np.arange(len(items)), items)


def _as_array(value: Plain) -> Array | None:
    """None for anything but a grid of scalars."""
    match value:
        case Array():
            return value
        case Table([column], _, _):
            return Array(column, (len(value),))
        case Table(columns, _, _) if columns and all(each.numbers is not None for each in columns):
            grid = np.array([each.numbers for each in columns]).T
            return Array(Column(None, "float64", grid.ravel()), grid.shape)
        case Members(items):
            return _as_array(items)
        case list() | tuple() if only := _column_of(list(value)):
            return Array(only, (len(value),))
        case list() | tuple() if not any(isinstance(each, Table | Members) for each in value):
            rows = [each for each in map(_as_array, value) if each]
            if len(rows) == len(value) and len({each.shape for each in rows}) == 1:
                entries = _column_of([entry for each in rows for entry in each.column.as_list()])
                return Array(entries, (len(rows), *rows[0].shape)) if entries else None
    return None


def _as_table(value: Plain) -> Table | None:
    if isinstance(value, Table):
        return value
    if isinstance(value, dict):
        labels, entries = _column_of(list(value)), _column_of(list(value.values()))
        return as_series(entries, replace(labels, dtype="object")) if labels and entries else None
    array = _as_array(value)
    return as_series(array.column) if array and _squeezed(array)[1:] == () else None


def _squeezed(array: Array) -> tuple[int, ...]:
    """A single column is as good as a list."""
    return tuple(each for each in array.shape if each != 1)


def _compare_dictionaries(theirs: Plain, ours: dict[Any, Any], strictness: Strictness) -> None:
    if isinstance(theirs, Table) and theirs.is_series and len(theirs.index) == 1:
        theirs = dict(zip(theirs.index[0].as_list(), theirs.columns[0].as_list(), strict=True))
    if not isinstance(theirs, dict):
        raise _other_kind(theirs, ours)
    if extra := [each for each in theirs if each not in ours]:
        raise Differs(f"It has a key that is not asked for: {in_brief(extra[0])}.")
    if len(theirs) < len(ours):
        raise Differs(f"It lacks {counted(len(ours) - len(theirs), 'key')}.")
    for key, each in ours.items():
        if how := difference(theirs[key], each, strictness):
            raise Differs(f"Check its value for {in_brief(key)}. {how.removeprefix(NOT_RIGHT)}".strip())


def _compare_sequences(theirs: Plain, ours: Plain, strictness: Strictness) -> None:
    one, other = _as_array(theirs), _as_array(ours)
    if one and other:
        has_order = other.column.numbers is not None and not isinstance(ours, Members)
        _compare_arrays(one, other, strictness, has_order if strictness.order is None else strictness.order)
        return
    items, right = (each.items if isinstance(each, Members) else each for each in (theirs, ours))
    if not isinstance(items, list | tuple) or not isinstance(right, list | tuple):
        raise _other_kind(theirs, ours)
    _compare_lengths(len(items), len(right))
    if strictness.order is False:
        items, right = (sorted(each, key=in_brief) for each in (items, right))
    for position, pair in enumerate(zip(items, right, strict=True), start=1):
        if how := difference(*pair, strictness):
            raise Differs(f"Check its item {position}. {how.removeprefix(NOT_RIGHT)}".strip())


def _compare_lengths(theirs: int, ours: int) -> None:
    if theirs != ours:
        raise Differs(
            f"It has {counted(abs(theirs - ours), 'item')} too {'many' if theirs > ours else 'few'}."
        )


def _compare_arrays(theirs: Array, ours: Array, strictness: Strictness, has_order: bool) -> None:
    if _squeezed(theirs) != _squeezed(ours):
        if not _squeezed(theirs)[1:] and not _squeezed(ours)[1:]:
            _compare_lengths(len(theirs.column.entries), len(ours.column.entries))
        is_turned = _squeezed(theirs) == _squeezed(ours)[::-1]
        raise Differs(
            "Its rows and columns are swapped." if is_turned else f"Check its shape, which is {theirs.shape}."
        )
    if strictness.dtype and family(theirs.column.dtype) != family(ours.column.dtype):
        raise Differs(f"Check its dtype, which is {theirs.column.dtype}.")
    one, other, is_measured = as_floats(theirs.column, ours.column, "the entries")

    def wrong(one: Any, other: Any) -> int:
        same = strictness.agree(one, other) if is_measured else are_equal(one, other)
        return int((~same).sum())

    if not (count := wrong(one, other)):
        return
    if wrong(np.sort(one), np.sort(other)):
        # A count would let a few entries be found by trying each in turn.
        some = has_order and count < len(one) and len(set(other.tolist())) > 2
        raise Differs(
            f"{count:,} of its {len(one):,} entries {'is' if count == 1 else 'are'} not right."
            if some
            else NOT_RIGHT
        )
    if has_order or _squeezed(ours)[1:]:
        raise Differs("The right entries are there, but in another order.")
