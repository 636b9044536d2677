"""The `workings` command. Each command imports what it needs when it runs, so that --help is quick."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from workings.cli import (
    assignments,
    authoring,
    course,
    decisions,
    demo,
    files,
    grading,
    history,
    importing,
    manual_marks,
    mistakes,
    paper,
    practice,
    problems,
    serve,
)
from workings.cli.options import Command, Group
from workings.cli.terminal import tell
from workings.errors import WorkingsError

app = typer.Typer(
    name="workings",
    cls=Group,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    # Loading rich to draw boxes would take most of the time that --help needs.
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)

_HEADINGS: dict[str, list[Callable[..., None]]] = {
    "Run a class": [
        demo.demo, course.init, course.enrol, course.drop, course.erase, assignments.generate,
        grading.grade, assignments.key, grading.export, course.links, course.rules, course.totals,
        course.backup, course.restore, serve.serve,
    ],
    "Look after marks": [
        grading.explain, files.queue, mistakes.mistakes, grading.regrade, decisions.settings,
        decisions.extend, decisions.excuse, decisions.clocks, files.attempts, decisions.reissue,
        history.history, history.undo,
    ],
    "Practise": [practice.practice, practice.check],
    "Look at and write problems": [
        problems.list_problems, problems.show, problems.mark,
        authoring.new, importing.import_set, authoring.verify, authoring.schema,
    ],
}  # fmt: skip
for heading, commands in _HEADINGS.items():
    for command in commands:
        app.command(command.__name__.partition("_")[0], cls=Command, rich_help_panel=heading)(command)
app.add_typer(assignments.app, name="assignment", rich_help_panel="Run a class")
app.add_typer(files.app, name="files", rich_help_panel="Look after marks")
app.add_typer(manual_marks.app, name="marks", rich_help_panel="Look after marks")


app.add_typer(paper.app, name="paper", rich_help_panel="Look after marks")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(version("workings"))
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Homework with different numbers for each student, marked as a fair teacher would.

    New here? Run `workings demo`.
    """


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8-sig" if stream is sys.stdin else "utf-8", errors="replace")
    # Marking makes millions of short-lived objects and few cycles, so the default collects far too often.
    gc.set_threshold(20_000)
    # At exit, the garbage collector would otherwise go through every library's objects several times.
    atexit.register(gc.freeze)
    try:
        app()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return
    except WorkingsError as error:
        tell(f"Error: {error}")
    except OSError as error:
        place = error.filename2 or error.filename or "A file"
        tell(
            f"Error: {place}: {error.strerror or error}. "
            "Check the path, and that no other program has it open."
        )
    sys.exit(1)
