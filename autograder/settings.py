"""The named choices of an assignment's policy. Kept apart so that --help need not load pydantic."""

from enum import StrEnum


class Feedback(StrEnum):
    VERDICTS = "verdicts"
    HINTS = "hints"
    SOLUTIONS = "solutions"


class Counts(StrEnum):
    LATEST = "latest"
    FIRST = "first"
    BEST = "best"
    ON_TIME = "on-time"
