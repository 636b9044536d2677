"""Keeps each class report in memory. It is updated at once for a few students, or else in the background."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from functools import partial

from workings.common.progress import FEW_STUDENTS
from workings.course.live_course import LiveCourse
from workings.jobs.workers import Workers
from workings.reports.class_report import Report
from workings.reports.summary_cache import SummaryCache, gather
from workings.store.assignment import Assignment

# A page waits this long for a first report, or for a newer one if the class has under this many students.
_PATIENCE_SECONDS = 2
_SOON_WORKED_OUT = 500
# In a large class, a page updates the report itself only if this many students or fewer have changed.
_AT_ONCE = 5


@dataclass
class _Cached:
    summaries: SummaryCache = field(default_factory=SummaryCache)
    report: Report | None = None
    revision: int = 0
    # While this background update runs, nothing else may touch the summaries.
    coming: Future[None] | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


class ReportCache:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._kept: defaultdict[str, _Cached] = defaultdict(_Cached)

    def latest(self, assignment: Assignment) -> tuple[Report | None, bool]:
        """The newest there is after a short wait, and whether it is up to date."""
        [report], is_fresh = self.of_all([assignment])
        return report, is_fresh

    def of_all(self, assignments: Sequence[Assignment]) -> tuple[list[Report | None], bool]:
        pairs = [(self._kept[each.id], each) for each in assignments]
        behind = [(kept, each, future) for kept, each in pairs if (future := self._advance(kept, each))]
        soon = [
            each for kept, _, each in behind if not kept.report or len(kept.report.rows) < _SOON_WORKED_OUT
        ]
        wait(soon, _PATIENCE_SECONDS)
        # What has just been worked out may have been begun before the latest change.
        is_fresh = not [each for kept, each, _ in behind if self._advance(kept, each)]
        return [kept.report for kept, _ in pairs], is_fresh

    def _advance(self, kept: _Cached, assignment: Assignment) -> Future[None] | None:
        with kept.lock:
            if kept.coming and kept.coming.done():
                done, kept.coming = kept.coming, None
                done.result()
            if not kept.coming and _is_quick(kept, assignment):
                _update(kept, assignment)
            elif not kept.coming:
                kept.coming = self._workers.threads.submit(self._catch_up, kept, assignment)
            return kept.coming

    def _catch_up(self, kept: _Cached, assignment: Assignment) -> None:
        if len(kept.summaries.behind(assignment)) > FEW_STUDENTS:
            self._workers.submit(partial(_work_out, assignment.id)).result()
        _update(kept, assignment)


def _is_quick(kept: _Cached, assignment: Assignment) -> bool:
    book = assignment.course.gradebook
    if kept.report and kept.report.assignment is assignment:
        changed = {student for student, _, _ in book.changed_since(kept.revision, assignment.id)}
        return len(changed) <= _AT_ONCE or len(kept.report.rows) <= FEW_STUDENTS
    return (
        not (kept.report and len(kept.report.rows) > FEW_STUDENTS)
        and len(book.sheet_codes(assignment.id)) <= FEW_STUDENTS
    )


def _update(kept: _Cached, assignment: Assignment) -> None:
    revision = assignment.course.gradebook.head()
    report = kept.summaries.report(assignment)
    # So that the next submission need not wait for it.
    kept.summaries.index(assignment)
    kept.report, kept.revision = report, revision


def _work_out(id_: str, live: LiveCourse) -> None:
    if assignment := live.with_id(id_):
        gather(assignment)
