"""Makes each student's summary and feedback page in the pass that marks their file, with the same keys.

It only saves time. Whatever it leaves out, or cannot vouch for, `publish` works out from the gradebook.
"""

from collections import Counter
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Self

from workings.common.files import write_text
from workings.course.grades.scoring import Unsaved, grade_student
from workings.reports.student.status_text import homework_page
from workings.reports.summary_cache import Summariser, Summary
from workings.store.assignment import Assignment
from workings.store.journal import Topic

# Saving a new attempt adds two entries to the journal: the attempt and its result.
_ENTRIES_OF_AN_ATTEMPT = 2


class _Prepared(NamedTuple):
    summary: Summary
    page: str


def _prepare(then: Assignment, summarised: Summariser, unsaved: Unsaved) -> _Prepared | None:
    student = then.student(unsaved.attempt.student)
    if not student or unsaved.result.contents != then.contents.digest:
        return None
    try:
        grade = grade_student(then, student, unsaved)
        return _Prepared(summarised(grade), homework_page(grade))
    except Exception:
        # No fault in a report may keep the marks from being saved. If it lasts, `publish` will raise it.
        return None


class GradingReporter:
    """Grades are worked out from the course as it stood at the start, with the one new attempt added."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment, self._book = assignment, assignment.course.gradebook
        self._revision = self._book.head()
        then = assignment.fresh(assignment.course.as_of(self._revision))
        self.prepare = partial(_prepare, then, Summariser(then))
        # How many entries each student has had since the start. "" stands for the whole class.
        self._entries = Counter[str]()
        self._written: set[str] = set()

    @classmethod
    def of(cls, assignment: Assignment) -> Self | None:
        """None while some assignment's folder is still to be moved, as that must come before any writing."""
        book = assignment.course.gradebook
        folders = {id_: each.name for id_, each in book.folders.all().items()}
        return cls(assignment) if folders == book.assignment_names() else None

    def keep(self, prepared: list[_Prepared]) -> None:
        # The pages are written under the lock too, so that no student can be erased in between.
        with self._book.transaction():
            self._catch_up()
            for summary, page in prepared:
                if not self._is_as_foreseen((student := summary.row.student).id):
                    continue
                summary.save(self._assignment, self._revision)
                # A page that cannot be written must not stop the grading. `publish` will tell of it.
                with suppress(OSError):
                    write_text(self._assignment.path_for(student, "feedback", ".html"), page)
                    self._written.add(student.id)

    def pages_up_to_date(self) -> set[str]:
        """The ids of the students whose pages were written here, and still hold."""
        self._catch_up()
        return set(filter(self._is_as_foreseen, self._written))

    def _catch_up(self) -> None:
        head = self._book.head()
        entries = self._book.as_of(head).entries_since(self._revision, self._assignment.id)
        # A file that matches nobody is filed under "" too, but bears on no grade.
        self._entries.update(student for student, topic in entries if student or topic != Topic.ATTEMPT)
        self._revision = head

    def _is_as_foreseen(self, student: str) -> bool:
        return not self._entries[""] and self._entries[student] == _ENTRIES_OF_AN_ATTEMPT
