"""A course that stays open for days, shared by threads, while other programs may change its gradebook."""

import threading

from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import Topic


class LiveCourse:
    def __init__(self, course: Course) -> None:
        self.course = course
        self._opened: dict[str, tuple[int, Assignment | None]] = {}
        self._lock = threading.Lock()

    def with_id(self, id_: str) -> Assignment | None:
        """As it is now. Reading its roster is slow, so it is opened again only after a change."""
        book = self.course.gradebook
        revision = max(
            book.last_change("", Topic.NAME, Topic.STUDENT, Topic.ERASURE),
            book.last_change(id_, Topic.CONTENTS, Topic.SETTING, Topic.SHEET),
            book.last_class_decision(id_),
        )
        with self._lock:
            if id_ not in self._opened or self._opened[id_][0] < revision:
                self._opened[id_] = revision, Assignment.with_id(self.course, id_)
            return self._opened[id_][1]

    def assignments(self) -> list[Assignment]:
        return list(filter(None, map(self.with_id, self.course.gradebook.assignment_names())))

    def assignment(self, name: str) -> Assignment:
        ids = [id_ for id_, each in self.course.gradebook.assignment_names().items() if each == name]
        return (self.with_id(ids[0]) if ids else None) or Assignment.open(self.course, name)
