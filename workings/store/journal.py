"""The journal: all that decides a grade, as entries that are only ever added.

Each entry belongs to an action, and replaces the last entry with the same address. So the course can be read
as it stood at any revision, a form can be refused if its subject has moved on, and any action can be undone
by writing back what it replaced.
"""

import secrets
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple, Self

from pydantic import BaseModel

from workings.common.times import now
from workings.errors import WorkingsError
from workings.store.sqlite.compression import compress
from workings.store.sqlite.database import Database
from workings.store.sqlite.schema import FOREVER


class Topic(StrEnum):
    STUDENT = "student"
    ROSTER = "roster"
    NAME = "name"
    CONTENTS = "contents"
    SETTING = "setting"
    SHEET = "sheet"
    LINK = "link"
    ATTEMPT = "attempt"
    MARKING = "marking"
    DECISION = "decision"
    ROLE = "role"
    # Which learning platform may launch the course, and from which course of its own.
    PLATFORM = "platform"
    # A sentence about an invitation or a password. The secrets are kept elsewhere, so it cannot be undone.
    ACCOUNT = "account"
    # A sentence that says that a student was erased. It names nobody, and cannot be undone.
    ERASURE = "erasure"
    # Stands in for what an action wrote about an erased student, so that the action stays in the history.
    ERASED = "erased"


class Address(NamedTuple):
    topic: Topic
    # Either is empty where the record concerns the whole course, or the whole class.
    assignment: str = ""
    student: str = ""
    key: str = ""


class Change(NamedTuple):
    """What one action did to one record. None stands for no record."""

    address: Address
    before: str | None
    after: str | None


@dataclass(frozen=True)
class ActionContext:
    """Who is acting, and why. All that is written with one of these is one action, and is undone as one."""

    who: str
    why: str
    # Students' submissions and the server's own changes are recorded too, but are not staff's to undo.
    is_staff: bool = True
    # Names one sending of one form.
    form: str | None = None
    # The revision that the person was looking at. Nothing that has changed since can be overwritten.
    seen: int = FOREVER
    undoes: int | None = None
    token: str = field(default_factory=lambda: secrets.token_hex(12))

    def __post_init__(self) -> None:
        if not self.why.strip():
            raise WorkingsError("Give a reason, for the gradebook's record.")


class ActionRecord(BaseModel):
    id: int = 0
    who: str
    when: datetime
    why: str
    is_staff: bool = True
    undoes: int | None = None
    # What the person who acted was told, beyond the changes themselves.
    notes: list[str] = []


class Stale(WorkingsError):
    def __init__(self, action: ActionRecord) -> None:
        super().__init__(
            f"This was changed by {action.who} after you opened the page, so nothing was saved. "
            "Reload the page, and look again."
        )


# Without the +, SQLite plans a query again for every topic that is bound, in case a partial index serves it.
OF_CLASS = "assignment = ? AND topic = +?"
_AT = f"{OF_CLASS} AND student = ? AND key = ?"
# Naming every topic lets SQLite seek in its index, and so skip the entries of other assignments.
_SINCE = f"assignment IN (?, '') AND topic IN {tuple(map(str, Topic))} AND id > ? AND id <= ?"


def _at(address: Address) -> tuple[str, ...]:
    return address.assignment, address.topic, address.student, address.key


def _stored(address: Address, body: str | None) -> str | bytes | None:
    """Stored results are the bulk of the journal, and no query looks inside them."""
    return compress(body.encode()) if body and address.topic is Topic.MARKING else body


