"""A stand-in for the gradebook's database that keeps its writes in memory, for previewing an action.

The file is opened read-only, so a preview takes no write lock and copies nothing. SQLite looks for a name
among the temporary tables first, so the store's queries run unchanged on views that join the file's rows to
the added ones. The journal is only ever added to, so hiding later entries gives the course at one moment.

SQLite reads such a view whole for a join or for `max(id)`. So the queries that an action makes of these
tables name one table each, and use `ORDER BY id DESC LIMIT 1`.
"""

import pickle
import re
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from workings.store.sqlite.database import WAIT_SECONDS, Connection, Database
from workings.store.sqlite.schema import FOREVER

# Beyond this, sending the writes to another process would cost more than its help saves.
_MOST_BYTES_TO_SEND = 16_000_000
_LARGE_TABLES = ("journal", "actions", "files", "summaries")
_WRITTEN_TABLE = re.compile(r"(?:INTO|UPDATE|DELETE FROM) (\w+)")


class Rehearsal(Database):
    """Threads share its one connection, and take turns."""

    is_rehearsal = True
    # This form takes no write lock on the file.
    _BEGIN = "BEGIN"

    def __init__(self, path: Path) -> None:
        self._attach(path)
        for table in _LARGE_TABLES:
            self._make_like(table, f"added_{table}")
        for statement in self._views():
            self.sql(statement)

    def _attach(self, path: Path) -> None:
        super()._attach(path)
        self._lock = threading.RLock()
        try:
            self._connection = Connection(
                f"{path.as_uri()}?mode=ro",
                uri=True,
                timeout=WAIT_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
        except sqlite3.DatabaseError as error:
            raise self._explained(error) from None
        self._connections.add(self._connection)
        self.sql("PRAGMA temp_store = MEMORY")

    @property
    def _db(self) -> sqlite3.Connection:
        return self._connection

    def _make_like(self, table: str, name: str) -> None:
        """Makes an empty temporary table, with the columns and indexes of one of the file's."""
        query = """SELECT sql FROM main.sqlite_master
            WHERE tbl_name = ? AND type IN ('table', 'index') AND sql IS NOT NULL ORDER BY type DESC"""
        [(definition,), *indexes] = self.sql(query, table)
        self.sql(f"CREATE TEMP TABLE {name} ({definition.partition('(')[2]}")
        for (index,) in indexes:
            self.sql(index.replace(f" ON {table} ", f" ON {name} "))

    def _views(self) -> Iterator[str]:
        [(head, last_action)] = self.sql(
            "SELECT (SELECT coalesce(max(id), 0) FROM journal), (SELECT coalesce(max(id), 0) FROM actions)"
        )
        yield "CREATE TEMP TABLE replaced (id INTEGER PRIMARY KEY, until INTEGER NOT NULL)"
        until = f"""CASE WHEN until <= {head} THEN until
            ELSE coalesce((SELECT until FROM replaced WHERE replaced.id = own.id), {FOREVER}) END"""
        visible = {
            "journal": f"""SELECT id, CAST({until} AS INTEGER) AS until,
                action, topic, assignment, student, key, body FROM main.journal AS own WHERE +id <= {head}""",
            "actions": f"SELECT * FROM main.actions WHERE +id <= {last_action}",
            "files": "SELECT * FROM main.files",
            "summaries": f"""SELECT * FROM main.summaries AS own WHERE revision <= {head} AND NOT EXISTS (
                SELECT 1 FROM added_summaries WHERE assignment = own.assignment AND student = own.student)""",
        }
        for table, rows in visible.items():
            values = ", ".join(f"new.{each[1]}" for each in self.sql(f"PRAGMA main.table_info({table})"))
            yield f"CREATE TEMP VIEW {table} AS {rows} UNION ALL SELECT * FROM added_{table}"
            yield f"""CREATE TEMP TRIGGER adds_to_{table} INSTEAD OF INSERT ON temp.{table}
                BEGIN INSERT INTO added_{table} VALUES ({values}); END"""
        yield f"""CREATE TEMP TRIGGER ends_entry INSTEAD OF UPDATE OF until ON temp.journal BEGIN
            UPDATE added_journal SET until = new.until WHERE id = old.id;
            INSERT INTO replaced SELECT old.id, new.until WHERE old.id <= {head}; END"""
        yield """CREATE TEMP TRIGGER notes_action INSTEAD OF UPDATE OF record ON temp.actions
            BEGIN UPDATE added_actions SET record = new.record WHERE id = old.id; END"""

    def _execute(self, query: str, parameters: tuple[object, ...]) -> list[Any]:
        """Any other table is copied into memory when it is first written to."""
        with self._lock:
            try:
                return super()._execute(query, parameters)
            except sqlite3.OperationalError as error:
                written = _WRITTEN_TABLE.search(query)
                if error.sqlite_errorcode != sqlite3.SQLITE_READONLY or not written:
                    raise
            self._make_like(written[1], written[1])
            self.sql(f"INSERT INTO temp.{written[1]} SELECT * FROM main.{written[1]}")
            return super()._execute(query, parameters)

    def write_if_free(self, query: str, *parameters: object) -> None:
        """A cache would not outlast the rehearsal."""

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._lock, super().transaction():
            yield

    def __getstate__(self) -> object:
        """Another process is given what has been written so far."""
        with self._lock:
            [(pages,)], [(page_size,)] = self.sql("PRAGMA temp.page_count"), self.sql("PRAGMA temp.page_size")
            if self.in_transaction or pages * page_size > _MOST_BYTES_TO_SEND:
                raise pickle.PicklingError("Another process would not see what this rehearsal has written.")
            objects = self.sql(
                """SELECT type, name, sql FROM sqlite_temp_master
                WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite%' ORDER BY rowid"""
            )
            # SQLite stores each definition without the word TEMP.
            statements = [
                re.sub(r"^CREATE (?=TABLE|VIEW|TRIGGER)", "CREATE TEMP ", sql) for *_, sql in objects
            ]
            rows = {name: self.sql(f"SELECT * FROM {name}") for kind, name, _ in objects if kind == "table"}
        return self.path, statements, rows

    def __setstate__(self, state: Any) -> None:
        path, statements, rows = state
        self._attach(path)
        for statement in statements:
            self.sql(statement)
        for table, each in rows.items():
            if each:
                self._db.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(each[0]))})", each)
