"""Commands about a course as a whole."""

from pathlib import Path
from typing import Annotated

import typer

from workings.cli.options import (
    AsJson,
    By,
    CourseFolder,
    DryRun,
    OptionalWhy,
    Sections,
    StudentName,
    StudentNames,
    Undo,
    Why,
    open_course,
)
from workings.cli.run_action import act
from workings.cli.terminal import emit, progress, table, tell
from workings.errors import WorkingsError
from workings.store.policy_choices import OwnPractice

Roster = Annotated[Path | None, typer.Option(help="CSV or xlsx: id,name,email, or your platform's export.")]


def init(
    folder: CourseFolder,
    title: Annotated[str, typer.Option(help="Printed on handouts and reports.")] = "",
    time_zone: Annotated[str, typer.Option(help="For due dates, such as Europe/London.")] = "",
    new_secret: Annotated[
        bool, typer.Option("--new-secret", help="Replace a secret.txt that is lost for good.")
    ] = False,
    run_python: Annotated[
        bool, typer.Option("--run-python", help="Let the course's own problems run their Python.")
    ] = False,
) -> None:
    """Make a course folder: settings, a secret, a gradebook, and room for your own problems."""
    from workings.solutions.definition.catalog import COURSE_FILE
    from workings.store.course import Course
    from workings.store.secret import replace_lost_secret

    existed = (folder / COURSE_FILE).exists()
    with Course.create(folder, title, time_zone) as course:
        if run_python:
            course.choose_to_run_python()
            tell("The course's own problems may now run their Python.")
        if existed and new_secret:
            replace_lost_secret(folder, course.gradebook)
            tell(
                "The course has a new secret. Each link that was sent out works until links are "
                "next exported."
            )
            return
        if existed and run_python:
            return
        tell(
            f"{folder} is a course already. Nothing was changed." if existed else f"Made the course {folder}."
        )
        tell(f"Next: workings generate {folder} --assignment hw1 --roster ROSTER.csv")


