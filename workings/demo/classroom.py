"""Builds the demo course, and grades a simulated class through the same code as a real one."""

import json
import shutil
import zipfile
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import yaml

from workings.common.progress import Progress
from workings.common.students import Student
from workings.common.times import now
from workings.course.assignments.contents import Choice
from workings.course.assignments.handouts import write_handouts
from workings.course.assignments.issuing import Order, generate
from workings.course.roster import RosterFile
from workings.course.submissions.attempts import Instructions
from workings.course.submissions.downloads import take_in
from workings.demo.simulation import Habit, fill
from workings.errors import WorkingsError
from workings.generators.dice import Dice
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import ActionContext

_MARKER = "DEMO.txt"


class Mishap(StrEnum):
    NONE = ""
    ABSENT = "absent"
    LATE = "late"
    TWICE = "hands in twice"
    TRUNCATED = "file cut short"
    PDF = "hands in a PDF"
    BAD_LINE = "garbles one line"


# Students take these roles in turn, starting again when they run out.
_ROLES = [
    (Habit.CAREFUL, Mishap.NONE), (Habit.ROUNDS, Mishap.NONE), (Habit.SLIPS, Mishap.NONE),
    (Habit.STRUGGLES, Mishap.NONE), (Habit.CODES, Mishap.NONE), (Habit.CAREFUL, Mishap.ABSENT),
    (Habit.ROUNDS, Mishap.LATE), (Habit.CUTS_OFF, Mishap.NONE), (Habit.ROUNDS, Mishap.TRUNCATED),
    (Habit.SLIPS, Mishap.BAD_LINE), (Habit.SLIPS, Mishap.TWICE), (Habit.STRUGGLES, Mishap.NONE),
    (Habit.SLIPS, Mishap.NONE), (Habit.ROUNDS, Mishap.NONE), (Habit.SLIPS, Mishap.PDF),
    (Habit.CODES, Mishap.NONE), (Habit.SLIPS, Mishap.LATE), (Habit.STRUGGLES, Mishap.NONE),
    (Habit.SLIPS, Mishap.NONE), (Habit.CAREFUL, Mishap.ABSENT), (Habit.SLIPS, Mishap.NONE),
]  # fmt: skip


class Week(NamedTuple):
    name: str
    title: str
    set_name: str
    # Empty for the whole set.
    problems: Sequence[str]
    # Work is handed in only for an assignment that is already due.
    due_in_days: int


ONE_WEEK = [Week("hw1", "", "temperature", [], -3)]
TERM = [
    Week("hw1", "Softmax temperature", "temperature", [], -24),
    Week("hw2", "Statistics", "statistics", ["1-4"], -17),
    Week("hw3", "Calculus", "calculus", ["1-4", "8"], -10),
    Week("hw4", "Mechanics", "mechanics", ["1-4"], -3),
    Week("hw5", "Sampling", "sampling", ["1-3"], 4),
]


def run_demo(folder: Path, size: int, weeks: Sequence[Week], progress: Progress) -> Iterator[Assignment]:
    """Yields each assignment once it is graded, while the course is still open for writing its reports."""
    _clear(folder)
    roles = [_ROLES[position % len(_ROLES)] for position in range(size)]
    rows = [_roster_row(number, *role) for number, role in enumerate(roles, start=1)]
    roster = folder / "roster.csv"
    roster.write_text("\n".join(["id,name,email", *rows, ""]), encoding="utf-8")
    tonight = now().replace(hour=23, minute=59, second=0, microsecond=0)

    with Course.create(folder, title="Demo course", time_zone="UTC") as course:
        for week in weeks:
            due = tonight + timedelta(days=week.due_in_days)
            is_past = due < tonight
            settings = {"title": week.title, "due": due, "late_penalty": 10}
            order = Order(
                week.name,
                Choice.read(course.catalog, week.set_name, week.problems, ()),
                settings=settings | {"feedback": "solutions" if is_past else "hints"},
                roster=RosterFile.read(roster) if week is weeks[0] else None,
            )
            generate(course, order, ActionContext("the demo", "The assignment was set."), progress)
            assignment = Assignment.open(course, week.name)
            write_handouts(assignment, progress)
            if is_past:
                download = folder / (
                    "submissions.zip" if week is weeks[0] else f"submissions-{week.name}.zip"
                )
                _write_download(download, assignment, roles, due, progress)
                take_in(
                    assignment, download, Instructions(), ActionContext("the demo", "Work came in."), progress
                )
            yield assignment


