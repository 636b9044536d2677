"""The queue of scores and emails to send. A row stays once it is sent, so that nothing is sent twice."""

import time
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from workings.store.gradebook import Gradebook

FIRST_WAIT, LONGEST_WAIT = 5, 900
# A row that is being sent is left alone for this long by any other server.
_LEASE = 120
_HOME = "the outbox sends from"


class Channel(StrEnum):
    SCORE = "score"
    EMAIL = "email"


class State(StrEnum):
    WAITING = "waiting"
    SENT = "sent"
    # It waits for a person.
    REFUSED = "refused"
    # It stopped being true before it could be sent.
    DROPPED = "dropped"
    # By staff.
    GIVEN_UP = "given up"


class Item(NamedTuple):
    id: int
    channel: str
    student: str
    subject: str
    body: str
    state: str
    tries: int
    due: float
    fault: str
    # What the other side last took on this subject, which may be from an earlier item.
    delivered: str

    @property
    def is_unsent(self) -> bool:
        return self.state in (State.WAITING, State.REFUSED)


class Lane(NamedTuple):
    """Items that are likely to fail together. New ones never queue behind those that have failed."""

    subject: str
    is_retry: bool


class Order(StrEnum):
    OLDEST = "id"
    NEWEST = "id DESC"
    # A fixed shuffle of the ids.
    SCATTERED = "id * 40503 % 65521"


_UNSENT = "state IN ('waiting', 'refused')"
_FAILING = f"{_UNSENT} AND fault != ''"
_DUE = "state = 'waiting' AND channel = ? AND due <= ?"


