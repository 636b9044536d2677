"""Long jobs for staff. Arguments and results are plain data, so another process can do them."""

import shutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from inspect import signature
from pathlib import Path
from typing import Any, TypeAlias

from workings.actions import deeds, exports
from workings.actions.folders import refresh_handouts
from workings.actions.formats import Export
from workings.actions.performing import Deed, Outcome, perform
from workings.common.progress import Progress, quietly
from workings.course.assignments.contents import Choice
from workings.course.assignments.handouts import write_handouts
from workings.course.assignments.issuing import Order
from workings.course.assignments.scheduling import change_settings, in_sections
from workings.course.grades.marks_sheet import write_sheet
from workings.errors import WorkingsError, counted
from workings.reports.for_pages import in_page_words
from workings.store.assignment import Assignment
from workings.store.backup import write_backup
from workings.store.course import Course
from workings.store.journal import ActionContext
from workings.store.policy_choices import Feedback

# An action's function, with all its arguments but the subject, the author and any progress.
Step: TypeAlias = Callable[..., Iterable[str] | None]
# It writes the file that it is given, and returns notes.
Writer: TypeAlias = Callable[[Course, Progress, Path], list[str]]


@dataclass(frozen=True)
class Done:
    outcome: Outcome
    file: Path | None = None


def as_deed(step: Step, progress: Progress = quietly) -> Deed[Any]:
    extra = {"progress": progress} if "progress" in signature(step).parameters else {}
    return lambda subject, context: step(subject, context=context, **extra)


def _opened(course: Course, id_: str) -> Assignment:
    if not (found := Assignment.with_id(course, id_)):
        raise WorkingsError("The assignment has been deleted, so nothing was done.")
    return found


def act(
    course: Course,
    progress: Progress,
    *,
    assignment: str,
    step: Step,
    context: ActionContext,
    preview: bool = False,
) -> Done:
    """On the assignment with this id, or with none on the course."""
    subject: Course | Assignment = _opened(course, assignment) if assignment else course
    outcome = perform(subject, as_deed(step, progress), context, preview)
    if outcome.action and not preview:
        refresh_handouts(course, outcome.action, progress)
    return Done(outcome)


def check_is_new(course: Course, order: Order) -> None:
    """The same order again finishes an assignment that was cut short. Any other needs a name of its own."""
    old = Assignment.find(course, order.name)
    if old and not (
        order.choice.is_like(Choice.of(old.contents)) and old.policy.changed(order.settings) == old.policy
    ):
        raise WorkingsError(f"There is already an assignment called {old.name}. Choose another name.")


def make(course: Course, context: ActionContext, order: Order, progress: Progress) -> list[str]:
    check_is_new(course, order)
    if old := Assignment.find(course, order.name):
        write_handouts(old, progress, only_missing=True)
    notes = [f"{order.name} had been begun already. Any handouts that were missing are now written."] * bool(
        old
    )
    return notes + deeds.generate(course, context, order, progress)


def hand_out(assignment: Assignment, context: ActionContext, order: Order, progress: Progress) -> list[str]:
    """To more students, whatever the assignment is called by now."""
    return deeds.generate(assignment.course, context, replace(order, name=assignment.name), progress)


def release_solutions(assignment: Assignment, context: ActionContext) -> list[str]:
    if assignment.policy.feedback is Feedback.SOLUTIONS:
        return ["The solutions are released already."]
    change_settings(assignment, {"feedback": Feedback.SOLUTIONS}, context)
    return [
        "Submitting closes. Whoever has an extension, or a section's own deadline, goes on until it ends.",
        "A student who opens the solutions cannot submit that sheet again, even if this is undone.",
    ]


def write(course: Course, progress: Progress, *, folder: Path, name: str, writer: Writer) -> Done:
    """Several files are handed over as one zip."""
    (out := folder / "out").mkdir()
    path = out / name.replace(" ", "_")
    notes = [in_page_words(each, out, folder / "in") for each in writer(course, progress, path)]
    if len(list(out.iterdir())) > 1:
        path = Path(shutil.make_archive(str(folder / path.stem), "zip", out))
    return Done(Outcome(notes=notes), path)


def export(
    course: Course, progress: Progress, out: Path, *, assignment: str, form: Export, options: exports.Options
) -> list[str]:
    return exports.export(_opened(course, assignment), form, out, options, progress)


def marks_sheet(
    course: Course,
    progress: Progress,
    out: Path,
    *,
    assignment: str,
    sections: Sequence[str],
    everything: bool,
) -> list[str]:
    opened = _opened(course, assignment)
    rows = write_sheet(opened, in_sections(opened.students, sections), out, everything, progress)
    return [f"It has {counted(rows, 'answer')}. Fill in the score column, then upload it."]


def totals(course: Course, progress: Progress, out: Path, *, sections: Sequence[str]) -> list[str]:
    exports.export_totals(course, exports.totals(course, sections, None, progress), out)
    return []


def course_links(course: Course, _: Progress, out: Path, *, sections: Sequence[str], url: str) -> list[str]:
    students = in_sections(list(course.gradebook.students().values()), sections)
    return exports.export_links(course, [each for each in students if each.is_enrolled], out, url)


def backup(course: Course, _: Progress, out: Path) -> list[str]:
    return write_backup(course, out)
