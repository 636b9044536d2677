"""What several commands share: arguments, how they are parsed and listed, and what they open."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from workings.errors import WorkingsError

if TYPE_CHECKING:
    from workings.common.students import Student
    from workings.solutions.definition.catalog import Catalog
    from workings.store.assignment import Assignment
    from workings.store.course import Course

CourseFolder = Annotated[
    Path, typer.Argument(metavar="COURSE", help="The course folder.", show_default=False)
]
AssignmentName = Annotated[
    str, typer.Option("--assignment", "-a", metavar="NAME", help="The assignment, such as hw5.")
]
StudentName = Annotated[
    str, typer.Option("--student", "-s", metavar="ID", help="A student's id, email or full name.")
]
StudentNames = Annotated[
    list[str] | None,
    typer.Option(
        "--student", "-s", metavar="ID", help="A student's id, email or full name. It can be repeated."
    ),
]
Sections = Annotated[
    list[str] | None, typer.Option("--section", metavar="NAME", help="A section. It can be repeated.")
]
Why = Annotated[str, typer.Option("--why", help="The reason, for the gradebook's record.")]
OptionalWhy = Annotated[str | None, typer.Option("--why", help="The reason, for the gradebook's record.")]
By = Annotated[
    str, typer.Option("--by", help="Who decides this. The default is your login name.", show_default=False)
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would change, and change nothing.")]
Undo = Annotated[bool, typer.Option("--undo", help="Withdraw the earlier decision.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print lines of JSON.")]
WithCourse = Annotated[
    Path | None,
    typer.Option(
        "--course", help="Include this course's own problems. The default is the folder you are in."
    ),
]
RunUnisolated = Annotated[
    bool,
    typer.Option(
        "--run-unisolated",
        help="Run notebooks' code even if this system cannot isolate it. It can then do all that you can.",
    ),
]
Cluster = Annotated[
    str,
    typer.Option(
        "--cluster",
        metavar="ADDRESS",
        help="Run students' code on the Dask cluster whose scheduler is here, such as tcp://10.0.0.5:8786.",
    ),
]
# These say what a command acts on, so the last of several must not quietly win.
_SUBJECTS = {"--assignment", "--student", "--section", "--part", "--roster", "--set"}


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        *_, given = self.make_parser(ctx).parse_args(list(args))
        for option, times in Counter(given).items():
            if times > 1 and not option.multiple and option.opts[0] in _SUBJECTS:
                raise WorkingsError(
                    f"{option.opts[0]} is given {times} times, and this command takes one. "
                    "Nothing was done. Run it once for each."
                )
        return super().parse_args(ctx, args)


class Group(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """Under their headings, which typer's plain help leaves out, and with no sentence cut short."""
        sections = defaultdict[str, list[tuple[str, str]]](list)
        for name, command in self.commands.items():
            heading = getattr(command, "rich_help_panel", None)
            summary = " ".join((command.help or "").partition("\n\n")[0].split())
            sections[heading if isinstance(heading, str) else "Commands"].append((name, summary))
        for heading, rows in sections.items():
            with formatter.section(heading):
                formatter.write_dl(rows)


@contextmanager
def open_course(folder: Path) -> Iterator["Course"]:
    from workings.common.cores import keeping_helpers
    from workings.course.submissions.overdue_quizzes import catch_up
    from workings.store.course import Course

    with Course(folder) as course, keeping_helpers():
        catch_up(course)
        yield course


@contextmanager
def open_assignment(folder: Path, name: str) -> Iterator["Assignment"]:
    from workings.store.assignment import Assignment

    with open_course(folder) as course:
        yield Assignment.open(course, name)


def open_catalog(folder: Path | None) -> "Catalog":
    from workings.solutions.definition.catalog import COURSE_FILE, Catalog

    return Catalog.of_course(folder or Path()) if folder or Path(COURSE_FILE).is_file() else Catalog()


def time_in(course: "Course", text: str) -> datetime | None:
    """None if the option was left out."""
    from workings.common.times import read_time

    return read_time(text, course.zone) if text else None


def named(assignment: "Assignment", typed: list[str] | None) -> list["Student"]:
    """All are found before any is acted on."""
    if not typed:
        raise WorkingsError("Say whom this is for, with --student ID.")
    return list(dict.fromkeys(map(assignment.find_student, typed)))
