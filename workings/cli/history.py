"""Commands that show what staff have done, and take it back."""

from typing import Annotated

import typer

from workings.cli.options import (
    AsJson,
    AssignmentName,
    By,
    CourseFolder,
    DryRun,
    OptionalWhy,
    StudentName,
    open_course,
)
from workings.cli.run_action import act
from workings.cli.terminal import emit, say, tell


def history(
    folder: CourseFolder,
    name: AssignmentName = "",
    student: StudentName = "",
    most: Annotated[
        int, typer.Option("--last", min=1, max=1_000_000, metavar="N", help="How many to show.")
    ] = 20,
    as_json: AsJson = False,
) -> None:
    """List what staff have done, with who, when and why. The newest is last."""
    from workings.common.times import show_time
    from workings.course.roster import find_student
    from workings.reports.history import describe_action
    from workings.store.assignment import Assignment

    with open_course(folder) as course:
        book = course.gradebook
        about = (
            Assignment.open(course, name).id if name else None,
            find_student(course, student).id if student else None,
        )
        if not (actions := book.staff_actions(*about, most=most)):
            tell("Nothing has been done yet.")
        for action in reversed(actions):
            changes, undoing = describe_action(course, action), book.undoing(action.id)
            if as_json:
                fields = action.model_dump(mode="json", exclude={"is_staff"})
                emit(fields | {"changes": changes, "undone_by": undoing and undoing.id})
                continue
            undone = f" Undone by action {undoing.id}." if undoing else ""
            say(
                f"{action.id}. {show_time(action.when, course.zone)}, by {action.who}. Why: "
                f"{action.why}{undone}"
            )
            say("\n".join(f"    {each}" for each in changes))


def undo(
    folder: CourseFolder,
    number: Annotated[int, typer.Argument(metavar="ACTION", help="Its number in `workings history`.")],
    why: OptionalWhy = None,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Take back any action. That is an action too, so it can be undone in its turn."""
    from workings.actions.undo import Undo

    with open_course(folder) as course:
        act(course, Undo(number), by, why, dry_run)
