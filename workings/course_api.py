"""The part of `workings.api` that runs a course. Each method builds the same action as its command."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from workings.errors import WorkingsError

if TYPE_CHECKING:
    from workings.actions.action import Action
    from workings.store import course as store


@dataclass(frozen=True)
class Change:
    """What an action did."""

    number: int | None
    """Its number in the history. None if nothing changed."""
    changes: list[str]
    notes: list[str]

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


class Course:
    """A course folder, from `open_course` or `create_course`. It holds nothing open between calls."""

    def __init__(self, folder: Path, by: str) -> None:
        self.folder, self._by = folder, by

    def __repr__(self) -> str:
        return f"<Course {self.folder}>"

    def enrol(self, roster: str | PathLike[str]) -> Change:
        from workings.actions.roster import Enrol
        from workings.course.roster import RosterFile

        with self._open() as course:
            return self._apply(course, Enrol(RosterFile.read(Path(roster))), "A script enrolled a roster.")

    def generate(
        self,
        assignment: str,
        *,
        set: str = "",
        problems: Sequence[str] = (),
        due: str | None = None,
        opens: str | None = None,
        **settings: object,
    ) -> Change:
        """`problems` are such as ["1-6", "9"]. `settings` are those of `workings settings`."""
        from workings.actions.assignments import Generate
        from workings.common.times import read_time
        from workings.course.assignments.contents import Choice
        from workings.course.assignments.issuing import Order

        with self._open() as course:
            times = {"due": due, "opens": opens}
            wanted = settings | {name: read_time(text, course.zone) for name, text in times.items() if text}
            listed = [problems] if isinstance(problems, str) else list(map(str, problems))
            order = Order(assignment, Choice.read(course.catalog, set, listed, ()), settings=wanted)
            return self._apply(course, Generate(order), "A script handed the assignment out.")

    def grade(self, path: str | PathLike[str], *, assignment: str, cluster: str = "") -> Change:
        """Takes in a notebook, a folder or a platform's zip, and writes the reports."""
        from workings.actions.submissions import GradeFiles
        from workings.course.submissions.attempts import Instructions
        from workings.store.assignment import Assignment

        with self._open() as course:
            action = GradeFiles(
                Assignment.open(course, assignment).id, Path(path), Instructions(cluster=cluster)
            )
            return self._apply(course, action, "A script took work in.")

    def rerun(self, assignment: str, *, everything: bool = False, cluster: str = "") -> Change:
        """Runs again the submissions whose code failed or was not run, as after raising a limit."""
        from workings.actions.submissions import RunCodeAgain
        from workings.store.assignment import Assignment

        with self._open() as course:
            action = RunCodeAgain(Assignment.open(course, assignment).id, (), everything, cluster)
            return self._apply(course, action, "A script ran the code again.")

    def undo(self, number: int) -> Change:
        from workings.actions.undo import Undo

        with self._open() as course:
            return self._apply(course, Undo(number), "A script took it back.")

    def grades(self, assignment: str) -> list[dict[str, Any]]:
        """The students of grades.json."""
        from workings.reports.publishing import students_as_json
        from workings.reports.summary_cache import gather
        from workings.store.assignment import Assignment

        with self._open() as course:
            return list(map(json.loads, students_as_json(gather(Assignment.open(course, assignment)))))

    def totals(self, drop_lowest: int | None = None) -> list[dict[str, Any]]:
        """The lines of `workings totals --json`."""
        from workings.actions.exports import totals

        with self._open() as course:
            return [each.as_json() for each in totals(course, drop_lowest=drop_lowest)]

    @contextmanager
    def _open(self) -> Iterator["store.Course"]:
        from workings.common.cores import keeping_helpers
        from workings.course.submissions.overdue_quizzes import catch_up
        from workings.store import course as store

        try:
            with store.Course(self.folder) as course, keeping_helpers():
                catch_up(course)
                yield course
        except OSError as error:
            raise WorkingsError(f"{error.filename}: {error.strerror}. Check the path.") from None

    def _apply(self, course: "store.Course", action: "Action", why: str) -> Change:
        from workings.actions.action import local_context

        outcome = action.apply(course, local_context(self._by, why))
        return Change(outcome.action.id if outcome.action else None, outcome.changes, outcome.notes)


def open_course(folder: str | PathLike[str], *, by: str = "") -> Course:
    """`by` is who the history says acted. The default is your login name."""
    course = Course(Path(folder), by)
    with course._open():
        return course


def create_course(
    folder: str | PathLike[str], *, title: str = "", time_zone: str = "", by: str = ""
) -> Course:
    """A course that is there already is opened, and left as it is."""
    from workings.store import course as store

    with store.Course.create(Path(folder), title, time_zone):
        return Course(Path(folder), by)
