"""Hands an assignment's grades to a platform's own sheet, or to a workbook."""

from pathlib import Path

from workings.autograder.marking.results import tidy_score
from workings.common.files import replacing
from workings.course.grades.scoring import Status
from workings.errors import WorkingsError
from workings.platforms.grade_sheet import GIVE_SHEET, Grade
from workings.platforms.spreadsheets.headings import CANVAS_ASSIGNMENT
from workings.platforms.spreadsheets.tables import write_table
from workings.platforms.spreadsheets.workbooks import Cell
from workings.platforms.systems import brightspace, canvas, moodle
from workings.reports.class_report import Report
from workings.reports.exports.sheet_lookup import File, column_name, kept_gradebook, moodle_worksheet
from workings.reports.summaries import Row


def to_canvas(report: Report, out: Path, sheet: Path | None, column: str | None) -> list[str]:
    """Like the other exports, returns notes for the TA."""
    assignment = report.assignment
    if not (file := _given(sheet) or kept_gradebook(assignment, "Canvas", CANVAS_ASSIGNMENT, column)):
        raise WorkingsError(
            f"No roster of this course is a Canvas gradebook. {canvas.HOW_TO_EXPORT}", remedy=GIVE_SHEET
        )
    name = column_name(assignment, file, "Canvas", CANVAS_ASSIGNMENT)
    with replacing(out) as draft:
        notes = canvas.fill_canvas(
            *file, draft, name, report.max_score, _grades(report), column, add_rows=not sheet
        )
    return notes + _cautions(report)


def to_brightspace(report: Report, out: Path, sheet: Path | None, column: str | None) -> list[str]:
    assignment, notes = report.assignment, []
    if not (file := _given(sheet) or kept_gradebook(assignment, "Brightspace", brightspace.ITEM, column)):
        file = File("The roster", brightspace.EMPTY_SHEET)
        notes.append("No roster is Brightspace's own, so students' ids are taken for their Org Defined IDs.")
    name = column_name(assignment, file, "Brightspace", brightspace.ITEM)
    with replacing(out) as draft:
        notes += brightspace.fill_brightspace(
            *file, draft, name, report.max_score, _grades(report), column, add_rows=not sheet
        )
    return notes + _cautions(report)


def to_moodle(report: Report, out: Path, sheet: Path | None) -> list[str]:
    file, notes = moodle_worksheet(report.assignment, _given(sheet))
    with replacing(out) as draft:
        notes += moodle.fill_moodle(*file, draft, report.max_score, _grades(report))
    return notes + _cautions(report)


def to_workbook(report: Report, out: Path) -> list[str]:
    with replacing(out) as draft:
        write_table(draft, _workbook(report))
    return _cautions(report)


def _given(path: Path | None) -> File | None:
    return File(str(path), path.read_bytes()) if path else None


def _cautions(report: Report) -> list[str]:
    notes = (
        ["Marks are held back from students here, but a platform may show them."]
        if report.assignment.policy.hold_marks
        else []
    )
    if waiting := sum(bool(row.pending) for row in report.having(Status.GRADED)):
        notes.append(
            f"Scores that leave out points still to be marked: {waiting}. Export again once they are."
        )
    if ungraded := len(report.having(Status.MISSING)) + len(report.having(Status.UNREADABLE)):
        notes.append(f"Students with no readable submission, and so no score: {ungraded}.")
    return notes


def _grades(report: Report) -> list[Grade]:
    return [_grade(row) for row in report.rows]


def _grade(row: Row) -> Grade:
    comments = [f"{row.pending:g} points are still to be marked."] if row.pending else []
    comments += [f"{row.penalty:.4g} points were taken off for late work."] if row.penalty else []
    score = tidy_score(row.score) if row.has_score else None
    return Grade(row.student, score, row.is_excused, " ".join(comments))


def _workbook(report: Report) -> dict[str, list[list[Cell]]]:
    problems: list[list[Cell]] = [["number", "problem", "title", "points", "difficulty", "discrimination"]]
    mistakes: list[list[Cell]] = [["problem", "mistake", "students", "ids", "says"]]
    for each in report.analysis.problems:
        question, name = each.question, each.question.key.problem.id
        figures = map(tidy_score, (question.points, each.difficulty, each.discrimination))
        problems.append([question.number, name, str(question.title), *figures])
        mistakes += [
            [
                name,
                made.name,
                len(made.students),
                " ".join(student.id for student in made.students),
                made.wording,
            ]
            for made in each.commonest
        ]
    queue: list[list[Cell]] = [["id", "name", "note"]]
    queue += [[None, each.file_name, each.trouble] for each in report.unmatched]
    queue += [[row.student.id, row.student.name, note] for row, notes in report.queue for note in notes]
    return {"Grades": report.table(), "Problems": problems, "Mistakes": mistakes, "Queue": queue}
