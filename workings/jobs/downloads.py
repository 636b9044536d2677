"""The files that staff can download, each written by a job in another process."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

from workings.actions import exports
from workings.actions.action import Outcome, open_by_id
from workings.actions.export_formats import Export
from workings.common.files import without_folders
from workings.common.progress import Progress
from workings.course.assignments.scheduling import in_sections
from workings.course.grades.marks_sheet import write_sheet
from workings.course.paper.spreadsheet import write_blank
from workings.errors import counted
from workings.jobs.tracker import JobResult
from workings.store.backup import write_backup
from workings.store.course import Course

# It writes the file that it is given, and returns notes.
Writer: TypeAlias = Callable[[Course, Progress, Path], list[str]]


def write(course: Course, progress: Progress, *, folder: Path, name: str, writer: Writer) -> JobResult:
    """Several files are handed over as one zip."""
    (out := folder / "out").mkdir()
    path = out / name.replace(" ", "_")
    notes = [without_folders(each, out, folder / "in") for each in writer(course, progress, path)]
    if len(list(out.iterdir())) > 1:
        path = Path(shutil.make_archive(str(folder / path.stem), "zip", out))
    return JobResult(Outcome(notes=notes), path)


def export(
    course: Course, progress: Progress, out: Path, *, assignment: str, form: Export, options: exports.Options
) -> list[str]:
    return exports.export(open_by_id(course, assignment), form, out, options, progress)


def marks_sheet(
    course: Course,
    progress: Progress,
    out: Path,
    *,
    assignment: str,
    sections: Sequence[str],
    everything: bool,
) -> list[str]:
    opened = open_by_id(course, assignment)
    rows = write_sheet(opened, in_sections(opened.students, sections), out, everything, progress)
    return [f"It has {counted(rows, 'answer')}. Fill in the score column, then upload it."]


def paper_answers(
    course: Course, _: Progress, out: Path, *, assignment: str, sections: Sequence[str]
) -> list[str]:
    opened = open_by_id(course, assignment)
    write_blank(opened, in_sections(opened.students, sections), out)
    return ["Type each answer as it was written, then upload it."]


def totals(course: Course, progress: Progress, out: Path, *, sections: Sequence[str]) -> list[str]:
    exports.export_totals(course, exports.totals(course, sections, None, progress), out)
    return []


def course_links(course: Course, _: Progress, out: Path, *, sections: Sequence[str], url: str) -> list[str]:
    students = in_sections(list(course.gradebook.students().values()), sections)
    return exports.export_links(course, [each for each in students if each.is_enrolled], out, url)


def backup(course: Course, _: Progress, out: Path) -> list[str]:
    return write_backup(course, out)
