"""The tables that record what was last written into each assignment's folder."""

from workings.store.tables.table import Table


class FolderTables(Table):
    def handout_digests(self, assignment: str) -> dict[str, str]:
        """By student."""
        return dict(self._sql("SELECT student, digest FROM handouts WHERE assignment = ?", assignment))

    def save_handout_digests(self, assignment: str, digests: dict[str, str]) -> None:
        with self._database.transaction():
            for student, digest in digests.items():
                self._sql("INSERT OR REPLACE INTO handouts VALUES (?, ?, ?)", assignment, student, digest)
