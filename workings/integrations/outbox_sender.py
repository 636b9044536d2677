"""The thread of a running server that fills the outbox from the journal, and sends what is in it."""

import logging
import threading
from typing import Protocol, Self

from workings.common.delivery_errors import Refused, Undelivered
from workings.store.outbox import Channel, Item, Outbox, State

REST_SECONDS, LONGEST_REST = 1.0, 60.0


class Route(Protocol):
    channel: Channel

    def collect(self) -> None:
        """Puts in the outbox what has happened since last time, and moves its cursor in the same step."""

    def deliver(self, item: Item) -> bool:
        """Returns False, and sends nothing, if it no longer applies."""


class OutboxSender:
    """Each route has its own, so that a platform that hangs holds up no email. It works in a `with` block."""

    def __init__(self, outbox: Outbox, route: Route) -> None:
        self._outbox, self._route = outbox, route
        self._is_stopping, self._bell = False, threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        self._outbox.hurry(self._route.channel)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._is_stopping = True
        self.wake()
        self._thread.join(5)

    def wake(self) -> None:
        self._bell.set()

    def _run(self) -> None:
        rest = REST_SECONDS
        while not self._is_stopping:
            self._bell.wait(rest)
            self._bell.clear()
            is_well = False
            try:
                is_well = self._go_round()
            except Exception:
                # The gradebook may have been closed while a slow server was answering.
                if not self._is_stopping:
                    logging.getLogger(__name__).exception("The outbox could not be worked on.")
            # A server that is down, or a wrong password, is not tried once for each student in quick turn.
            rest = REST_SECONDS if is_well else min(2 * rest, LONGEST_REST)

    def _go_round(self) -> bool:
        """Until nothing is due. Returns False if the other side seems to be down."""
        while not self._is_stopping and not self._outbox.is_paused:
            # The journal is read before each item, so that a mark that has just been held back is not sent.
            self._route.collect()
            if not (item := self._outbox.take(self._route.channel)):
                break
            try:
                self._outbox.settle(item, State.SENT if self._route.deliver(item) else State.DROPPED)
            except Refused as fault:
                self._outbox.settle(item, State.REFUSED, str(fault))
            except Undelivered as fault:
                self._outbox.settle(item, State.WAITING, str(fault))
                return False
            except Exception:
                self._outbox.settle(item, State.WAITING, "It could not be made. The server's log says why.")
                raise
        return True
