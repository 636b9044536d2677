"""Reads and judges a p-value that is given as bounds from a printed table, such as 0.025 < p < 0.05."""

import math
import re
from collections.abc import Callable, Iterator

from workings.autograder.diagnosis.mistake_messages import explain_mistakes
from workings.autograder.kinds.judgements import correct, follows_through
from workings.autograder.kinds.number.part import NumberPart
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import Judgement, Verdict
from workings.autograder.reading.notation.characters import Unreadable, tidy
from workings.autograder.reading.numbers import Numeral, read_number
from workings.solutions.language.library import NAMED
from workings.solutions.language.quantity import Quantity, Value, history

# By the body of each distribution function, the test of whether two bounds are close enough.
_BRACKET_TESTS = {each.body: each.brackets_p_value for each in NAMED.values() if each.brackets_p_value}
_LEVEL = r"([\d.,]*\d ?%?)"
_P = r"(?:[^\W\d][-\w ]*?)?"
_BELOW, _ABOVE = (
    r"(?:<=?|≤|\\l(?:eq?|t)|(?:is )?(?:less than|below))",
    r"(?:>=?|≥|\\g(?:eq?|t)|(?:is )?(?:greater than|more than|above))",
)
# Each pattern comes with the bound that it implies but does not state, such as the 0 of p < 0.001.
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


def read_bounds(text: str, part: NumberPart) -> Numeral | None:
    """None unless the part is the tail of a distribution, and the text is such bounds."""
    if len(text) > _MAX_LENGTH or not re.search(r"[<>≤≥\\(]|[a-z] ", text) or not _bracket_test(part):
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


def _bracket_test(part: NumberPart) -> Callable[[float, float], bool] | None:
    """None unless the answer is one or both tails of a distribution that has a printed table."""
    if not part.numbers:
        return None
    [number] = part.numbers
    for node in history(number):
        if node.origin and (test := _BRACKET_TESTS.get(node.origin[0])):
            tails = (sides * _whole(part) * area for area in (node.value, 1 - node.value) for sides in (1, 2))
            if any(math.isclose(number.value, each) for each in tails):
                return test
    return None


def judge(answer: Numeral, part: NumberPart, work: StudentWork) -> Judgement:
    are_close_enough = _bracket_test(part)
    assert answer.bounds and are_close_enough
    (low, high), key, name = answer.bounds, part.key, part.name

    def holds(value: Value | None) -> bool:
        return isinstance(value, Quantity) and value.low <= high and low <= value.high

    def findings() -> Iterator[Judgement]:
        if not are_close_enough(low / _whole(part), high / _whole(part)):
            message = "This range is too wide. Give the p-value, or the two nearest levels in your table."
            yield Judgement(Verdict.INCORRECT, message)
        if holds(key.values[name]):
            yield correct()
        if any(map(holds, work.followed(name))):
            yield follows_through()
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
