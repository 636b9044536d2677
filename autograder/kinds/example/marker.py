"""Reads and judges an example that meets a condition."""

from contextlib import suppress

from workings.autograder.kinds.example.part import Condition, ExamplePart
from workings.autograder.kinds.marker import Marker, is_trivial
from workings.autograder.kinds.matrix.marker import read_matrix
from workings.autograder.kinds.matrix.part import as_typed_matrix
from workings.autograder.kinds.number.marker import ANY_NUMBER, python_number
from workings.autograder.kinds.numbers.marker import read_list
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import Judgement, Verdict
from workings.autograder.marking.written_numbers import Reading
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.numbers import Numeral, read_number
from workings.autograder.reading.typed_text import Typed, as_one_text
from workings.solutions.definition.step import Step
from workings.solutions.language.quantity import Value, exactly
from workings.solutions.language.shapes import is_matrix, reshaped

_FLOAT_ERROR = 1e-12


class ExampleMarker(Marker[ExamplePart, list[Reading]]):
    def read(self, typed: Typed, part: ExamplePart) -> list[Reading]:
        if is_matrix(part.model):
            return read_matrix(typed, ANY_NUMBER, part.model)
        if isinstance(part.model, tuple):
            return read_list(typed, ANY_NUMBER, len(part.model))
        return [(each,) for each in read_number(as_one_text(typed), ANY_NUMBER)]

    def shown(self, reading: list[Reading], part: ExamplePart) -> list[str]:
        if is_matrix(part.model):
            return [as_typed_matrix(reshaped(map(str, each), part.model)) for each in reading]
        return [", ".join(map(str, each)) for each in reading]

    def fits(self, reading: list[Reading], expected: Condition, part: ExamplePart) -> bool:
        return expected.holds_for(_value(reading[0], part))

    def otherwise(self, reading: list[Reading], part: ExamplePart, work: StudentWork) -> Judgement:
        return Judgement(Verdict.INCORRECT, "This is not right. Try it in each condition that is asked for.")

    def judge(self, reading: list[Reading], part: ExamplePart, work: StudentWork) -> Judgement:
        judged = [(Marker.judge(self, [each], part, work), each) for each in reading]
        judgement, taken = max(judged, key=lambda pair: pair[0].credit)
        is_usable = judgement.credit or not is_trivial(each.value for each in taken)
        work.adopt(part.name, _value(taken, part) if is_usable else None)
        work.has_chosen |= judgement.verdict is Verdict.CORRECT
        return judgement

    def python_value(self, text: str, step: Step | None) -> object:
        with suppress(Unreadable):
            return python_number(text, step)
        return None


def _value(reading: Reading, part: ExamplePart) -> Value:
    """The answer as a value.

    A number written to all the decimals asked for gets a range, as it may be rounded.
    """
    numbers = [exactly(each.value).within(_rounding_in(each, part.key.decimals)) for each in reading]
    value: Value = reshaped(numbers, part.model)
    return value


def _rounding_in(numeral: Numeral, decimals: int) -> float:
    """How far the number may have been rounded. It is 1% at most, so that 0.0001 cannot stand for 0."""
    size = abs(float(numeral.value))
    if numeral.places and numeral.places >= decimals:
        return max(min(10.0**-numeral.places, size / 100), _FLOAT_ERROR * size)
    return _FLOAT_ERROR * size if isinstance(numeral.value, float) else 0


MARKER = ExampleMarker()
