"""Commands for an assignment's settings, and for exceptions to them."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from workings.cli.options import (
    AssignmentName,
    By,
    CourseFolder,
    DryRun,
    OptionalWhy,
    Sections,
    StudentNames,
    Undo,
    Why,
    named,
    open_assignment,
)
from workings.cli.run_action import act
from workings.cli.terminal import table, tell
from workings.errors import WorkingsError
from workings.store.policy_choices import (
    MAX_ATTEMPTS,
    MAX_MEMORY_MB,
    MAX_MINUTES,
    MAX_NOTEBOOK_SECONDS,
    MAX_STATEMENT_SECONDS,
    MIN_MEMORY_MB,
    Counts,
    Feedback,
    Mode,
)

if TYPE_CHECKING:
    from workings.store.course import Course

Due = Annotated[str | None, typer.Option(metavar="TIME", help='Such as "2027-03-14 23:59", or none.')]
Opens = Annotated[str | None, typer.Option(metavar="TIME", help="When students can first see it, or none.")]
TimeLimit = Annotated[
    float | None,
    typer.Option(
        min=0, max=MAX_MINUTES, metavar="MINUTES", help="From when each student starts. 0 is no limit."
    ),
]
WayOfWorking = Annotated[
    Mode | None,
    typer.Option(
        case_sensitive=False, help="In mastery, each problem is checked alone and tried with fresh numbers."
    ),
]
Draft = Annotated[
    bool | None, typer.Option("--draft/--publish", help="Hide it from students, or let them see it.")
]
LatePenalty = Annotated[
    float | None,
    typer.Option(min=0, max=100, metavar="PERCENT", help="Share of the score lost for each day begun."),
]
FeedbackLevel = Annotated[
    Feedback | None, typer.Option(case_sensitive=False, help="What feedback pages show.")
]
Title = Annotated[str | None, typer.Option(help='As people write it, such as "Homework 1: Softmax".')]
Weight = Annotated[
    float | None, typer.Option(min=0, metavar="N", help="Its weight in the course total; 1 unless set.")
]
HoldMarks = Annotated[
    bool | None,
    typer.Option("--hold-marks/--release-marks", help="Keep marks from students, or let them be seen."),
]
SecondsPerStatement = Annotated[
    float | None,
    typer.Option(
        min=1,
        max=MAX_STATEMENT_SECONDS,
        metavar="SECONDS",
        help="The time limit on each statement of a student's code; 5 unless set.",
    ),
]
SecondsPerNotebook = Annotated[
    float | None,
    typer.Option(
        min=1,
        max=MAX_NOTEBOOK_SECONDS,
        metavar="SECONDS",
        help="The time limit on all the code of one submission; 30 unless set.",
    ),
]
MemoryMb = Annotated[
    int | None,
    typer.Option(
        min=MIN_MEMORY_MB,
        max=MAX_MEMORY_MB,
        metavar="MB",
        help="The memory limit on a student's code; 512 unless set.",
    ),
]


def _credit(verdict: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(
        min=0, max=1, metavar="SHARE", help=f"What {verdict} earns, from 0 to 1."
    )
    return option


def policy_changes(
    course: "Course", due: str | None, opens: str | None, **others: object
) -> dict[str, object]:
    changes = {name: value for name, value in others.items() if value is not None}
    times = {"due": due, "opens": opens}
    return changes | {name: _time_or_none(course, text) for name, text in times.items() if text is not None}


def _time_or_none(course: "Course", text: str) -> datetime | None:
    from workings.common.times import read_time

    return None if text.lower() == "none" else read_time(text, course.zone)


def settings(
    folder: CourseFolder,
    name: AssignmentName,
    title: Title = None,
    feedback: FeedbackLevel = None,
    hold_marks: HoldMarks = None,
    mode: WayOfWorking = None,
    draft: Draft = None,
    opens: Opens = None,
    time_limit: TimeLimit = None,
    due: Due = None,
    grace_minutes: Annotated[
        int | None, typer.Option(min=0, max=100_000, help="Minutes late that are forgiven.")
    ] = None,
    late_penalty: LatePenalty = None,
    counts: Annotated[Counts | None, typer.Option(case_sensitive=False, help="Which attempt counts.")] = None,
    attempt_limit: Annotated[
        int | None,
        typer.Option(min=0, max=MAX_ATTEMPTS, help="Submissions allowed through a student's link."),
    ] = None,
    weight: Weight = None,
    follow_through_credit: Annotated[float | None, _credit("follow-through")] = None,
    imprecise_credit: Annotated[float | None, _credit("an imprecise answer")] = None,
    seconds_per_statement: SecondsPerStatement = None,
    seconds_per_notebook: SecondsPerNotebook = None,
    memory_mb: MemoryMb = None,
    why: OptionalWhy = None,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Show or change an assignment's title, mode, times, feedback, late policy, credits and limits on code.

    Release the worked solutions with `--feedback solutions`.
    """
    from workings.actions.assignments import ChangeSettings
    from workings.common.times import show_time

    with open_assignment(folder, name) as assignment:
        course = assignment.course
        changes = policy_changes(
            course,
            due,
            opens,
            mode=mode,
            draft=draft,
            time_limit=time_limit,
            title=title,
            feedback=feedback,
            hold_marks=hold_marks,
            grace_minutes=grace_minutes,
            late_penalty=late_penalty,
            counts=counts,
            attempt_limit=attempt_limit,
            weight=weight,
            follow_through_credit=follow_through_credit,
            imprecise_credit=imprecise_credit,
            seconds_per_statement=seconds_per_statement,
            seconds_per_notebook=seconds_per_notebook,
            memory_mb=memory_mb,
        )
        if changes:
            act(course, ChangeSettings(assignment.id, changes), by, why, dry_run)
        assignment = assignment.fresh()
        policy = assignment.policy
        shown = dict(policy) | {
            each: show_time(getattr(policy, each), course.zone) or "none" for each in ("due", "opens")
        }
        shown["time_limit"] = f"{policy.time_limit:g} minutes" if policy.time_limit else "none"
        shown |= {
            f"opens for section {each}": show_time(at, course.zone)
            for each, at in assignment.section_openings.items()
        }
        shown |= {
            f"due for section {each}": show_time(at, course.zone)
            for each, at in assignment.section_dues.items()
        }
        shown["late_penalty"] = f"{policy.late_penalty:g}% a day"
        table([(setting.replace("_", "-"), _shown(value)) for setting, value in shown.items()])


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) else str(value)


