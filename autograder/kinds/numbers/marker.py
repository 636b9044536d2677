"""Reads and judges a list of numbers."""

import math
import re
from collections.abc import Iterator
from contextlib import nullcontext, suppress

from workings.autograder.kinds.complex.part import ComplexPart
from workings.autograder.kinds.number.marker import NumberMarker, python_number
from workings.autograder.kinds.number.part import NumberPart
from workings.autograder.kinds.numbers import eigenvalues
from workings.autograder.kinds.numbers.part import NumbersPart
from workings.autograder.kinds.registry import marker_of
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import Findings, Judgement, PartResult
from workings.autograder.marking.written_numbers import Reading
from workings.autograder.reading.calculator import SEVERAL_NUMBERS
from workings.autograder.reading.intervals import PLUS_OR_MINUS, read_ends
from workings.autograder.reading.lists import from_components, split_factor, splittings
from workings.autograder.reading.notation.characters import Unreadable, tidy
from workings.autograder.reading.notation.complexes import LETTERS
from workings.autograder.reading.numbers import SEVERAL, Numeral, may_convert, read_number
from workings.autograder.reading.quantities import split_quantities
from workings.autograder.reading.typed_text import MAX_PROSE, Typed, as_one_text, every_reading
from workings.errors import counted
from workings.solutions.definition.calculation import Calculation
from workings.solutions.definition.step import Step
from workings.solutions.formulas.trees import uses
from workings.solutions.key import Ranges
from workings.solutions.language.library import compiled
from workings.solutions.language.shapes import complex_text

_JOINED = re.compile(rf"\bto\b|{PLUS_OR_MINUS.pattern}")
NAMING = re.compile(r"\\?\b[^\W\d]\w*(?:\{\d\})?\s*(?:=|≈|∈|in(?= ?\{))\s*")
_UNION = re.compile(r"\\?\} *(?:[\u222a\u22c3Uu]|\\cup|union) *\\?\{")
_TIMES = {"twice": "2", "double": "2", "repeated": "2", "triple": "3"}
_REPEATS = re.compile(rf"(?i) *\(?\b({'|'.join(_TIMES)}|(?:with )?multiplicity [1-6])\b(?: root)?\)?")


class NumbersMarker(NumberMarker):
    def readings(self, typed: Typed, part: NumberPart) -> list[Reading]:
        if isinstance(part, NumbersPart) and (part.is_complex or part.is_unordered):
            return _read_eigenvalues(typed, part)
        length = len(part.numbers)
        if (
            length == 2
            and isinstance(typed, str)
            and _JOINED.search(typed)
            and (ends := read_ends(typed, part.step, part.key.precision(part.name)))
        ):
            return ends
        if isinstance(typed, str) and length <= 3:
            typed = from_components(typed, length) or typed
        return read_list(typed, part.step, length)

    def spelt(self, reading: Reading, part: NumberPart) -> str:
        if isinstance(part, NumbersPart) and part.is_complex:
            return ", ".join(map(complex_text, map(_plainly, reading[::2]), map(_plainly, reading[1::2])))
        return super().spelt(reading, part)

    def judge(self, reading: list[Reading], part: NumberPart, work: StudentWork) -> Judgement:
        if isinstance(part, NumbersPart) and part.is_unordered:
            judgement = self._in_any_order(reading, part, work)
        else:
            judgement = super().judge(reading, part, work)
        eigenvalues.name_the_mistake(judgement, reading[0], part)
        return judgement

    def _in_any_order(self, readings: list[Reading], part: NumbersPart, work: StudentWork) -> Judgement:
        orders = [eigenvalues.best_order(each, part, work) for each in readings]
        arranged = list(map(eigenvalues.in_order, readings, orders))
        judgement = super().judge(arranged, part, work)
        misses = [math.dist([x.value for x in each], work.written[part.name]) for each in arranged]
        taken = misses.index(min(misses))
        judgement.read_as = self.spelt(readings[taken], part)
        if part.keeps_own_order:
            eigenvalues.keep_typed_order(orders[taken], part, work, judgement.verdict)
        return judgement

    def diagnose(self, typed: Typed, part: NumberPart, work: StudentWork, result: PartResult) -> Findings:
        is_complex = isinstance(part, NumbersPart) and part.is_complex
        return Findings() if is_complex else super().diagnose(typed, part, work, result)

    def own_names(self, names: frozenset[str], step: Step | None) -> frozenset[str] | None:
        is_complex = isinstance(step, Calculation) and uses(compiled(step.formula), "complex_eigenvalues")
        return frozenset(LETTERS) if is_complex else None

    def python_value(self, text: str, step: Step | None) -> object:
        for pieces in _splittings(text, step):
            with suppress(Unreadable):
                numbers = [python_number(piece, step) for piece in pieces]
                return numbers if len(numbers) > 1 or "[" in text or "," in text else numbers[0]
        raise Unreadable("This is not a list of numbers.")

    def rearrangements(self, ranges: Ranges, part: NumberPart) -> Iterator[tuple[str, Ranges]]:
        yield "reversed_list", ranges[::-1]


