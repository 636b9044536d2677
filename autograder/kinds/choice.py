"""One option out of several."""

from workings.autograder.kinds.choices import judge
from workings.autograder.reading.letters import read_letters
from workings.autograder.reading.typed import Typed, Unreadable
from workings.solutions.parts import Part

__all__ = ["judge", "read"]


def read(typed: Typed, part: Part) -> list[str]:
    letters = sorted(set(read_letters(typed, part)))
    if len(letters) != 1:
        raise Unreadable(f"You picked {len(letters)} options. Pick one.")
    return letters
