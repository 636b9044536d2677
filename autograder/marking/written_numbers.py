"""Tests whether the numbers of an answer, as they were written, fit a range."""

import math
from dataclasses import replace
from fractions import Fraction

from workings.autograder.kinds.number.part import NumberPart
from workings.autograder.marking import quantities, unrounded
from workings.autograder.reading.numbers import Numeral
from workings.solutions.language.quantity import Quantity, Real, all_hold, as_float, is_whole
from workings.solutions.language.rounding import Precision, is_rounding, round_half_up
from workings.solutions.ranges.allowance import FAR, HUGE, WIDE, Allowance, Ranges

Reading = tuple[Numeral, ...]

# Digits this far past the last place asked are the error of a computer's arithmetic.
_NOISE_PLACES = 7
# A whole number that is rounded to tens or more must keep three digits.
_LEAST_WITH_PLACEHOLDERS = 100
# From this size, the floats of a range may not tell a whole number from the next.
_BEYOND_FLOATS = 1e12


class Written:
    def __init__(self, reading: Reading, part: NumberPart) -> None:
        self.step, self.precision = part.step, part.key.precision(part.name)
        self._decimals, self.as_read = part.key.decimals, reading
        self.reading = reading if self.step.tolerance else tuple(map(self._without_float_noise, reading))
        self.values = [each.value for each in self.reading]
        self.numbers = tuple(map(as_float, self.values))
        is_huge = self.precision is HUGE
        self._is_long = self.step.places == 0 and any(abs(each) >= _BEYOND_FLOATS for each in self.numbers)
        self._is_bare = self._is_long or all(
            unrounded.is_bare(each, self.precision, is_huge) for each in reading
        )
        # An author's own tolerance holds for any answer.
        self._may_be_unrounded = not self.step.tolerance and (
            self._is_bare or any(each.arithmetic for each in reading)
        )

    def _without_float_noise(self, numeral: Numeral) -> Numeral:
        """Rounds off digits that are only float error: 1002.1 - 1002 is 0.10000000000002274."""
        places = self._asked(numeral) + _NOISE_PLACES
        if numeral.converted and round(math.log10(numeral.converted.conversion.factor), 9) % 1:
            # After a conversion that is no power of ten, round as asked: 10 lb is 44.4822 N, and so is 44.48.
            return replace(numeral, value=Fraction(round_half_up(numeral.value, self._asked(numeral))))
        if numeral.places is not None and numeral.places <= places:
            return numeral
        return replace(numeral, value=round(Fraction(numeral.value), places))

    def _asked(self, numeral: Numeral) -> int:
        precision = self.precision
        return precision.places_at(as_float(numeral.value)) if precision.significant else precision.digits

    def _is_short(self, numeral: Numeral) -> bool:
        return numeral.places is not None and numeral.places < self._asked(numeral)

    def _is_as_long_as(self, ranges: Ranges) -> bool:
        return len(ranges) == len(self.numbers) or bool(
            self.step.may_stop_at and len(ranges) > len(self.numbers)
        )

    def is_in(self, allowance: Allowance) -> bool:
        if self.reading[0].rounding_error:
            return self.fits(allowance.ranges)
        # A short answer gets no margin, or 0.881 would pass as fully right for 0.8808.
        with_margin = not all(map(self._is_short, self.reading))
        is_in_range = self._is_as_long_as(allowance.coarse) and allowance.holds(self.numbers, with_margin)
        return is_in_range and self.is_exact_enough_for(allowance)

    def is_exact_enough_for(self, allowance: Allowance) -> bool:
        """Every entry that has nothing rounded in it is the key's."""
        if not self._may_be_unrounded:
            return True
        positions = range(min(len(self.reading), len(allowance.coarse)))
        return all(self._is_exact_enough(position, allowance, position) for position in positions)

    def _is_exact_enough(self, position: int, allowance: Allowance, entry: int) -> bool:
        numeral, right = self.as_read[position], allowance.coarse[entry]
        if not self._may_be_unrounded:
            return True
        if self._is_bare or unrounded.is_exact_arithmetic(numeral, right, self.precision, self._decimals):
            values = {numeral.value, self.values[position]}
            return any(unrounded.is_the_key(each, allowance, entry, self.precision) for each in values)
        return True

    def numbers_for_a_share(self, allowances: list[Allowance]) -> list[float]:
        """The numbers to count for partial credit.

        An entry that shows no rounding and is not in the key becomes NaN, so that it matches nothing.
        """
        entries = [(each, entry) for each in allowances for entry in range(len(each.coarse))]
        return [
            number
            if not self._may_be_unrounded
            or any(
                each.ranges[entry].holds(number) and self._is_exact_enough(position, each, entry)
                for each, entry in entries
            )
            else math.nan
            for position, number in enumerate(self.numbers)
        ]

    def plainly_in(self, allowance: Allowance) -> Ranges | None:
        found = allowance.plainly_holding(self.numbers) if self._is_as_long_as(allowance.coarse) else None
        return found if found and self.is_exact_enough_for(allowance) else None

    def is_close_to(self, allowance: Allowance) -> bool:
        return allowance.is_within(WIDE, self.numbers, self.reading[0].rounding_error)

    def is_roughly_in(self, allowance: Allowance) -> bool:
        """The answer is a rough rounding of the range.

        It keeps two digits, so it has moved by a tenth at most.
        """
        slack = max(map(abs, self.numbers)) / 10 + self.reading[0].rounding_error
        return allowance.is_within(FAR, self.numbers, slack) and self.fits(allowance.foreseen, roughly=True)

    @property
    def may_be_rough(self) -> bool:
        return any(each.converted or self._is_short(each) or each.places == 0 for each in self.reading)

    def fits(self, ranges: Ranges, roughly: bool = False) -> bool:
        if not self._is_as_long_as(ranges):
            return False
        if self._is_long and all(each.is_sharp and is_whole(each.value) for each in ranges):
            return self.values == [each.value for each in ranges[: len(self.values)]]
        if rounding_error := self.reading[0].rounding_error:
            ranges = tuple(each.within(rounding_error) for each in ranges)
        if not roughly:
            return all_hold(ranges, self.numbers)
        return all(
            allowed.holds(number) or self._is_rounding_of(numeral, allowed)
            for numeral, number, allowed in zip(self.reading, self.numbers, ranges, strict=False)
        )

    def is_true_rounding_of(self, allowance: Allowance) -> bool:
        """Each entry is in its range, or is the exact value itself written to fewer places."""
        if len(self.values) == 1 and unrounded.is_in_the_working(self.values[0], allowance.coarse[0]):
            return False
        return all(
            self._is_true_rounding(numeral, allowed.value)
            or (
                allowed.holds(self.numbers[position]) and self._is_exact_enough(position, allowance, position)
            )
            for position, (numeral, allowed) in enumerate(zip(self.reading, allowance.foreseen, strict=False))
        )

    def _is_true_rounding(self, numeral: Numeral, right: Real) -> bool:
        if own := numeral.converted:
            right = (right - own.conversion.offset) / own.conversion.factor
        written = own or numeral
        if written.places is None:
            return False
        if numeral.rounding_error:
            return abs(float(written.value - right)) <= 10.0**-written.places
        if written.places or self.precision.significant:
            options = quantities.possible_places(written.value, written.places)
            return any(is_rounding(written.value, right, places) for places in options)
        # A whole number must be the nearest: 10 is not a rounding of 11 or 10.9, nor is 16000 of 16470.
        return right != round(right) and any(
            abs(float(written.value - right)) <= 10.0**-places / 2
            and (not places or abs(float(written.value)) * 10.0**places >= _LEAST_WITH_PLACEHOLDERS)
            for places in quantities.possible_places(written.value, 0)
        )

    def _is_rounding_of(self, numeral: Numeral, allowed: Quantity) -> bool:
        """The number is the range rounded to fewer places than asked.

        A list's largest entry must keep two significant digits.
        """
        if numeral.converted:
            return quantities.is_rounding_of(numeral.converted, allowed)
        if numeral.places is None:
            return False
        asked, largest = self.precision.places_at(float(allowed.value)), max(map(abs, self.numbers))
        return any(
            places < asked
            and largest * 10.0**places >= 10 - 1e-9
            and Precision(places).widen(allowed).holds(float(numeral.value))
            for places in quantities.possible_places(numeral.value, numeral.places)
        )