def _write_download(
    path: Path, assignment: Assignment, roles: list[tuple[Habit, Mishap]], due: datetime, progress: Progress
) -> None:
    """Writes the class's submissions as a zip in Gradescope's layout."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        metadata: dict[str, object] = {}
        for student, role in progress(
            list(zip(assignment.students, roles, strict=True)), "Simulating students"
        ):
            for name, content, when in _hand_in(assignment, student, *role, due):
                entry = f"submission_{len(metadata) + 1}"
                archive.writestr(f"{entry}/{name}", content)
                submitter = {":name": student.name, ":sid": student.id, ":email": student.email}
                metadata[entry] = {":submitters": [submitter], ":created_at": when}
        archive.writestr("submission_metadata.yml", yaml.safe_dump(metadata))


def _roster_row(number: int, habit: Habit, mishap: Mishap) -> str:
    role = mishap if mishap is Mishap.ABSENT else "; ".join(filter(None, (habit, mishap)))
    return f"{number:05},Simulated {number} ({role}),simulated{number}@example.edu"


def _clear(folder: Path) -> None:
    if (folder / _MARKER).is_file():
        for name in ("course.yaml", "secret.txt", *(each.name for each in folder.glob("gradebook.sqlite*"))):
            (folder / name).unlink(missing_ok=True)
        for week in TERM:
            shutil.rmtree(folder / week.name, ignore_errors=True)
            (folder / f"submissions-{week.name}.zip").unlink(missing_ok=True)
    elif folder.exists() and any(folder.iterdir()):
        raise WorkingsError(f"{folder} is not empty. Name a new folder for the demo.")
    folder.mkdir(parents=True, exist_ok=True)
    warning = (
        "Every student here is simulated. "
        "Running `workings demo` on this folder again replaces its gradebook.\n"
    )
    (folder / _MARKER).write_text(warning, encoding="utf-8")


def _hand_in(
    assignment: Assignment, student: Student, habit: Habit, mishap: Mishap, due: datetime
) -> Iterator[tuple[str, str, datetime]]:
    issued = assignment.current_sheet(student)
    if mishap is Mishap.ABSENT or not issued:
        return
    dice, sheet = Dice("demo", student.id), assignment.sheet(issued)
    handout = assignment.path_for(student, "handouts", ".ipynb").read_text(encoding="utf-8")
    when = due + timedelta(minutes=(1 if mishap is Mishap.LATE else -1) * (30 + dice.below(2500)))
    if mishap is Mishap.TWICE:
        yield "draft.ipynb", json.dumps(fill(handout, sheet, Habit.STRUGGLES, dice)), when - timedelta(days=1)
    notebook = fill(handout, sheet, habit, dice)
    if mishap is Mishap.BAD_LINE:
        lines = next(cell["source"] for cell in notebook["cells"] if cell["id"] == "q1-answers")
        lines[-1] = lines[-1].partition("=")[0] + "= [2.5 / , (1"
    text = json.dumps(notebook, indent=1)
    if mishap is Mishap.PDF:
        yield f"{assignment.name}.pdf", "%PDF-1.7\n%%EOF\n", when
    else:
        kept = len(text) // 2 if mishap is Mishap.TRUNCATED else len(text)
        yield f"{assignment.name}.ipynb", text[:kept], when
