"""Reads two ends, typed as `61.85 to 74.95`, `68.4 ± 6.55` or `61.85 < mu < 74.95`."""

import re
from fractions import Fraction

from workings.autograder.reading.lists import without_wrappers
from workings.autograder.reading.notation.characters import Unreadable, tidy
from workings.autograder.reading.numbers import Numeral, read_number
from workings.solutions.definition.calculation import Calculation
from workings.solutions.language.rounding import Precision

PLUS_OR_MINUS = re.compile(r"±|\+ ?/ ?-|\+-|\\pm|\bplus or minus\b")
_OPENING = re.compile(r"^(?:[^:=]*[^\W\d]\s*[:=]|from\b|between\b)\s*", re.IGNORECASE)
_BETWEEN = re.compile(r"\s*(?:\bto\b|(?:<=?|≤)\s*[^\W\d]\w*\s*(?:<=?|≤)|(?<!\.)\.\.+)\s*", re.IGNORECASE)
_DASH = re.compile(r"(?<=[\d%])(?:-| - )(?=[\d.])")
# What follows the last number, which is the unit of both.
_TAIL = re.compile(r"(?<=[\d)\]]) ?(?:%|(?:[^\W\d]|°)(?:[^\d()\[\]^]|\^\(?-?\d\)?)*)$")


def bare(text: str, step: Calculation) -> tuple[str, str]:
    """The interval without its label or brackets, and the unit that follows it."""
    text = _OPENING.sub("", tidy(text))
    tail = _TAIL.search(text) if text.endswith("%") or step.unit else None
    unit = tail[0] if tail else ""
    text = text.removesuffix(unit)
    return without_wrappers(re.sub(r"^\[(.*)\)$|^\((.*)\]$", r"[\1\2]", text)), unit


def with_unit(piece: str, unit: str) -> str:
    return piece if re.search(r"[^\W\d]|%", re.sub(r"\d[eE][-+]?\d|\w+\(", "", piece)) else piece + unit


def read_ends(
    text: str, step: Calculation, precision: Precision, dash_joins: bool = False
) -> list[tuple[Numeral, ...]]:
    """Every reading. Empty if the text has none of the signs that join two ends."""
    text, unit = bare(text, step)
    is_centred = PLUS_OR_MINUS.search(text)
    pieces = (PLUS_OR_MINUS if is_centred else _BETWEEN).split(text)
    if len(pieces) == 1 and dash_joins and not re.search(r", |;| and ", text):
        pieces = _DASH.split(text)
    if len(pieces) != 2:
        return []
    first, second = (read_number(with_unit(each.strip(), unit), step) for each in pieces)
    if is_centred and unit.strip() == "%" and re.match(r"0?\.\d", pieces[0]):
        # In 0.52 ± 3%, the centre is more likely a proportion than a percentage.
        first = [*read_number(pieces[0].strip(), step), *first]
    pairs = dict.fromkeys([(first[0], second[0]), (first[-1], second[-1])])
    return [_ends(*pair, precision) if is_centred else pair for pair in pairs]


def _ends(centre: Numeral, margin: Numeral, precision: Precision) -> tuple[Numeral, ...]:
    reach = abs(Fraction(margin.value) - (margin.converted.conversion.offset if margin.converted else 0))
    if abs(Fraction(centre.value)) + reach > 1e300:
        raise Unreadable("This could not be read: a number in it is too large.")
    # The centre and the margin were each rounded, so an end may be off by one more unit than usual.
    rounding_error = precision.unit_at(float(centre.value) or float(reach)) if precision.digits else 0
    wrong_unit = centre.wrong_unit or margin.wrong_unit
    return tuple(
        Numeral(
            Fraction(centre.value) + sign * reach, margin.places, wrong_unit, rounding_error=rounding_error
        )
        for sign in (-1, 1)
    )
