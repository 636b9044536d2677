"""Compares two tables as a teacher would, and says how they differ without giving the right one away."""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from workings.autograder.data_values.decoding import Column, Table
from workings.autograder.data_values.strictness import Strictness, are_equal
from workings.errors import counted

_MOST_NAMED = 3
# `reset_index()` leaves the old row numbers in a column with one of these names.
_ROW_NUMBERS = ("index", "level_0")


class Differs(Exception):
    """The message says how, in whole sentences."""


def _names(columns: list[Column]) -> str:
    names = [f"“{str(each.name)[:40]}”" for each in columns[:_MOST_NAMED]]
    return ", ".join(names) + (" and others" if columns[_MOST_NAMED:] else "")


def _title(column: Column, table: Table) -> str:
    if column in table.index:
        return "the labels of the rows"
    return "the values" if table.is_series else f"the values in the column {_names([column])}"


def _paired(theirs: Table, ours: Table, strictness: Strictness) -> tuple[list[tuple[Column, Column]], bool]:
    """Each of our columns with the student's, and whether their rows have the labels that ours have."""
    if strictness.index and len(theirs.index) != len(ours.index):
        raise Differs("Its index is not the one asked for.")
    pairs = list(zip(theirs.index, ours.index, strict=True)) if strictness.index else []
    labels, spare_labels = ([x for x in each.index if x.is_labelled and not pairs] for each in (ours, theirs))
    spare, unmatched = [*theirs.columns], list[Column]()
    for column in (*ours.columns, *labels):
        pool = [each for each in (*spare, *spare_labels) if each.name == column.name is not None]
        pool = pool[-1:] if column in labels else pool[:1]
        pairs += [(each, column) for each in pool]
        spare, spare_labels = ([x for x in each if x not in pool] for each in (spare, spare_labels))
        unmatched += [] if pool else [column]
    # A Series' name and the names of row labels are seldom chosen, so those go by position.
    if (
        spare
        and (ours.is_series or theirs.is_series)
        and ours.columns[1:] == []
        and ours.columns[0] in unmatched
    ):
        pairs.append((spare.pop(), unmatched.pop(0)))
    missing, lost = [each for each in unmatched if each not in labels], [x for x in unmatched if x in labels]
    if lost and not missing and len(others := spare_labels or spare) == len(lost):
        pairs += zip(others, lost, strict=True)
        spare, lost = [each for each in spare if each not in others], []
    _check_columns(missing, [each for each in spare if each.name not in _ROW_NUMBERS], ours)
    return pairs, not lost


def _check_columns(missing: list[Column], extra: list[Column], ours: Table) -> None:
    if ours.is_series and (missing or extra):
        raise Differs("It should have just one column of values.")
    sentences = [f"It lacks the column{'s' if missing[1:] else ''} {_names(missing)}."] if missing else []
    if extra:
        sentences.append(f"It should not have the column{'s' if extra[1:] else ''} {_names(extra)}.")
    if sentences:
        raise Differs(" ".join(sentences))


def family(dtype: str) -> str:
    """int32 and Int64 are the same to a teacher, and so are the dtypes that hold text."""
    found = re.match("bool|u?int|float|category|datetime|timedelta", dtype.lower())
    return found[0].removeprefix("u") if found else "text"


def as_floats(theirs: Column, ours: Column, title: str) -> tuple[Any, Any, bool]:
    """Both as arrays of floats, and whether they are measured numbers. Equal texts get equal floats."""
    if theirs.numbers is not None and ours.numbers is not None and theirs.is_time == ours.is_time:
        return theirs.numbers, ours.numbers, not ours.is_time
    if theirs.numbers is None and ours.numbers is not None and not ours.is_time:
        raise Differs(f"{title.capitalize()[:1]}{title[1:]} are text, and should be numbers.")
    shared: dict[Any, float] = {None: np.nan}

    def coded(column: Column) -> Any:
        labels = column.as_list() if column.labels is None else [*column.labels, None]
        codes = np.array(
            [shared.setdefault(each if each == each else None, len(shared)) for each in labels], float
        )
        return codes if column.labels is None else codes[column.entries]

    return coded(theirs), coded(ours), False


