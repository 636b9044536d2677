"""A p-value that is given as a printed table gives it: between two levels, or beyond the last."""

import math
import re
from collections.abc import Iterator

from workings.autograder.diagnosis.mistake_messages import explain_mistakes
from workings.autograder.kinds.number.part import NumberPart
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import Judgement, Verdict
from workings.autograder.reading.notation.characters import Unreadable, tidy
from workings.autograder.reading.numbers import Numeral, read_number
from workings.solutions.language.library import BY_ENTRY
from workings.solutions.language.quantity import Quantity, Value, history

_DISTRIBUTIONS = {BY_ENTRY[name]: name for name in ("t_cdf", "chi2_cdf", "f_cdf", "normal_cdf")}
_LEVEL = r"([\d.,]*\d ?%?)"
_P = r"(?:[^\W\d][-\w ]*?)?"
_BELOW, _ABOVE = (
    r"(?:<=?|≤|\\l(?:eq?|t)|(?:is )?(?:less than|below))",
    r"(?:>=?|≥|\\g(?:eq?|t)|(?:is )?(?:greater than|more than|above))",
)
# Each spelling, and the bound that it leaves unsaid.
_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), unsaid)
    for pattern, unsaid in [
        (rf"{_LEVEL} *{_BELOW} *{_P} *{_BELOW} *{_LEVEL}", None),
        (rf"{_LEVEL} *{_ABOVE} *{_P} *{_ABOVE} *{_LEVEL}", None),
        (rf"{_P}(?:between )?{_LEVEL} (?:and|to) {_LEVEL}", None),
        (rf"\({_LEVEL}[,;] {_LEVEL}\)", None),
        (rf"{_P} *{_BELOW} *{_LEVEL}", 0.0),
        (rf"{_P} *{_ABOVE} *{_LEVEL}", 1.0),
    ]
]
_MAX_LENGTH = 80
# Tables differ in their levels outside these two. Between them, each level is at most 2.5 times the last.
_LOWEST, _HIGHEST, _WIDEST_RATIO = 0.01, 0.1, 2.5
# Many F tables have these two levels only, and a z table gives the area itself down to this.
_F_LEVELS, _END_OF_THE_Z_TABLE = (0.01, 0.05), 0.001


def read_bounds(text: str, part: NumberPart) -> Numeral | None:
    """None unless the part is the tail of a distribution, and the text is such bounds."""
    if len(text) > _MAX_LENGTH or not re.search(r"[<>≤≥\\(]|[a-z] ", text) or not _distribution(part):
        return None
    for pattern, unsaid in _SPELLINGS:
        if found := pattern.fullmatch(tidy(text)):
            levels = [float(read_number(each, part.step)[0].value) for each in found.groups()]
            low, high = sorted(levels if unsaid is None else [*levels, unsaid * _whole(part)])
            if low < 0 or high > _whole(part):
                raise Unreadable("These cannot be the bounds of a probability.")
            return Numeral((low + high) / 2, None, bounds=(low, high))
    return None


def _whole(part: NumberPart) -> int:
    return 100 if part.step.unit == "percent" else 1


def _distribution(part: NumberPart) -> str:
    [number] = part.numbers
    for node in history(number):
        if node.origin and (name := _DISTRIBUTIONS.get(node.origin[0])):
            tails = (sides * _whole(part) * area for area in (node.value, 1 - node.value) for sides in (1, 2))
            if any(math.isclose(number.value, each) for each in tails):
                return name
    return ""


def judge(answer: Numeral, part: NumberPart, work: StudentWork) -> Judgement:
    assert answer.bounds
    (low, high), key, name = answer.bounds, part.key, part.name

    def holds(value: Value | None) -> bool:
        return isinstance(value, Quantity) and value.low <= high and low <= value.high

    def findings() -> Iterator[Judgement]:
        if not _are_neighbours(low / _whole(part), high / _whole(part), _distribution(part)):
            message = "This range is too wide. Give the p-value, or the two nearest levels in your table."
            yield Judgement(Verdict.INCORRECT, message)
        if holds(key.values[name]):
            yield Judgement(Verdict.CORRECT, "Correct.")
        if any(map(holds, work.followed(name))):
            yield Judgement(Verdict.FOLLOW_THROUGH, "Right, given your own earlier answer.")
        if made := [
            each for each in key.mistakes if not work.ruling_out(each) and holds(key.mistaken(each, name))
        ]:
            yield Judgement(Verdict.MISTAKE, explain_mistakes(key, made), mistake=made[0])
        yield Judgement(Verdict.INCORRECT, "This is not right.")

    judgement = next(findings())
    judgement.read_as = str(answer)
    if not judgement.credit and not holds(key.values[name]):
        work.record(name, [answer.value], None, None)
    return judgement


def _are_neighbours(low: float, high: float, distribution: str) -> bool:
    if distribution == "normal_cdf":
        return high <= _END_OF_THE_Z_TABLE
    if distribution == "f_cdf" and ((low, high) == _F_LEVELS or low >= _F_LEVELS[1]):
        return True
    return high <= _LOWEST or low >= _HIGHEST or high <= _WIDEST_RATIO * low * (1 + 1e-9)
