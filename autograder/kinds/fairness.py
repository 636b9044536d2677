"""The reason to turn a draw down that several kinds of answer share."""

from workings.solutions.parts import Part, Unfair


def mistake_that_passes(part: Part) -> Unfair | None:
    """A mistake that is declared at this part happens to give a right answer in this draw."""
    right = part.expected(part.key.values)
    for mistake, wrong in part.mistaken():
        if (change := part.key.mistakes[mistake].get(part.name)) and part.alike(wrong, right):
            rule = f"`{mistake}` gives a right answer at `{part.name}`"
            return Unfair(change.where, rule, "Change the givens, or add `when:`.")
    return None
