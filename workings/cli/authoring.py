"""Commands for people who write problems."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from workings.cli.options import AsJson, CourseFolder, open_catalog
from workings.cli.terminal import emit, progress, say, table, tell
from workings.errors import WorkingsError, counted

if TYPE_CHECKING:
    from workings.generators.verification.sweep import Findings


def new(
    folder: CourseFolder,
    set_name: Annotated[
        str, typer.Argument(metavar="SET", help="A new or existing set. A shipped one is copied for editing.")
    ],
    problem: Annotated[
        str | None,
        typer.Argument(metavar="[PROBLEM]", help="The new problem's id. The default is SET-01, and so on."),
    ] = None,
) -> None:
    """Start a set or a problem in a course, from a working example."""
    from workings.generators.scaffold import scaffold
    from workings.solutions.definition.catalog import PROBLEMS_FOLDER
    from workings.store.course import Course

    with Course(folder):
        for path in scaffold(folder / PROBLEMS_FOLDER, set_name, problem):
            say(str(path))
    tell(f"Edit, then check with: workings verify {folder}")


def schema(of_set: Annotated[bool, typer.Option("--set", help="The schema of set.yaml.")] = False) -> None:
    """Print the JSON Schema of a problem file, which gives editors completion."""
    from workings.generators import scaffold

    print(scaffold.schema(of_set))


def verify(
    path: Annotated[
        Path | None,
        typer.Argument(help="A problem file, a set's folder or a course. The default is every set."),
    ] = None,
    seeds: Annotated[
        int | None,
        typer.Option(
            min=1, max=1_000_000, help="How many variants to draw: 200, or 10 of a problem in Python."
        ),
    ] = None,
    decimals: Annotated[
        int, typer.Option(min=1, max=10, help="The decimals that the assignment will ask for.")
    ] = 4,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on a warning too.")] = False,
    run_python: Annotated[
        bool, typer.Option("--run-python", help="Run these problems' own Python, though no course allows it.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Check problem definitions over many seeds. Warns of unfair ones, and exits with 1 if a seed fails."""
    from workings.autograder.kinds.python.permission import allow
    from workings.generators.verification.sweep import SEEDS_WITH_PYTHON, sweep
    from workings.solutions.definition.catalog import problems_at

    problems = problems_at(path) if path else list(open_catalog(None).problems.values())
    for problem in problems if run_python else ():
        allow(problem.set.folder)
    drawing = progress(range(seeds or 200), "Drawing variants")
    findings = sweep(problems, drawing, decimals, seeds or SEEDS_WITH_PYTHON)
    if as_json:
        for each in findings:
            emit(each.as_json())
    else:
        _print(findings)
    if failed := [each for each in findings if each.failures]:
        first = next(iter(failed[0].failures.values()))
        raise WorkingsError(f"{len(failed)} of {counted(len(findings), 'problem')} failed. {first}")
    warnings = list(dict.fromkeys(doubt for each in findings for doubt in each.warnings))
    if strict and warnings:
        raise WorkingsError(f"--strict allows no warning, and found {len(warnings)}. {warnings[0]}")
    *fewer, most = sorted({each.variants.total() for each in findings} or {0})
    tried = "".join(f"{each} or " for each in fewer) + counted(most, "seed")
    passed = f"{counted(len(findings), 'problem')} passed on {tried} and the book variant"
    tell(f"{passed}, with {counted(len(warnings), 'warning')}." if warnings else f"{passed}.")


def _print(findings: list["Findings"]) -> None:
    rows: list[tuple[str, ...]] = [
        ("problem", "redrawn", "distinct", "two share", "widest range, in units of the last place", "failed")
    ]
    rows += [(each.problem.id, *each.figures.values(), str(len(each.failures))) for each in findings]
    table(rows)
    if any(each.twins for each in findings):
        say(
            "\nMistakes that cannot be told apart. "
            "Where the earlier answers do not decide, feedback gives both."
        )
    for each in findings:
        for (part, one, other), count in each.twins.items():
            say(
                f"  {each.problem.id}, {part}: {one} and {other}, in {count} of {each.variants.total()} seeds"
            )
    for doubt in dict.fromkeys(doubt for each in findings for doubt in each.warnings):
        say(f"\nWarning: {doubt}")
    for each in findings:
        for message in dict.fromkeys(each.failures.values()):
            where = [seed for seed, failure in each.failures.items() if failure == message]
            seeds = ", ".join(where[:10]) + (", ..." if len(where) > 10 else "")
            say(f"\n{each.problem.id} fails on {seeds}:\n  {message}")