@dataclass(frozen=True)
class Outbox:
    book: Gradebook

    def put(self, channel: Channel, student: str, subject: str, body: str) -> bool:
        """It takes the place of the last on its subject, so an old score never follows a new one.

        Returns False if the same has been queued or sent already.
        """
        with self.book.transaction():
            old = self.last(channel, student, subject)
            if old and body == (old.body if old.is_unsent or old.state == State.SENT else old.delivered):
                return False
            query = """INSERT OR REPLACE INTO outbox (channel, student, subject, body, delivered)
                VALUES (?, ?, ?, ?, ?)"""
            self.book.sql(query, channel, student, subject, body, old.delivered if old else "")
        return True

    def withdraw(self, channel: Channel, student: str, subject: str) -> None:
        """Takes back what has not gone yet."""
        if (old := self.last(channel, student, subject)) and old.state not in (State.SENT, State.DROPPED):
            self.book.sql("UPDATE outbox SET state = 'dropped' WHERE state != 'sent' AND id = ?", old.id)

    def last(self, channel: Channel, student: str, subject: str) -> Item | None:
        found = self._items("channel = ? AND student = ? AND subject = ?", channel, student, subject)
        return found[0] if found else None

    def _items(self, condition: str, *parameters: object) -> list[Item]:
        return [Item(*row) for row in self.book.sql(f"SELECT * FROM outbox WHERE {condition}", *parameters)]

    def lanes(self, channel: Channel) -> list[Lane]:
        """Those with something due, the oldest first. There are none during a rest."""
        query = f"SELECT subject, fault != '' FROM outbox WHERE {_DUE} GROUP BY 1, 2 ORDER BY min(id)"
        rows = [] if self.rests_until(channel) else self.book.sql(query, channel, time.time())
        return [Lane(subject, bool(is_retry)) for subject, is_retry in rows]

    def take(self, channel: Channel, lane: Lane, order: Order = Order.OLDEST) -> Item | None:
        """What staff have asked to try again goes first, and then what has failed least."""
        condition = f"{_DUE} AND subject = ? AND (fault != '') = ? ORDER BY due > 0, tries, {order} LIMIT 1"
        if self.book.database.is_rehearsal:
            return None
        for item in self._items(condition, channel, time.time(), *lane):
            query = "UPDATE outbox SET due = ? WHERE id = ? AND due = ?"
            until = time.time() + _LEASE
            if not self.is_paused and self.book.database.changes(query, until, item.id, item.due):
                return item
        return None

    def settle(self, item: Item, state: State, fault: str = "") -> None:
        """One that is left waiting is tried again, after twice as long each time, unless it was given up."""
        wait = min(LONGEST_WAIT, FIRST_WAIT * 2 ** min(item.tries, 20))
        query = (
            f"UPDATE outbox SET state = ?, fault = ?, tries = tries + 1, due = ? WHERE id = ? AND {_UNSENT}"
        )
        self.book.sql(query, state, fault, time.time() + wait, item.id)

    def record_delivery(self, item: Item, delivered: str) -> None:
        """By its subject, as a newer item may have taken its place meanwhile."""
        with self.book.transaction():
            self.settle(item, State.SENT)
            query = "UPDATE outbox SET delivered = ? WHERE channel = ? AND student = ? AND subject = ?"
            self.book.sql(query, delivered, item.channel, item.student, item.subject)

    def rest(self, channel: Channel, seconds: float) -> None:
        """Sends nothing for as long as the other side asked. Neither a restart nor staff can shorten that."""
        self.book.set_fact(f"{channel} rests until", str(time.time() + seconds))

    def rests_until(self, channel: Channel) -> float:
        """0 if it is not resting."""
        until = float(self.book.fact(f"{channel} rests until") or 0)
        return until if until > time.time() else 0

    def has_waiting(self, channel: Channel) -> bool:
        return bool(self._items("state = 'waiting' AND channel = ? LIMIT 1", channel))

    def version(self) -> int:
        """It changes whenever another thread or process writes to the gradebook."""
        return int(self.book.sql("PRAGMA data_version")[0][0])

    def hurry(self, channel: Channel) -> None:
        """Makes all that waits due now, as a server that starts again may have been given better settings."""
        if self.has_waiting(channel):
            self.book.sql("UPDATE outbox SET due = 0 WHERE state = 'waiting' AND channel = ?", channel)

    def retry(self, number: int | None = None) -> None:
        """With no number, all that have failed."""
        query = f"UPDATE outbox SET state = 'waiting', due = 0 WHERE {_FAILING} AND id = coalesce(?, id)"
        self.book.sql(query, None if number is None else float(number))

    def give_up(self, number: int) -> None:
        self.book.sql(f"UPDATE outbox SET state = 'given up' WHERE {_UNSENT} AND id = ?", str(number))

    def give_up_subject(self, subject: str) -> None:
        self.book.sql(f"UPDATE outbox SET state = 'given up' WHERE {_UNSENT} AND subject = ?", subject)

    def failing(self, most: int) -> list[Item]:
        """Some from each subject and state in turn, so that one locked column hides nothing else."""
        turn = "row_number() OVER (PARTITION BY subject, state ORDER BY id)"
        return self._items(f"{_FAILING} ORDER BY {turn}, id LIMIT ?", most)

    def count_failing(self) -> int:
        return int(self.book.sql(f"SELECT count(*) FROM outbox WHERE {_FAILING}")[0][0])

    def unsent_by_subject(self) -> dict[str, int]:
        return dict(self.book.sql(f"SELECT subject, count(*) FROM outbox WHERE {_UNSENT} GROUP BY subject"))

    def counts(self) -> Counter[tuple[str, str]]:
        """By channel and state."""
        rows = self.book.sql("SELECT channel, state, count(*) FROM outbox GROUP BY state, channel")
        return Counter({(channel, state): count for channel, state, count in rows})

    @property
    def _here(self) -> str:
        return ascii(str(self.book.database.path.resolve()))

    @property
    def is_paused(self) -> bool:
        """A copy of a course holds old scores, and must not send them over newer ones."""
        return self.book.fact(_HOME) not in (None, self._here)

    def claim_as_original(self) -> None:
        """Records this gradebook as the original, if none is yet. Copies that are made later send nothing."""
        if self.book.fact(_HOME) is None:
            self.book.set_fact(_HOME, self._here)

    def mark_as_copy(self) -> None:
        """A backup then sends nothing, even if it is restored to where the original was."""
        self.book.sql("UPDATE facts SET value = '' WHERE name = ?", _HOME)

    def resume(self) -> None:
        """Makes this copy the original. The platform may have heard since, so numbers go again."""
        with self.book.transaction():
            if self.is_paused:
                self.book.set_fact(_HOME, self._here)
                query = """UPDATE outbox SET state = 'waiting', due = 0
                    WHERE channel = ? AND state = 'sent' AND json_extract(body, '$.scoreGiven') IS NOT NULL"""
                self.book.sql(query, Channel.SCORE)