class Journal:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.sql, self.transaction, self.close = database.sql, database.transaction, database.close
        self._revision = FOREVER - 1

    def as_of(self, revision: int) -> Self:
        """For reading the journal as it stood then."""
        earlier = copy(self)
        earlier._revision = min(revision, FOREVER - 1)
        return earlier

    @property
    def _holding(self) -> str:
        return f"+id <= {self._revision:d} AND until > {self._revision:d} AND body IS NOT NULL"

    def _newest(self, condition: str, *parameters: object) -> int:
        """The id of the last such entry, or 0."""
        found = self.sql(f"SELECT id FROM journal WHERE {condition} ORDER BY id DESC LIMIT 1", *parameters)
        return int(found[0][0]) if found else 0

    def head(self) -> int:
        """The latest revision. It grows with every entry."""
        return min(self._newest("true"), self._revision)

    def first_token(self) -> str:
        """Random, and the same in every copy of this journal. Empty until there has been an action."""
        return next((token for (token,) in self.sql("SELECT token FROM actions ORDER BY id LIMIT 1")), "")

    def last_change(self, assignment: str, *topics: Topic) -> int:
        condition = f"{OF_CLASS} AND id <= ?"
        return max(self._newest(condition, assignment, each, self._revision) for each in topics)

    def last_erasure(self) -> int:
        """Whatever was read from the journal before this revision may hold an erased student."""
        return self.last_change("", Topic.ERASURE)

    def changed_since(self, revision: int, assignment: str) -> list[tuple[str, Topic, int]]:
        """Each student and topic with a later entry, in the assignment or the course, and the last such."""
        query = f"SELECT student, topic, max(id) FROM journal WHERE {_SINCE} GROUP BY +student, +topic"
        return self.sql(query, assignment, revision, self._revision)

    def entries_since(self, revision: int, assignment: str) -> list[tuple[str, Topic]]:
        """The student and the topic of each later entry, in the assignment or the course."""
        return self.sql(
            f"SELECT student, topic FROM journal WHERE {_SINCE}", assignment, revision, self._revision
        )

    def addresses_since(self, revision: int, assignment: str) -> set[Address]:
        """Of the records with a later entry, in the assignment or the course."""
        query = f"SELECT topic, assignment, student, key FROM journal WHERE {_SINCE}"
        rows = self.sql(query, assignment, revision, self._revision)
        return {Address(Topic(topic), *rest) for topic, *rest in rows}

    def get(self, address: Address) -> str | None:
        found = self.sql(f"SELECT body FROM journal WHERE {_AT} AND {self._holding}", *_at(address))
        return self._text(found[0][0]) if found else None

    def _text(self, stored: str | bytes | None) -> str | None:
        return self.database.decompressed(stored).decode() if isinstance(stored, bytes) else stored

    def _select(self, columns: str, condition: str, *parameters: object) -> list[Any]:
        """Of the entries that hold, oldest first."""
        query = f"SELECT {columns} FROM journal WHERE {condition} AND {self._holding} ORDER BY +id"
        return self.sql(query, *parameters)

    def bodies(self, topic: Topic, assignment: str, student: str) -> dict[str, str]:
        """By key."""
        rows = self._select("key, body", f"{OF_CLASS} AND student = ?", assignment, topic, student)
        return dict(rows)

    def put(self, context: ActionContext, address: Address, body: str | None) -> bool:
        """Returns whether that changed anything."""
        with self.transaction():
            query = f"SELECT id, action, body FROM journal WHERE {_AT} AND until = {FOREVER}"
            [(old, old_action, old_body)] = self.sql(query, *_at(address)) or [(0, 0, None)]
            if body == self._text(old_body):
                return False
            action = self._action_of(context)
            if old > context.seen and old_action != action:
                raise Stale(self.action(old_action))
            entry = self._newest("true") + 1
            if old:
                self.sql("UPDATE journal SET until = ? WHERE id = ?", entry, old)
            self.sql(
                """INSERT INTO journal (id, until, action, assignment, topic, student, key, body)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
                *(entry, FOREVER, action, *_at(address), _stored(address, body)),
            )
        return True

    def _action_of(self, context: ActionContext) -> int:
        if found := self.sql("SELECT id FROM actions WHERE token = ?", context.token):
            return int(found[0][0])
        if self.action_by(context):
            raise WorkingsError("This form has been sent already.")
        action = ActionRecord(
            who=context.who, when=now(), why=context.why, is_staff=context.is_staff, undoes=context.undoes
        )
        [(last,)] = self.sql("SELECT id FROM actions ORDER BY id DESC LIMIT 1") or [(0,)]
        self.sql(
            "INSERT INTO actions (id, token, form, by_staff, undoes, record) VALUES (?, ?, ?, ?, ?, ?)",
            *(last + 1, context.token, context.form, context.is_staff, context.undoes),
            action.model_dump_json(),
        )
        return int(last) + 1

    def _actions(self, condition: str, *parameters: object) -> list[ActionRecord]:
        rows = self.sql(f"SELECT id, record FROM actions WHERE {condition}", *parameters)
        return [
            ActionRecord.model_validate_json(record).model_copy(update={"id": id_}) for id_, record in rows
        ]

    def action(self, number: int) -> ActionRecord:
        if not (found := self._actions("id = ?", number) if 0 < number < FOREVER else []):
            raise WorkingsError(f"The history has no action {number}.")
        return found[0]

    def action_by(self, context: ActionContext) -> ActionRecord | None:
        """The action written with this context, or what an earlier sending of the same form did."""
        return next(iter(self._actions("token = ? OR form = ?", context.token, context.form)), None)

    def add_notes(self, action: ActionRecord, notes: Iterable[str]) -> ActionRecord:
        noted = action.model_copy(update={"notes": [*action.notes, *notes]})
        if noted != action:
            self.sql("UPDATE actions SET record = ? WHERE id = ?", noted.model_dump_json(), action.id)
        return noted

    def staff_actions(
        self, assignment: str | None = None, student: str | None = None, before: int = FOREVER, most: int = 50
    ) -> list[ActionRecord]:
        """The newest first. What concerns the whole course or class concerns each part of it."""
        touches = """SELECT 1 FROM journal WHERE action = actions.id
            AND (?1 IS NULL OR +assignment IN (?1, '')) AND (?2 IS NULL OR +student = ?2)"""
        condition = f"by_staff = 1 AND id < ?3 AND EXISTS ({touches}) ORDER BY id DESC LIMIT ?4"
        return self._actions(condition, assignment, student, before, most)

    def undoing(self, number: int) -> ActionRecord | None:
        """The action that undid this one, unless that has been undone in its turn."""
        undos = self._actions("undoes = ? ORDER BY id DESC", number)
        return next((each for each in undos if not self.undoing(each.id)), None)

    def span(self, number: int) -> tuple[int, int]:
        """The revisions just before an action, and just after it."""
        first = self.sql("SELECT id FROM journal WHERE action = ? ORDER BY id LIMIT 1", number)
        return first[0][0] - 1 if first else 0, self._newest("action = ?", number)

    def is_superseded(self, number: int) -> bool:
        """Whether a later action has changed anything that this one wrote."""
        until = dict(self.sql("SELECT id, until FROM journal WHERE action = ?", number))
        return any(each != FOREVER and each not in until for each in until.values())

    def has_topic(self, number: int, *topics: Topic) -> bool:
        query = "SELECT 1 FROM journal WHERE action = ? AND +topic = ? LIMIT 1"
        return any(self.sql(query, number, each) for each in topics)

    def addresses(self, number: int) -> list[Address]:
        """Of the records that an action wrote."""
        query = "SELECT topic, assignment, student, key FROM journal WHERE action = ? ORDER BY id"
        return [Address(Topic(topic), *rest) for topic, *rest in dict.fromkeys(self.sql(query, number))]

    def changes(self, number: int) -> Iterator[Change]:
        """One at a time, as a large class's stored results would not fit in memory."""
        query = "SELECT id, topic, assignment, student, key FROM journal WHERE action = ? ORDER BY id"
        entries: dict[Address, list[int]] = {}
        for entry, topic, *rest in self.sql(query, number):
            entries.setdefault(Address(Topic(topic), *rest), []).append(entry)
        for address, own in entries.items():
            replaced = f"SELECT body FROM journal WHERE {_AT} AND until = ?"
            [(before,)] = self.sql(replaced, *_at(address), own[0]) or [(None,)]
            [(after,)] = self.sql("SELECT body FROM journal WHERE id = ?", own[-1])
            before, after = self._text(before), self._text(after)
            if before != after:
                yield Change(address, before, after)

    def last_writer(self, address: Address) -> ActionRecord:
        query = f"SELECT action FROM journal WHERE {_AT} AND until = {FOREVER}"
        return self.action(self.sql(query, *_at(address))[0][0])