def _plainly(numeral: Numeral) -> str:
    return str(Numeral(numeral.value, numeral.places))


def _read_eigenvalues(typed: Typed, part: NumbersPart) -> list[Reading]:
    ways = member_splittings(typed, part.step)
    if not (fitting := [each for each in ways if len(each) == part.length]):
        given = counted(len(ways[0]), "number")
        raise Unreadable(f"You gave {given}, and {part.length} are asked for. Give a repeated one each time.")
    if not part.is_complex:
        return read_entries(fitting, part.step)
    read = marker_of(ComplexPart.kind).read
    return every_reading(lambda pieces: [tuple(x for each in pieces for x in read(each, part)[0])], fitting)


def member_splittings(typed: Typed, step: Calculation) -> list[list[str]]:
    """As `entry_splittings`, for numbers in no order, which may be typed as `x = 1 or x = 2 ± 3`."""
    if isinstance(typed, str):
        typed = re.sub(r"(?i),? or ", ", ", _UNION.sub(", ", NAMING.sub("", tidy(typed))))
        typed = _REPEATS.sub(lambda said: f"#{_TIMES.get(said[1].lower(), said[1][-1])}", typed)
        typed = re.sub(r" *± *", "±", PLUS_OR_MINUS.sub("±", typed)).replace(",±", ", ±")
    return [
        [each for piece in pieces for each in _members(piece)] for pieces in entry_splittings(typed, step)
    ]


def _members(piece: str) -> list[str]:
    piece, times = (said[1], int(said[2])) if (said := re.fullmatch(r"(.*)#(\d)", piece)) else (piece, 1)
    return times * ([piece.replace("±", sign) for sign in "+-"] if piece.count("±") == 1 else [piece])


def read_list(typed: Typed, step: Calculation, length: int) -> list[Reading]:
    if length > 1 and isinstance(typed, str) and (scaled := split_factor(typed)):
        with suppress(Unreadable):
            return read_entries(
                [scaled.applied(each) for each in splittings(scaled.inside) if len(each) == length], step
            )
    candidates, fewest = entry_splittings(typed, step), 1 if step.may_stop_at else length
    with suppress(Unreadable) if not fewest <= len(candidates[0]) <= length else nullcontext():
        return read_entries([each for each in candidates if fewest <= len(each) <= length], step)
    given, wanted = counted(len(candidates[0]), "number"), f"{'at most ' if step.may_stop_at else ''}{length}"
    raise Unreadable(f"You gave {given}, and {wanted} are asked for. Put commas between them.")


def entry_splittings(typed: Typed, step: Calculation) -> list[list[str]]:
    if len(as_one_text(typed)) > MAX_PROSE:
        raise Unreadable(f"This list is longer than {MAX_PROSE:,} characters.")
    is_split = isinstance(typed, list) and len(typed) > 1
    return [list(typed)] if is_split else _splittings(as_one_text(typed), step)


def read_entries(candidates: list[list[str]], step: Calculation) -> list[Reading]:
    """Every reading of each way to split an answer."""
    return every_reading(lambda pieces: _read_pieces(pieces, step), candidates)


def _splittings(text: str, step: Step | None) -> list[list[str]]:
    return split_quantities(text) if isinstance(step, Calculation) and may_convert(step) else splittings(text)


def _read_pieces(pieces: list[str], step: Calculation) -> list[Reading]:
    """Reads the entries. A student writes them all in one style, so the list has at most two readings."""
    if any(" " in piece and SEVERAL.fullmatch(piece) and re.search(" [-+]", piece) for piece in pieces):
        raise Unreadable(SEVERAL_NUMBERS)
    options = [read_number(piece, step) for piece in pieces]
    ends = (0, -1) if any(len(each) > 1 for each in options) else (0,)
    return [tuple(each[end] for each in options) for end in ends]


MARKER = NumbersMarker()
