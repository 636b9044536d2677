"""The queries that find a student in every table and revision, and the only ones that rewrite the journal."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from workings.store.journal import ActionRecord, Address, Topic
from workings.store.sqlite.schema import FOREVER, JOURNAL_GUARDS
from workings.store.tables.table import Table


class Entry(NamedTuple):
    id: int
    action: int
    address: Address


class ErasureTables(Table):
    def entries_of(self, student: str) -> list[Entry]:
        query = "SELECT id, action, topic, assignment, student, key FROM journal WHERE student = ?"
        return [_entry(*row) for row in self._sql(query, student)]

    def entries_at(self, address: Address) -> list[Entry]:
        """Every revision of one record."""
        query = (
            "SELECT id, action FROM journal WHERE topic = ? AND assignment = ? AND student = ? AND key = ?"
        )
        return [Entry(id_, action, address) for id_, action in self._sql(query, *address)]

    def body(self, entry: int) -> str | None:
        """Of any entry but a stored result."""
        [(body,)] = self._sql("SELECT body FROM journal WHERE id = ?", entry)
        return None if body is None else str(body)

    def entries_with_text(self, after: int) -> Iterator[tuple[Entry, dict[str, Any]]]:
        """Later attempts, decisions and rosters, each with its body but without any answers."""
        query = """SELECT json_remove(body, '$.answers'), id, action, topic, assignment, student, key
            FROM journal WHERE id > ? AND +topic IN ('attempt', 'decision', 'roster') AND body IS NOT NULL
            ORDER BY id LIMIT 5000"""
        while rows := self._sql(query, after):
            yield from ((_entry(*rest), json.loads(text)) for text, *rest in rows)
            after = rows[-1][1]

    def summary_rows(self) -> Iterator[tuple[str, str, str]]:
        """The assignment, the student and the row of each cached summary."""
        for (assignment,) in self._sql("SELECT DISTINCT assignment FROM summaries"):
            for student, row in self._sql(
                "SELECT student, row FROM summaries WHERE assignment = ?", assignment
            ):
                yield assignment, student, self._database.decompressed(row).decode()

    def staff_actions(self) -> list[ActionRecord]:
        rows = self._sql("SELECT id, record FROM actions WHERE by_staff = 1")
        return [ActionRecord.model_validate_json(each).model_copy(update={"id": id_}) for id_, each in rows]

    def assignment_names(self) -> list[str]:
        """Every name that any assignment has had."""
        query = """SELECT DISTINCT json_extract(body, '$') FROM journal
            WHERE assignment = '' AND topic = 'name' AND body IS NOT NULL"""
        return [name for (name,) in self._sql(query)]

    def rewrite_action(self, action: ActionRecord) -> None:
        self._sql("UPDATE actions SET record = ? WHERE id = ?", action.model_dump_json(), action.id)

    def rewrite_journal(self, removed: Iterable[Entry], bodies: Mapping[int, str]) -> None:
        """Call it in a transaction. One removed entry of each action stays, emptied, as a stand-in."""
        for name in JOURNAL_GUARDS:
            self._sql(f"DROP TRIGGER {name}")
        for entry, body in bodies.items():
            self._sql("UPDATE journal SET body = ? WHERE id = ?", body, entry)
        has_stand_in = set[tuple[int, str]]()
        for entry, action, address in removed:
            if (action, address.assignment) in has_stand_in:
                self._sql("DELETE FROM journal WHERE id = ?", entry)
                continue
            has_stand_in.add((action, address.assignment))
            query = (
                "UPDATE journal SET topic = ?, student = '', key = id, until = ?, body = 'true' WHERE id = ?"
            )
            self._sql(query, Topic.ERASED, FOREVER, entry)
        for guard in JOURNAL_GUARDS.values():
            self._sql(guard)

    def delete_working_state(self, student: str, sheets: Iterable[str], emails: Iterable[str]) -> None:
        for table in ("handouts", "practice", "summaries", "outbox"):
            self._sql(f"DELETE FROM {table} WHERE student = ?", student)
        for sheet in sheets:
            self._sql("DELETE FROM drafts WHERE sheet = ?", sheet)
            self._sql("DELETE FROM solutions_seen WHERE sheet = ?", sheet)
        for email in emails:
            self._sql("DELETE FROM link_requests WHERE address = ?", email.casefold())
        self._sql("DELETE FROM descriptions")

    def delete_summaries(self, keys: Iterable[tuple[str, str]]) -> None:
        for assignment, student in keys:
            self._sql("DELETE FROM summaries WHERE assignment = ? AND student = ?", assignment, student)

    def delete_callers(self, keys: Iterable[str]) -> None:
        for key in keys:
            self._sql("DELETE FROM lti_callers WHERE key = ?", key)

    def delete_files(self, digests: Collection[str]) -> None:
        """An upload can have the very bytes of an edition or of a dictionary, and those must stay."""
        query = """SELECT value FROM facts
            UNION SELECT json_extract(body, '$.edition') FROM journal WHERE topic = 'contents'"""
        for digest in set(digests) - {each for (each,) in self._sql(query)}:
            self._sql("DELETE FROM files WHERE digest = ?", digest)

    def rebuild_file(self) -> bool:
        """Deleted rows linger in free pages and in the log until this is done.

        Returns False if a reader kept the log from being emptied.
        """
        self._sql("VACUUM")
        [(is_blocked, _, _)] = self._sql("PRAGMA wal_checkpoint(TRUNCATE)")
        return not is_blocked


def _entry(id_: int, action: int, topic: str, *rest: str) -> Entry:
    return Entry(id_, action, Address(Topic(topic), *rest))
