"""Commands that make an assignment, and change what it is."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from workings.cli import decisions
from workings.cli.course import Roster
from workings.cli.options import (
    AsJson,
    AssignmentName,
    By,
    Cluster,
    Command,
    CourseFolder,
    DryRun,
    Group,
    OptionalWhy,
    RunUnisolated,
    Sections,
    StudentNames,
    named,
    open_assignment,
    open_course,
)
from workings.cli.run_action import act
from workings.cli.terminal import emit, progress, say, table, tell
from workings.errors import WorkingsError

app = typer.Typer(
    cls=Group,
    no_args_is_help=True,
    help="List, change, rename or delete assignments, save one, or run its code again.",
)

SetName = Annotated[str, typer.Option("--set", metavar="NAME", help="The default is temperature.")]
Problems = Annotated[
    list[str] | None,
    typer.Option("--problems", "--problem", "-p", help="Only these: numbers or ids, such as 1-6,9."),
]
Pools = Annotated[
    list[str] | None,
    typer.Option("--pool", help='Such as "3 of 1-8": each student gets their own 3. It can be repeated.'),
]


def generate(
    folder: CourseFolder,
    name: Annotated[
        str | None, typer.Option("--assignment", "-a", metavar="NAME", help="Its name, such as hw5.")
    ] = None,
    roster: Roster = None,
    sections: Sections = None,
    set_name: SetName = "",
    problems: Problems = None,
    pools: Pools = None,
    source: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help="A file from `workings assignment save`.")
    ] = None,
    title: decisions.Title = None,
    decimals: Annotated[
        int | None, typer.Option(min=1, max=10, help="Decimals to keep in each step. The default is 4.")
    ] = None,
    mode: decisions.WayOfWorking = None,
    draft: decisions.Draft = None,
    opens: decisions.Opens = None,
    time_limit: decisions.TimeLimit = None,
    due: decisions.Due = None,
    late_penalty: decisions.LatePenalty = None,
    feedback: decisions.FeedbackLevel = None,
    weight: decisions.Weight = None,
    hold_marks: decisions.HoldMarks = None,
    seconds_per_statement: decisions.SecondsPerStatement = None,
    seconds_per_notebook: decisions.SecondsPerNotebook = None,
    memory_mb: decisions.MemoryMb = None,
    otter: Annotated[
        bool | None,
        typer.Option("--otter/--no-otter", help="Give handouts otter's checks and export. It is remembered."),
    ] = None,
    start_over: Annotated[
        bool, typer.Option("--start-over", help="Discard this assignment's handouts first.")
    ] = False,
    why: OptionalWhy = None,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Write a notebook for each student. A second run changes nobody's numbers, and adds late enrolments."""
    from workings.actions.assignments import Generate
    from workings.common.times import now
    from workings.course.assignments.assignment_file import read_order
    from workings.course.assignments.contents import Choice
    from workings.course.assignments.issuing import Order
    from workings.course.roster import RosterFile
    from workings.store.assignment import Assignment

    if name is None and not source:
        raise WorkingsError("Name the assignment, with --assignment NAME.")
    with open_course(folder) as course:
        choice = Choice.read(course.catalog, set_name, problems or (), pools or ())
        base = read_order(course, source, name or "", choice) if source else Order(name or "", choice)
        settings = decisions.policy_changes(
            course,
            due,
            opens,
            mode=mode,
            draft=draft,
            time_limit=time_limit,
            late_penalty=late_penalty,
            feedback=feedback,
            title=title,
            weight=weight,
            hold_marks=hold_marks,
            otter=otter,
            seconds_per_statement=seconds_per_statement,
            seconds_per_notebook=seconds_per_notebook,
            memory_mb=memory_mb,
        )
        # With a new deadline, last term's for a section must not make its students late from the start.
        dues = {each: at for each, at in base.section_dues.items() if "due" not in settings or at > now()}
        order = replace(
            base,
            section_dues=dues,
            decimals=decimals or base.decimals,
            settings={**base.settings, **settings},
            roster=RosterFile.read(roster) if roster else None,
            sections=sections or (),
            start_over=start_over,
        )
        act(course, Generate(order), by, why, dry_run)
        if not dry_run:
            tell(f"Handouts: {Assignment.open(course, order.name).folder / 'handouts'}")