def extend(
    folder: CourseFolder,
    name: AssignmentName,
    why: Why,
    students: StudentNames = None,
    sections: Sections = None,
    until: Annotated[str, typer.Option(metavar="TIME", help="Their own due date.")] = "",
    attempts: Annotated[
        int | None,
        typer.Option(min=0, max=MAX_ATTEMPTS, metavar="N", help="Extra attempts through their link."),
    ] = None,
    minutes: Annotated[
        float | None, typer.Option(metavar="N", help="More time for a timed quiz, added to what they have.")
    ] = None,
    opens: Annotated[
        str, typer.Option(metavar="TIME", help="With --section: its own opening, or none.")
    ] = "",
    undo: Undo = False,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Give students a later due date, more attempts or more minutes, or a section times of its own."""
    from workings.actions.accommodations import Accommodate, Keep, SetSectionTimes
    from workings.common.times import read_time
    from workings.course.assignments.scheduling import find_section

    if until and undo:
        raise WorkingsError("Give either --until or --undo.")
    is_personal = attempts is not None or minutes is not None
    if not (until or undo or opens or is_personal):
        raise WorkingsError("Give --until, --attempts, --minutes, --opens or --undo.")
    if opens and (students or is_personal or not sections):
        raise WorkingsError("An opening is a section's. Give --opens with --section, and no --student.")
    with open_assignment(folder, name) as opened:
        chosen = [] if sections and not students and not is_personal else named(opened, students)
        groups = [find_section(opened.students, each) for each in sections or ()]
        due = read_time(until, opened.course.zone) if until else None if undo else Keep.DATE
        if opens:
            openings = dict.fromkeys(groups, _time_or_none(opened.course, opens))
            dues = {} if due is Keep.DATE else dict.fromkeys(groups, due)
            act(opened.course, SetSectionTimes(opened.id, openings, dues), by, why, dry_run)
        else:
            act(
                opened.course,
                Accommodate(opened.id, chosen, groups, due, attempts, minutes),
                by,
                why,
                dry_run,
            )


def clocks(folder: CourseFolder, name: AssignmentName, sections: Sections = None) -> None:
    """Show who has started a timed quiz, and how long each has left."""
    from workings.common.times import now, show_time
    from workings.course.assignments.scheduling import in_sections
    from workings.reports.quiz_progress import progress_of

    with open_assignment(folder, name) as assignment:
        if not assignment.policy.time_limit:
            raise WorkingsError(
                f"{assignment.name} has no time limit. `workings settings --time-limit` sets one."
            )
        rows = [("id", "name", "state", "started", "ends", "minutes left")]
        for each in progress_of(assignment, in_sections(assignment.students, sections or ()), now()):
            started, ends = (
                show_time(moment, assignment.course.zone) for moment in each.clock or (None, None)
            )
            rows.append(
                (each.student.id, each.student.name, each.state, started, ends, str(each.minutes_left or ""))
            )
        table(rows)


def excuse(
    folder: CourseFolder,
    name: AssignmentName,
    why: Why,
    students: StudentNames = None,
    undo: Undo = False,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Excuse students. They are left out of the class figures, and exported as excused."""
    from workings.actions.accommodations import Accommodate

    with open_assignment(folder, name) as assignment:
        chosen = named(assignment, students)
        act(assignment.course, Accommodate(assignment.id, chosen, excused=not undo), by, why, dry_run)


def reissue(
    folder: CourseFolder,
    name: AssignmentName,
    why: Why,
    students: StudentNames = None,
    by: By = "",
    dry_run: DryRun = False,
) -> None:
    """Give students a handout with new numbers. Their old one is still recognised, and flagged."""
    from workings.actions.accommodations import Accommodate

    with open_assignment(folder, name) as assignment:
        chosen = named(assignment, students)
        act(assignment.course, Accommodate(assignment.id, chosen, new_numbers=True), by, why, dry_run)
        for student in [] if dry_run else chosen:
            tell(f"New handout: {assignment.path_for(student, 'handouts', '.ipynb')}")
