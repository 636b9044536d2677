"""Splits a typed quantity, such as `0.0785 kJ`, into its number and a physical unit."""

import re
from typing import NamedTuple

from workings.autograder.reading.lists import splittings
from workings.autograder.reading.notation import units
from workings.autograder.reading.notation.characters import tidy

# Where a unit can begin: after the number, and not at the e of 2e3, the x of 3 x 10^8, pi or a function.
_START = re.compile(
    r"(?<=[\d).\]\s*])(?!(?:e|pi|π|x)(?![^\W\d])|[^\W\d]\w*\(|(?:ln|log|exp|sqrt))"
    r"(?:(?=[(\[]?(?:[^\W\d]|°))|(?=/ ?\(?[^\W\d])|(?<= )(?=1 ?/ ?\(?[^\W\d]))",
    re.IGNORECASE,
)
_HAS_A_UNIT = re.compile(r"\d ?(?![eE][-+]?\d|[xX] ?\d|pi|π|and )(?:[^\W\d]|°)")
_BETWEEN_QUANTITIES = re.compile(r"(?<=[^\W\d]) (?:and )?(?=-?[\d.])|(?<=\^\d|\d\)) (?=-?[\d.])")


class Measured(NamedTuple):
    number: str
    unit: str


def split_quantity(text: str) -> Measured | None:
    """None unless the text ends in something that is spelt as a unit."""
    text = units.without_typesetting(text)
    for start in _START.finditer(text, max(len(text) - units.MAX_LENGTH, 0)):
        if units.is_spelt_as_a_unit(unit := text[start.start() :]):
            return Measured(text[: start.start()].rstrip(" *"), unit)
    return None


def split_quantities(text: str) -> list[list[str]]:
    """Every way to split a list. In `1, 2, 3 km` and `[1, 2, 3] km` the unit is that of every entry."""
    last = split_quantity(text := tidy(text))
    if not last:
        return splittings(text)
    if not _HAS_A_UNIT.search(last.number):
        return [[f"{each} {last.unit}" for each in pieces] for pieces in splittings(last.number)]
    return splittings(text if re.search("[,;\n]", text) else _BETWEEN_QUANTITIES.sub("; ", text))
