"""Everything that an assignment, or the course's totals, can be written out as."""

import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from workings.actions.export_formats import DEFAULT_VARIANTS, Export
from workings.autograder.otter.packing import to_otter
from workings.common.files import replacing, write_text
from workings.common.progress import Progress, quietly
from workings.common.students import Student
from workings.course.accounts import links
from workings.course.assignments.handouts import write_handouts
from workings.course.assignments.quizzes import to_quiz
from workings.course.assignments.scheduling import draft_warnings, in_sections
from workings.course.grades.regrading import edit_notes
from workings.errors import WorkingsError
from workings.platforms.quizzes.moodle_xml import write_moodle_quiz
from workings.platforms.quizzes.qti import write_canvas_quiz
from workings.platforms.spreadsheets.tables import write_table
from workings.reports.course_totals import Total, course_totals, totals_table
from workings.reports.exports import grades
from workings.reports.exports.paper import to_paper
from workings.reports.publishing import publish, report_page
from workings.reports.summary_cache import gather
from workings.store.assignment import Assignment
from workings.store.course import Course


@dataclass(frozen=True)
class Options:
    sections: Sequence[str] = ()
    # The platform's own grade sheet, and the column of it to fill.
    sheet: Path | None = None
    column: str | None = None
    # What people type to reach the server.
    url: str = ""
    run_unisolated: bool = False
    variants: int = DEFAULT_VARIANTS


def export(
    assignment: Assignment, form: Export, out: Path, options: Options, progress: Progress = quietly
) -> list[str]:
    """Returns notes for the instructor."""
    if form.suffix in (".xlsx", ".xml", ".zip") and out.suffix.lower() != form.suffix:
        raise WorkingsError(f"{out} must end in {form.suffix} for other programs to open it. Rename it.")
    students = in_sections(assignment.students, options.sections)
    match form:
        case Export.LINKS:
            return [*draft_warnings(assignment), *export_links(assignment, students, out, options.url)]
        case Export.HANDOUTS:
            write_handouts(assignment, progress)
            return _to_zip(out, (assignment.path_for(each, "handouts", ".ipynb") for each in students))
        case Export.FEEDBACK:
            publish(assignment, progress)
            return _to_zip(out, (assignment.path_for(each, "feedback", ".html") for each in students))
        case Export.PRINT:
            return to_paper(assignment, students, out, progress)
        case Export.OTTER:
            return [*edit_notes(assignment), *to_otter(assignment, out, options.run_unisolated)]
        case Export.CANVAS_QUIZ | Export.MOODLE_QUIZ:
            write = write_canvas_quiz if form is Export.CANVAS_QUIZ else write_moodle_quiz
            return [*edit_notes(assignment), *to_quiz(assignment, write, out, options.variants)]
    return _export_grades(assignment, form, out, options, progress)


def _export_grades(
    assignment: Assignment, form: Export, out: Path, options: Options, progress: Progress
) -> list[str]:
    report = gather(assignment, progress).of_sections(options.sections)
    match form:
        case Export.CANVAS:
            return grades.to_canvas(report, out, options.sheet, options.column)
        case Export.MOODLE:
            return grades.to_moodle(report, out, options.sheet)
        case Export.BRIGHTSPACE:
            return grades.to_brightspace(report, out, options.sheet, options.column)
        case Export.XLSX:
            return grades.to_workbook(report, out)
        case Export.REPORT:
            write_text(out, report_page(report, has_neighbours=False))
        case _:
            with replacing(out) as draft:
                write_table(draft, {"Grades": report.table()})
    return []


def export_links(scope: Course | Assignment, students: Sequence[Student], out: Path, url: str) -> list[str]:
    if not url:
        raise WorkingsError("Links need the server's address.", remedy="Give it with --public-url.")
    tokens = links.tokens_of(scope, students)
    rows = [[each.id, each.name, each.email, f"{url.rstrip('/')}/s/{tokens[each.id]}"] for each in students]
    with replacing(out) as draft:
        write_table(draft, {"Links": [["id", "name", "email", "link"], *rows]})
    return ["Send each student their own link only. Whoever holds a link can act as that student."]


def _to_zip(out: Path, paths: Iterable[Path]) -> list[str]:
    with replacing(out) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in paths:
            archive.write(path, path.name)
    return []


def totals(
    course: Course, sections: Sequence[str] = (), drop_lowest: int | None = None, progress: Progress = quietly
) -> list[Total]:
    """With no `drop_lowest`, the course's own setting holds."""
    students = in_sections(list(course.gradebook.students().values()), sections)
    reports = [gather(each, progress) for each in Assignment.all_of(course)]
    return course_totals(students, reports, course.rules.drop_lowest if drop_lowest is None else drop_lowest)


def export_totals(course: Course, found: Sequence[Total], out: Path) -> None:
    with replacing(out) as draft:
        write_table(
            draft, {"Totals": totals_table(found, list(course.gradebook.assignment_names().values()))}
        )
