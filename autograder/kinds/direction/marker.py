"""Reads and judges a vector up to scale, or a basis of an eigenspace."""

import math
from collections.abc import Sequence
from contextlib import suppress

from workings.autograder.diagnosis.mistake_messages import SLIPS
from workings.autograder.kinds.direction.part import DirectionPart
from workings.autograder.kinds.direction.reading import read_vectors
from workings.autograder.kinds.direction.spaces import Space
from workings.autograder.kinds.judgements import slip
from workings.autograder.kinds.marker import Marker, is_trivial
from workings.autograder.kinds.numbers.marker import MARKER as NUMBERS
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import RIGHT, Judgement, Verdict
from workings.autograder.marking.written_numbers import Reading
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.numbers import Numeral
from workings.autograder.reading.typed_text import Typed
from workings.solutions.definition.step import Step
from workings.solutions.language import eigen
from workings.solutions.language.evaluate import calculate
from workings.solutions.language.quantity import exactly
from workings.solutions.language.shapes import reshaped

_MESSAGES = SLIPS | {
    "zero_vector": "The zero vector has no direction, so it does not count. Find one that is not zero.",
    "other_eigenvalue": "This belongs to another eigenvalue.",
    "dependent_vectors": "Your vectors are not independent: one is a combination of the others.",
    "too_few_vectors": "These are eigenvectors, but they do not span the whole eigenspace.",
    "not_unit": "The direction is right, but the length is not 1. Divide by the length.",
}
# With fewer decimals, a wrong vector would too often pass for a rough one.
_FEWEST_PLACES = 2
_LEAST_ANGLE = 1e-3


class DirectionMarker(Marker[DirectionPart, list[Reading]]):
    """A reading holds each vector that was given."""

    def read(self, typed: Typed, part: DirectionPart) -> list[Reading]:
        vectors = read_vectors(typed, size := len(part.vectors[0]))
        if len(vectors) > (size if part.is_basis else 1):
            raise Unreadable(f"Give at most {size} vectors." if part.is_basis else "Give one vector.")
        return vectors

    def shown(self, reading: list[Reading], part: DirectionPart) -> list[str]:
        return [", ".join(f"({', '.join(map(str, each))})" for each in reading)]

    def fits(self, reading: list[Reading], expected: list[Space], part: DirectionPart) -> bool:
        return _lie_in(reading, expected, part, is_whole=part.is_basis)

    def _right(self, reading: list[Reading], part: DirectionPart, work: StudentWork) -> Judgement | None:
        # If they gave the right eigenvalues in an order of their own, the key's order no longer counts.
        own = part.key.graph.needs[part.name] & work.diverged
        if own and own <= work.got_right and not self.fits(reading, self.expectations(part, work)[-1], part):
            return None
        return super()._right(reading, part, work)

    def otherwise(self, reading: list[Reading], part: DirectionPart, work: StudentWork) -> Judgement:
        right = [space for each in self.expectations(part, work) for space in each]
        if not all(map(any, map(_values, reading))):
            return _slip("zero_vector")
        if part.is_basis and _lie_in(reading, right, part):
            return _slip(
                "too_few_vectors" if _are_independent(list(map(_values, reading))) else "dependent_vectors"
            )
        if _lie_in(reading, _eigenspaces(part), part):
            return _slip("other_eigenvalue")
        if _lie_in(reading, right, part, is_whole=part.is_basis, is_rough=True):
            message = (
                f"This has been rounded too far. Give it exactly, or to {part.key.precision(part.name)}."
            )
            return Judgement(Verdict.IMPRECISE, message)
        if not part.is_basis:
            [vector] = reading
            for place, each in enumerate(vector):
                flipped = (*vector[:place], Numeral(-each.value, each.places), *vector[place + 1 :])
                if _lie_in([flipped], right, part):
                    return _slip("flipped_sign")
            if _lie_in([vector[::-1]], right, part):
                return _slip("reversed_list")
        return super().otherwise(reading, part, work)

    def judge(self, reading: list[Reading], part: DirectionPart, work: StudentWork) -> Judgement:
        judgement = super().judge(reading, part, work)
        if judgement.credit and (fault := self._fault(reading, part, work, judgement.verdict not in RIGHT)):
            judgement = Judgement(Verdict.MISTAKE, _MESSAGES[fault], judgement.read_as, fault)
        _go_on_from(reading, part, work, judgement)
        return judgement

    def _fault(self, reading: list[Reading], part: DirectionPart, work: StudentWork, is_rough: bool) -> str:
        """What can still be wrong with vectors that point the right way."""
        for vector in reading if part.must_be_unit else ():
            # The length that they divided by was rounded too.
            if abs(math.hypot(*_values(vector)) - 1) > 2 * sum(_roundings(vector, part, is_rough)) + 1e-11:
                return "not_unit"
        if part.must_be_new:
            spaces = self.expectations(part, work)[-1]
            steps = part.key.graph.calculations
            given = (each for name, each in work.written.items() if DirectionPart.fits(steps[name], None))
            earlier = Space.spanned_by(
                (
                    x
                    for x in given
                    if len(x) == len(reading[0]) and any(s.angle_to(x) < _LEAST_ANGLE for s in spaces)
                ),
                _LEAST_ANGLE,
            )
            return "dependent_vectors" if earlier.angle_to(_values(reading[0])) <= _LEAST_ANGLE else ""
        return ""

    def python_value(self, text: str, step: Step | None) -> object:
        if text.count("[") + text.count("(") <= 1:
            with suppress(Unreadable):
                return NUMBERS.python_value(text, step)
        return None


