"""The table that caches what reports need of each student. Any row can be worked out again."""

from typing import NamedTuple

from workings.store.tables.table import Table

_OF_STUDENT = "assignment = ? AND student = ?"


class StoredSummary(NamedTuple):
    layout: int
    revision: int
    # These three are compressed. With no ranges, those that are stored still hold.
    row: bytes
    ranges: bytes | None
    results: bytes


class SummaryTable(Table):
    def newer_row(
        self, assignment: str, student: str, layout: int, revision: int
    ) -> tuple[int, bytes] | None:
        """The stored revision and row, if that revision is later than this one."""
        query = f"SELECT revision, row FROM summaries WHERE {_OF_STUDENT} AND layout = ? AND revision > ?"
        found = self._sql(query, assignment, student, layout, revision)
        return (found[0][0], self._database.decompressed(found[0][1])) if found else None

    def ranges(self, assignment: str, student: str, layout: int) -> bytes:
        query = f"SELECT ranges FROM summaries WHERE {_OF_STUDENT} AND layout = ?"
        found = self._sql(query, assignment, student, layout)
        return self._database.decompressed(found[0][0]) if found and found[0][0] else b""

    def results(self, assignment: str, student: str) -> bytes:
        query = f"SELECT results FROM summaries WHERE {_OF_STUDENT}"
        return self._database.decompressed(self._sql(query, assignment, student)[0][0])

    def save(self, assignment: str, student: str, new: StoredSummary) -> None:
        """Call it in a transaction. A later summary, which another process has stored, is left in place."""
        old = self._get(assignment, student)
        if not old or old.layout != new.layout or old.revision <= new.revision:
            kept = old.ranges if old else b""
            self._put(assignment, student, new._replace(ranges=kept) if new.ranges is None else new)

    def amend_row(self, assignment: str, student: str, layout: int, revision: int, row: bytes) -> None:
        """Call it in a transaction. It does nothing if the summary is no longer of this revision."""
        old = self._get(assignment, student)
        if old and (old.layout, old.revision) == (layout, revision):
            self._put(assignment, student, old._replace(row=row))

    def _get(self, assignment: str, student: str) -> StoredSummary | None:
        rows = self._sql(f"SELECT * FROM summaries WHERE {_OF_STUDENT}", assignment, student)
        return StoredSummary(*rows[0][2:]) if rows else None

    def _put(self, assignment: str, student: str, summary: StoredSummary) -> None:
        # A rehearsal's view of this table takes inserts, but no updates.
        self._sql(
            "INSERT OR REPLACE INTO summaries VALUES (?, ?, ?, ?, ?, ?, ?)", assignment, student, *summary
        )

    def rows_of(self, student: str, assignments: list[str], layout: int) -> list[tuple[str, int, bytes]]:
        """The assignment, the revision and the row of each of one student's."""
        query = f"""SELECT assignment, revision, row FROM summaries
            WHERE assignment IN ({",".join("?" * len(assignments))}) AND student = ? AND layout = ?"""
        rows = self._sql(query, *assignments, student, layout)
        return [(id_, revision, self._database.decompressed(row)) for id_, revision, row in rows]
