"""The tables that record what was last written into each assignment's folder."""

from typing import NamedTuple

from workings.store.tables.table import Table


class Folder(NamedTuple):
    # What it is called on disk, which lags behind a rename until the folder has been moved.
    name: str
    # The revisions that its handouts, and its reports and feedback pages, were last brought up to.
    handouts: int = 0
    reports: int = 0


class FolderTables(Table):
    def all(self) -> dict[str, Folder]:
        """By the assignment's id."""
        rows = self._sql("SELECT assignment, name, handouts, reports FROM folders")
        return {assignment: Folder(*rest) for assignment, *rest in rows}

    def claim(self, assignment: str, name: str) -> Folder:
        """Call it before writing into a folder, so that the files can be found after a rename."""
        query = "SELECT name, handouts, reports FROM folders WHERE assignment = ?"
        if not (found := self._sql(query, assignment)):
            self._sql("INSERT OR IGNORE INTO folders (assignment, name) VALUES (?, ?)", assignment, name)
        return Folder(*found[0]) if found else Folder(name)

    def rename(self, assignment: str, name: str) -> None:
        self._sql("UPDATE folders SET name = ? WHERE assignment = ?", name, assignment)

    def forget(self, assignment: str) -> None:
        self._sql("DELETE FROM folders WHERE assignment = ?", assignment)

    def set_handouts_revision(self, assignment: str, revision: int) -> None:
        self._sql("UPDATE folders SET handouts = ? WHERE assignment = ?", revision, assignment)

    def set_reports_revision(self, assignment: str, revision: int) -> None:
        self._sql("UPDATE folders SET reports = ? WHERE assignment = ?", revision, assignment)

    def advance(self, assignment: str, old: Folder, new: Folder) -> None:
        """It does nothing if another run has changed the record since `old` was read."""
        query = """UPDATE folders SET handouts = ?, reports = ?
            WHERE assignment = ? AND name = ? AND handouts = ? AND reports = ?"""
        self._sql(query, new.handouts, new.reports, assignment, *old)

    def begin_handouts(self, assignment: str) -> dict[str, str]:
        """Returns the digest of each student's handout as it was last written, where that is certain."""
        with self._database.transaction():
            if self._sql("SELECT 1 FROM folders WHERE assignment = ? AND is_writing_handouts", assignment):
                # A killed run may have written files whose digests it did not get to record.
                self._sql("DELETE FROM handouts WHERE assignment = ?", assignment)
            self._sql("UPDATE folders SET is_writing_handouts = 1 WHERE assignment = ?", assignment)
            return dict(self._sql("SELECT student, digest FROM handouts WHERE assignment = ?", assignment))

    def end_handouts(self, assignment: str) -> None:
        self._sql("UPDATE folders SET is_writing_handouts = 0 WHERE assignment = ?", assignment)

    def save_handout_digests(self, assignment: str, digests: dict[str, str]) -> None:
        with self._database.transaction():
            for student, digest in digests.items():
                self._sql("INSERT OR REPLACE INTO handouts VALUES (?, ?, ?)", assignment, student, digest)
