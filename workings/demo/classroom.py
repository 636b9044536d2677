"""Builds the demo course, and grades a simulated class through the same code as a real one."""

import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from pathlib import Path

from workings.common.cores import keeping_helpers
from workings.common.progress import Progress
from workings.common.times import now, show_time
from workings.course.assignments.contents import Choice
from workings.course.assignments.handouts import write_handouts
from workings.course.assignments.issuing import Order, generate
from workings.course.assignments.scheduling import change_settings
from workings.course.roster import RosterFile
from workings.demo.handing_in import (
    SimulatedClass,
    against_the_clock,
    download_path,
    in_notebooks,
    on_paper,
    to_mastery,
)
from workings.demo.roles import roles_of
from workings.errors import WorkingsError
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import ActionContext

_MARKER = "DEMO.txt"


@dataclass(frozen=True)
class Week:
    name: str
    title: str
    set_name: str
    # Empty for the whole set.
    problems: Sequence[str]
    due_in_days: int
    # None for an assignment that is not due yet.
    hand_in: Callable[[SimulatedClass], str] | None = None
    settings: Mapping[str, object] = field(default_factory=dict)
    opens_in_days: int | None = None


ONE_WEEK = [Week("hw1", "Homework 1: Softmax temperature", "temperature", [], -3, in_notebooks)]
TERM = [
    replace(ONE_WEEK[0], due_in_days=-24),
    Week("quiz", "Timed quiz: Mechanics", "mechanics", ["1-4"], -17, against_the_clock, {"time_limit": 30}),
    Week("drill", "Mastery drill: Loss", "classification", ["1-3"], -10, to_mastery, {"mode": "mastery"}),
    Week(
        "test", "Test on paper: Statistics", "statistics", ["1", "4", "6"], -3, on_paper, {"attempt_limit": 0}
    ),
    Week("hw2", "Homework 2: Sampling", "sampling", ["1-3"], 4),
    Week("hw3", "Homework 3: Calculus", "calculus", ["1"], 11, settings={"draft": True}, opens_in_days=4),
]


def run_demo(
    folder: Path, size: int, weeks: Sequence[Week], progress: Progress
) -> Iterator[tuple[Assignment, str]]:
    """Yields each assignment with what happened in it, while the course is open for writing its reports."""
    _clear(folder)
    roles = roles_of(size)
    rows = [
        f"{number:05},Simulated {number} ({role}),simulated{number}@example.edu"
        for number, role in enumerate(roles, start=1)
    ]
    roster = folder / "roster.csv"
    roster.write_text("\n".join(["id,name,email", *rows, ""]), encoding="utf-8")
    tonight = now().replace(hour=23, minute=59, second=0, microsecond=0)

    with Course.create(folder, title="Demo course", time_zone="UTC") as course, keeping_helpers():
        for week in weeks:
            due = tonight + timedelta(days=week.due_in_days)
            settings = {"title": week.title, "due": due, "late_penalty": 10, **week.settings}
            if week.opens_in_days is not None:
                settings["opens"] = tonight + timedelta(days=week.opens_in_days)
            order = Order(
                week.name,
                Choice.read(course.catalog, week.set_name, week.problems, ()),
                settings=settings,
                roster=RosterFile.read(roster) if week is weeks[0] else None,
            )
            generate(course, order, ActionContext("the demo", "The assignment was set."), progress)
            assignment = Assignment.open(course, week.name)
            write_handouts(assignment, progress)
            if week.hand_in:
                story = week.hand_in(SimulatedClass(assignment, roles, due, progress))
                context = ActionContext("the demo", "The deadline has passed.")
                change_settings(assignment, {"feedback": "solutions"}, context)
                yield assignment.fresh(), story
            else:
                yield assignment, _still_to_come(assignment, due)


def _still_to_come(assignment: Assignment, due: datetime) -> str:
    policy, zone = assignment.policy, assignment.course.zone
    if policy.draft:
        opens = show_time(policy.opens, zone)
        return f"Students cannot see this draft. Once it is published, it opens on {opens}."
    return f"This is open until {show_time(due, zone)}, and nobody has handed it in yet."


def _clear(folder: Path) -> None:
    if (folder / _MARKER).is_file():
        for name in ("course.yaml", "secret.txt", *(each.name for each in folder.glob("gradebook.sqlite*"))):
            (folder / name).unlink(missing_ok=True)
        for week in TERM:
            shutil.rmtree(folder / week.name, ignore_errors=True)
            download_path(folder, week.name).unlink(missing_ok=True)
    elif folder.exists() and any(folder.iterdir()):
        raise WorkingsError(f"{folder} is not empty. Name a new folder for the demo.")
    folder.mkdir(parents=True, exist_ok=True)
    warning = (
        "Every student here is simulated. "
        "Running `workings demo` on this folder again replaces its gradebook.\n"
    )
    (folder / _MARKER).write_text(warning, encoding="utf-8")