def key(
    folder: CourseFolder,
    name: AssignmentName,
    students: StudentNames = None,
    sections: Sections = None,
    as_json: AsJson = False,
    solutions: Annotated[
        bool, typer.Option("--solutions", help="Write a page of worked solutions for each student.")
    ] = False,
) -> None:
    """Print the answer key and the accepted ranges, for staff only."""
    from workings.common.files import write_text
    from workings.course.assignments.scheduling import in_sections
    from workings.generators.variant_line import variant_line
    from workings.solutions.rendering.templates import render

    with open_assignment(folder, name) as assignment:
        chosen = named(assignment, students) if students else in_sections(assignment.students, sections or ())
        for each in progress(chosen, "Writing solutions") if solutions else chosen:
            if not (issued := assignment.current_sheet(each)):
                continue
            sheet, heading = assignment.sheet(issued), f"{each.id} {each.name}"
            if solutions:
                title = f"{assignment.title}: key for {heading}"
                page = render("html/sheets.html.j2", title=title, sheets=[sheet], with_solutions=True)
                write_text(assignment.path_for(each, "keys", ".html"), page)
            if as_json:
                for question in sheet.questions:
                    emit(
                        {"student": each.id, "sheet": issued.code, **variant_line(question, with_ranges=True)}
                    )
            elif not solutions:
                lines = [
                    f"  {one.variable(part)} = {part.shown_answer}"
                    + (f"  # accepts {part.latitude}" if part.ranges else "")
                    for one in sheet.questions
                    for part in one.parts
                ]
                say("\n".join([f"{heading} ({issued.code})", *lines, ""]))
        if solutions:
            tell(f"Keys: {assignment.folder / 'keys'}")


@app.command("list", cls=Command)
def list_assignments(folder: CourseFolder) -> None:
    """List a course's assignments."""
    from workings.common.times import show_time
    from workings.store.assignment import Assignment

    with open_course(folder) as course:
        rows: list[tuple[str, ...]] = [("name", "title", "students", "points", "weight", "due")]
        for each in Assignment.all_of(course):
            numbers = (f"{number:g}" for number in (len(each.students), each.points, each.policy.weight))
            rows.append((each.name, each.policy.title, *numbers, show_time(each.policy.due, course.zone)))
        table(rows)


@app.command(cls=Command)
def change(
    folder: CourseFolder,
    name: AssignmentName,
    set_name: SetName = "",
    problems: Problems = None,
    pools: Pools = None,
    why: OptionalWhy = None,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Give an assignment these problems in place of its own. Those that stay keep their numbers and marks."""
    from workings.actions.assignments import ChangeProblems
    from workings.course.assignments.contents import Choice

    with open_assignment(folder, name) as assignment:
        own_set = next(iter(assignment.problems.values())).set.name
        within = set_name or (own_set if problems or pools else "")
        choice = Choice.read(assignment.course.catalog, within, problems or (), pools or ())
        act(assignment.course, ChangeProblems(assignment.id, choice), by, why, dry_run)


@app.command(cls=Command)
def rerun(
    folder: CourseFolder,
    name: AssignmentName,
    students: StudentNames = None,
    everything: Annotated[bool, typer.Option("--all", help="Also work in which no code failed.")] = False,
    cluster: Cluster = "",
    run_unisolated: RunUnisolated = False,
    why: OptionalWhy = None,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Run again the submissions whose code failed or was not run, as after raising a limit."""
    from workings.actions.submissions import RunCodeAgain

    with open_assignment(folder, name) as assignment:
        chosen = named(assignment, students) if students else ()
        action = RunCodeAgain(assignment.id, chosen, everything, cluster, run_unisolated)
        act(assignment.course, action, by, why, dry_run)


@app.command(cls=Command)
def rename(
    folder: CourseFolder,
    name: AssignmentName,
    new_name: Annotated[
        str, typer.Option("--to", metavar="NAME", help="The new name, which is its folder's too.")
    ],
    why: OptionalWhy = None,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Rename an assignment. Its numbers, handouts and links all stay good."""
    from workings.actions.assignments import Rename

    with open_assignment(folder, name) as assignment:
        act(assignment.course, Rename(assignment.id, new_name), by, why, dry_run)


@app.command(cls=Command)
def delete(
    folder: CourseFolder,
    name: AssignmentName,
    why: OptionalWhy = None,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Take an assignment out of the course. `workings undo` brings it back whole."""
    from workings.actions.assignments import Delete

    with open_assignment(folder, name) as assignment:
        act(assignment.course, Delete(assignment.id), by, why, dry_run)


@app.command(cls=Command)
def save(
    folder: CourseFolder,
    name: AssignmentName,
    out: Annotated[Path, typer.Option(help="The .yaml file to write.")],
) -> None:
    """Write an assignment's problems and settings as YAML, for `workings generate --from`."""
    from workings.common.files import write_text
    from workings.course.assignments.assignment_file import as_yaml

    with open_assignment(folder, name) as assignment:
        write_text(out, as_yaml(assignment))
        tell(f"Wrote {out}. It names its problems, so take the course's `problems` folder along with it.")
