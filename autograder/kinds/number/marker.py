"""Reads and judges one number. The markers of the other numeric kinds build on it."""

from collections.abc import Iterator, Sequence

from workings.autograder.diagnosis import chains
from workings.autograder.kinds.marker import Marker, is_undeclared
from workings.autograder.kinds.number.part import NumberPart
from workings.autograder.marking import numeric, p_values
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import Diagnosis, Findings, Judgement, PartResult
from workings.autograder.marking.written_numbers import Reading
from workings.autograder.reading.congruences import split_modulus
from workings.autograder.reading.lists import split_factor
from workings.autograder.reading.notation.characters import EQUALS, Unreadable
from workings.autograder.reading.numbers import read_number
from workings.autograder.reading.typed_text import Typed, every_reading
from workings.solutions.definition.calculation import Calculation
from workings.solutions.definition.step import Step
from workings.solutions.key import Ranges
from workings.solutions.language.functions.declaration import Trait
from workings.solutions.language.library import ends_in
from workings.solutions.language.per_entry import named_entries
from workings.solutions.language.quantity import is_whole
from workings.solutions.language.shapes import Complex

# Stands in for a step that is not known.
ANY_NUMBER = Calculation.model_construct(formula="0")


class NumberMarker(Marker[NumberPart, list[Reading]]):
    # Its entries are read in rising order, whatever order they were typed in.
    is_sorted = False

    def read(self, typed: Typed, part: NumberPart) -> list[Reading]:
        if (
            isinstance(typed, str)
            and len(part.numbers) > 1
            and split_factor(typed)
            and not part.takes_a_factor
        ):
            raise Unreadable("Work out each entry, with no factor left outside.")
        return every_reading(lambda reading: [_finished(reading, part)], self.readings(typed, part))

    def readings(self, typed: Typed, part: NumberPart) -> list[Reading]:
        """Every reading of the answer, before its form is checked."""
        if isinstance(typed, list) and len(typed) != 1:
            raise Unreadable(f"This is a list of {len(typed)}, and one number is asked for.")
        text = typed if isinstance(typed, str) else typed[0]
        if ends_in(part.step.formula, Trait.REDUCES):
            text = split_modulus(text)[0]
        if bounds := p_values.read_bounds(text, part):
            return [(bounds,)]
        return [(numeral,) for numeral in read_number(text, part.step)]

    def spelt(self, reading: Reading, part: NumberPart) -> str:
        return ", ".join(map(str, reading))

    def shown(self, reading: list[Reading], part: NumberPart) -> list[str]:
        return [self.spelt(each, part) for each in reading]

    def judge(self, reading: list[Reading], part: NumberPart, work: StudentWork) -> Judgement:
        if reading[0] and reading[0][0].bounds:
            return p_values.judge(reading[0][0], part, work)
        return numeric.judge(reading, part, work, self)

    def diagnose(self, typed: Typed, part: NumberPart, work: StudentWork, result: PartResult) -> Findings:
        sides = []
        if isinstance(typed, str) and EQUALS.search(typed):
            sides = chains.sides_of(typed, lambda side: self.readings(side, part))
            givens = {each.value for _, each in named_entries(part.key.givens.values)}
            if says := chains.first_false(sides, givens):
                return Findings(Diagnosis(part.name, says))
        if (
            not is_undeclared(result, part.key)
            or not (reading := self.readings(typed, part)[0])
            or reading[0].bounds
        ):
            return Findings()
        if isinstance(part.key.values[part.name], Complex):
            return Findings()
        # This loads numpy, which a right answer has no need of.
        from workings.autograder.diagnosis import wrong_numbers

        # The first side of a line of work shows the most of its method.
        singles = [
            each[0]
            for each in (*(one for side in sides for one in side.readings[:1]), reading)
            if len(each) == 1
        ]
        shown = next((each.arithmetic.tree for each in singles if each.arithmetic), None)
        is_single = len(part.numbers) == len(reading) == 1
        found = wrong_numbers.diagnose(reading, shown if is_single else None, part, work, self.is_sorted)
        return found.after(result)

    def python_value(self, text: str, step: Step | None) -> object:
        return python_number(text, step)

    def rearrangements(self, ranges: Ranges, part: NumberPart) -> Iterator[tuple[str, Ranges]]:
        """The slips that put the right entries in the wrong places, and what each gives."""
        yield from ()

    def count_right(
        self, numbers: Sequence[float], candidates: Sequence[Ranges], part: NumberPart
    ) -> tuple[int, int]:
        """How many of a student's numbers are right by one of the candidates, and out of how many."""
        right = sum(
            any(place < len(each) and each[place].holds(number) for each in candidates)
            for place, number in enumerate(numbers)
        )
        return right, max(len(numbers), part.key.fewest_entries(part.name))


def _finished(reading: Reading, part: NumberPart) -> Reading:
    """Refuses a form that the part does not take, whether or not its value is right."""
    for each in reading:
        # Most answers are plain numbers, for which the question need not be searched.
        if not (each.arithmetic or each.converted or part.step.form) or not (wanted := part.wanted):
            continue
        if each.converted and not wanted.converts:
            raise Unreadable(f"Convert this one yourself, and give it in {part.step.unit}.")
        if not (
            wanted.takes(each.arithmetic.tree) if each.arithmetic else wanted.decimal or each.value % 1 == 0
        ):
            raise Unreadable(f"Work this one out yourself, and give {part.description}.")
    return reading


def python_number(text: str, step: Step | None) -> int | float:
    step = step if isinstance(step, Calculation) else ANY_NUMBER
    value = read_number(text, step.model_copy(update={"unit_required": False}))[0].value
    is_integer = is_whole(value) and "." not in text
    try:
        return (
            int(value)
            if is_integer and (abs(float(value)) < 1e15 or "e" not in text.lower())
            else float(value)
        )
    except OverflowError:
        raise Unreadable("This is too large.") from None


MARKER = NumberMarker()
