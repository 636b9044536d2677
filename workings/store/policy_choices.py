"""The named choices of an assignment's policy. Kept apart so that --help need not load pydantic."""

from enum import StrEnum

# Each submission shows verdicts, so there is always a limit: without one, options could be tried in turn.
DEFAULT_ATTEMPTS = 2
MAX_ATTEMPTS = 100


class Feedback(StrEnum):
    VERDICTS = "verdicts"
    HINTS = "hints"
    SOLUTIONS = "solutions"


class Counts(StrEnum):
    LATEST = "latest"
    FIRST = "first"
    BEST = "best"
    ON_TIME = "on-time"


class OwnPractice(StrEnum):
    """Which of the course's own problems a student may practise through their link."""

    NONE = "none"
    ASSIGNED = "assigned"
    ALL = "all"
