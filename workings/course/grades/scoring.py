"""One student's grade: their stored results, people's decisions applied, and the policy on top."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from workings.autograder.marking.results import PartResult, ProblemResult
from workings.autograder.marking.sheet_result import MarkedPart, MarkedSheet
from workings.common.students import Student
from workings.course.grades.attempt_scores import Judged, Scored, judge, withdrawn_points
from workings.course.grades.best_tries import best_tries, joined
from workings.generators.handouts.sheet import Question, Sheet
from workings.solutions.graph import graph_of
from workings.store.assignment import Assignment
from workings.store.deadlines import days_late, deadline_terms, due_date
from workings.store.decisions import Standing, ruled, standing
from workings.store.policy_choices import Counts
from workings.store.records import Attempt, Decision, Ruling, StoredResult, problem_number
from workings.store.sqlite.schema import FOREVER


class Status(StrEnum):
    GRADED = "graded"
    MISSING = "missing"
    UNREADABLE = "unreadable"


class Flag(NamedTuple):
    """A note for the TA, and the attempt that gave rise to it."""

    text: str
    attempt: int


class Unsaved(NamedTuple):
    """A new attempt that has been marked, and is not in the gradebook yet."""

    attempt: Attempt
    result: StoredResult
    # The keys that it was marked with.
    sheet: Sheet


@dataclass
class Grade:
    """Working one out marks nothing, and needs no key."""

    assignment: Assignment
    student: Student
    attempts: list[Attempt]
    decisions: Standing
    due: datetime | None
    # The attempt that counts, the engine's marks for it, and those marks as people have left them.
    attempt: Attempt | None = None
    stored_result: StoredResult | None = None
    judged: Judged = field(default_factory=Judged)
    days_late: int = 0
    share_lost: float = 0
    # In mastery, the try that counts at each problem. `attempt` is then those tries joined into one.
    best: dict[int, Attempt] = field(default_factory=dict)
    unsaved: Unsaved | None = None

    def result_of(self, attempt: Attempt) -> StoredResult | None:
        if self.unsaved and attempt is self.unsaved.attempt:
            return self.unsaved.result
        return self.assignment.course.gradebook.stored_result(self.assignment.id, attempt)

    @property
    def status(self) -> Status:
        if self.attempt or self.total:
            return Status.GRADED
        # What came through a link and could not be read was refused, and the student was told so.
        return Status.MISSING if all(each.by_link for each in self.attempts) else Status.UNREADABLE

    def counts(self, attempt: Attempt) -> bool:
        return any(each and each.id == attempt.id for each in self.best.values() or [self.attempt])

    def attempt_at(self, variable: str) -> Attempt | None:
        """The one whose answer to this part counts."""
        return self.best.get(problem_number(variable), self.attempt)

    @property
    def unseen(self) -> list[int]:
        """Problems that were put on the sheet, and that the work never had."""
        return self.stored_result.unseen if self.stored_result else []

    @property
    def is_excused(self) -> bool:
        return bool(ruled(self.decisions, Ruling.EXCUSE))

    @property
    def total(self) -> Decision | None:
        """A person's mark for the whole assignment. It gives way to any work that can be read."""
        return None if self.attempt else self.decisions.get((Ruling.TOTAL, "", ""))

    @property
    def results(self) -> dict[int, ProblemResult]:
        return self.judged.results

    @property
    def max_score(self) -> float:
        return self.assignment.points

    @property
    def earned(self) -> float:
        """Before any late penalty."""
        return min(float(self.total.value or 0), self.max_score) if self.total else self._points[0]

    @property
    def score(self) -> float | None:
        return self.earned * (1 - self.share_lost) if self.attempt or self.total else None

    @property
    def penalty(self) -> float:
        return self.earned * self.share_lost

    @property
    def pending(self) -> float:
        return self._points[1]

    @cached_property
    def _points(self) -> tuple[float, float]:
        """Those earned and those pending. Work that lacks a problem keeps its percentage on what it had."""
        earned = sum(each.score for each in self.results.values())
        pending = sum(each.pending for each in self.results.values())
        if not (self.stored_result and self.unseen):
            return earned, pending
        seen = self.max_score - sum(graph_of(self.assignment.problems[n]).total_points for n in self.unseen)
        gained, worth = withdrawn_points(self.stored_result, self.decisions)
        # A problem may have been withdrawn because it was faulty, so it counts only where it helps.
        scaled = [
            (points * self.max_score / out_of, pending * self.max_score / out_of)
            for points, out_of in [(earned, seen), (earned + gained, seen + worth)]
            if out_of > 1e-9
        ]
        return max(scaled, key=sum, default=(0, 0))

    @cached_property
    def parts(self) -> dict[str, PartResult]:
        """By the names on the handout, such as q5_p."""
        return {f"q{n}_{name}": part for n, each in self.results.items() for name, part in each.parts.items()}

    @cached_property
    def marked(self) -> MarkedSheet | None:
        """The results beside their questions, for showing."""
        if not self.attempt:
            return None
        if self.unsaved and self.attempt is self.unsaved.attempt:
            whole = self.unsaved.sheet
        else:
            whole = self.assignment.sheet(self.assignment.numbers_of(self.attempt))
        sheet = Sheet([each for each in whole.questions if each.number in self.results])
        return MarkedSheet(sheet, [self.results[each.number] for each in sheet.questions])

    def marked_part(self, variable: str) -> MarkedPart | None:
        """One part of `marked`, without working out the other problems' keys."""
        if not self.attempt or not (result := self.parts.get(variable)):
            return None
        number, assignment = problem_number(variable), self.assignment
        issued = assignment.numbers_of(self.attempt)
        question = Question(number, assignment.key(issued, assignment.problems[number]))
        return MarkedPart(
            question, next(p for p in question.parts if question.variable(p) == variable), result
        )

    @cached_property
    def notes(self) -> list[Flag]:
        return _flags(self)

    @property
    def flags(self) -> list[str]:
        return list(dict.fromkeys(each.text for each in self.notes))


