"""One student's grade: their stored results, people's decisions applied, and the policy on top."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from functools import cached_property, partial
from typing import NamedTuple

from workings.autograder.marking.results import PartResult, ProblemResult
from workings.autograder.marking.sheet_result import MarkedPart, MarkedSheet
from workings.common.students import Student
from workings.course.grades.attempt_scores import Judged, judge
from workings.generators.handouts.sheet import Question
from workings.store.assignment import Assignment
from workings.store.deadlines import days_late, deadline_terms, due_date
from workings.store.decisions import Standing, ruled, standing
from workings.store.policy_choices import Counts
from workings.store.records import Attempt, Decision, Ruling, StoredResult


class Status(StrEnum):
    GRADED = "graded"
    MISSING = "missing"
    UNREADABLE = "unreadable"


class Flag(NamedTuple):
    """A note for the TA, and the attempt that gave rise to it."""

    text: str
    attempt: int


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

    @property
    def status(self) -> Status:
        is_graded = self.attempt or self.total
        return Status.GRADED if is_graded else Status.UNREADABLE if self.attempts else Status.MISSING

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
        return sum(each.score for each in self.results.values())

    @property
    def score(self) -> float | None:
        if self.total:
            return min(float(self.total.value or 0), self.max_score)
        return self.earned * (1 - self.share_lost) if self.attempt else None

    @property
    def penalty(self) -> float:
        return self.earned * self.share_lost

    @property
    def pending(self) -> float:
        return sum(each.pending for each in self.results.values())

    @cached_property
    def parts(self) -> dict[str, PartResult]:
        """By the names on the handout, such as q5_p."""
        return {f"q{n}_{name}": part for n, each in self.results.items() for name, part in each.parts.items()}

    @cached_property
    def marked(self) -> MarkedSheet | None:
        """The results beside their questions, for showing."""
        if not self.attempt:
            return None
        sheet = self.assignment.sheet(self.assignment.course.gradebook.sheet(self.attempt.sheet))
        return MarkedSheet(sheet, [self.results[each.number] for each in sheet.questions])

    def marked_part(self, variable: str) -> MarkedPart | None:
        """One part of `marked`, without working out the other problems' keys."""
        if not self.attempt or not (result := self.parts.get(variable)):
            return None
        number, assignment = int(variable[1:].partition("_")[0]), self.assignment
        issued = assignment.course.gradebook.sheet(self.attempt.sheet)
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


def grade_student(assignment: Assignment, student: Student) -> Grade:
    attempts = _in_order(assignment.course.gradebook.attempts(assignment.id, student.id))
    decisions = standing(assignment, student.id)
    blank = Grade(assignment, student, attempts, decisions, due_date(assignment, student, decisions))
    candidates = [with_attempt(blank, each) for each in _contenders(blank)]
    candidates = [
        each for each in candidates if each.stored_result and not each.stored_result.was_outscored
    ] or candidates
    # Of equal scores, the later attempt counts.
    return max(reversed(candidates), key=lambda each: each.score or 0, default=blank)


def _in_order(attempts: list[Attempt]) -> list[Attempt]:
    return sorted(attempts, key=lambda each: (each.submitted_at or each.received_at, each.rank, each.id))


def contenders_with(grade: Grade, attempt: Attempt) -> list[Attempt]:
    """If this were handed in too, the best of these would count."""
    return _contenders(replace(grade, attempts=_in_order([*grade.attempts, attempt])))


def _contenders(grade: Grade) -> list[Attempt]:
    readable, counts = [each for each in grade.attempts if not each.fault], grade.assignment.policy.counts
    if chosen := [each for each in readable if each.id == ruled(grade.decisions, Ruling.ATTEMPT)]:
        return chosen
    readable = [each for each in readable if not each.is_doubtful] or readable
    if counts is Counts.BEST:
        return readable
    readable = [each for each in readable if not each.is_undated] or readable
    if counts is Counts.ON_TIME:
        stored = partial(grade.assignment.course.gradebook.stored_result, grade.assignment.id)
        return [each for each in readable if not _days_late(grade, each, stored(each))][-1:] or readable[:1]
    return readable[:1] if counts is Counts.FIRST else readable[-1:]


def with_attempt(grade: Grade, attempt: Attempt) -> Grade:
    """The grade that the student would have if this readable attempt counted."""
    assignment, decisions = grade.assignment, grade.decisions
    stored_result = assignment.course.gradebook.stored_result(assignment.id, attempt)
    assert stored_result, "An attempt and its marking are stored together."
    days = _days_late(grade, attempt, stored_result)
    return replace(
        grade,
        attempt=attempt,
        stored_result=stored_result,
        judged=judge(assignment, attempt, stored_result, decisions),
        days_late=days,
        share_lost=assignment.policy.share_lost(days),
    )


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
        if each.is_undated and counted and each is not counted and not each.fault:
            text = (
                f"{each.file_name} has no time, so it did not replace the work sent through the "
                "student's link."
            )
            flags.append(Flag(f"{text} If it is newer, make it count, or set its time.", each.id))
    if counted and len(attempts) > 1 and not all(each.by_link for each in attempts):
        text = f"{len(attempts)} attempts are kept. The one that counts is {counted.file_name}."
        flags.append(Flag(text, max(each.id for each in attempts)))
    flags += [Flag(text, each.id) for each in attempts for text in each.flags]
    return flags + ([Flag(text, counted.id) for text in counted.notes] if counted else [])


def _about_the_counted(grade: Grade, attempt: Attempt) -> list[str]:
    flags = list(grade.judged.flags)
    if attempt.platform_says_late and not attempt.submitted_at:
        ruling = "one day late" if grade.days_late else "within the extension or the later deadline"
        flags.append(
            f"The platform marks this as late but gives no time, so it counts as {ruling}. "
            "If you know when it came in, set its time."
        )
    if not attempt.answers:
        flags.append("The notebook holds no answers. It may have been handed in before it was saved.")
    newest = grade.assignment.current_sheet(grade.student)
    if newest and newest.code != attempt.sheet:
        flags.append("The work that counts is on an old sheet: the student has been given new numbers since.")
    return flags
