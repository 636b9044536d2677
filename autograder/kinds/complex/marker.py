"""Reads and judges a complex number, typed with i or j."""

import re
from collections.abc import Iterator
from dataclasses import replace

from workings.autograder.kinds.number.marker import ANY_NUMBER, NumberMarker
from workings.autograder.kinds.number.part import NumberPart
from workings.autograder.kinds.numbers.marker import read_entries
from workings.autograder.marking.written_numbers import Reading
from workings.autograder.reading.notation.arithmetic import read_trees
from workings.autograder.reading.notation.characters import Unreadable, last_side
from workings.autograder.reading.notation.complexes import LETTERS, complex_value
from workings.autograder.reading.numbers import Arithmetic, Numeral
from workings.autograder.reading.typed_text import Typed, as_one_text, every_reading
from workings.solutions.definition.calculation import Calculation
from workings.solutions.definition.step import Step
from workings.solutions.formulas.terms import factors_of, terms_of
from workings.solutions.formulas.trees import ONE
from workings.solutions.key import Ranges
from workings.solutions.language.expression import Call, Name, Node, Number, names_in, substitute
from workings.solutions.language.quantity import Undefined, negate
from workings.solutions.language.shapes import complex_text

_SIZE = r"(?:\d+(?:[.,]\d*)?|\.\d+)(?:e[-+]?\d+)?"
_REAL = rf"(?P<real>[-+]?{_SIZE})"
_IMAGINARY = rf"(?P<sign>[-+]?)(?:(?P<before>{_SIZE})\*?[ij]|[ij](?:\*?(?P<after>{_SIZE}))?)"
_PLAIN = [
    re.compile(each)
    for each in (rf"{_REAL}(?=[-+]){_IMAGINARY}", rf"{_IMAGINARY}(?=[-+]){_REAL}", _IMAGINARY, _REAL)
]


class ComplexMarker(NumberMarker):
    def readings(self, typed: Typed, part: NumberPart) -> list[Reading]:
        return _readings(as_one_text(typed), part.step)

    def spelt(self, reading: Reading, part: NumberPart) -> str:
        return complex_text(*(str(Numeral(each.value, each.places)) for each in reading))

    def own_names(self, names: frozenset[str], step: Step | None) -> frozenset[str]:
        return frozenset(LETTERS)

    def python_value(self, text: str, step: Step | None) -> object:
        real, imaginary = _readings(text, step if isinstance(step, Calculation) else ANY_NUMBER)[0]
        return complex(real.value, imaginary.value)

    def rearrangements(self, ranges: Ranges, part: NumberPart) -> Iterator[tuple[str, Ranges]]:
        if len(ranges) == 2:
            yield "conjugate", (ranges[0], negate(ranges[1]))


def _readings(text: str, step: Calculation) -> list[Reading]:
    text, unit = last_side(text), ""
    if step.unit and (after := re.search(r"(?<=[\d)ij]) (?![ij]\b)(?:[^\W\d]|°)\S*$", text)):
        text, unit = text[: after.start()], after[0]
    if "∠" in text or "cis" in text:
        raise Unreadable("Give it in the form a + bi.")
    closed_up = re.sub(r" *([-+*ij]) *", r"\1", re.sub(r"^\(([^()]*)\)$", r"\1", text.lower())).replace(
        "+-", "-"
    )
    if plain := next(filter(None, (each.fullmatch(closed_up) for each in _PLAIN)), None):
        found = plain.groupdict()
        imaginary = found["sign"] + (found["before"] or found["after"] or "1") if "sign" in found else "0"
        return read_entries([[found.get("real", "0") + unit, imaginary + unit]], step)
    return every_reading(
        lambda tree: _worked_out(Arithmetic(text, tree), unit, step), read_trees(text, LETTERS)
    )


def _worked_out(typed: Arithmetic, unit: str, step: Calculation) -> list[Reading]:
    try:
        number = complex_value(typed.tree)
    except Undefined as cause:
        raise Unreadable(f"This has no value, as {cause}.") from None
    trees = _parts_of(typed.tree) or (typed.tree, typed.tree)
    return [
        tuple(
            replace(each, places=None, arithmetic=typed._replace(tree=tree)) if tree else each
            for each, tree in zip(reading, trees, strict=True)
        )
        for reading in read_entries([[f"{float(each.value):.15g}{unit}" for each in number]], step)
    ]


def _parts_of(tree: Node) -> tuple[Node | None, Node | None] | None:
    """The arithmetic in each part of a + bi, without its sign. None if the two are not apart."""
    real: list[Node] = []
    imaginary: list[Node] = []
    for term in terms_of(tree):
        units = [power for factor, power in factors_of(term) if names_in(factor) & {*LETTERS}]
        if units and (units != [1] or not any(Name(each) in dict(factors_of(term)) for each in LETTERS)):
            return None
        (imaginary if units else real).append(_without_ones(substitute(term, dict.fromkeys(LETTERS, ONE))))
    if len(real) > 1 or len(imaginary) > 1:
        return None
    one, other = (next((each for each in part if isinstance(each, Call)), None) for part in (real, imaginary))
    return one, other


def _without_ones(node: Node) -> Node:
    match node:
        case Call("*", [kept, Number(1)]) | Call("*", [Number(1), kept]) | Call("negate", [kept]):
            return _without_ones(kept)
        case Call(function, arguments):
            return Call(function, tuple(map(_without_ones, arguments)))
    return node


MARKER = ComplexMarker()
