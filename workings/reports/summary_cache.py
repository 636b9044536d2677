"""Keeps each student's summary in the gradebook, so that a report costs only what has changed."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from pydantic_core import to_json

from workings.common.cores import across_cores
from workings.common.progress import Progress, in_batches, quietly
from workings.common.students import Student
from workings.course.grades.scoring import Grade, grade_student
from workings.course.prose.answer_groups import prose_parts
from workings.errors import WorkingsError
from workings.reports.class_report import Report
from workings.reports.copying.borrowed_answers import Layout, Lookalikes
from workings.reports.summaries import Row, Score, summarise
from workings.store.assignment import Assignment
from workings.store.journal import Topic
from workings.store.sqlite.compression import compress
from workings.store.sqlite.schema import FOREVER
from workings.store.tables.summaries import StoredSummary

# Raise it when a Row gains a field or a meaning. Summaries of any other layout are worked out again.
LAYOUT = 3
_ROW = TypeAdapter(Row)
_GRADES = {Topic.STUDENT, Topic.SHEET, Topic.ATTEMPT, Topic.MARKING, Topic.DECISION}
_WHOLE_CLASS = {Topic.CONTENTS, Topic.SETTING, Topic.DECISION}


@lru_cache(maxsize=4096, typed=True)
def _one_copy(value: Any) -> Any:
    """A class's rows hold the same few scores and mistakes many times over."""
    return value


class Summary(NamedTuple):
    row: Row
    # These two are compressed. With no ranges, those that are stored still hold.
    ranges: bytes | None
    results: bytes

    def save(self, assignment: Assignment, revision: int) -> None:
        """Call it in a transaction."""
        stored = StoredSummary(
            LAYOUT, revision, compress(_ROW.dump_json(self.row)), self.ranges, self.results
        )
        assignment.course.gradebook.summaries.save(assignment.id, self.row.student.id, stored)


class Summariser:
    """Holds what all of an assignment's summaries need."""

    def __init__(self, assignment: Assignment) -> None:
        self._layout, self._prose = Layout(assignment.specimen), set(prose_parts(assignment))

    def __call__(self, grade: Grade, old: Row | None = None) -> Summary:
        assignment, attempt = grade.assignment, grade.attempt
        issued = assignment.numbers_of(attempt) if attempt else assignment.current_sheet(grade.student)
        assert issued
        row, ranges = summarise(grade, issued, self._prose, old), None
        if not old or old.sheet != row.sheet:
            whole = None if grade.best or grade.unseen else grade.marked
            sheet = whole.sheet if whole else assignment.sheet(assignment.course.gradebook.sheet(issued.code))
            ranges = compress(self._layout.ranges_of(sheet))
        results = to_json(
            {each.problem: each.as_json() for each in grade.results.values()}, ensure_ascii=True
        )
        return Summary(row, ranges, compress(results))


def _work_out(
    assignment: Assignment,
    summarised: Summariser,
    on_grade: Callable[[Grade], None] | None,
    with_old_rows: list[tuple[Student, Row | None]],
) -> list[Summary]:
    summaries = []
    for student, old in with_old_rows:
        grade = grade_student(assignment, student)
        summaries.append(summarised(grade, old))
        if on_grade:
            on_grade(grade)
    return summaries


