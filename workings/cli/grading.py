"""Commands that turn submissions into grades."""

from pathlib import Path
from typing import Annotated

import typer

from workings.actions.export_formats import DEFAULT_VARIANTS, Export
from workings.cli.options import (
    AssignmentName,
    By,
    Cluster,
    CourseFolder,
    DryRun,
    OptionalWhy,
    RunUnisolated,
    Sections,
    StudentName,
    open_assignment,
    time_in,
)
from workings.cli.run_action import act, tell_next_steps
from workings.cli.terminal import progress, say, table, tell
from workings.errors import WorkingsError, remedies_of


def grade(
    folder: CourseFolder,
    path: Annotated[
        Path, typer.Argument(help="A notebook, a folder, or the zip from your platform.", show_default=False)
    ],
    name: AssignmentName,
    student: Annotated[
        str, typer.Option(metavar="ID", help="Give this file to one student, whatever it says.")
    ] = "",
    by_sheet_code: Annotated[
        bool,
        typer.Option("--by-sheet-code", help="Use the sheet code where the platform names someone unknown."),
    ] = False,
    submitted_at: Annotated[str, typer.Option(metavar="TIME", help="When these files were handed in.")] = "",
    file_times: Annotated[
        bool,
        typer.Option(
            "--file-times", help="Judge lateness by each file's own time, where the platform gives none."
        ),
    ] = False,
    rerun: Annotated[
        bool, typer.Option("--rerun", help="Run known files' code again, as after installing a package.")
    ] = False,
    run_unisolated: RunUnisolated = False,
    cluster: Cluster = "",
    why: OptionalWhy = None,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Grade submissions, and write the class report and a feedback page for each student."""
    from workings.actions.submissions import GradeFiles
    from workings.course.submissions.attempts import Instructions

    with open_assignment(folder, name) as assignment:
        instructions = Instructions(
            student=assignment.find_student(student) if student else None,
            by_sheet_code=by_sheet_code,
            submitted_at=time_in(assignment.course, submitted_at),
            use_file_times=file_times,
            rerun=rerun,
            run_unisolated=run_unisolated,
            cluster=cluster,
        )
        outcome = act(assignment.course, GradeFiles(assignment.id, path, instructions), by, why, dry_run)
        for report in outcome.reports:
            tell_next_steps(report)


def regrade(
    folder: CourseFolder,
    name: AssignmentName,
    apply: Annotated[bool, typer.Option("--apply", help="Make the changes.")] = False,
    why: OptionalWhy = None,
    by: By = "",
) -> None:
    """Show which marks your edits, or a release's rules, would change. Nothing changes without --apply."""
    from workings.actions.assignments import Regrade

    with open_assignment(folder, name) as assignment:
        outcome = act(assignment.course, Regrade(assignment.id), by, why, not apply)
        rows = [(each.student.id, *part) for each in outcome.effects for part in each.parts]
        rows += [
            (each.student.id, "total", each.before, each.after)
            for each in outcome.effects
            if each.gain and not each.parts
        ]
        if rows:
            table([("student", "part", "before" if apply else "now", "after the regrade"), *rows])
        rises, falls = (sum(sign * each.gain > 0 for each in outcome.effects) for sign in (1, -1))
        tell(f"Marks that change: {len(rows)}. Totals that rise: {rises}. Totals that fall: {falls}.")
        if outcome.action and not apply:
            tell("To go ahead, add --apply.")


def explain(
    folder: CourseFolder,
    name: AssignmentName,
    student: StudentName,
    part: Annotated[str, typer.Option(help="Only this part, such as q5_p, or this problem, such as 5.")] = "",
    attempt: Annotated[
        int | None, typer.Option(metavar="NUMBER", help="This attempt or try, in place of what counts.")
    ] = None,
) -> None:
    """Show what stands behind a student's marks: what was typed, how it was read, and the range accepted.

    For a mastery homework it shows every try.
    """
    from workings.course.grades.overrides import find_part
    from workings.course.grades.scoring import grade_student, with_attempt
    from workings.reports.evidence import evidence, parts_evidence

    with open_assignment(folder, name) as assignment:
        graded = grade_student(assignment, assignment.find_student(student))
        readable = [each for each in graded.attempts if not each.fault and attempt in (None, each.id)]
        if attempt is not None and not readable:
            raise WorkingsError(
                f"{graded.student.id} has no readable attempt {attempt}. See `workings attempts`."
            )
        is_problem = part.isdecimal() and int(part) in graded.results
        variable = find_part(graded, part).variable if part and not is_problem else ""
        say("\n".join(evidence(graded)))
        one_by_one = assignment.is_mastery or attempt is not None
        for shown in [with_attempt(graded, each) for each in readable] if one_by_one else [graded]:
            parts = shown.marked.parts if shown.marked else []
            parts = [
                each
                for each in parts
                if not part or part == str(each.question.number) or each.variable == variable
            ]
            if parts and one_by_one and shown.attempt:
                say(f"\nAttempt {shown.attempt.id}{' (counts)' if graded.counts(shown.attempt) else ''}")
            if parts:
                say("\n".join(parts_evidence(shown, parts)))


def export(
    folder: CourseFolder,
    form: Annotated[
        Export, typer.Argument(metavar="FORMAT", case_sensitive=False, help=f"One of {', '.join(Export)}.")
    ],
    name: AssignmentName,
    out: Annotated[Path, typer.Option(help="The file to write.")],
    sections: Sections = None,
    public_url: Annotated[str, typer.Option(metavar="URL", help="For links: the server's address.")] = "",
    sheet: Annotated[
        Path | None, typer.Option(help="The platform's own grade sheet. The default is the roster.")
    ] = None,
    column: Annotated[
        str | None,
        typer.Option(help="The platform's column, if it has neither the assignment's title nor its name."),
    ] = None,
    variants: Annotated[int, typer.Option(help="For a quiz: how many of each problem.")] = DEFAULT_VARIANTS,
    run_unisolated: Annotated[
        bool,
        typer.Option(
            "--run-unisolated",
            help="For otter: run notebooks' code even without isolation. It can then read the keys.",
        ),
    ] = False,
) -> None:
    """Write a platform's grade sheet or quiz, a workbook, sheets for paper, an otter zip, and more."""
    from workings.actions import exports

    options = exports.Options(sections or (), sheet, column, public_url, run_unisolated, variants)
    with open_assignment(folder, name) as assignment:
        notes = exports.export(assignment, form, out, options, progress)
        tell("\n".join([*notes, *remedies_of(notes), f"Wrote {out}."]))
