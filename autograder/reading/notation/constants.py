"""Finds the arbitrary constants in a typed formula, so that they can be read as its letters."""

import re

from workings.autograder.reading.notation import vocabulary
from workings.autograder.reading.notation.characters import Unreadable, open_brackets, tidy

MAX_CONSTANTS = 8

# In an antiderivative it is C, K or the like anywhere, or any other letter that is added at the end.
_ADDED = re.compile(
    r"(?<![A-Za-z])(?:[ck](?:_?\d)?|[Cc]onst(?:ant)?)(?![A-Za-z])|[CK](?:_?\d)?"
    r"|(?:(?<=\+)|(?<=\+ ))[A-DF-Za-df-z]$"
)
_GREEK = "(?i:alpha|beta|gamma|delta|theta|kappa|lambda|mu|(?:var)?phi|psi|omega)"
_CONSTANT = re.compile(rf"([Cc]onst(?:ant)?|{_GREEK}|[^\W\d_])(?:_?(\d\d?)(?![\d.])|_\{{(\d\d?)\}})?")
# The name of a LaTeX command or of a module holds no constant.
_WORD = re.compile(
    rf"\\(?!{_GREEK})[a-zA-Z]+|\b(?:math|np|numpy|sympy|sp)\.|((?:[^\W\d_])(?:_\{{\w+\}}|\w)*)"
)
# These name the unknown or its variable, so a student who types one has not meant a constant.
_NEVER = {"x", "y", "t"}
_NAMES = r"\\?[^\W\d]\w*(?:\{\w+\})?(?:(?:, *|,? and )\\?[^\W\d]\w*(?:\{\w+\})?)*"
_REMARK = re.compile(
    rf"(?:[,;] *\(?| \(?)(?:(?:where|with|for)\b|{_NAMES} *(?:∈|\\in\b|≠|!=|\\neq?\b|"
    r" (?:in|is|are|any|real|arbitrary|constants)\b)).*"
)


def without_remark(text: str) -> str:
    """The answer without an ending such as "where A and B are constants" or ", t ≠ 0"."""
    text = tidy(text)
    for remark in filter(None, (_REMARK.match(text, gap.start()) for gap in re.finditer("[,; ]", text))):
        before = text[: remark.start()]
        if open_brackets(before) == 0 and before.rstrip()[-1:] not in "+-*":
            return before
    return text


def added_constants(text: str) -> list[str]:
    return _ADDED.findall(text)


def with_any_constants(text: str, variables: tuple[str, ...]) -> tuple[str, list[str]]:
    """The text with each constant in one spelling, and those constants. Any letter can be one."""
    # Beside b sin(x), acos(x) is a times cos(x).
    if re.search(r"(?<![A-Za-z])b[ *]*(?:sin|cos)", text):
        text = re.sub(r"(?<![A-Za-z.\\])a(?=sin|cos)", "a ", text)
    text = text if "E" in variables else re.sub(r"E(?= *(?:\^|\*\*))", "e", text)
    constants: list[str] = []

    def respelt(word: re.Match[str]) -> str:
        pieces = _pieces(word[1], variables) if word[1] else []
        found = [piece for piece, is_constant in pieces if is_constant]
        # Three in one word are no product of constants. The word is left for the scanner to refuse.
        if not pieces or len(found) > 2 or _NEVER & {each.lower() for each in found}:
            return word[0]
        constants.extend(found)
        return "".join(piece for piece, _ in pieces)

    text = _WORD.sub(respelt, text)
    if {"i", "j"} & {*constants}:
        raise Unreadable("Give the solution in real form, with no i or j.")
    if len({*constants}) > MAX_CONSTANTS:
        raise Unreadable(f"This has more than {MAX_CONSTANTS} constants.")
    return text, constants


def _pieces(word: str, variables: tuple[str, ...]) -> list[tuple[str, bool]]:
    """Cuts C1xsin2x into C1, x, sin, 2 and x, and says which are constants."""
    exact, careless = vocabulary.words(variables)
    pieces = []
    while word:
        starts = [word[:length] for length in range(min(len(word), 12), 0, -1)]
        known = next((each for each in starts if each in exact), "")
        # Sin is sin, but Asin is A sin.
        if not known and not re.match("(?i)a(?:sin|cos|tan|sec|csc|cot)", word) and word[0] != "E":
            known = next((each.lower() for each in starts if each.lower() in careless), "")
        constant = _CONSTANT.match(word)
        if constant and (not known or len(constant[1]) > len(known)):
            pieces.append((constant[1] + (constant[2] or constant[3] or ""), True))
            word = word[constant.end() :]
        else:
            pieces.append((known or word[0], False))
            word = word[len(known) or 1 :]
    return pieces
