"""The settings of an assignment, and of the course."""

import math
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Self

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError

from workings.autograder.marking.results import CREDIT, Verdict
from workings.autograder.sandbox.limits import DEFAULT_LIMITS, Limits
from workings.errors import WorkingsError
from workings.store.policy_choices import (
    DEFAULT_ATTEMPTS,
    MAX_ATTEMPTS,
    MAX_MEMORY_MB,
    MAX_MINUTES,
    MAX_NOTEBOOK_SECONDS,
    MAX_STATEMENT_SECONDS,
    MIN_MEMORY_MB,
    Counts,
    Feedback,
    Mode,
    OwnPractice,
)

_MB = 2**20


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def changed(self, changes: Mapping[str, object]) -> Self:
        try:
            return self.model_validate({**dict(self), **changes})
        except ValidationError as error:
            fault = error.errors()[0]
            setting = str(fault["loc"][0]).replace("_", " ")
            raise WorkingsError(f"The {setting} {fault['msg'].partition(' ')[2]}.") from None


class CourseRules(Settings):
    # How many assignments are left out of each student's total.
    drop_lowest: int = Field(default=0, ge=0, le=1000)
    own_practice: OwnPractice = OwnPractice.NONE
    # Whether people with no link may have code run, as they practise.
    visitors_run_code: bool = False


class Policy(Settings):
    # As people write it, such as "Homework 1: Softmax".
    title: str = Field(default="", max_length=200)
    feedback: Feedback = Feedback.HINTS
    # Students see no mark or verdict while this is set.
    hold_marks: bool = False
    mode: Mode = Mode.SHEET
    # Students cannot see a draft, and it is in nobody's total.
    draft: bool = False
    opens: AwareDatetime | None = None
    # Minutes from when each student starts. 0 stands for no limit.
    time_limit: float = Field(default=0, ge=0, le=MAX_MINUTES)
    due: AwareDatetime | None = None
    grace_minutes: int = Field(default=0, ge=0, le=100_000)
    # Percent of the score earned, for each day or part of a day.
    late_penalty: float = Field(default=0, ge=0, le=100)
    counts: Counts = Counts.LATEST
    # Submissions through a personal link, or in mastery the tries at each problem.
    # Files that staff take in are not limited.
    attempt_limit: int = Field(default=DEFAULT_ATTEMPTS, ge=0, le=MAX_ATTEMPTS)
    # Shares of a part's points.
    follow_through_credit: float = Field(default=CREDIT[Verdict.FOLLOW_THROUGH], ge=0, le=1)
    imprecise_credit: float = Field(default=CREDIT[Verdict.IMPRECISE], ge=0, le=1)
    # In the course total.
    weight: float = Field(default=1, ge=0, le=1_000_000)
    # Its handouts have otter's habits.
    otter: bool = False
    # For students' code, wherever it is run.
    seconds_per_statement: float = Field(
        default=DEFAULT_LIMITS.seconds_per_cell, ge=1, le=MAX_STATEMENT_SECONDS
    )
    seconds_per_notebook: float = Field(
        default=DEFAULT_LIMITS.seconds_per_notebook, ge=1, le=MAX_NOTEBOOK_SECONDS
    )
    memory_mb: int = Field(default=DEFAULT_LIMITS.memory_bytes // _MB, ge=MIN_MEMORY_MB, le=MAX_MEMORY_MB)

    def changed(self, changes: Mapping[str, object]) -> Self:
        """More time for a statement raises the notebook's in proportion, unless that is given too."""
        new = super().changed(changes)
        if "seconds_per_notebook" in changes or new.seconds_per_statement <= self.seconds_per_statement:
            return new
        usual = (
            new.seconds_per_statement * DEFAULT_LIMITS.seconds_per_notebook / DEFAULT_LIMITS.seconds_per_cell
        )
        return new.changed({"seconds_per_notebook": max(new.seconds_per_notebook, usual)})

    @property
    def limits(self) -> Limits:
        return Limits(self.seconds_per_statement, self.seconds_per_notebook, self.memory_mb * _MB)

    def days_late(self, submitted_at: datetime, due: datetime, zone: tzinfo | None) -> int:
        """Days are counted on the course's clock, so the one when the clocks change is still one day."""
        # Work handed in at 23:59:40 meets a deadline of 23:59.
        submitted_at = submitted_at.replace(second=0, microsecond=0)
        if submitted_at.timestamp() - due.timestamp() <= self.grace_minutes * 60:
            return 0
        end, start = (each.astimezone(zone).replace(tzinfo=None) for each in (submitted_at, due))
        return max(1, math.ceil((end - start) / timedelta(days=1)))

    def share_lost(self, days_late: int) -> float:
        return min(1.0, days_late * self.late_penalty / 100)

    def last_moment(self, due: datetime, zone: tzinfo | None) -> datetime:
        """The last second in which work is taken. Late work is taken while it loses only some marks."""
        days = math.ceil(100 / max(self.late_penalty, 0.01)) - 1 if self.late_penalty else 0
        late = due.astimezone(zone) + timedelta(days=days)
        return max(late, due + timedelta(minutes=self.grace_minutes)).replace(second=59).astimezone(UTC)
