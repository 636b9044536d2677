"""Reads which options a student means, by letter or by the option's own text."""

import re
from functools import lru_cache

from workings.autograder.reading.notation.characters import Unreadable, tidy
from workings.autograder.reading.typed_text import Typed
from workings.solutions.parts import Part
from workings.solutions.rendering.markup import as_plain

_LETTER = re.compile(r"(?:(?:option|answer|line|choice):? *|\w+ *= *)?[(\[]?([a-z])[)\].:]?")
_LETTER_THEN_TEXT = re.compile(r"\(?([a-z])\s*[).:-]+\s*(.+)", re.DOTALL)
_SEPARATOR = re.compile(r"(?:[\s,;&+/>→\"'\[\]{}-]|\band\b|\bthen\b)+")


def read_letters(typed: Typed, part: Part, dash_may_span: bool = False) -> list[str]:
    """The letters, in the order given."""
    pieces = [typed] if isinstance(typed, str) else typed
    return [letter for piece in pieces for letter in _letters_in(tidy(piece).lower(), part, dash_may_span)]


def _letters_in(text: str, part: Part, dash_may_span: bool) -> list[str]:
    letters = part.letters
    if letter := _one_letter(text, part):
        return [letter]
    if dash_may_span and re.fullmatch(r"(?:[a-z][, ]+)*[a-z] *- *[a-z](?:[, ]+[a-z])*", text):
        raise Unreadable("A dash could join two letters or stand for those between. Use commas.")
    words = [word for word in _SEPARATOR.split(text.strip("()") if text.count("(") == 1 else text) if word]
    if len(words) == 1 and len(set(words[0])) == len(words[0]) and set(words[0]) <= set(letters):
        return list(words[0])
    for pieces in (words, re.split(r"\s*[;\n]\s*", text), re.split(r"\s*,\s*", text)):
        if 1 < len(pieces) <= 2 * len(letters) and all(found := [_one_letter(each, part) for each in pieces]):
            return found
    first, *_, last = letters
    raise Unreadable(f"This is not one of the options. Use the letters from {first} to {last}.")


def _one_letter(text: str, part: Part) -> str:
    if (match := _LETTER.fullmatch(text)) and match[1] in part.letters:
        return match[1]
    spellings = {letter: _spellings(option) for letter, option in part.options.items()}
    if (match := _LETTER_THEN_TEXT.fullmatch(text)) and _core(match[2]) in spellings.get(match[1], ()):
        return match[1]
    core = _core(text)
    matching = [letter for letter, known in spellings.items() if core in known]
    # The value alone, such as "2", is enough for the option "T = 2".
    matching = matching or [
        letter
        for letter, known in spellings.items()
        if any(re.fullmatch(rf"\w+={re.escape(core)}", each) for each in known)
    ]
    return matching[0] if len(matching) == 1 else ""


@lru_cache(maxsize=4096)
def _spellings(option: str) -> set[str]:
    return {_core(option), _core(as_plain(option))}


def _core(text: str) -> str:
    return re.sub(r"[\s$`*]", "", tidy(text).lower())
