"""Lines in which requests wait for their turn, without holding one of the server's threads."""

import asyncio
import math
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.exceptions import HTTPException

_SECONDS_TO_RETRY = "5"


class Turns:
    """Each caller has one place in the line at a time, so their other requests delay only themselves."""

    def __init__(self, at_once: int, for_each: int, in_all: float = math.inf) -> None:
        """`for_each` and `in_all` count the requests that are waiting or being served."""
        self._turns, self._for_each, self._in_all = asyncio.Semaphore(at_once), for_each, in_all
        self._requests = Counter[str]()
        self._places: dict[str, asyncio.Lock] = {}

    @asynccontextmanager
    async def turn(self, caller: str) -> AsyncIterator[None]:
        if self._requests[caller] >= self._for_each:
            raise _refusal("Your earlier requests are still being worked on. Wait a moment, then try again.")
        if self._requests.total() >= self._in_all:
            raise _refusal("Too many people are waiting just now. Wait a moment, then try again.")
        self._requests[caller] += 1
        try:
            async with self._places.setdefault(caller, asyncio.Lock()), self._turns:
                yield
        finally:
            self._requests[caller] -= 1
            if not self._requests[caller]:
                del self._requests[caller], self._places[caller]


def _refusal(message: str) -> HTTPException:
    return HTTPException(429, message, {"Retry-After": _SECONDS_TO_RETRY})
