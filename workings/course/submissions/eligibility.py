"""Where a student stands: whether they can submit, until when, at what cost, and whether it will count.

Every page prints from `eligibility_of`, and submitting obeys it.
"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from enum import Enum, auto
from functools import cached_property

from workings.common.students import Student
from workings.common.times import now
from workings.course.grades.accommodations import accommodations_in
from workings.course.grades.scoring import Grade, contenders_with, grade_student
from workings.errors import WorkingsError
from workings.generators.handouts.sheet import Sheet
from workings.store.assignment import Assignment
from workings.store.deadlines import feedback_level, usual_due_date
from workings.store.decisions import ruled
from workings.store.policy_choices import Feedback
from workings.store.records import Attempt, Issued, Ruling
from workings.store.schema import FOREVER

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

    @property
    def limit(self) -> int:
        return (
            self.grade.assignment.policy.attempt_limit
            + accommodations_in(self.grade.decisions).extra_attempts
        )

    @cached_property
    def submissions(self) -> list[Attempt]:
        """In the order that they came in, which numbers them. A file that cannot be read is not one."""
        return sorted((each for each in self.grade.attempts if not each.fault), key=lambda each: each.id)

    @property
    def used(self) -> int:
        """Only new work sent through a link shows new verdicts, so all else is free."""
        firsts = {each.digest: each for each in reversed(self.submissions)}
        return sum(each.by_link for each in firsts.values())

    @property
    def left(self) -> int:
        return max(0, self.limit - self.used)

    @property
    def due(self) -> datetime | None:
        return self.grade.due

    @property
    def due_without_extension(self) -> datetime | None:
        return usual_due_date(self.grade.assignment, self.grade.student)

    @property
    def days_late(self) -> int:
        return self._days_late(self.moment)

    @property
    def share_lost(self) -> float:
        return self.grade.assignment.policy.share_lost(self.days_late)

    @property
    def level(self) -> Feedback:
        return self._level(self.moment)

    @cached_property
    def closure(self) -> str:
        """Why nothing at all can be submitted, even work that is free."""
        if not self.grade.assignment.student(self.grade.student.id):
            return "You are no longer set this assignment."
        if self.has_seen_solutions and self.level is not Feedback.SOLUTIONS:
            return (
                "You have opened the solutions to this sheet, so it cannot be submitted. Ask for a new one."
            )
        return self._lapse(self.moment) or ("" if self.limit else "This assignment is not handed in here.")

    @property
    def refusal(self) -> str:
        """Why no new work can be submitted. Empty while some can."""
        return self.closure or ("" if self.left else "You have used all your attempts.")

    @cached_property
    def closes(self) -> datetime | None:
        """The last minute in which work is taken, if there is one to come."""
        return None if self.closure else self._last_minute_before(lambda then: bool(self._lapse(then)))

    @cached_property
    def cost_holds_until(self) -> datetime | None:
        """The last minute in which work is no later than it is now."""
        return self._last_minute_before(lambda then: self._days_late(then) > self.days_late)

    @cached_property
    def counting(self) -> Counting:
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
        assignment = self.grade.assignment
        return assignment.policy.days_late(moment, self.due, assignment.course.zone) if self.due else 0

    def _level(self, moment: datetime) -> Feedback:
        return feedback_level(self.grade.assignment, self.grade.student, self.grade.decisions, moment)

    def _lapse(self, moment: datetime) -> str:
        if self._level(moment) is Feedback.SOLUTIONS:
            return "The worked solutions are out, so no more work can be submitted."
        if (days := self._days_late(moment)) and not 0 < self.grade.assignment.policy.share_lost(days) < 1:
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
        if allowed.level is not Feedback.SOLUTIONS:
            raise WorkingsError("The worked solutions have not been released to you yet.")
        issued = book.sheet(counted.sheet) if (counted := allowed.grade.attempt) else allowed.sheet
        book.drafts.note_solutions_seen(issued.code)
    return assignment.sheet(issued)
