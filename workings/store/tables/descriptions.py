"""The table that caches what each large action did, in words. Any row can be worked out again."""

from workings.store.tables.table import Table


class DescriptionTable(Table):
    def get(self, action: int, basis: str) -> str | None:
        found = self._sql("SELECT sentences FROM descriptions WHERE action = ? AND basis = ?", action, basis)
        return str(found[0][0]) if found else None

    def offer(self, action: int, basis: str, sentences: str) -> None:
        """It is stored only if nobody else is writing, as reading the history must never wait."""
        query = "INSERT OR REPLACE INTO descriptions VALUES (?, ?, ?)"
        self._database.write_if_free(query, action, basis, sentences)
