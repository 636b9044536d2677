"""Marks and comments entered through a spreadsheet."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from workings.autograder.marking.results import Verdict, tidy_score
from workings.autograder.marking.sheet_result import MarkedPart
from workings.common.amounts import read_amount
from workings.common.files import replacing
from workings.common.progress import Progress, quietly
from workings.common.students import Student
from workings.course.grades.overrides import (
    CheckedEntry,
    Entry,
    check_entry,
    find_part,
    last_touched,
    save_entry,
    version_of,
)
from workings.course.grades.scoring import Grade, grade_student
from workings.course.prose.figures import pictures_in
from workings.course.roster import student_in_spreadsheet
from workings.errors import WorkingsError, counted
from workings.platforms.spreadsheets.tables import is_summary, naming_the_row, read_table, write_table
from workings.solutions.rendering.markup import as_plain
from workings.store.assignment import Assignment
from workings.store.journal import ActionContext, Topic
from workings.store.records import Ruling
from workings.store.results.mark_basis import as_shown

# `row check` holds the sheet's format version, the answer's basis, and the mark that the row came out with.
COLUMNS = [
    "id", "part", "question", "answer", "rubric", "verdict", "out of", "score", "comment", "why", "row check",
]  # fmt: skip
_NEEDED = ("id", "part", "score")


def write_sheet(
    assignment: Assignment,
    students: Sequence[Student],
    path: Path,
    everything: bool,
    progress: Progress = quietly,
) -> int:
    """One row for each answer that awaits a person, part by part. Returns how many."""
    by_part: dict[str, list[list[str | float | None]]] = {}
    for student in progress(students, "Gathering answers"):
        grade = grade_student(assignment, student)
        pictures = pictures_in(grade)
        for each in grade.marked.parts if grade.marked else ():
            result, rows = each.result, by_part.setdefault(each.variable, [])
            is_stale = each.variable in grade.judged.to_confirm
            if everything or is_stale or result.verdict in (Verdict.NEEDS_REVIEW, Verdict.UNREADABLE):
                rubric = "\n".join(f"- {as_plain(item)}" for item in each.part.rubric) or result.message
                if each.variable in pictures:
                    checks = result.accepted if each.part.is_prose else ""
                    rubric += f"\nThis answer has a figure, which the web app shows. {checks}".rstrip()
                verdict = (
                    f"{result.verdict}, {result.score:g}" if result.score is not None else str(result.verdict)
                )
                question = [each.variable, as_plain(each.part.ask), result.typed, rubric]
                check = f"1/{version_of(grade, each)}"
                status = [verdict + (" (changed since)" if is_stale else ""), tidy_score(result.max_score)]
                rows.append([student.id, *question, *status, None, result.comment, "", check])
    table = [row for rows in by_part.values() for row in rows]
    with replacing(path) as draft:
        write_table(draft, {"Marks": [COLUMNS, *table]})
    return len(table)


def read_sheet(assignment: Assignment, path: Path, context: ActionContext) -> list[str]:
    """Enters every filled row, or none if any is at fault."""
    by_student: dict[str, list[tuple[int, dict[str, str]]]] = {}
    notes = []
    for number, row in _filled_rows(path):
        if _is_total(row):
            notes.append(f"Row {number} names no answer, so it was taken for a total and skipped.")
        else:
            by_student.setdefault(row["id"], []).append((number, row))
    book = assignment.course.gradebook
    # Checking a row needs its key, which is slow, so all are checked before the write lock is taken.
    start, seen = book.head(), dict[tuple[str, str], int]()
    checked = {name: _check_rows(assignment, path, name, rows, seen) for name, rows in by_student.items()}
    with book.transaction():
        changed = {student for student, _, _ in book.changed_since(start, assignment.id) if student}
        is_all_changed = (
            book.last_change(assignment.id, Topic.CONTENTS) > start or book.last_erasure() > start
        )
        for name, (student, _) in checked.items():
            if is_all_changed or student in changed:
                checked[name] = _check_rows(assignment.fresh(), path, name, by_student[name], seen)
        for student, entries in checked.values():
            for number, why, entry in entries:
                with naming_the_row(path, number):
                    save_entry(assignment, student, entry, replace(context, why=why or context.why))
    return [*notes, f"Entered {counted(sum(len(each) for _, each in checked.values()), 'row')}."]


def _check_rows(
    assignment: Assignment,
    path: Path,
    name: str,
    rows: list[tuple[int, dict[str, str]]],
    seen: dict[tuple[str, str], int],
) -> tuple[str, list[tuple[int, str, CheckedEntry]]]:
    """The student's id, and the number, reason and entry of each of their rows that changes something.

    `seen` gathers the row that marks each answer.
    """
    with naming_the_row(path, rows[0][0]):
        grade, entries = grade_student(assignment, student_in_spreadsheet(assignment, name)), []
    for number, row in rows:
        with naming_the_row(path, number):
            marked = find_part(grade, row["part"])
            if (twin := seen.setdefault((grade.student.id, marked.variable), number)) != number:
                raise WorkingsError(f"It marks the same answer as row {twin}. Delete one of them.")
            if entry := _entry(grade, marked, row):
                entries.append((number, row.get("why", ""), check_entry(grade, marked, entry)))
    return grade.student.id, entries


def _filled_rows(path: Path) -> Iterable[tuple[int, dict[str, str]]]:
    header: Sequence[str] = []
    for number, cells in enumerate(read_table(path.name, path.read_bytes()).rows, start=1):
        if not header:
            names = [" ".join(cell.lower().replace("_", " ").split()) for cell in cells]
            header = names if all(each in names for each in _NEEDED) else []
            continue
        row = dict.fromkeys(header, "") | {
            name: cell.strip() for name, cell in zip(header, cells, strict=False)
        }
        if row["id"].lower() != "id" and (row["score"] or row.get("comment")):
            yield number, row
    if not header:
        raise WorkingsError(
            f"{path} has no row with the headings {', '.join(_NEEDED)}. Fill in an exported marks sheet.",
            remedy="`workings marks export` writes one.",
        )


def _is_total(row: dict[str, str]) -> bool:
    if row.get("row check") or (row["id"] and row["part"]):
        return False
    label = row["id"] or row["part"]
    return not label or any(map(is_summary, label.split()))


def _entry(grade: Grade, marked: MarkedPart, row: dict[str, str]) -> Entry | None:
    score = read_amount(row["score"], f"The score `{row['score']}`") if row["score"] else None
    given = grade.judged.latest(Ruling.MARK, marked.variable)
    if given and given.value == score and marked.variable not in grade.judged.to_confirm:
        score = None
    comment = row.get("comment", "")
    entry = Entry(marked.variable, score, comment if comment and comment != marked.result.comment else None)
    if entry == Entry(marked.variable):
        return None
    if check := row.get("row check", "").lower():
        _, seen_basis, seen_state, *_ = [*check.split("/"), "", ""]
        if seen_basis != as_shown(marked.part, marked.result):
            raise WorkingsError(
                "The answer has changed since this sheet was made. Delete the row, and export it again."
            )
        latest = given or grade.judged.latest(Ruling.COMMENT, marked.variable)
        if latest and seen_state != last_touched(grade, marked):
            raise WorkingsError(
                f"{latest.who} has marked this answer since the sheet was made. "
                "Delete the row, or empty its `row check` to overrule that."
            )
    return entry
