"""Recognises the general slips that no author has to declare, such as a flipped sign or a wrong unit."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TypeAlias

from workings.autograder.marking.quantities import rescaled
from workings.autograder.reading.notation import units
from workings.autograder.reading.numbers import Numeral, may_convert
from workings.solutions.definition.calculation import Calculation
from workings.solutions.language.quantity import Undefined, all_hold, exactly, multiply, negate
from workings.solutions.language.rounding import Precision
from workings.solutions.ranges.allowance import Ranges

# Takes the right ranges, and gives the id of each slip with the ranges that it leads to.
Slips: TypeAlias = Callable[[Ranges], Iterable[tuple[str, Ranges]]]

# Each common conversion factor, and the base unit that it applies to. A metric prefix applies to any.
_RATIOS = {
    1e3: "", 1e6: "", 1e2: "meter", 1e4: "meter", 60: "second", 3600: "second", 3.6: "second",
    math.degrees(1): "radian",
}  # fmt: skip
_KELVINS_AT_FREEZING = 273.15
# A missed conversion must match to three digits, as two can agree by chance.
_MATCHING_DIGITS = Precision(3, significant=True)


def slips_from(right: Ranges, step: Calculation, rearrangements: Slips) -> Iterator[tuple[str, Ranges]]:
    """The id of each slip that applies to this step, and the ranges that it turns the right ones into."""
    if step.unit == "proportion":
        # A value that follows from a huge wrong answer can overflow when it is multiplied.
        with suppress(Undefined):
            yield "percent_for_proportion", tuple(multiply(each, exactly(100)) for each in right)
    if step.unit == "percent":
        yield "proportion_for_percent", tuple(multiply(each, exactly(0.01)) for each in right)
    yield "flipped_sign", tuple(map(negate, right))
    yield from rearrangements(right)


def unconverted(reading: Sequence[Numeral], right: Ranges, asked: str, precision: Precision) -> Ranges | None:
    """The ranges that a missed unit conversion leads to, if the answer is in them."""
    numbers = [float(each.value) for each in reading]
    slips = [(base, ratio**power, 0.0) for ratio, base in _RATIOS.items() for power in (1, -1)]
    slips += [("kelvin", 1, sign * _KELVINS_AT_FREEZING) for sign in (1, -1)]
    if written := reading[0].converted:
        slips.append(("", float(written.conversion.factor), float(written.conversion.offset)))
    rounding = precision if precision.significant else _MATCHING_DIGITS
    for base, factor, offset in slips if len(numbers) == len(right) and all(numbers) else ():
        with suppress(Undefined):
            ranges = tuple(rescaled(each, factor, offset) for each in right)
            # The unit is looked up last, so that an ordinary wrong answer does not load Pint.
            if all_hold(map(rounding.widen, ranges), numbers) and _involves(asked, base):
                return ranges
    return None


def _involves(asked: str, base: str) -> bool:
    return any(not base or base in dict(unit.dimension) for unit in units.meanings(units.plain_unit(asked)))


def explain_unconverted(numeral: Numeral, asked: str) -> str:
    if numeral.converted and numeral.converted.unit.lower() == asked.lower():
        return f"Capitals matter in a unit: {numeral.converted.unit} is not {asked}."
    return (
        "A unit has not been converted. Check that the units in your work match each other and your answer."
    )


def explain_wrong_unit(unit: str, step: Calculation) -> str:
    if may_convert(step):
        return f"You gave this in {unit}, which measures another kind of quantity than {step.unit}."
    asked = "as a proportion" if step.unit == "proportion" else f"in {step.unit}"
    return f"You gave this in {unit}, but it is asked for {asked}."