def grade_student(assignment: Assignment, student: Student, unsaved: Unsaved | None = None) -> Grade:
    """With `unsaved`, it is the grade that the student will have once that attempt is saved."""
    attempts = assignment.course.gradebook.attempts(assignment.id, student.id)
    if unsaved:
        # Saving will give it a number above all the others.
        unsaved = unsaved._replace(attempt=unsaved.attempt.model_copy(update={"id": FOREVER}))
        attempts.append(unsaved.attempt)
    decisions = standing(assignment, student.id)
    due = due_date(assignment, student, decisions)
    blank = Grade(assignment, student, _in_order(attempts), decisions, due, unsaved=unsaved)
    if all(each.fault for each in attempts):
        return _with_lateness_of_the_whole(blank)
    if assignment.is_mastery:
        tries = [_scored(blank, each) for each in attempts if not each.fault]
        best = best_tries(tries)
        counted = {number: each.attempt for number, each in best.items()}
        return replace(blank, **joined(assignment, tries, best)._asdict(), best=counted)
    candidates = [with_attempt(blank, each) for each in _contenders(blank)]
    candidates = [
        each for each in candidates if each.stored_result and not each.stored_result.was_outscored
    ] or candidates
    # Of equal scores, the later attempt counts.
    return max(reversed(candidates), key=lambda each: each.score or 0)


def _with_lateness_of_the_whole(grade: Grade) -> Grade:
    if not (total := grade.total) or not total.may_be_late:
        return grade
    policy, files = grade.assignment.policy, grade.attempts
    days = [_days_late(grade, each, None) for each in files] or [0]
    if total.submitted_at and grade.due:
        days = [policy.days_late(total.submitted_at, grade.due, grade.assignment.course.zone)]
    late = days[-1] if policy.counts is Counts.LATEST else min(days)
    return replace(grade, days_late=late, share_lost=policy.share_lost(late))


def _in_order(attempts: list[Attempt]) -> list[Attempt]:
    return sorted(attempts, key=lambda each: (each.submitted_at or each.received_at, each.rank, each.id))


def contenders_with(grade: Grade, attempt: Attempt) -> list[Attempt]:
    """If this were handed in too, the best of these would count."""
    return _contenders(replace(grade, attempts=_in_order([*grade.attempts, attempt])))


