"""Opens one course of a department when it is needed, and closes it when it has nothing left to do."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from anyio import CapacityLimiter

from workings.common.files import without_folders
from workings.errors import WorkingsError
from workings.solutions.definition.catalog import COURSE_FILE
from workings.store.course import GRADEBOOK_FILE, Course
from workings.store.department import fingerprints_of
from workings.store.secret import SECRET_FILE
from workings.store.sqlite.database import StorageError
from workings.web.department.running import RunningCourse
from workings.web.site import CourseHold, Site

# Trying to open a broken course again takes at most this share of the time.
_RETRY_SHARE = 0.01
_FILES = (COURSE_FILE, GRADEBOOK_FILE, f"{GRADEBOOK_FILE}-wal", SECRET_FILE)
_log = logging.getLogger(__name__)


class IsCopy(WorkingsError):
    def __init__(self, others: list[str]) -> None:
        super().__init__(f"It and {' and '.join(others)} are copies of one course, so links would open both.")


class HostedCourse:
    """A closed course has no threads or processes. A change to its files opens it, to look for work."""

    def __init__(self, folder: Path, start: Callable[[Course, CourseHold], Site]) -> None:
        self.folder, self._start = folder, start
        # Why it cannot be opened, or cannot get on with its work.
        self.fault, self.is_copy = "", False
        self.last_visit = -float("inf")
        # However many requests wait for it to open, they hold one thread.
        self.waiting = CapacityLimiter(1)
        # The first is held while it opens or closes, and the second only for a moment.
        self._turn, self._lock = threading.RLock(), threading.Lock()
        self._running: RunningCourse | None = None
        self._hold: CourseHold | None = None
        self._running_stack, self._hold_stack = ExitStack(), ExitStack()
        self._users = 0
        # How its files stood when it was last opened or closed.
        self._seen: list[object] = []
        self._retry_at = 0.0
        self._fingerprints: tuple[list[object], frozenset[str]] = [], frozenset()

    @property
    def is_open(self) -> bool:
        return bool(self._running)

    def take(self) -> RunningCourse | None:
        """None if it is closed. Otherwise it stays open until `give_back`."""
        with self._lock:
            self.last_visit = time.monotonic()
            self._users += bool(self._running)
            return self._running

    def open_and_take(self) -> RunningCourse | None:
        """None if it cannot be opened."""
        with self._turn:
            if not self._running and (not self.fault or self._is_worth_opening()):
                self._open()
            return self.take()

    def give_back(self) -> None:
        with self._lock:
            self.last_visit = time.monotonic()
            self._users -= 1

    def fingerprints(self) -> frozenset[str]:
        """What it shares with any copy of it. One that cannot be read keeps those that it had."""
        if (stamp := self._stamp()) != self._fingerprints[0]:
            with suppress(Exception), Course(self.folder) as course:
                self._fingerprints = stamp, fingerprints_of(course)
        return self._fingerprints[1]

    def try_again(self) -> None:
        self._retry_at = 0

    def tend(self, is_wanted: bool, idle_seconds: float) -> None:
        """One that is not wanted is closed as soon as that cuts nothing short, and its folder is let go."""
        with self._turn:
            if is_wanted and not self._running and self._is_worth_opening():
                self._open()
            if self._running:
                try:
                    self._close_if_idle(self._running, is_wanted, idle_seconds)
                except Exception as error:
                    self._note(error)
            if not self._running and not is_wanted:
                self.close()

    def close(self) -> None:
        with self._turn:
            self._running, self._seen = None, []
            self._running_stack.close()
            self._let_go()

    def _let_go(self) -> None:
        self._hold = None
        self._hold_stack.close()

    def _stamp(self) -> list[object]:
        """A reader makes an empty log, which is no change."""
        found: list[object] = []
        for name in _FILES:
            try:
                status = (self.folder / name).stat()
                found.append((status.st_ino, status.st_size, status.st_mtime_ns) if status.st_size else None)
            except OSError:
                found.append(None)
        return found

    def _is_worth_opening(self) -> bool:
        return self._stamp() != self._seen or (bool(self.fault) and time.monotonic() >= self._retry_at)

    def _open(self) -> None:
        self._seen, started = self._stamp(), time.thread_time()
        if self._hold and not self._hold.is_in_place():
            self._let_go()
        try:
            with ExitStack() as stack:
                course = stack.enter_context(Course(self.folder))
                stack.callback(course.forget_problems)
                is_first, self._hold = not self._hold, self._hold or CourseHold(course, self._hold_stack)
                if is_first:
                    course.gradebook.database.check_integrity()
                site = stack.enter_context(self._start(course, self._hold))
                assert site.services
                site.services.run_unfinished_code()
                if is_first and site.services.outbox.is_paused:
                    _log.warning(
                        "%s was moved or copied, so it sends no score or email yet.", self.folder.name
                    )
                self._running_stack = stack.pop_all()
        except Exception as error:
            self._note(error)
            self._retry_at = time.monotonic() + (time.thread_time() - started) / _RETRY_SHARE
            # So that it can be restored from a backup.
            self._let_go()
        else:
            self._running, self.fault, self.is_copy = RunningCourse(site, self._running_stack), "", False

    def _close_if_idle(self, running: RunningCourse, is_wanted: bool, idle_seconds: float) -> None:
        services, visit = running.site.services, self.last_visit
        assert services
        book, head = services.course.gradebook, None
        try:
            book.database.check_in_place()
            is_replaced = False
        except StorageError:
            is_replaced = True
        if is_replaced or not is_wanted or self._stamp()[0] != self._seen[0]:
            # If it is wanted, it is then opened again as it now is.
            if services.is_working() and not is_replaced:
                return
        elif time.monotonic() - visit < idle_seconds:
            return
        else:
            head, has_work, self.fault = book.head(), services.has_work_ahead(), ""
            if has_work:
                return
        with self._lock:
            if self._users or self.last_visit != visit:
                return
            self._running = None
        settings, self._seen = self._seen[0], []
        self._running_stack.close()
        if is_replaced:
            self._let_go()
        elif head is not None:
            stamp = self._stamp()
            # A command may have written to it since it was asked whether it had work.
            with Course(self.folder) as course:
                if course.gradebook.head() == head and stamp[0] == settings:
                    self._seen = stamp

    def _note(self, error: Exception) -> None:
        is_explained = isinstance(error, WorkingsError | OSError)
        fault = (
            without_folders(str(error), self.folder.parent) if is_explained else "The server's log says why."
        )
        if fault != self.fault:
            _log.error("%s cannot be served. %s", self.folder.name, fault, exc_info=not is_explained)
        self.fault, self.is_copy = fault, isinstance(error, IsCopy)
