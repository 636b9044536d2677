"""Reads and judges a ratio."""

import math
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import permutations

from workings.autograder.kinds.exact.marker import ExactMarker
from workings.autograder.kinds.judgements import slip
from workings.autograder.kinds.number.marker import ANY_NUMBER
from workings.autograder.kinds.ratio.part import RatioPart
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.quantities import possible_places
from workings.autograder.marking.results import RIGHT, Judgement, Verdict
from workings.autograder.marking.written_numbers import Reading
from workings.autograder.reading.notation.characters import EQUALS, Unreadable, tidy
from workings.autograder.reading.numbers import Numeral, read_number
from workings.autograder.reading.typed_text import Typed
from workings.solutions.key import Ranges
from workings.solutions.language.quantity import Quantity, Value, add, exactly, is_whole, subtract
from workings.solutions.language.rounding import Precision

_COLON = re.compile(r"[:\u2236]|\\colon|(?<![A-Za-z])(?:is )?to(?![A-Za-z])", re.IGNORECASE)
_FRACTION = re.compile(r"([\d.]+) */ *([\d.]+)|\\d?frac\{([\d.]+)\}\{([\d.]+)\}")
_LABEL = re.compile(r"(?i)^(?:the )?(?:ratio|answer)(?: is|:) *")
# Rounding on the way may move a term by this share at most, however small the terms were.
_MOST_MOVED, _FLOAT_ERROR = 0.005, 1e-12
_ROUGH = Precision(2, significant=True)
_MAX_REORDERED = 4
_SLIPS = {
    "reversed_ratio": "Your ratio is back to front. Keep the order that the question uses.",
    "wrong_order": "The terms are in another order than the question's.",
    "part_to_whole": "You compared a part with the whole. Compare one part with the other.",
    "part_to_part": "You compared one part with the other. Compare the part with the whole.",
}


def _pieces(text: str) -> list[str]:
    text = _LABEL.sub("", EQUALS.split(tidy(text))[-1].strip())
    text = re.sub(r"^\(([^()]*)\)$|^\[(.*)\]$", r"\1\2", text)
    if fraction := _FRACTION.fullmatch(text):
        return list(filter(None, fraction.groups()))
    return _COLON.split(text) if _COLON.search(text) else text.split(",")


class RatioMarker(ExactMarker[RatioPart, Reading]):
    def read(self, typed: Typed, part: RatioPart) -> Reading:
        pieces = typed if isinstance(typed, list) and len(typed) > 1 else _pieces("".join(typed))
        if len(pieces) != len(part.numbers) or not all(map(str.strip, pieces)):
            raise Unreadable(f"Give {len(part.numbers)} numbers with a colon between each and the next.")
        return tuple(read_number(each.strip(), ANY_NUMBER)[0] for each in pieces)

    def shown(self, reading: Reading, part: RatioPart) -> list[str]:
        return [" : ".join(map(str, reading))]

    def fits(self, reading: Reading, expected: Ranges, part: RatioPart) -> bool:
        return _is_multiple(reading, expected, part.precision) and _has_its_form(reading, part)

    def general_slip(self, reading: Reading, expected: Ranges, part: RatioPart) -> Judgement | None:
        if _is_multiple(reading, expected, part.precision):
            return slip("wrong_form", f"This is an equal ratio, but it must be {part.description}.")
        for name, terms in _slips(expected):
            if _is_multiple(reading, terms, part.precision):
                return slip(name, _SLIPS[name])
        if _has_its_form(reading, part) and _is_multiple(reading, expected, _ROUGH):
            return Judgement(
                Verdict.IMPRECISE, f"This has been rounded too far. Give it to {part.precision}."
            )
        return None

    def judge(self, reading: Reading, part: RatioPart, work: StudentWork) -> Judgement:
        judgement = super().judge(reading, part, work)
        if judgement.verdict in RIGHT and [each.value for each in reading] != [x.value for x in part.numbers]:
            # Later steps may go on from the student's own scale and rounding.
            work.adopt(part.name, self.carried(reading, judgement, part))
            work.has_chosen |= judgement.verdict is Verdict.CORRECT
        return judgement

    def carried(self, reading: Reading, judgement: Judgement, part: RatioPart) -> Value:
        return tuple(exactly(each.value) for each in reading)


def _has_its_form(reading: Reading, part: RatioPart) -> bool:
    if part.unit_term is not None:
        return reading[part.unit_term].value == 1
    wholes = [int(each.value) for each in reading if is_whole(each.value) and not each.arithmetic]
    is_lowest = len(wholes) == len(reading) and math.gcd(*wholes) == 1 and max(wholes) > 0
    return is_lowest or not part.needs_lowest_terms


def _rounding_in(term: Numeral, terms: Reading, precision: Precision) -> float:
    """The unit that the term may have been rounded to. A short decimal, as in 1 : 1.5, is taken as exact."""
    is_its_scale = is_whole(term.value) and (abs(term.value) == 1 or 1 not in (each.value for each in terms))
    if term.places is None or not term.value or is_its_scale:
        return 0
    asked = precision.places_at(float(term.value))
    return max((10.0**-each for each in possible_places(term.value, term.places) if each >= asked), default=0)


def _is_multiple(reading: Reading, terms: Sequence[Quantity], precision: Precision) -> bool:
    """One factor takes every term to the student's, as nearly as their rounding says."""
    pairs = list(zip(reading, terms, strict=False))
    if len(reading) != len(terms) or any(bool(own.value) != bool(term.value) for own, term in pairs):
        return False
    pairs = [(own, term) for own, term in pairs if term.value]
    factors = {own.value / term.value for own, term in pairs}
    if len(factors) == 1 or len({each > 0 for each in factors}) > 1:
        return len(factors) == 1
    units = [_rounding_in(own, reading, precision) for own, _ in pairs]
    are_rational = all(isinstance(each, Fraction) for each in factors)
    if not any(units) and all(is_whole(own.value) for own, _ in pairs) and are_rational:
        return False
    lows, highs = [], []
    for (own, term), unit in zip(pairs, units, strict=True):
        size, right = abs(float(own.value)), abs(float(term.value))
        moved = min((term.high - term.low) / right, _MOST_MOVED) + _FLOAT_ERROR
        # A term may have been rounded, or cut off.
        lows.append((size - unit / 2) / right / (1 + moved))
        highs.append((size + unit * (1 - 1e-6)) / right * (1 + moved))
    return max(lows) <= min(highs)


def _slips(terms: Ranges) -> Iterator[tuple[str, Ranges]]:
    yield "reversed_ratio", terms[::-1]
    if len(terms) == 2:
        one, other = terms
        yield from (("part_to_whole", (each, add(one, other))) for each in terms)
        if 0 < one.value < other.value:
            yield "part_to_part", (one, subtract(other, one))
    elif len(terms) <= _MAX_REORDERED:
        yield from (("wrong_order", each) for each in permutations(terms))


MARKER = RatioMarker()