class SummaryCache:
    """A server keeps one for each assignment. It is not for two threads at once."""

    def __init__(self) -> None:
        self._erasure = 0
        self._forget()

    def _forget(self) -> None:
        self._head = 0
        self._rows: dict[str, Row] = {}
        # The revision that each row was worked out at, and the last that bears on it. "" is the whole class.
        self._made: dict[str, int] = {}
        self._changed: dict[str, int] = {}
        self._index: Lookalikes | None = None
        self._report: Report | None = None

    def behind(self, assignment: Assignment) -> list[Student]:
        """The students whose summaries must be worked out. Takes up any that another process has."""
        book = assignment.course.gradebook
        head = book.head()
        if (erasure := book.as_of(FOREVER).last_erasure()) > self._erasure:
            # Other students' rows may name the one who was erased.
            self._forget()
            self._erasure = erasure
        for student, topic, revision in book.as_of(head).changed_since(self._head, assignment.id):
            self._report = None
            if topic in (_GRADES if student else _WHOLE_CLASS):
                self._changed[student] = max(revision, self._changed.get(student, 0))
        self._head = head
        stale = self._stale(assignment.students)
        for each in stale:
            if found := book.summaries.newer_row(assignment.id, each.id, LAYOUT, self._made.get(each.id, -1)):
                self._keep(_ROW.validate_json(found[1]), found[0])
        return self._stale(stale)

    def changed_since(self, assignment: Assignment, revision: int) -> set[str]:
        """The ids of the students whose grades may have changed, or who have left the class."""
        self.behind(assignment)
        changed = {student for student, at in self._changed.items() if at > revision}
        return changed - {""} | ({each.id for each in assignment.students} if "" in changed else set())

    def _stale(self, students: list[Student]) -> list[Student]:
        made, changed, whole = self._made, self._changed, self._changed.get("", 0)
        return [
            each for each in students if (at := made.get(each.id, -1)) < whole or at < changed.get(each.id, 0)
        ]

    def _keep(self, row: Row, revision: int) -> None:
        for values in (row.earned, row.decided, row.mistakes):
            values[:] = map(_one_copy, values)
        old = self._rows.get(row.student.id)
        if not old or old.sheet != row.sheet:
            self._index = None
        self._rows[row.student.id], self._made[row.student.id], self._report = row, revision, None

    def report(
        self,
        assignment: Assignment,
        progress: Progress = quietly,
        on_grade: Callable[[Grade], None] | None = None,
        wanted: Collection[str] = (),
    ) -> Report:
        """`on_grade` sees the whole grade of each student that is worked out, and of those `wanted`.

        It may be called in another process.
        """
        stale = {each.id for each in self.behind(assignment)}.union(wanted)
        if stale:
            # All of one moment, whatever is written meanwhile.
            then = assignment.fresh(assignment.course.as_of(self._head))
            students = list(filter(None, map(then.student, sorted(stale))))
            # The specimen is slow to make, and the caller may have it already.
            model = assignment if assignment.contents == then.contents else then
            work = partial(_work_out, then, Summariser(model), on_grade)
            batches = in_batches((each, self._rows.get(each.id)) for each in progress(students, "Reporting"))
            for summaries in across_cores(work, batches):
                self._store(then, summaries)
        if not self._report or self._report.assignment is not assignment:
            self._search(assignment)
            rows = [self._rows[each.id] for each in assignment.students if each.id in self._rows]
            self._report = Report(
                assignment, rows, assignment.course.gradebook.attempts(assignment.id, ""), self._head
            )
        return self._report

    def _store(self, then: Assignment, summaries: list[Summary]) -> None:
        book = then.course.gradebook
        with book.transaction():
            if book.as_of(FOREVER).last_erasure() > self._erasure:
                raise WorkingsError("A student was erased while this report was being made. Try again.")
            for each in summaries:
                each.save(then, self._head)
                self._keep(each.row, self._head)

    def _search(self, assignment: Assignment) -> None:
        """Looks for each new set of wrong answers among the class's right ones."""
        book = assignment.course.gradebook
        if not (waiting := [each for each in self._rows.values() if each.lookalikes is None]):
            return
        index = self.index(assignment)
        found = [replace(each, lookalikes=index.notes(each.student.id, each.wrong)) for each in waiting]
        with book.transaction():
            for row in found:
                id_, self._rows[row.student.id] = row.student.id, row
                book.summaries.amend_row(
                    assignment.id, id_, LAYOUT, self._made[id_], compress(_ROW.dump_json(row))
                )

    def index(self, assignment: Assignment) -> Lookalikes:
        if not self._index:
            book, layout = assignment.course.gradebook, Layout(assignment.specimen)
            ids = sorted(each.id for each in assignment.students)
            rows = ((id_, book.summaries.ranges(assignment.id, id_, LAYOUT)) for id_ in ids)
            self._index = Lookalikes(layout, (row for row in rows if len(row[1]) == layout.size))
        return self._index

    def drop_index(self) -> None:
        """A large class's takes tens of megabytes, and only a server soon needs it again."""
        self._index = None


def grades_of(assignments: Sequence[Assignment], student: Student) -> dict[str, Score | Grade]:
    """One student's, by the id of each assignment that they have. A stored summary is used if it holds."""
    if not assignments:
        return {}
    book, found = assignments[0].course.gradebook, dict[str, Score | Grade]()
    head, changed = book.head(), book.last_changes_for(student.id, [each.id for each in assignments])
    for assignment, revision, row in book.summaries.rows_of(student.id, list(changed), LAYOUT):
        if changed[assignment] <= min(revision, head):
            found[assignment] = Score.model_validate_json(row)
    for each in assignments:
        if each.id not in found and (known := each.student(student.id)):
            found[each.id] = grade_student(each, known)
    return found


def gather(assignment: Assignment, progress: Progress = quietly) -> Report:
    return SummaryCache().report(assignment, progress)


def stored_results(report: Report) -> Iterator[bytes]:
    """Each row's results, as JSON. They are not kept in memory, as a large class's would not fit."""
    assignment = report.assignment
    for row in report.rows:
        yield assignment.course.gradebook.summaries.results(assignment.id, row.student.id)
