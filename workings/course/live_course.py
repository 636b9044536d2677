"""A course that stays open for days, shared by threads, while other programs may change its gradebook."""

import threading
from collections.abc import Collection

from workings.store.assignment import Assignment
from workings.store.course import Course


class LiveCourse:
    def __init__(self, course: Course) -> None:
        self.course = course
        self._head = course.gradebook.head()
        self._opened: dict[str, Assignment | None] = {}
        self._lock = threading.Lock()

    def with_id(self, id_: str) -> Assignment | None:
        """As it is now. Reading its roster is slow, so it is opened again only after a change."""
        return self._current([id_])[0]

    def assignments(self) -> list[Assignment]:
        return list(filter(None, self._current(self.course.gradebook.assignment_names())))

    def _current(self, ids: Collection[str]) -> list[Assignment | None]:
        book = self.course.gradebook
        with self._lock:
            if (head := book.head()) != self._head:
                changed = book.assignments_changed_since(self._head)
                self._opened = {
                    id_: each for id_, each in self._opened.items() if changed.isdisjoint(("", id_))
                }
                self._head = head
            for id_ in (each for each in ids if each not in self._opened):
                self._opened[id_] = Assignment.with_id(self.course, id_)
            return [self._opened[each] for each in ids]

    def assignment(self, name: str) -> Assignment:
        ids = [id_ for id_, each in self.course.gradebook.assignment_names().items() if each == name]
        return (self.with_id(ids[0]) if ids else None) or Assignment.open(self.course, name)
