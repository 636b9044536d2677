"""The limits on what one notebook may use, and the levels of isolation."""

from dataclasses import dataclass
from enum import StrEnum

MAX_FILES = 1000


class Level(StrEnum):
    """The levels of isolation, the stronger first."""

    NAMESPACES = "namespaces"
    LANDLOCK = "Landlock"


@dataclass(frozen=True)
class Limits:
    # Each statement of a cell has this long.
    seconds_per_cell: float = 5
    # For the statements that end, together.
    seconds_per_notebook: float = 30
    # For each process, on top of what Python and its libraries already hold.
    memory_bytes: int = 512 * 1024**2
    # Threads count too.
    processes: int = 8
    # What one statement may print.
    output_characters: int = 1_000_000
    disk_bytes: int = 64 * 1024**2


DEFAULT_LIMITS = Limits()
