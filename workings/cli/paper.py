"""Commands for work that was done on paper."""

from pathlib import Path
from typing import Annotated

import typer

from workings.cli.options import (
    AssignmentName,
    By,
    Command,
    CourseFolder,
    DryRun,
    Group,
    OptionalWhy,
    Sections,
    open_assignment,
    time_in,
)
from workings.cli.run_action import act
from workings.cli.terminal import tell
from workings.errors import WorkingsError

app = typer.Typer(
    cls=Group, no_args_is_help=True, help="Type in or import answers from paper, and attach scans."
)

SheetCode = Annotated[
    str,
    typer.Option("--sheet", metavar="CODE", help="The code on the sheet, its start, or the student's id."),
]
SubmittedAt = Annotated[
    str, typer.Option(metavar="TIME", help="When it was handed in. Without this, it is on time.")
]


@app.command(cls=Command)
def enter(
    folder: CourseFolder,
    answers: Annotated[
        list[str], typer.Argument(metavar="PART=ANSWER...", help="Such as 1.1=0.25 or q1_p=0.25.")
    ],
    name: AssignmentName,
    sheet: SheetCode,
    submitted_at: SubmittedAt = "",
    why: OptionalWhy = None,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Mark the answers on one sheet. Entering a part again corrects it."""
    from workings.actions.paper import EnterPaper
    from workings.course.paper.transcripts import Transcript, find_sheet

    if odd := [each for each in answers if "=" not in each]:
        raise WorkingsError(f"`{odd[0]}` names no part. Write it like 1.1=0.25, in quotes if it has spaces.")
    typed = {part.strip(): text for part, _, text in (each.partition("=") for each in answers)}
    with open_assignment(folder, name) as assignment:
        moment = time_in(assignment.course, submitted_at)
        transcript = Transcript(find_sheet(assignment, sheet).code, typed)
        act(assignment.course, EnterPaper(assignment.id, transcript, moment), by, why, dry_run)


@app.command("export", cls=Command)
def export_blank(
    folder: CourseFolder,
    name: AssignmentName,
    out: Annotated[Path, typer.Option(help="The .xlsx or .csv file to write.")],
    sections: Sections = None,
) -> None:
    """Write a spreadsheet to type answers into, with a row for each sheet and a column for each part."""
    from workings.course.assignments.scheduling import in_sections
    from workings.course.paper.spreadsheet import write_blank

    if out.exists():
        raise WorkingsError(
            f"{out} exists, and may hold answers that are not imported yet. Use another name."
        )
    with open_assignment(folder, name) as assignment:
        write_blank(assignment, in_sections(assignment.students, sections or ()), out)
        tell(f"Wrote {out}. Fill it in, then run `workings paper import`.")


@app.command("import", cls=Command)
def import_answers(
    folder: CourseFolder,
    path: Annotated[Path, typer.Argument(metavar="FILE", help="The filled spreadsheet.", show_default=False)],
    name: AssignmentName,
    submitted_at: SubmittedAt = "",
    why: OptionalWhy = None,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Mark the answers in a spreadsheet. If any row is at fault, none is entered."""
    from workings.actions.paper import ImportPaper

    with open_assignment(folder, name) as assignment:
        moment = time_in(assignment.course, submitted_at)
        act(assignment.course, ImportPaper(assignment.id, path, moment), by, why, dry_run)


@app.command(cls=Command)
def attach(
    folder: CourseFolder,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="JPEG, PNG, WebP or PDF.")],
    name: AssignmentName,
    sheet: SheetCode,
    why: OptionalWhy = None,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Attach scans or photos of one sheet. Staff see them beside its answers."""
    from workings.actions.paper import AttachScans
    from workings.course.paper.transcripts import find_sheet

    with open_assignment(folder, name) as assignment:
        student = assignment.find_student(find_sheet(assignment, sheet).student)
        action = AttachScans(assignment.id, student, [(each.name, each.read_bytes()) for each in files])
        act(assignment.course, action, by, why, dry_run)