def _slip(name: str) -> Judgement:
    return slip(name, _MESSAGES[name])


def _values(vector: Reading) -> list[float]:
    return [float(each.value) for each in vector]


def _roundings(vector: Reading, part: DirectionPart, is_rough: bool = False) -> list[float]:
    """How far each entry may have been rounded. A whole number has not been."""
    precision = part.key.precision(part.name)
    roundings = [precision.unit_at(each) if each % 1 else 0 for each in _values(vector)]
    places = max((each.places or 0 for each in vector), default=0)
    if is_rough and places >= _FEWEST_PLACES:
        return [each and max(each, 10.0**-places / 2) for each in roundings]
    return roundings


def _are_independent(vectors: Sequence[Sequence[float]]) -> bool:
    return len(Space.spanned_by(vectors, _LEAST_ANGLE).axes) == len(vectors)


def _lie_in(
    vectors: list[Reading],
    spaces: list[Space],
    part: DirectionPart,
    is_whole: bool = False,
    is_rough: bool = False,
) -> bool:
    """They all lie in one of the spaces. With `is_whole`, they are a basis of it."""
    return any(
        all(space.holds(_values(each), _roundings(each, part, is_rough)) for each in vectors)
        and (
            not is_whole
            or (len(vectors) == len(space.axes) and _are_independent(list(map(_values, vectors))))
        )
        for space in spaces
    )


def _eigenspaces(part: DirectionPart) -> list[Space]:
    if not part.eigenspace:
        return []
    matrix = calculate(part.eigenspace.matrix, part.key.values)
    real = (each.real for each in eigen.eigenvalues(matrix) if not each.imag.value)
    return [space for each in real for space in part.eigenspaces(matrix, each)]


def _go_on_from(reading: list[Reading], part: DirectionPart, work: StudentWork, judgement: Judgement) -> None:
    """Later steps use the student's own vectors, as their scale is the student's to choose."""
    numbers = [
        exactly(each.value).within(margin)
        for vector in reading
        for each, margin in zip(vector, _roundings(vector, part), strict=True)
    ]
    is_usable = judgement.credit or not is_trivial(each.value for each in numbers)
    is_usable = is_usable and len(numbers) == len(part.numbers)
    work.adopt(part.name, reshaped(numbers, part.key.values[part.name]) if is_usable else None)
    work.written[part.name] = tuple(float(each.value) for each in numbers)
    work.has_chosen |= judgement.verdict is Verdict.CORRECT


MARKER = DirectionMarker()
