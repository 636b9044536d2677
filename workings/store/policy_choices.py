"""The named choices of an assignment's policy. Kept apart so that --help need not load pydantic."""

from enum import StrEnum

# Each submission shows verdicts, so there is always a limit: without one, options could be tried in turn.
DEFAULT_ATTEMPTS = 2
MAX_ATTEMPTS = 100
# At each problem of a mastery homework. Every try has other numbers, so many can be allowed.
DEFAULT_TRIES = 20
MAX_MINUTES = 7 * 24 * 60
MAX_TIME_FACTOR = 10
# For students' code.
MAX_STATEMENT_SECONDS, MAX_NOTEBOOK_SECONDS = 600, 3600
MIN_MEMORY_MB, MAX_MEMORY_MB = 128, 32_768


class Mode(StrEnum):
    # The whole sheet is handed in at once.
    SHEET = "sheet"
    # Each problem is checked alone, and tried again with fresh numbers.
    MASTERY = "mastery"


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