def enrol(
    folder: CourseFolder,
    roster: Roster = None,
    students: StudentNames = None,
    section: Annotated[
        str | None, typer.Option(metavar="NAME", help="With --student: move them to this section.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="With --student: correct their name.")] = None,
    email: Annotated[str | None, typer.Option(help="With --student: correct their email.")] = None,
    time_factor: Annotated[
        float | None,
        typer.Option(metavar="N", help="With --student: multiply every time limit by this, such as 1.5."),
    ] = None,
    why: OptionalWhy = None,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Put a roster in the course, or change one student's details. Nobody is removed."""
    from workings.actions.roster import EditStudent, Enrol, MoveToSection
    from workings.course.roster import RosterFile, find_student

    given = {"name": name, "email": email, "time_factor": time_factor}
    fields = {field: value for field, value in given.items() if value is not None}
    if bool(roster) == bool(students) or bool(students) == (section is None and not fields):
        raise WorkingsError(
            "Give either --roster, or --student with --section, --name, --email or --time-factor."
        )
    if students and students[1:] and fields.keys() & {"name", "email"}:
        raise WorkingsError("A name or an email is one student's. Give one --student.")
    with open_course(folder) as course:
        if roster:
            act(course, Enrol(RosterFile.read(roster)), by, why, dry_run)
            tell("`workings generate` gives sheets to whoever has none yet.")
        chosen = [find_student(course, each) for each in students or ()]
        for each in chosen if fields else ():
            act(course, EditStudent(each, fields), by, why, dry_run)
        if chosen and section is not None:
            act(course, MoveToSection(chosen, section), by, why, dry_run)


def drop(
    folder: CourseFolder,
    students: StudentNames = None,
    undo: Undo = False,
    why: OptionalWhy = None,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Take students out of reports and exports, and close their links. Their work is kept."""
    from workings.actions.roster import Drop
    from workings.course.roster import find_student

    if not students:
        raise WorkingsError("Say whom this is for, with --student ID.")
    with open_course(folder) as course:
        chosen = [find_student(course, each) for each in students]
        act(course, Drop(chosen, undo), by, why, dry_run)


def erase(
    folder: CourseFolder,
    student: StudentName,
    why: Why,
    apply: Annotated[bool, typer.Option("--apply", help="Do it. Without this, it is a preview.")] = False,
    by: By = "",
) -> None:
    """Erase a student for good, with their work and names. To keep their work, use `drop`."""
    from workings.actions.roster import Erase
    from workings.course.roster import find_student

    with open_course(folder) as course:
        found = find_student(course, student)
        tell(f"The student is {found.name} ({found.id}).")
        act(course, Erase(found), by, why, dry_run=not apply)
        if not apply:
            tell("To erase them, run it again with --apply.")


def links(
    folder: CourseFolder,
    out: Annotated[Path | None, typer.Option(help="Write a .csv or .xlsx file, for a mail merge.")] = None,
    public_url: Annotated[str, typer.Option(metavar="URL", help="The server's address.")] = "",
    sections: Sections = None,
    students: StudentNames = None,
    revoke: Annotated[
        bool, typer.Option("--revoke", help="With --student: replace all their links.")
    ] = False,
    why: OptionalWhy = None,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Write out each student's link to the whole course, or replace one that has got out."""
    from workings.actions.exports import export_links
    from workings.actions.roster import ReplaceLinks
    from workings.course.assignments.scheduling import in_sections
    from workings.course.roster import find_student

    if revoke and not students:
        raise WorkingsError("Say whose link to replace, with --student ID.")
    if not (revoke or out) or bool(out) != bool(public_url):
        raise WorkingsError("Give --out for the file to write, and --public-url for the server's address.")
    with open_course(folder) as course:
        named = [find_student(course, each) for each in students or ()]
        everyone = in_sections(named or list(course.gradebook.students().values()), sections or ())
        chosen = [each for each in everyone if each.is_enrolled]
        if revoke:
            act(course, ReplaceLinks(chosen), by, why, dry_run)
        if out and not dry_run:
            tell("\n".join([*export_links(course, chosen, out, public_url), f"Wrote {out}."]))


def rules(
    folder: CourseFolder,
    own_practice: Annotated[
        OwnPractice | None,
        typer.Option(help="Which of your own problems students may practise. `all` includes drafts."),
    ] = None,
    drop_lowest: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Assignments left out of each total.")
    ] = None,
    visitors_run_code: Annotated[
        bool | None,
        typer.Option(
            "--visitors-run-code/--no-visitors-run-code",
            help="Whether people with no link may have their code run as they practise.",
        ),
    ] = None,
    why: OptionalWhy = None,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Show or change the settings of the whole course."""
    from workings.actions.roster import ChangeRules

    given = {"own_practice": own_practice, "drop_lowest": drop_lowest, "visitors_run_code": visitors_run_code}
    with open_course(folder) as course:
        if wanted := {name: value for name, value in given.items() if value is not None}:
            act(course, ChangeRules(wanted), by, why, dry_run)
        shown = dict(course.rules) | {"visitors_run_code": "yes" if course.rules.visitors_run_code else "no"}
        table(
            [("setting", "value"), *((name.replace("_", " "), str(value)) for name, value in shown.items())]
        )


def totals(
    folder: CourseFolder,
    drop_lowest: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Try leaving out N assignments. `workings rules` sets it."),
    ] = None,
    sections: Sections = None,
    out: Annotated[Path | None, typer.Option(help="Write a .csv or .xlsx file.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show each student's percentage in each assignment, and their weighted total."""
    from workings.actions import exports

    with open_course(folder) as course:
        found = exports.totals(course, sections or (), drop_lowest, progress)
        if out:
            exports.export_totals(course, found, out)
            tell(f"Wrote {out}.")
        if as_json:
            for each in found:
                emit(each.as_json())
        elif not out:
            rows = [("id", "name", "section", *course.gradebook.assignment_names().values(), "total")]
            for each in found:
                cells = [
                    _percent(r.percent, r.remark, r.assignment.name in each.dropped) for r in each.results
                ]
                rows.append(
                    (
                        each.student.id,
                        each.student.name,
                        each.student.section,
                        *cells,
                        _percent(each.percent, "unsettled" if each.unsettled else ""),
                    )
                )
            table(rows)
        if pending := sum(any(result.remark == "pending" for result in each.results) for each in found):
            tell(f"Totals that leave out points still to be marked: {pending}.")
        if unsettled := sum(bool(each.unsettled) for each in found):
            tell(
                f"Warning: totals that leave out work that could not be read: {unsettled}. "
                "Replace it, mark it as a whole, or set it aside. `workings queue` lists it."
            )


def _percent(percent: float | None, remark: str = "", is_dropped: bool = False) -> str:
    remarks = ", ".join(filter(None, [remark, "dropped" if is_dropped else ""]))
    if percent is None:
        return remarks or "-"
    return f"{percent:.1f} ({remarks})" if remarks else f"{percent:.1f}"


def backup(folder: CourseFolder, out: Annotated[Path, typer.Option(help="The .zip file to write.")]) -> None:
    """Write a zip that unpacks to a whole course folder. It is safe while the course is served."""
    from workings.store.backup import write_backup

    with open_course(folder) as course:
        tell("\n".join([f"Wrote {out}.", *write_backup(course, out)]))


def restore(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A zip from `workings backup`.", show_default=False)
    ],
    folder: CourseFolder,
) -> None:
    """Unpack a backup into a course folder that is not being served. What it held is kept beside it."""
    from workings.store import restore as restoring

    notes = restoring.restore(file, folder)
    tell("\n".join([f"Restored {folder} from {file}.", *notes]))
