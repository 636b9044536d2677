"""Turns a decoded value back into pandas and numpy, so that an author's step can go on from it."""

from contextlib import suppress
from typing import Any

import numpy as np

from workings.autograder.data_values.decoding import Array, Column, Members, Plain, Table


def restore(value: Plain) -> Any:
    match value:
        case Table():
            return _table(value)
        case Array(column, shape):
            return np.asarray(_entries(column)).reshape(shape)
        case Members(items):
            return set(map(restore, items))
        case dict():
            return {key: restore(each) for key, each in value.items()}
        case list() | tuple():
            return type(value)(map(restore, value))
    return value


def _entries(column: Column) -> Any:
    if column.is_time:
        return column.entries.view("m8[us]" if column.dtype.startswith("timedelta") else "M8[us]").copy()
    if column.labels is None:
        return column.entries.astype(bool) if column.dtype == "bool" else column.entries.copy()
    return np.array([*column.labels, np.nan], object)[column.entries]


def _series(column: Column) -> Any:
    import pandas as pd

    if column.dtype == "category":
        return pd.Series(pd.Categorical.from_codes(column.entries, column.labels), name=column.name)
    series = pd.Series(_entries(column), name=column.name)
    # A dtype that cannot be had, such as one with a time zone, is left as the nearest plain one.
    with suppress(TypeError, ValueError, ImportError):
        return series.astype(column.dtype)
    return series


def _table(table: Table) -> Any:
    import pandas as pd

    levels, columns = (list(map(_series, each)) for each in (table.index, table.columns))
    index = pd.MultiIndex.from_arrays(levels) if levels[1:] else pd.Index(levels[0])
    if table.is_series:
        return columns[0].set_axis(index)
    return pd.concat(columns, axis=1).set_axis(index) if columns else pd.DataFrame(index=index)
