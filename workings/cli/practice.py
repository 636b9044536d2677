"""Commands for students, with no course needed."""

from pathlib import Path
from typing import Annotated

import typer

from workings.cli.options import AsJson, RunUnisolated, WithCourse, open_catalog
from workings.cli.terminal import emit, say, tell
from workings.errors import WorkingsError


def practice(
    problems: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PROBLEM]...", help="Numbers such as 4-6, ids, or a set's name.", show_default=False
        ),
    ] = None,
    set_name: Annotated[
        str, typer.Option("--set", metavar="NAME", help="The problem set. The default is temperature.")
    ] = "",
    seed: Annotated[
        int | None, typer.Option(min=0, max=10**18, help="Start from these numbers, not from fresh ones.")
    ] = None,
    notebook: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a practice notebook instead.")
    ] = None,
    course: WithCourse = None,
) -> None:
    """Practise in the terminal: each step is marked at once, with a hint, the solution and fresh numbers."""
    import secrets

    from workings.cli.tutor import tutor
    from workings.practice.notebooks import write_practice
    from workings.solutions.definition.catalog import DEFAULT_SET

    catalog, within = open_catalog(course), set_name or DEFAULT_SET
    chosen = catalog.select(problems, within) if problems else catalog.set(within).problems
    if not chosen:
        raise WorkingsError("That choice holds no problems. See `workings list`.")
    seed = secrets.randbelow(10**6) if seed is None else seed
    if not notebook:
        tutor(chosen, seed)
        return
    if notebook.exists():
        raise WorkingsError(f"{notebook} exists, and may hold your work. Choose another name.")
    notebook.write_text(write_practice(chosen, seed), encoding="utf-8")
    tell(f"Wrote {notebook}. Fill it in, save it, then run: workings check {notebook}")


def check(
    notebook: Annotated[
        Path, typer.Argument(help="A notebook from `workings practice --notebook`.", show_default=False)
    ],
    as_json: AsJson = False,
    run_unisolated: RunUnisolated = False,
    course: WithCourse = None,
) -> None:
    """Mark a practice notebook, and write a page beside it with full feedback and worked solutions."""
    from workings.cli.feedback import report
    from workings.common.files import write_text
    from workings.practice.notebooks import check_practice
    from workings.reports.student.feedback import practice_page

    marked, notes = check_practice(notebook, open_catalog(course), run_unisolated)
    for note in notes:
        tell(note)
    if as_json:
        for result in marked.results:
            emit(result.as_json())
        return
    report(marked)
    page = notebook.with_name(f"{notebook.stem}-feedback.html")
    write_text(page, practice_page(marked, notes))
    say(f"Worked solutions: {page}")
