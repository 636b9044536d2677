"""Actions that make an assignment, or change what it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from workings.actions.action import AssignmentAction, ClassWide, Long, Notes, Outcome
from workings.common.progress import Progress
from workings.course.assignments import issuing
from workings.course.assignments.contents import Choice
from workings.course.assignments.handouts import write_handouts
from workings.course.assignments.issuing import Order
from workings.course.assignments.problem_edits import Correction
from workings.course.assignments.scheduling import as_it_stands, change_settings, date_warnings
from workings.course.grades import regrading
from workings.course.roster import RosterFile
from workings.course.submissions.rerunning import limit_notes
from workings.errors import WorkingsError, counted
from workings.generators.verification.fairness_warnings import warnings_for
from workings.reports.class_report import Report
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import ActionContext
from workings.store.policy_choices import Feedback


@dataclass(frozen=True)
class Generate(Long):
    """Makes an assignment, or gives sheets to the students who lack one."""

    default_reason, title = "The assignment was handed out.", "Making the assignment"

    order: Order
    # A form for a new assignment must not change an old one that happens to have the name.
    must_be_new: bool = False

    def check_name_is_free(self, course: Course) -> None:
        """The very same order is let through, as it finishes an assignment that was cut short."""
        old, order = Assignment.find(course, self.order.name), self.order
        # Its mode may have changed the limit on attempts, and it may have been published since.
        settings = {
            name: each for name, each in order.settings.items() if name not in ("attempt_limit", "draft")
        }
        if old and not (
            order.choice.is_like(Choice.of(old.contents)) and old.policy.changed(settings) == old.policy
        ):
            raise WorkingsError(f"There is already an assignment called {old.name}. Choose another name.")

    def write(self, course: Course, context: ActionContext, progress: Progress) -> Notes:
        order, old, notes = self.order, Assignment.find(course, self.order.name), []
        if old and self.must_be_new:
            self.check_name_is_free(course)
            notes.append(
                f"{order.name} had been begun already. Any handouts that were missing are now written."
            )
        had_sheets = {each.id for each in old.students} if old and not order.start_over else set()
        notes += issuing.generate(course, order, context, progress)
        made = Assignment.open(course, order.name)
        notes += [
            f"Warning: {each}" for each in warnings_for([*made.problems.values()], made.contents.decimals)
        ]
        new = sum(each.id not in had_sheets for each in made.students)
        handouts, problems = counted(len(made.students), "handout"), counted(len(made.problems), "problem")
        notes += limit_notes(old, made) if old else []
        if made.policy.draft:
            notes.append(f"{made.name} is a draft. Students cannot see it until you publish it.")
        return [*notes, *regrading.edit_notes(made), f"{handouts} ({new} new) of {problems}."]

    def refresh(
        self, course: Course, outcome: Outcome, progress: Progress, with_reports: bool
    ) -> list[Report]:
        reports = super().refresh(course, outcome, progress, with_reports)
        # Someone may have deleted a handout, which the journal cannot know.
        write_handouts(Assignment.open(course, self.order.name), progress, only_missing=bool(outcome.action))
        return reports


@dataclass(frozen=True)
class GiveSheets(Long, AssignmentAction):
    """To more students, whatever the assignment is called by the time this runs."""

    default_reason, title = "More students were given sheets.", "Giving out sheets"

    roster: RosterFile | None = None
    sections: Sequence[str] = ()

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> Notes:
        order = Order(assignment.name, roster=self.roster, sections=self.sections)
        return Generate(order).write(assignment.course, context, progress)


@dataclass(frozen=True)
class ChangeProblems(Long, AssignmentAction):
    default_reason, title = "The problems were changed.", "Changing the problems"

    choice: Choice

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> Notes:
        return issuing.change_problems(assignment, self.choice, context, progress)


@dataclass(frozen=True)
class Regrade(Long, AssignmentAction):
    default_reason, title = "The work was marked again, by today's problem files and rules.", "Regrading"

    # The edition of the problem files that a preview showed. It is refused if they have changed since.
    previewed: str = ""

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> Notes:
        return regrading.regrade(assignment, context, progress, self.previewed)


@dataclass(frozen=True)
class CorrectKey(Long, AssignmentAction):
    """A regrade by a corrected step. The problem's file is changed only once it goes ahead."""

    default_reason, title = "The key was corrected, and the work was marked again.", "Correcting the key"

    correction: Correction

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> Notes:
        name = self.correction.problem
        if not (issued := next((each for each in assignment.problems.values() if each.id == name), None)):
            raise WorkingsError(f"{name} is no longer part of {assignment.name}, so nothing was changed.")
        draft = self.correction.drafted(issued, assignment.course.catalog.problem(name))
        notes = [
            f"In {name}, the step “{step}” becomes: {formula}"
            for step, formula in self.correction.formulas.items()
        ]
        notes += (
            [f"“{self.correction.mistake}” is then no mistake, so it is removed."]
            if self.correction.mistake
            else []
        )
        notes += ["Read the problem's hints and notes too, as they may still describe the old step."]
        drafts = {each.id: each for each in draft.set.problems}
        return [*notes, *regrading.regrade(assignment, context, progress, drafts=drafts)]

    def refresh(
        self, course: Course, outcome: Outcome, progress: Progress, with_reports: bool
    ) -> list[Report]:
        self.correction.save(course.folder)
        return super().refresh(course, outcome, progress, with_reports)


@dataclass(frozen=True)
class ChangeSettings(ClassWide, AssignmentAction):
    default_reason, title = "The settings were changed.", "Changing the settings"

    settings: Mapping[str, object]

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> Notes:
        before = as_it_stands(assignment)
        change_settings(assignment, self.settings, context)
        after = assignment.fresh()
        return [*date_warnings(before, after), *limit_notes(before, after)]


@dataclass(frozen=True)
class ReleaseSolutions(ClassWide, AssignmentAction):
    default_reason, title = "The solutions were released.", "Releasing the solutions"

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> Notes:
        if assignment.policy.feedback is Feedback.SOLUTIONS:
            return ["The solutions are released already."]
        change_settings(assignment, {"feedback": Feedback.SOLUTIONS}, context)
        return [
            "Submitting closes. "
            "Whoever has an extension, or a section's own deadline, goes on until it ends.",
            "A student who opens the solutions cannot submit that sheet again, even if this is undone.",
        ]


@dataclass(frozen=True)
class Rename(ClassWide, AssignmentAction):
    default_reason, title = "The assignment was renamed.", "Renaming the assignment"

    name: str

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> None:
        issuing.rename(assignment, self.name, context)


@dataclass(frozen=True)
class Delete(ClassWide, AssignmentAction):
    default_reason, title = "The assignment was deleted.", "Deleting the assignment"

    def write_to(self, assignment: Assignment, context: ActionContext, progress: Progress) -> Notes:
        return issuing.delete(assignment, context)
