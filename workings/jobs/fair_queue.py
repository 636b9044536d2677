"""Threads that serve people in turn, so that nobody's backlog keeps the others waiting."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor


class FairQueue:
    """Each owner has at most one task running or in line. Their next then joins the back of the line."""

    def __init__(self, at_once: int) -> None:
        self._threads, self._lock = ThreadPoolExecutor(at_once), threading.Lock()
        self._backlogs: dict[str, deque[tuple[Callable[[], None], Future[None]]]] = {}
        self._is_closed = False

    def submit(self, owner: str, task: Callable[[], None]) -> Future[None]:
        future = Future[None]()
        with self._lock:
            backlog = self._backlogs.setdefault(owner, deque())
            backlog.append((task, future))
            if len(backlog) == 1 and not self._is_closed:
                self._threads.submit(self._serve, owner)
        return future

    def _serve(self, owner: str) -> None:
        task, future = (backlog := self._backlogs[owner])[0]
        try:
            task()
            future.set_result(None)
        except Exception as error:
            future.set_exception(error)
        with self._lock:
            backlog.popleft()
            if not backlog:
                del self._backlogs[owner]
            elif not self._is_closed:
                self._threads.submit(self._serve, owner)

    def close(self) -> None:
        """Tasks that have not begun never will."""
        with self._lock:
            self._is_closed = True
        self._threads.shutdown(cancel_futures=True)
