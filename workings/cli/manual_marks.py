"""Commands for marks that people give."""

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
    Sections,
    StudentName,
    StudentNames,
    Why,
    named,
    open_assignment,
    time_in,
)
from workings.cli.run_action import act
from workings.cli.terminal import progress, tell
from workings.errors import WorkingsError, counted

app = typer.Typer(
    cls=Group,
    no_args_is_help=True,
    help="Mark prose, override a mark or comment, one at a time or in a spreadsheet.",
)

PartName = Annotated[
    str,
    typer.Option(
        "--part",
        help="The answer's name on the handout, such as q5_p. Leave it out for work that cannot be read.",
    ),
]


@app.command(cls=Command)
def give(
    folder: CourseFolder,
    name: AssignmentName,
    student: StudentName,
    why: Why,
    part: PartName = "",
    score: Annotated[float | None, typer.Option(help="The points to give.")] = None,
    comment: Annotated[str | None, typer.Option(help="Shown to the student.")] = None,
    submitted_at: Annotated[
        str, typer.Option(metavar="TIME", help="For a mark for the whole: when the work was handed in.")
    ] = "",
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Mark one answer, override its mark, or comment on it. With no part, mark the assignment as a whole."""
    from workings.actions.marks import GiveMark, GiveTotal
    from workings.course.grades.overrides import Entry

    if score is None and comment is None:
        raise WorkingsError("Give --score, --comment, or both.")
    if submitted_at and part:
        raise WorkingsError(
            "--submitted-at is for a mark for the whole. `workings files time` sets a file's time."
        )
    if comment is not None and not part:
        raise WorkingsError("A comment is about one answer. Name it with --part.")
    with open_assignment(folder, name) as assignment:
        chosen, entry = assignment.find_student(student), Entry(part, score, comment)
        moment = time_in(assignment.course, submitted_at)
        action = (
            GiveMark(assignment.id, chosen, entry)
            if part
            else GiveTotal(assignment.id, chosen, score or 0, moment)
        )
        act(assignment.course, action, by, why, dry_run)


@app.command(cls=Command)
def withdraw(
    folder: CourseFolder,
    name: AssignmentName,
    student: StudentName,
    why: Why,
    part: PartName = "",
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Take back a mark and its comment, so that the automatic verdict holds again."""
    from workings.actions.marks import WithdrawMark

    with open_assignment(folder, name) as assignment:
        chosen = assignment.find_student(student)
        act(assignment.course, WithdrawMark(assignment.id, chosen, part), by, why, dry_run)


@app.command(cls=Command)
def reply(
    folder: CourseFolder,
    name: AssignmentName,
    student: StudentName,
    part: Annotated[str, typer.Option(help="The answer's name, as `workings queue` gives it.")],
    text: Annotated[str, typer.Option(help="Shown to the student.")],
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Answer a regrade request, which closes it. `give` changes the mark."""
    from workings.actions.marks import ReplyToRequest
    from workings.course.grades.overrides import Entry

    with open_assignment(folder, name) as assignment:
        action = ReplyToRequest(assignment.id, assignment.find_student(student), text, Entry(part))
        act(assignment.course, action, by, f"A regrade request was answered: {text}", dry_run)


@app.command("follow-through", cls=Command)
def follow_through(
    folder: CourseFolder,
    name: AssignmentName,
    why: Why,
    grant: Annotated[bool, typer.Option("--grant/--refuse", help="Give the marks, or give 0 for them.")],
    students: StudentNames = None,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Grant or refuse all the follow-through marks that are held on a student's work."""
    from workings.actions.marks import RuleOnFollowThrough

    with open_assignment(folder, name) as assignment:
        chosen = named(assignment, students)
        act(assignment.course, RuleOnFollowThrough(assignment.id, chosen, grant), by, why, dry_run)


@app.command("export", cls=Command)
def export_sheet(
    folder: CourseFolder,
    name: AssignmentName,
    out: Annotated[Path, typer.Option(help="The .xlsx or .csv file to write.")],
    sections: Sections = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Include the answers that already have a mark.")
    ] = False,
) -> None:
    """Write the answers that await a person to a spreadsheet, with their rubrics."""
    from workings.course.assignments.scheduling import in_sections
    from workings.course.grades.marks_sheet import write_sheet

    if out.exists():
        raise WorkingsError(
            f"{out} exists, and may hold marks that are not imported yet. Delete it, or use another name."
        )
    with open_assignment(folder, name) as assignment:
        rows = write_sheet(
            assignment, in_sections(assignment.students, sections or ()), out, everything, progress
        )
        tell(f"Wrote {counted(rows, 'answer')} to {out}. Fill in `score`, then run `workings marks import`.")


@app.command("import", cls=Command)
def import_sheet(
    folder: CourseFolder,
    path: Annotated[Path, typer.Argument(metavar="FILE", help="The filled spreadsheet.", show_default=False)],
    name: AssignmentName,
    why: Annotated[str | None, typer.Option(help="The reason for rows that give none.")] = None,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Enter the scores and comments from a filled spreadsheet. If any row is at fault, none is entered."""
    from workings.actions.marks import ImportMarks

    with open_assignment(folder, name) as assignment:
        act(assignment.course, ImportMarks(assignment.id, path), by, why, dry_run)
