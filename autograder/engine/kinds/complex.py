"""A complex number, typed with i or j."""

import re
from collections.abc import Iterator

from workings.autograder.engine.kinds.number import ANY_NUMBER, NumberMarker
from workings.autograder.engine.kinds.numbers import read_entries
from workings.autograder.engine.reading.numbers import Numeral
from workings.autograder.engine.reading.typed import Typed, as_one_text
from workings.autograder.engine.written import Reading
from workings.problems.kinds.base import Step
from workings.problems.kinds.number import Calculation
from workings.solutions.evaluate import calculate
from workings.solutions.functions.complexes import as_complex
from workings.solutions.key import Ranges
from workings.solutions.kinds.number import NumberPart
from workings.solutions.library import resolve
from workings.solutions.notation.arithmetic import read_tree
from workings.solutions.notation.characters import Unreadable, last_side
from workings.solutions.quantity import Undefined, exactly, negate
from workings.solutions.shapes import Complex, complex_text

_SIZE = r"(?:\d+(?:[.,]\d*)?|\.\d+)(?:e[-+]?\d+)?"
_REAL = rf"(?P<real>[-+]?{_SIZE})"
_IMAGINARY = rf"(?P<sign>[-+]?)(?:(?P<before>{_SIZE})\*?[ij]|[ij](?:\*?(?P<after>{_SIZE}))?)"
_PLAIN = [
    re.compile(each)
    for each in (rf"{_REAL}(?=[-+]){_IMAGINARY}", rf"{_IMAGINARY}(?=[-+]){_REAL}", _IMAGINARY, _REAL)
]
_LETTERS = ("i", "j")


class ComplexMarker(NumberMarker):
    def read(self, typed: Typed, part: NumberPart) -> list[Reading]:
        return _readings(as_one_text(typed), part.step)

    def spelt(self, reading: Reading, part: NumberPart) -> str:
        return complex_text(*(str(Numeral(each.value, each.places)) for each in reading))

    def own_names(self, names: frozenset[str], step: Step | None) -> frozenset[str]:
        return frozenset(_LETTERS)

    def meant(self, text: str, step: Step | None) -> object:
        real, imaginary = _readings(text, step if isinstance(step, Calculation) else ANY_NUMBER)[0]
        return complex(real.value, imaginary.value)

    def disorders(self, ranges: Ranges, part: NumberPart) -> Iterator[tuple[str, Ranges]]:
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
    tree = read_tree(text, _LETTERS)
    if step.plain:
        raise Unreadable("Work this one out yourself, and give it in the form a + bi.")
    try:
        number = as_complex(
            calculate(resolve(tree), dict.fromkeys(_LETTERS, Complex(exactly(0), exactly(1))))
        )
    except Undefined as cause:
        raise Unreadable(f"This has no value, as {cause}.") from None
    return read_entries([[f"{float(each.value):.15g}{unit}" for each in number]], step)


MARKER = ComplexMarker()
