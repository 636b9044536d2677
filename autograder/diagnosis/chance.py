"""Estimates how easily a match could be an accident."""

import math
from fractions import Fraction

import numpy as np

from workings.autograder.diagnosis.float_program import Floats
from workings.solutions.language.expression import Call, Node, Number, walk

# A student is told of a slip only if an unrelated answer would fit one as likely this seldom.
MAX_CHANCE = 0.05
# Wrong answers are taken to be spread evenly within this share of their size.
_SPREAD = 0.6
_MOST_BITS = 24


def _as_fraction(value: float) -> Fraction | None:
    if not math.isfinite(value):
        return None
    near = Fraction(value).limit_denominator(100_000)
    return near if math.isclose(near, value, rel_tol=1e-12) else None


def spacing(value: float) -> float:
    """How far apart numbers as simple as this one lie. Round numbers and easy fractions turn up often."""
    if not (near := _as_fraction(value)):
        return 0 if value else 1
    if near.denominator > 1:
        return float(near.denominator**-1.5)
    digits = str(abs(near.numerator))
    return float(4 ** (len(digits) - len(digits.rstrip("0"))))


def bits_of_number(value: float) -> float:
    """How telling it is that two workings both hold this number."""
    near = _as_fraction(value)
    if near is None:
        # The root of an easy fraction is no rarer than the fraction.
        return (
            bits_of_number(value * value) if abs(value) < 1e9 and _as_fraction(value * value) else _MOST_BITS
        )
    size = abs(near.numerator) * near.denominator
    return min(math.log2(max(size / max(spacing(value), 1), 1)), _MOST_BITS)


def bits_of_tree(tree: Node) -> float:
    """How telling it is that two workings both hold this expression."""
    return sum(
        1
        if isinstance(each, Call)
        else 1 + bits_of_number(float(each.value))
        if isinstance(each, Number)
        else 2
        for each in walk(tree)
    )


def chance_of_fit(typed: Floats, widths: Floats, right: Floats, tried: Floats) -> float:
    """The chance that a wrong answer near this one fits one of the rows of `tried`, each to these widths.

    It is their number times the width of a match, over the spread of their values. Wrong answers crowd round
    the right one, so the spread reaches no further than that.
    """
    reach = np.minimum(np.abs(typed) * _SPREAD, np.abs(typed - right))
    is_telling = reach > widths / 2
    near = (np.abs(tried - typed) <= np.maximum(reach, widths)).all(axis=1)
    # Edits that fit are one explanation, and so are edits that give the same value.
    others = near & (np.abs(tried - typed) > widths).any(axis=1)
    count = 1 + len({tuple(row) for row in tried[others].astype(np.float32).tolist()})
    shares = dict(zip(np.abs(typed[is_telling]), widths[is_telling] / 2 / reach[is_telling], strict=True))
    return min(count * math.prod(shares.values()), 1.0)