class _Rows:
    """The paired columns of both tables, as two grids of floats."""

    def __init__(self, pairs: list[tuple[Column, Column]], table: Table, strictness: Strictness) -> None:
        self.strictness, self.titles = strictness, [_title(ours, table) for _, ours in pairs]
        theirs, ours, measured = zip(*map(as_floats, *zip(*pairs, strict=True), self.titles), strict=True)
        self.theirs, self.ours, self.is_measured = np.array(theirs), np.array(ours), np.array(measured)

    def wrong(self, theirs: Any, ours: Any) -> Any:
        """By column and row."""
        is_exact = are_equal(theirs, ours)
        if is_exact.all():
            return ~is_exact
        return ~(is_exact | (self.is_measured[:, None] & self.strictness.agree(theirs, ours)))

    def _keys(self, grid: Any, places: int) -> Any:
        """Rounded, so that float error cannot reorder rows. Labels come first, then counts."""
        is_whole = (np.nan_to_num(self.ours % 1) == 0).all(axis=1)
        precedence = np.lexsort((is_whole, ~self.is_measured))
        return np.where(np.isnan(grid), np.inf, np.round(grid, places) + 0.0)[precedence]

    def wrong_in_any_order(self) -> Any:
        found = []
        for places in (8, self.strictness.places):
            theirs, ours = (
                grid[:, np.lexsort(self._keys(grid, places))] for grid in (self.theirs, self.ours)
            )
            found.append(self.wrong(theirs, ours))
            if not found[-1].any():
                break
        return min(found, key=np.sum)

    def is_in_order(self) -> bool:
        """Rows that tie in a sorted column may come in any order."""
        wrong = self.wrong(self.theirs, self.ours).any(axis=1)
        steps = np.diff(self.ours, axis=1)
        is_sorted = self.is_measured & ((steps >= 0).all(axis=1) != (steps <= 0).all(axis=1))
        return not wrong[is_sorted].any() if is_sorted.any() else not wrong.any()

    def _row_ids(self) -> tuple[Any, Any]:
        keys = np.ascontiguousarray(
            np.hstack([self._keys(x, self.strictness.places) for x in (self.theirs, self.ours)]).T
        )
        _, ids = np.unique(keys.view(f"V{keys.shape[1] * 8}").ravel(), return_inverse=True)
        return ids[: self.theirs.shape[1]], ids[self.theirs.shape[1] :]

    def about_the_count(self) -> str:
        surplus = self.theirs.shape[1] - self.ours.shape[1]
        count = f"It has {counted(abs(surplus), 'row')} too {'many' if surplus > 0 else 'few'}"
        theirs, ours = self._row_ids()
        more, fewer, grid = (theirs, ours, self.theirs) if surplus > 0 else (ours, theirs, self.ours)
        if not len(fewer) or not np.isin(fewer, more).all():
            return f"{count}."
        odd = ~np.isin(more, fewer)
        if not odd.any():
            return f"{count}: a repeated row was {'kept' if surplus > 0 else 'dropped'}."
        if np.isnan(grid[:, odd]).any(axis=0).all():
            cause = (
                "a missing value was kept"
                if surplus > 0
                else "a row with a missing value was dropped, and it is needed"
            )
            return f"{count}: {cause}."
        return f"{count}. The others are right, so check which rows you keep."

    def about_the_values(self, wrong: Any) -> str:
        # Once one column is wrong, sorted rows need not line up, so each column is also tried alone.
        alone = self.wrong(np.sort(self.theirs), np.sort(self.ours)).any(axis=1)
        if not alone.any():
            return "The right values are there, but some are in the wrong rows."
        first = int(np.argmax(alone))
        theirs, ours = (int(np.isnan(grid[first]).sum()) for grid in (self.theirs, self.ours))
        titles = list(
            dict.fromkeys(title for title, is_wrong in zip(self.titles, alone, strict=True) if is_wrong)
        )
        cause = (
            "" if theirs == ours else " Some are missing." if theirs > ours else " Some should be missing."
        )
        is_rest_right = not alone.all() and not wrong[~alone].any()
        if is_rest_right and titles == ["the values"]:
            return f"The labels are right, but check the values.{cause}"
        others = " The rest is right." if is_rest_right else ""
        return f"Check {' and '.join(titles[:_MOST_NAMED])}.{cause}{others}"


def compare_tables(theirs: Table, ours: Table, strictness: Strictness) -> None:
    """Raises Differs."""
    pairs, has_labels = _paired(theirs, ours, strictness)
    if strictness.dtype:
        for one, other in pairs:
            if family(one.dtype) != family(other.dtype):
                raise Differs(f"Check the dtype of {_title(other, ours)}, which is {one.dtype}.")
    if not pairs:
        return
    rows = _Rows(pairs, ours, strictness)
    if len(theirs) != len(ours):
        raise Differs(rows.about_the_count())
    if not rows.wrong(rows.theirs, rows.ours).any():
        return
    if (wrong := rows.wrong_in_any_order()).any():
        raise Differs(rows.about_the_values(wrong))
    if not has_labels:
        raise Differs("The right values are there, but without labels they must be in the usual order.")
    if strictness.order and not rows.is_in_order():
        raise Differs("The rows are right, but not in the order asked for.")


def as_series(column: Column, labels: Column | None = None) -> Table:
    row_numbers = Column(None, "int64", np.arange(len(column.entries)))
    return Table([replace(column, name=None)], [labels or row_numbers], is_series=True)