def _contenders(grade: Grade) -> list[Attempt]:
    readable, counts = [each for each in grade.attempts if not each.fault], grade.assignment.policy.counts
    if grade.assignment.is_mastery:
        return readable
    if chosen := [each for each in readable if each.id == ruled(grade.decisions, Ruling.ATTEMPT)]:
        return chosen
    readable = [each for each in readable if not each.is_doubtful] or readable
    if counts is Counts.BEST:
        return readable
    readable = [each for each in readable if not each.is_undated] or readable
    if counts is Counts.ON_TIME:
        on_time = [each for each in readable if not _days_late(grade, each, grade.result_of(each))]
        return on_time[-1:] or readable[:1]
    return readable[:1] if counts is Counts.FIRST else readable[-1:]


def with_attempt(grade: Grade, attempt: Attempt) -> Grade:
    """The grade that the student would have if this readable attempt counted."""
    return replace(grade, **_scored(grade, attempt)._asdict(), best={})


def _scored(grade: Grade, attempt: Attempt) -> Scored:
    assignment, stored_result = grade.assignment, grade.result_of(attempt)
    assert stored_result, "An attempt and its marking are stored together."
    days = _days_late(grade, attempt, stored_result)
    judged = judge(assignment, attempt, stored_result, grade.decisions)
    return Scored(attempt, stored_result, judged, days, assignment.policy.share_lost(days))


def _days_late(grade: Grade, attempt: Attempt, stored_result: StoredResult | None) -> int:
    terms, days = (stored_result and stored_result.lateness) or ("", 0)
    if attempt.is_time_set or terms != deadline_terms(grade.assignment, grade.due, grade.decisions):
        return days_late(grade.assignment, attempt, grade.due, grade.decisions)
    return days


def _flags(grade: Grade) -> list[Flag]:
    attempts, counted = grade.attempts, grade.attempt
    flags = [Flag(text, counted.id) for text in _about_the_counted(grade, counted)] if counted else []
    for position, each in enumerate(attempts):
        # Through a link, the student was told of a fault at once, and trying again is ordinary.
        is_mended = grade.total or (each.by_link and any(not later.fault for later in attempts[position:]))
        if each.fault and not is_mended:
            flags.append(Flag(f"{each.file_name} could not be graded. {each.fault}", each.id))
        if each.is_undated and counted and not grade.counts(each) and not each.fault:
            text = (
                f"{each.file_name} has no time, so it did not replace the work sent through the "
                "student's link."
            )
            flags.append(Flag(f"{text} If it is newer, make it count, or set its time.", each.id))
    if counted and not grade.best and len(attempts) > 1 and not all(each.by_link for each in attempts):
        text = f"{len(attempts)} attempts are kept. The one that counts is {counted.file_name}."
        flags.append(Flag(text, max(each.id for each in attempts)))
    flags += [Flag(text, each.id) for each in attempts for text in each.flags]
    return flags + ([Flag(text, counted.id) for text in counted.notes] if counted else [])


def unseen_note(grade: Grade) -> str:
    """For the student and the TA alike."""
    numbers = ", ".join(map(str, grade.unseen))
    subject = f"Problems {numbers} were" if grade.unseen[1:] else f"Problem {numbers} was"
    return f"{subject} added to the sheet later. This work keeps its percentage on the problems that it had."


def _about_the_counted(grade: Grade, attempt: Attempt) -> list[str]:
    flags = list(grade.judged.flags)
    if attempt.platform_says_late and not attempt.submitted_at:
        ruling = "one day late" if grade.days_late else "within the extension or the later deadline"
        flags.append(
            f"The platform marks this as late but gives no time, so it counts as {ruling}. "
            "If you know when it came in, set its time."
        )
    if grade.unseen:
        flags.append(unseen_note(grade))
    if not attempt.answers:
        flags.append("The notebook holds no answers. It may have been handed in before it was saved.")
    newest = grade.assignment.current_sheet(grade.student)
    if newest and newest.code != attempt.sheet:
        flags.append("The work that counts is on an old sheet: the student has been given new numbers since.")
    return flags
