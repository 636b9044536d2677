"""The gradebook's SQLite file: connections, transactions, copies, and what its failures mean."""

import logging
import pickle
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any
from weakref import WeakSet

from workings.common.files import replacing
from workings.errors import WorkingsError
from workings.store.sqlite.compression import Dictionary, decompress
from workings.store.sqlite.schema import FORMAT, SCHEMA

WAIT_SECONDS = 20
# RHEL 8 has this one. A test keeps newer syntax out of our statements.
OLDEST_SQLITE = (3, 26)
# A longer wait than this is announced.
_QUIET_SECONDS = 2

_BUSY = (
    "is busy: another program has been writing to it for {seconds} seconds. It is not damaged. "
    "Let that program finish, or close it, then try again."
)
_FULL = "could not be written, as the disk is full. It is not damaged. Free some space, then try again."
_REFUSED = (
    "could not be read or written ({error}). It is not known to be damaged. "
    "Check that its disk has room, and that you may write to it and to its folder."
)
_DAMAGED = "is damaged ({error}). Restore it from a backup."
_REPLACED = (
    "was moved or replaced while it was open, so whatever was written to it now would be lost. "
    "Stop the server, or this program, and start it again."
)
_CAUSES = {
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_LOCKED: _BUSY,
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: _REFUSED,
    sqlite3.SQLITE_CANTOPEN: _REFUSED,
    sqlite3.SQLITE_READONLY: _REFUSED,
    sqlite3.SQLITE_PERM: _REFUSED,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


class StorageError(WorkingsError):
    """The gradebook's file cannot be used just now. `cause` says why, with no path."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path} {cause}")
        self.cause = cause


class Connection(sqlite3.Connection):
    def __del__(self) -> None:
        # A connection is dropped when its thread ends, and Python warns of one that was left open.
        self.close()


class Database:
    """Threads may share one. Each has its own connection, and so its own transactions."""

    is_rehearsal = False
    _BEGIN = "BEGIN IMMEDIATE"

    def __init__(self, path: Path) -> None:
        _check_sqlite()
        self._attach(path.absolute())
        try:
            self._open()
        except WorkingsError:
            self.close()
            raise

    def __getstate__(self) -> object:
        """Another process makes connections of its own."""
        if self.in_transaction:
            raise pickle.PicklingError("Another process would not see what this transaction has written.")
        return self.path

    def __setstate__(self, state: Any) -> None:
        self._attach(state)

    def _attach(self, path: Path) -> None:
        self.path = path
        self._thread = threading.local()
        self._connections: WeakSet[Connection] = WeakSet()
        # The file and its log, as the system knew them when they were opened.
        self._identity: list[tuple[int, int] | None] = []
        self._was_replaced = False
        # A server sets this, to notice a copy that is made over the file.
        self.is_overwritten: Callable[[], bool] = lambda: False

    def _open(self) -> None:
        if self.format() > FORMAT:
            raise WorkingsError(
                f"{self.path} was written by a later release, in format {self.format()}. "
                f"This release reads up to format {FORMAT}. Upgrade workings to open it."
            )
        # With a write-ahead log, a reader never holds up a writer.
        self.sql("PRAGMA journal_mode = WAL")
        if not self.format():
            with self.transaction():
                # Another process may have done it while this one waited.
                for statement in [] if self.format() else SCHEMA:
                    self.sql(statement)
        # While this connection lasts, SQLite keeps the same log, whichever threads come and go.
        self._first_connection, self._identity = self._db, self._files()

    @property
    def _db(self) -> sqlite3.Connection:
        db: Connection | None = getattr(self._thread, "db", None)
        if db is None:
            self._refuse_if(self._has_moved())
            db = self._thread.db = Connection(
                self.path, timeout=_QUIET_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._connections.add(db)
            db.execute("PRAGMA foreign_keys = ON")
        return db

    def _files(self) -> list[tuple[int, int] | None]:
        found: list[tuple[int, int] | None] = []
        for suffix in ("", "-wal"):
            try:
                status = Path(f"{self.path}{suffix}").stat()
                found.append((status.st_dev, status.st_ino))
            except (FileNotFoundError, NotADirectoryError):
                found.append(None)
        return found

    def _has_moved(self) -> bool:
        return bool(self._identity) and self._files() != self._identity

    def _refuse_if(self, is_replaced: bool) -> None:
        self._was_replaced |= is_replaced
        if self._was_replaced:
            raise StorageError(self.path, _REPLACED)

    def check_in_place(self) -> None:
        """SQLite goes on writing to a file that has lost its name, and reports success."""
        self._refuse_if(self._was_replaced or self._has_moved() or self.is_overwritten())

    def close(self) -> None:
        self._identity = []
        for db in list(self._connections):
            db.close()

    @property
    def in_transaction(self) -> bool:
        return self._db.in_transaction

    def check_integrity(self) -> None:
        """Reads the whole file, as a torn copy can look whole until its torn page is read."""
        if (finding := self.sql("PRAGMA quick_check(1)")[0][0]) != "ok":
            raise self._damaged(" ".join(finding.split()))

    def _damaged(self, finding: object) -> StorageError:
        return StorageError(self.path, _DAMAGED.format(error=finding))

    def decompressed(self, stored: bytes, dictionary: Dictionary | None = None) -> bytes:
        """SQLite does not notice damage inside a value, but the checksum of a compressed one does."""
        try:
            return decompress(stored, dictionary)
        except ValueError as error:
            raise self._damaged(error) from None

    def format(self) -> int:
        return int(self.sql("PRAGMA user_version")[0][0])

    def sql(self, query: str, *parameters: object) -> list[Any]:
        started, has_told = time.monotonic(), False
        while True:
            try:
                return self._execute(query, parameters)
            except sqlite3.DatabaseError as error:
                waited = time.monotonic() - started
                if _cause(error) is not _BUSY or waited >= WAIT_SECONDS:
                    raise self._explained(error) from None
                if waited >= _QUIET_SECONDS and not has_told:
                    logging.getLogger(__name__).warning("Waiting for another program to finish writing.")
                    has_told = True
                time.sleep(0.02)

    def changes(self, query: str, *parameters: object) -> int:
        """Runs a statement that writes, and returns the number of rows that it changed."""
        with self.transaction():
            self.sql(query, *parameters)
            return int(self.sql("SELECT changes()")[0][0])

    def _execute(self, query: str, parameters: tuple[object, ...]) -> list[Any]:
        return self._db.execute(query, parameters).fetchall()

    def write_if_free(self, query: str, *parameters: object) -> None:
        """For filling a cache while reading, which must neither wait for a writer nor fail on a full disk."""
        self.sql("PRAGMA busy_timeout = 0")
        try:
            with suppress(sqlite3.OperationalError):
                self._execute(query, parameters)
        finally:
            self.sql(f"PRAGMA busy_timeout = {int(1000 * _QUIET_SECONDS)}")

    def _explained(self, error: sqlite3.DatabaseError) -> Exception:
        cause = _cause(error)
        return StorageError(self.path, cause.format(error=error, seconds=WAIT_SECONDS)) if cause else error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. The lock is taken first, so what is read inside stays true."""
        if self.in_transaction:
            yield
            return
        self.check_in_place()
        self.sql(self._BEGIN)
        try:
            yield
            self.sql("COMMIT")
            self.check_in_place()
        finally:
            self._db.rollback()

    def copy_to(self, path: Path) -> None:
        """One whole file, as the last finished transaction left it, whoever is writing meanwhile."""
        with replacing(path) as draft:
            try:
                # Not this thread's own connection, which may be in a transaction.
                with closing(sqlite3.connect(self.path)) as source, closing(sqlite3.connect(draft)) as copy:
                    source.backup(copy)
                    copy.execute("PRAGMA journal_mode = DELETE")
            except sqlite3.DatabaseError as error:
                raise self._explained(error) from None


def _check_sqlite() -> None:
    with closing(sqlite3.connect(":memory:")) as db:
        try:
            db.execute("SELECT json('1')")
        except sqlite3.OperationalError:
            lack = ", built without JSON"
        else:
            lack = ""
    if lack or sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest = ".".join(map(str, OLDEST_SQLITE))
        raise WorkingsError(
            f"A gradebook needs SQLite {oldest} or later, with its JSON functions. "
            f"This Python has SQLite {sqlite3.sqlite_version}{lack}. Nothing was changed.",
            remedy="Install workings in a Python that has a newer one, such as conda-forge's or uv's.",
        )


def _cause(error: sqlite3.DatabaseError) -> str | None:
    # The low byte is the kind of failure, and the rest its detail.
    return _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
