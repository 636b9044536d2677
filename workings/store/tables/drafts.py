"""The tables of what a student has done with a sheet: answers typed in the page, and solutions opened."""

import json
from collections.abc import Iterable

from workings.store.tables.table import Table


class DraftTables(Table):
    def typed(self, sheet: str) -> dict[str, str]:
        """By the answer's name."""
        return dict(self._sql("SELECT variable, typed FROM drafts WHERE sheet = ? ORDER BY variable", sheet))

    def save(self, sheet: str, variable: str, typed: str) -> None:
        self._sql("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?)", sheet, variable, typed)

    def forget(self, sheet: str, variables: Iterable[str]) -> None:
        # This runs under the write lock, where each statement may wait for every other busy thread.
        query = "DELETE FROM drafts WHERE sheet = ? AND variable IN (SELECT value FROM json_each(?))"
        self._sql(query, sheet, json.dumps(list(variables)))

    def has_seen_solutions(self, sheet: str) -> bool:
        return bool(self._sql("SELECT 1 FROM solutions_seen WHERE sheet = ?", sheet))

    def note_solutions_seen(self, sheet: str) -> None:
        self._sql("INSERT OR IGNORE INTO solutions_seen VALUES (?)", sheet)

    def sheets(self) -> set[str]:
        """The codes of those that have anything typed and not submitted."""
        return {sheet for (sheet,) in self._sql("SELECT DISTINCT sheet FROM drafts")}
