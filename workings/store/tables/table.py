"""What the classes that hold a table's queries have in common."""

from workings.store.sqlite.database import Database


class Table:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._sql = database.sql
