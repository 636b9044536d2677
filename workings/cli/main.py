"""The `workings` command. Only the command that is asked for is loaded, so that each starts quickly."""

import atexit
import gc
import io
import os
import sys
from functools import cache
from importlib import import_module
from typing import Annotated

import typer

from workings.cli.options import Command, Group
from workings.cli.terminal import tell
from workings.errors import WorkingsError

# By heading, in the order of --help: each command's name, and its function or group in this package.
_COMMANDS = {
    "Run a class": {
        "demo": "demo.demo", "init": "course.init", "enrol": "course.enrol", "drop": "course.drop",
        "erase": "course.erase", "generate": "assignments.generate", "grade": "grading.grade",
        "key": "assignments.key", "export": "grading.export", "links": "course.links",
        "rules": "course.rules", "totals": "course.totals", "backup": "course.backup",
        "restore": "course.restore", "serve": "serve.serve", "assignment": "assignments.app",
    },
    "Look after marks": {
        "explain": "grading.explain", "queue": "files.queue", "mistakes": "mistakes.mistakes",
        "regrade": "grading.regrade", "settings": "decisions.settings", "extend": "decisions.extend",
        "excuse": "decisions.excuse", "clocks": "decisions.clocks", "attempts": "files.attempts",
        "reissue": "decisions.reissue", "history": "history.history", "undo": "history.undo",
        "files": "files.app", "marks": "manual_marks.app", "paper": "paper.app",
    },
    "Practise": {"practice": "practice.practice", "check": "practice.check"},
    "Look at and write problems": {
        "list": "problems.list_problems", "show": "problems.show", "mark": "problems.mark",
        "new": "authoring.new", "import": "importing.import_set", "verify": "authoring.verify",
        "schema": "authoring.schema",
    },
}  # fmt: skip


@cache
def _application(wanted: str) -> typer.Typer:
    """It has the wanted command alone, or every command if there is none of that name."""
    app = typer.Typer(
        name="workings",
        cls=Group,
        callback=_options,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        # Loading rich to draw boxes would take most of the time that --help needs.
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    every = [(heading, *each) for heading, commands in _COMMANDS.items() for each in commands.items()]
    for heading, name, place in [each for each in every if each[1] == wanted] or every:
        module, _, attribute = place.partition(".")
        found = getattr(import_module(f"workings.cli.{module}"), attribute)
        if isinstance(found, typer.Typer):
            app.add_typer(found, name=name, rich_help_panel=heading)
        else:
            app.command(name, cls=Command, rich_help_panel=heading)(found)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(version("workings"))
        raise typer.Exit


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
    # Imports and marking make a great many objects and few cycles, so the default collects far too often.
    gc.set_threshold(300_000)
    # At exit, the garbage collector would otherwise go through every library's objects several times.
    atexit.register(gc.freeze)
    # Looking for pydantic's plugins means reading a file of every installed package, and none is used.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        _application(sys.argv[1] if sys.argv[1:] else "")()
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
