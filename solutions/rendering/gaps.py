"""Turns a text that was printed once, with stand-ins for its numbers, into a format string."""

from collections.abc import Sequence

# The stand-ins are private-use characters. This is their range, for a regular expression's brackets.
STAND_INS = "\U000f0000-\U000ffffd"


def stand_ins(count: int) -> list[str]:
    """They all differ, as typesetting may reorder them. In MathML a root's degree comes last, for example."""
    return [chr(ord(STAND_INS[0]) + position) for position in range(count)]


def as_format(text: str, marks: Sequence[str]) -> str:
    """The text as a format string, with `{0}` wherever it has the first mark, and so on."""
    text = text.replace("{", "{{").replace("}", "}}")
    for position, mark in enumerate(marks):
        text = text.replace(mark, f"{{{position}}}")
    return text
