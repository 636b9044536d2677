"""Commands about submitted files, and the queue of what awaits a person."""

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
    StudentName,
    StudentNames,
    Undo,
    Why,
    named,
    open_assignment,
)
from workings.cli.run_action import act
from workings.cli.terminal import progress, say, table, tell
from workings.errors import counted

app = typer.Typer(
    cls=Group, no_args_is_help=True, help="Give a submitted file to a student, set it aside, or set its time."
)

Number = Annotated[
    int, typer.Argument(metavar="ATTEMPT", help="Its number in `workings queue` or `workings attempts`.")
]


def attempts(
    folder: CourseFolder,
    name: AssignmentName,
    student: StudentName,
    count: Annotated[
        int | None, typer.Option(metavar="ATTEMPT", help="Make this attempt the one that counts.")
    ] = None,
    undo: Undo = False,
    save: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write the submitted files to this folder.")
    ] = None,
    why: OptionalWhy = None,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """List a student's attempts, get their files back, or choose the one that counts."""
    from workings.actions.submissions import ChooseAttempt
    from workings.common.files import file_stem, replacing
    from workings.common.times import show_time
    from workings.course.grades.scoring import grade_student

    with open_assignment(folder, name) as assignment:
        chosen, book = assignment.find_student(student), assignment.course.gradebook
        if count is not None or undo:
            number = None if undo else count
            act(assignment.course, ChooseAttempt(assignment.id, chosen, number), by, why, dry_run)
        graded = grade_student(assignment, chosen)
        rows = [("attempt", "submitted", "file", "")]
        for each in [*graded.attempts, *book.attempts(assignment.id, chosen.id, set_aside=True)]:
            state = "counts" if graded.counts(each) else "set aside" if each.is_set_aside else each.fault
            rows.append(
                (str(each.id), show_time(each.submitted_at, assignment.course.zone), each.file_name, state)
            )
            if save:
                target = save / file_stem(f"{chosen.id}-{each.id}{Path(each.file_name).suffix[:8]}")
                with replacing(target) as draft:
                    draft.write_bytes(book.file(each.digest))
                tell(f"Wrote {target}.")
        table(rows)


def queue(
    folder: CourseFolder,
    name: AssignmentName,
    sections: Sections = None,
    dismissed: Annotated[
        bool, typer.Option("--dismissed", help="List what has been dealt with. With --dismiss, put it back.")
    ] = False,
    students: StudentNames = None,
    dismiss: Annotated[
        bool, typer.Option("--dismiss", help="With --student: their notes have been dealt with.")
    ] = False,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """List the files, flags and regrade requests that await a person."""
    from workings.actions.submissions import DismissNotes, RestoreNotes
    from workings.reports import queue as notes
    from workings.reports.summary_cache import gather

    with open_assignment(folder, name) as assignment:
        chosen = named(assignment, students) if students or dismiss else []
        report = gather(assignment, progress).of_sections(sections or ())
        items = [
            each
            for each in (report.dealt_with if dismissed else report.queue)
            if not chosen or each[0].student in chosen
        ]
        if dismiss:
            ids = {row.student.id: [notes.note_id(each) for each in texts] for row, texts in items}
            action = (RestoreNotes if dismissed else DismissNotes)(assignment.id, ids)
            act(assignment.course, action, by, None, dry_run)
            return
        files = [] if chosen else report.set_aside if dismissed else report.unmatched
        lines = [f"Attempt {each.id}, {each.file_name}: {each.trouble}" for each in files]
        lines += [f"{row.student.id}: {text}" for row, texts in items for text in texts]
        appeals = [
            each for row, each in report.appeals if not dismissed and (not chosen or row.student in chosen)
        ]
        lines += [f"{each.student} asks for a regrade of {each.variable}: {each.value}" for each in appeals]
        for line in lines:
            say(line)
        tell(f"{counted(len(lines), 'item')}.")


@app.command(cls=Command)
def give(
    folder: CourseFolder,
    number: Number,
    name: AssignmentName,
    student: StudentName,
    why: OptionalWhy = None,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Give a file that is nobody's, or the wrong student's, to a student."""
    from workings.actions.submissions import GiveFile

    with open_assignment(folder, name) as assignment:
        chosen = assignment.find_student(student)
        act(assignment.course, GiveFile(assignment.id, number, chosen), by, why, dry_run)


@app.command(cls=Command)
def aside(
    folder: CourseFolder,
    number: Number,
    name: AssignmentName,
    why: OptionalWhy = None,
    undo: Undo = False,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Set a file aside. It leaves the queue, counts for nothing, and is hidden from the student."""
    from workings.actions.submissions import BringBack, SetAside

    with open_assignment(folder, name) as assignment:
        act(assignment.course, (BringBack if undo else SetAside)(assignment.id, number), by, why, dry_run)


@app.command(cls=Command)
def time(
    folder: CourseFolder,
    number: Number,
    name: AssignmentName,
    at: Annotated[str, typer.Option(metavar="TIME", help="When it was handed in.")],
    why: Why,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Say when a file was handed in, in place of any time that its platform gives."""
    from workings.actions.submissions import SetTime
    from workings.common.times import read_time

    with open_assignment(folder, name) as assignment:
        moment = read_time(at, assignment.course.zone)
        act(assignment.course, SetTime(assignment.id, number, moment), by, why, dry_run)
