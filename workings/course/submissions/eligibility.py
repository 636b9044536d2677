"""Where a student stands: what they can read, whether they can submit, until when, and at what cost.

Every page prints from `eligibility_of`, and submitting obeys it.
"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from enum import Enum, auto
from functools import cached_property

from workings.common.students import Student
from workings.common.times import now, show_time
from workings.course.grades.accommodations import accommodations_in
from workings.course.grades.scoring import Grade, contenders_with, grade_student
from workings.errors import WorkingsError
from workings.generators.handouts.sheet import Sheet
from workings.store.assignment import Assignment
from workings.store.deadlines import (
    Clock,
    clock_from,
    clocks_of,
    feedback_level,
    minutes_allowed,
    opening_time,
    usual_due_date,
)
from workings.store.decisions import ruled
from workings.store.policy_choices import Feedback
from workings.store.records import Attempt, Issued, Ruling
from workings.store.sqlite.schema import FOREVER

# What was typed in the last second of a timed quiz needs this long to arrive.
IN_TRANSIT = timedelta(seconds=3)
_FARTHEST_MINUTES = 100 * 366 * 24 * 60


class Counting(Enum):
    """What would become of new work."""

    YES = auto()
    IF_BEST = auto()
    NO = auto()


@dataclass(frozen=True)
class Eligibility:
    grade: Grade
    moment: datetime
    # The sheet that would be handed in.
    sheet: Issued
    has_seen_solutions: bool
    # In mastery, the problem whose tries are counted. With none, it is the homework as a whole.
    problem: int | None = None

    @property
    def assignment(self) -> Assignment:
        return self.grade.assignment

    def at(self, problem: int) -> "Eligibility":
        return replace(self, problem=problem)

    @property
    def opens(self) -> datetime | None:
        return opening_time(self.assignment, self.grade.student)

    @property
    def is_open(self) -> bool:
        """It is published, and its opening time has come."""
        return not self.assignment.policy.draft and not (self.opens and self.moment < self.opens)

    @property
    def minutes(self) -> float:
        """Their time limit, or 0."""
        return minutes_allowed(self.assignment, self.grade.student, self.grade.decisions)

    @cached_property
    def clock(self) -> Clock | None:
        """None unless they have started a timed quiz."""
        return clocks_of(self.assignment, self.grade.student, self.grade.decisions).get(self.sheet.code)

    @property
    def clock_if_started_now(self) -> Clock:
        return clock_from(self.assignment, self.grade.student, self.grade.decisions, self.moment)

    @property
    def seconds_left(self) -> float:
        return max(0, (self.clock.ends - self.moment).total_seconds()) if self.clock else 0

    @property
    def is_time_up(self) -> bool:
        return bool(self.clock and self.moment > self.clock.ends + IN_TRANSIT)

    @property
    def can_start(self) -> bool:
        return bool(self.minutes and not self.clock and self.is_open and not self.ending and self.left)

    @property
    def can_submit(self) -> bool:
        """Now, or as soon as they start the clock."""
        return self.can_start or not self.refusal

    @property
    def is_running(self) -> bool:
        """Their clock is going, and they can still hand work in."""
        return bool(self.clock and not self.refusal)

    @property
    def may_read(self) -> bool:
        """Whether the problems of this sheet may be shown. In a timed quiz, reading them is on the clock."""
        has_work = any(each.sheet == self.sheet.code for each in self.submissions)
        return self.is_open and bool(
            not self.minutes or self.clock or has_work or self.level is Feedback.SOLUTIONS
        )

    @property
    def may_type(self) -> bool:
        return self.may_read and not (self.minutes and self.refusal)

    @property
    def problems(self) -> list[int]:
        """The numbers of those on the sheet."""
        return [
            number for number, id_ in self.assignment.contents.problems.items() if id_ in self.sheet.givens
        ]

    @property
    def tries(self) -> list[Attempt]:
        """Those at this problem, oldest first."""
        id_ = self.assignment.contents.problems.get(self.problem or 0)
        return [each for each in self.submissions if each.numbers and id_ in each.numbers.givens]

    @property
    def is_solved(self) -> bool:
        """Whether the try that counts at this problem has lost no mark."""
        result = self.grade.results.get(self.problem or 0)
        return bool(result and not result.has_lost_marks)

    @property
    def limit(self) -> int:
        return self.assignment.policy.attempt_limit + accommodations_in(self.grade.decisions).extra_attempts

    @cached_property
    def submissions(self) -> list[Attempt]:
        """In the order that they came in, which numbers them. A file that cannot be read is not one."""
        return sorted((each for each in self.grade.attempts if not each.fault), key=lambda each: each.id)

    @property
    def used(self) -> int:
        """Only new work that the student sent through a link is counted, as that shows new verdicts."""
        if self.problem is not None:
            return len(self.tries)
        firsts = {each.digest: each for each in reversed(self.submissions)}
        return sum(each.by_link and not each.is_automatic for each in firsts.values())

    @property
    def left(self) -> int:
        if self.assignment.is_mastery and self.problem is None:
            return max(self.at(each).left for each in self.problems)
        return 0 if self.is_solved else max(0, self.limit - self.used)

    @property
    def due(self) -> datetime | None:
        return self.grade.due

    @property
    def due_without_extension(self) -> datetime | None:
        return usual_due_date(self.assignment, self.grade.student)

    @property
    def days_late(self) -> int:
        return self._days_late(self.moment)

    @property
    def share_lost(self) -> float:
        return self.assignment.policy.share_lost(self.days_late)

    @property
    def level(self) -> Feedback:
        return self._level(self.moment)

    @cached_property
    def ending(self) -> str:
        """Why the time for submitting is over."""
        if not self.assignment.student(self.grade.student.id):
            return "You are no longer set this assignment."
        if self.has_seen_solutions and self.level is not Feedback.SOLUTIONS:
            return (
                "You have opened the solutions to this sheet, so it cannot be submitted. Ask for a new one."
            )
        if self.is_time_up:
            return "Your time is up."
        return self._lapse(self.moment) or ("" if self.limit else "This assignment is not handed in here.")

    @cached_property
    def closure(self) -> str:
        """Why nothing at all can be submitted now, even work that is free."""
        if self.assignment.policy.draft:
            return "This assignment has not been published yet."
        if not self.is_open:
            return f"It opens {show_time(self.opens, self.assignment.course.zone)}."
        return self.ending or ("You have not started yet." if self.minutes and not self.clock else "")

    @property
    def refusal(self) -> str:
        """Why no new work can be submitted. Empty while some can."""
        if self.closure or self.left:
            return self.closure
        if not self.assignment.is_mastery:
            return "You have used all your attempts."
        if self.problem is None:
            return "You have finished every problem."
        return (
            "You have solved this problem."
            if self.is_solved
            else "You have used all your tries at this problem."
        )

    @property
    def cost(self) -> float:
        """The share of its score that new work would lose. Work that would not count loses all of it."""
        return 1 if self.counting is Counting.NO else self.share_lost

    @cached_property
    def closes(self) -> datetime | None:
        """The last minute in which work is taken, if there is one to come."""
        return None if self.ending else self._last_minute_before(lambda then: bool(self._lapse(then)))

    @cached_property
    def cost_holds_until(self) -> datetime | None:
        """The last minute in which work is no later than it is now."""
        return self._last_minute_before(lambda then: self._days_late(then) > self.days_late)

    @cached_property
    def counting(self) -> Counting:
        if self.assignment.is_mastery:
            return Counting.IF_BEST
        at = self.moment
        new = Attempt(
            id=FOREVER, student="", file_name="", digest="", received_at=at, submitted_at=at, rank=[0]
        )
        contenders = contenders_with(self.grade, new)
        return Counting.NO if new not in contenders else Counting.IF_BEST if contenders[1:] else Counting.YES

    @property
    def chosen(self) -> Attempt | None:
        """The submission that staff have made the one that counts."""
        number = ruled(self.grade.decisions, Ruling.ATTEMPT)
        return next((each for each in self.submissions if each.id == number), None)

    def after(self, minute: datetime) -> "Eligibility":
        """As it will be when that minute has ended, if nobody does anything."""
        return replace(self, moment=minute + timedelta(minutes=1))

    def number_of(self, attempt: Attempt) -> int:
        return 1 + [each.id for each in self.submissions].index(attempt.id)

    def gains_by_repeating(self, attempt: Attempt) -> bool:
        """Whether handing this submission in again would put it in the place of another."""
        counted = self.grade.attempt
        return self.counting is Counting.YES and not (counted and counted.digest == attempt.digest)

    def _days_late(self, moment: datetime) -> int:
        assignment = self.assignment
        return assignment.policy.days_late(moment, self.due, assignment.course.zone) if self.due else 0

    def _level(self, moment: datetime) -> Feedback:
        return feedback_level(self.assignment, self.grade.student, self.grade.decisions, moment)

    def _lapse(self, moment: datetime) -> str:
        if self._level(moment) is Feedback.SOLUTIONS:
            return "The worked solutions are out, so no more work can be submitted."
        if (days := self._days_late(moment)) and not 0 < self.assignment.policy.share_lost(days) < 1:
            return "The deadline has passed. If you need more time, ask your instructor."
        return ""

    def _last_minute_before(self, has_changed: Callable[[datetime], bool]) -> datetime | None:
        """Found by asking the rules themselves, so that no date on a page can disagree with them."""
        start = self.moment.astimezone(UTC).replace(second=0, microsecond=0)
        minutes = range(_FARTHEST_MINUTES)
        first = bisect_left(minutes, True, key=lambda each: has_changed(start + timedelta(minutes=each)))
        return start + timedelta(minutes=first - 1) if first in minutes else None


def eligibility_of(
    assignment: Assignment, student: Student, moment: datetime, sheet: str = ""
) -> Eligibility:
    """`sheet` is the code of the sheet that is being handed in, if that is not the newest."""
    book = assignment.course.gradebook
    issued = book.sheet(sheet) if sheet else book.sheets(assignment.id, student.id)[-1]
    has_seen = book.drafts.has_seen_solutions(issued.code)
    return Eligibility(grade_student(assignment, student), moment, issued, has_seen)


def open_solutions(assignment: Assignment, student: Student) -> Sheet:
    """The sheet whose solutions the student may read. It can never be submitted again."""
    book = assignment.course.gradebook
    with book.transaction():
        allowed = eligibility_of(assignment, student, now())
        if allowed.level is not Feedback.SOLUTIONS or not allowed.is_open:
            raise WorkingsError("The worked solutions have not been released to you yet.")
        issued = book.sheet(counted.sheet) if (counted := allowed.grade.attempt) else allowed.sheet
        book.drafts.note_solutions_seen(issued.code)
    return assignment.sheet(issued)
