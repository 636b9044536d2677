"""Writes an assignment's reports and feedback pages."""

import hashlib
import json
from base64 import b64encode
from collections.abc import Collection, Iterator

from workings.autograder.marking.results import tidy_score
from workings.common.files import file_stem, remove_abandoned_drafts, replacing, write_text
from workings.common.progress import Progress, quietly
from workings.common.students import Student
from workings.common.times import now, show_time
from workings.course.grades.scoring import Grade
from workings.platforms.spreadsheets.tables import write_table
from workings.reports.class_report import Report
from workings.reports.student.status_text import homework_page
from workings.reports.summary_cache import SummaryCache, stored_results
from workings.reports.while_grading import GradingReporter
from workings.solutions.rendering.templates import FOLDER, stream
from workings.store.assignment import Assignment
from workings.store.journal import Address, Topic

FORMAT = 1


def publish(
    assignment: Assignment,
    progress: Progress = quietly,
    everyone: bool = True,
    reporter: GradingReporter | None = None,
) -> Report:
    """Without `everyone`, a student's page is written only if their grade may have changed."""
    book, cache = assignment.course.gradebook, SummaryCache()
    written_at = book.folders.claim(assignment.id, assignment.name).reports
    while True:
        head, assignment = book.head(), assignment.fresh()
        # Every page bears the assignment's name.
        is_renamed = Address(Topic.NAME, key=assignment.id) in book.addresses_since(written_at, "")
        changed = cache.changed_since(assignment, 0 if everyone or is_renamed else written_at)
        changed -= reporter.pages_up_to_date() if reporter else set()
        for name in ("reports", "feedback"):
            remove_abandoned_drafts(assignment.folder / name)
        report = _write_all(assignment, cache, changed | _without_a_page(assignment), progress)
        book.folders.set_reports_revision(assignment.id, head)
        # If another run changed the gradebook meanwhile, these files may have replaced newer ones.
        if not book.changed_since(head, assignment.id):
            return report
        everyone, written_at = False, head


def _without_a_page(assignment: Assignment) -> set[str]:
    folder = assignment.folder / "feedback"
    pages = {each.name for each in folder.iterdir()} if folder.is_dir() else set()
    return {each.id for each in assignment.students if f"{file_stem(each.id)}.html" not in pages}


def _write_page(grade: Grade) -> None:
    write_text(grade.assignment.path_for(grade.student, "feedback", ".html"), homework_page(grade))


def _write_all(
    assignment: Assignment, cache: SummaryCache, changed: Collection[str], progress: Progress
) -> Report:
    report = cache.report(assignment, progress, _write_page, changed)
    cache.drop_index()
    for id_ in set(changed) - {row.student.id for row in report.rows}:
        assignment.path_for(Student(id_, ""), "feedback", ".html").unlink(missing_ok=True)
    write_text(report.index.with_name("grades.json"), _as_json(report))
    write_text(report.index, report_page(report))
    with replacing(report.index.with_name("grades.csv")) as draft:
        write_table(draft, {"Grades": report.table()})
    return report


def report_page(report: Report, has_neighbours: bool = True) -> Iterator[str]:
    """With neighbours, it links to the feedback pages and the other files in the assignment's folder."""
    made = show_time(now(), report.assignment.course.zone)
    script = "".join((FOLDER / "html" / name).read_text(encoding="utf-8") for name in ("map.js", "table.js"))
    return stream(
        "html/index.html.j2",
        report=report,
        made=made,
        has_neighbours=has_neighbours,
        script=script,
        # The page's policy lets this script run, and no other.
        script_digest=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _as_json(report: Report) -> Iterator[str]:
    """Written a student at a time, as a large class would not fit in memory at once."""
    unmatched = [{"file": each.file_name, "why": each.trouble} for each in report.unmatched]
    opening = {"format": FORMAT, "assignment": report.assignment.name, "unmatched": unmatched}
    yield json.dumps(opening)[:-1] + ', "students": ['
    for position, student in enumerate(students_as_json(report)):
        yield f"{',' if position else ''}\n{student}"
    yield "\n]}\n"


def students_as_json(report: Report) -> Iterator[str]:
    max_score = tidy_score(report.max_score)
    for row, problems in zip(report.rows, stored_results(report), strict=True):
        fields = {
            "id": row.student.id,
            "name": row.student.name,
            "section": row.student.section,
            "status": row.status.value,
            "score": tidy_score(row.score),
            "max_score": max_score,
            "pending": tidy_score(row.pending),
            "excused": row.is_excused,
            "submitted_at": row.submitted_at or None,
            "days_late": row.days_late,
            "penalty": tidy_score(row.penalty),
            "attempts": row.attempts,
            "flags": report.flags(row),
        }
        yield f'{json.dumps(fields)[:-1]}, "problems": {problems.decode()}}}'
