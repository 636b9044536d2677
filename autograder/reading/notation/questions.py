"""Finds the mathematics that a question's text shows, which a student could type back as it stands."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import count

from workings.autograder.reading.notation import vocabulary
from workings.autograder.reading.notation.arithmetic import read_trees
from workings.autograder.reading.notation.characters import Unreadable, open_brackets, tidy
from workings.autograder.reading.notation.scanner import is_made_of_known_words
from workings.solutions.language.expression import Call, Node
from workings.solutions.rendering.filled_text import Filled
from workings.solutions.rendering.sign_cleanup import GAP, MATHS

# Private-use characters stand for the numbers of a text, so that its outline is searched once for a class.
_FIRST_NUMBER, _MOST_NUMBERS = 0xE100, 0x1000
_NUMBER = f"[{chr(_FIRST_NUMBER)}-{chr(_FIRST_NUMBER + _MOST_NUMBERS)}]"
_BREAK = "\0"

_PICTURE = re.compile(r"!\[[^\]]*\]\([^)]*\)")
_IN_MATHS = re.compile(f"(?s)({MATHS})")
_IN_WORDS = [
    (re.compile(rf"\b(?:{words})\b", re.IGNORECASE), sign)
    for words, sign in [
        ("times|multiplied by", "*"), ("divided by", "÷"), ("plus", "+"), ("minus", "-"), ("squared", "^2"),
        ("cubed", "^3"), ("to the power(?: of)?", "^"), ("square root of", "√"), ("cube root of", "∛"),
        ("factorial", "!"),
    ]
]  # fmt: skip
_WORD = re.compile(r"(?<![\\\w])[A-Za-z]{2,}\b|\b[aAI](?= [a-z]{2})")
# These are read as functions even with no bracket after them.
_BARE_FUNCTIONS = {"sin", "cos", "tan", "ln", "log", "sqrt", "pi", "choose"}
_LAYOUT = re.compile(
    r"\\(?:text|mbox)\w*\s*\{[^{}]*\}|\\q?quad|\\\\|&|\\(?:begin|end)\{\w+\*?\}|\\(?:implies|iff)"
)
_PUNCTUATION = re.compile(r"[.,;:?](?=\s|$)|\n\s*\n|\n(?=[-*|#>] )|`|(?<![\w)])\*\*|\*\*(?![\w(]| [\w(])")
_RELATION = re.compile(r"[=<>≈≤≥≠]|\\(?:approx|equiv|[lgn]eq?|[lg]t)(?![a-z])")
_HAS_AN_OPERATION = re.compile(r"\S\s*[-+*/^×÷·−!²³x]|[\\√∛(¼-¾]|[^\W\d]")
_GROUPING = re.compile(r"(?<=\d)(?:,|\{,\})(?=\d{3}(?!\d))")
_AMOUNT = rf"(?:{_NUMBER}|(?<![\w.])\d+(?:\.\d+)?)"
_QUANTITY = re.compile(rf"(-?{_AMOUNT})(?:\s|\\[,; ]|~|\$)*((?:[^\W\d]|[°\\^])[^\s,;:?$]*(?: per \w+)?)")


def expressions_in(texts: Iterable[Filled], variables: tuple[str, ...] = ()) -> Iterator[Node]:
    """Each sum, product or other working that is shown, where it holds no letters but these."""
    for text in texts:
        for side in _expressions(text.outline, variables):
            yield from _workings(_filled(side, text.numbers), variables)


def conditions_in(
    texts: Iterable[Filled], variables: tuple[str, ...], read: Callable[[str], Node]
) -> Iterator[Node]:
    """Each equation or inequality that is shown, and that `read` takes."""
    for text in texts:
        for piece in _pieces(text.outline, variables):
            with suppress(Unreadable):
                yield read(_filled(piece, text.numbers))


def quantities_in(texts: Iterable[Filled]) -> Iterator[tuple[float, str]]:
    """Each number that is shown, with the word after it, which may be a unit."""
    for text in texts:
        for amount, unit in _QUANTITY.findall(_numbered(text.outline)):
            with suppress(ValueError, Unreadable):
                yield float(_filled(amount, text.numbers)), unit.rstrip(".")


@lru_cache(maxsize=4096)
def _workings(side: str, variables: tuple[str, ...]) -> list[Node]:
    try:
        return list(filter(_is_working, read_trees(side, variables)))
    except Unreadable:
        return []


def _is_working(tree: Node) -> bool:
    return isinstance(tree, Call) and (tree.function != "negate" or _is_working(tree.arguments[0]))


def _numbered(outline: str) -> str:
    positions = count()
    return re.sub(GAP, lambda _: chr(_FIRST_NUMBER + min(next(positions), _MOST_NUMBERS)), outline)


def _filled(piece: str, numbers: list[str]) -> str:
    def number(gap: re.Match[str]) -> str:
        shown = numbers[ord(gap[0]) - _FIRST_NUMBER]
        return f"({shown})" if "×" in shown else shown

    return _GROUPING.sub("", re.sub(_NUMBER, number, piece))


@lru_cache(maxsize=4096)
def _expressions(outline: str, variables: tuple[str, ...]) -> list[str]:
    sides = (side.strip() for piece in _pieces(outline, variables) for side in _RELATION.split(piece))
    return [side for side in sides if _HAS_AN_OPERATION.search(side) and _may_be_read(side, variables)]


def _may_be_read(side: str, variables: tuple[str, ...]) -> bool:
    """A quick test that rules out most sides, which hold other letters, without loading the grammar."""
    try:
        return is_made_of_known_words(tidy(re.sub(_NUMBER, "2", side)), variables)
    except Unreadable:
        return False


@lru_cache(maxsize=4096)
def _pieces(outline: str, variables: tuple[str, ...]) -> list[str]:
    """The runs of mathematics between the words. A run goes on across dollar signs, as in $2$ × $3$."""
    spans = _IN_MATHS.split(_PICTURE.sub(_BREAK, _numbered(outline)))
    maths = [_LAYOUT.sub(_BREAK, each.strip("$")) for each in spans[1::2]]
    spans[::2], spans[1::2] = [_without_prose(each, variables) for each in spans[::2]], maths
    runs = (run for text in ("".join(spans), *maths) for run in _cut_at_punctuation(text))
    return list(dict.fromkeys(filter(None, (" ".join(run.split()) for run in runs))))


def _without_prose(text: str, variables: tuple[str, ...]) -> str:
    for pattern, sign in _IN_WORDS:
        text = pattern.sub(sign, text)

    def kept(word: re.Match[str]) -> str:
        is_call = word[0] in vocabulary.FUNCTIONS and text[word.end() : word.end() + 1] == "("
        is_product = len(word[0]) > 1 and set(word[0]) <= set(variables)
        return word[0] if is_call or is_product or word[0] in (*_BARE_FUNCTIONS, *variables) else _BREAK

    return _WORD.sub(kept, text).replace("\\*", "*")


def _cut_at_punctuation(text: str) -> Iterator[str]:
    for run in text.split(_BREAK):
        start = 0
        for mark in _PUNCTUATION.finditer(run):
            piece = run[start : mark.start()]
            if mark[0] not in ",;" or open_brackets(piece) <= 0:
                yield piece
                start = mark.end()
        yield run[start:]
