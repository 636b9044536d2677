"""Tells how alike two pieces of prose are. It only ever suggests: a person gives the mark."""

import re
import unicodedata
from difflib import SequenceMatcher

# The share of their words that two answers have in common, in order, to be shown together.
NEAR = 0.8
# Comparing in order takes time that grows with the square of the length.
_MAX_WORDS = 600
# A sign or a decimal point can change what is meant, so these are words too.
_WORD = re.compile(r"\d+(?:[.,]\d+)+|\w+(?:'\w+)?|[^\w\s.,;:\"']|\.(?=\d)")
_NUMBER = re.compile(r"(?<![\w.])-?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.\d+)?")
_SPELT = {
    r"half|halve[sd]?": "0.5",
    r"twice|double[sd]?|two(?= times)": "2",
    r"triple[sd]?|three(?= times)": "3",
    r"quadruple[sd]?|four(?= times)": "4",
    r"five(?= times)": "5",
    r"ten(?= times)": "10",
}


def words_of(text: str) -> tuple[str, ...]:
    """Without case, spacing, quotes and the punctuation of sentences."""
    plain = unicodedata.normalize("NFC", text).casefold().replace("’", "'")
    return tuple(_WORD.findall(re.sub("[“”‘]", '"', plain)))


def is_near(first: tuple[str, ...], second: tuple[str, ...]) -> bool:
    if max(len(first), len(second)) > _MAX_WORDS:
        return False
    matcher = SequenceMatcher(None, first, second, autojunk=False)
    return matcher.real_quick_ratio() >= NEAR and matcher.quick_ratio() >= NEAR and matcher.ratio() >= NEAR


def differences(model: str, text: str) -> list[tuple[str, str]]:
    """`text` in runs that are `same` or `added`, with the runs of `model` that it has `dropped`."""
    before, after = model.split(), text.split()
    matcher = SequenceMatcher(None, [*map(words_of, before)], [*map(words_of, after)], autojunk=False)
    runs = []
    for change, old_start, old_end, start, end in matcher.get_opcodes():
        if change in ("replace", "delete"):
            runs.append(("dropped", " ".join(before[old_start:old_end])))
        if change != "delete":
            runs.append(("same" if change == "equal" else "added", " ".join(after[start:end])))
    return runs


def numbers_quoted(text: str, own: str = "") -> frozenset[int | str]:
    """The numbers that a text quotes. One that rounds a number in `own` is known by its place there.

    So two students who each quote their own result have the same figures, unlike one who is wrong.
    """
    known, figures = [float(each) for each in _numbers_in(own)], set[int | str]()
    for number in _numbers_in(text):
        slack = 0.5000001 * 10 ** -len(number.partition(".")[2])
        places = (place for place, each in enumerate(known) if abs(each - float(number)) <= slack)
        figures.add(next(places, repr(float(number))))
    return frozenset(figures)


def _numbers_in(text: str) -> list[str]:
    for words, number in _SPELT.items():
        text = re.sub(rf"(?i)\b(?:{words})\b", number, text)
    return [each.replace(",", "") for each in _NUMBER.findall(text.replace("−", "-"))]
