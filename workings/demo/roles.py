"""Who is in the simulated class: how each student works, and what goes wrong as they hand work in."""

from enum import StrEnum
from typing import NamedTuple

from workings.demo.simulation import Habit


class Mishap(StrEnum):
    NONE = ""
    ABSENT = "absent"
    LATE = "late"
    TWICE = "hands in twice"
    TRUNCATED = "file cut short"
    PDF = "hands in a PDF"
    BAD_LINE = "garbles one line"


class Role(NamedTuple):
    habit: Habit
    mishap: Mishap

    def __str__(self) -> str:
        return self.mishap if self.mishap is Mishap.ABSENT else "; ".join(filter(None, self))


# Students take these roles in turn, starting again when they run out.
_ROLES = [
    (Habit.CAREFUL, Mishap.NONE), (Habit.ROUNDS, Mishap.NONE), (Habit.SLIPS, Mishap.NONE),
    (Habit.STRUGGLES, Mishap.NONE), (Habit.CODES, Mishap.NONE), (Habit.CAREFUL, Mishap.ABSENT),
    (Habit.ROUNDS, Mishap.LATE), (Habit.CUTS_OFF, Mishap.NONE), (Habit.ROUNDS, Mishap.TRUNCATED),
    (Habit.SLIPS, Mishap.BAD_LINE), (Habit.SLIPS, Mishap.TWICE), (Habit.STRUGGLES, Mishap.NONE),
    (Habit.SLIPS, Mishap.NONE), (Habit.ROUNDS, Mishap.NONE), (Habit.SLIPS, Mishap.PDF),
    (Habit.CODES, Mishap.NONE), (Habit.SLIPS, Mishap.LATE), (Habit.STRUGGLES, Mishap.NONE),
    (Habit.SLIPS, Mishap.NONE), (Habit.CAREFUL, Mishap.ABSENT), (Habit.SLIPS, Mishap.NONE),
]  # fmt: skip


def roles_of(size: int) -> list[Role]:
    return [Role(*_ROLES[position % len(_ROLES)]) for position in range(size)]
