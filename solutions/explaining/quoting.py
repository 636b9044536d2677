"""Cuts short quotations from an author's text, without breaking its maths or its gaps for numbers."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from workings.solutions.definition.attachments import PICTURE
from workings.solutions.definition.yaml_source import Source
from workings.solutions.rendering.filled_text import SLOT
from workings.solutions.rendering.sign_cleanup import MATHS

# A private-use character stands for each gap while the text is cut.
_FIRST_GAP, _MOST_GAPS = 0xE100, 0x1000
_GAP = re.compile(f"[{chr(_FIRST_GAP)}-{chr(_FIRST_GAP + _MOST_GAPS)}]")
_WORD = re.compile(rf"(?s)(?:{MATHS}|``.+?``|`[^`]+`|\S)+")
_LAYOUT = re.compile(r"^#+ .*\s*|\s*\n\s*(?:\n|[-*>] |#+ .*|\d+\. )\s*|\s\|\s|^\||\|$", re.MULTILINE)
_ENDS_A_CLAUSE, _ENDS_A_SENTENCE = re.compile(r"""[.,;:?!]["”]?$"""), re.compile(r"""[.?!]["”]?$""")
_JOINING = {"and", "but", "so", "then", "while", "when", "or", "if", "where", "which", "as", "because"}
_SMALL = {
    *_JOINING, "a", "an", "the", "of", "in", "on", "at", "to", "for", "from", "with", "by", "is", "are",
    "was", "were", "has", "have", "that", "it", "its", "each", "after", "before", "through", "between",
    "along",
}  # fmt: skip
_ASKING = re.compile(r"(?i)(?:find|give|what|how|which|work|write|calculate|compute|solve|why)\b")
_MOST_BEFORE, _MOST_AFTER, _LEAST_ASKED, _MOST_ASKED = 9, 3, 4, 18
_EQUALS = (
    r"(?:^|(?<=[\s$]))((?:\\[a-z]+\{\w\}|\\[A-Za-z]+|[A-Za-z])(?:_\w|_\{\w+\})?(?: [A-Z])?)\$? ?= ?\$?\(?"
)


class Quotation(NamedTuple):
    """The words round a gap. `start` and `end` count words, so that neighbours can be joined."""

    text: Source
    start: int
    end: int

    @property
    def words(self) -> Source:
        return _joined(self.text, _words(self.text)[self.start : self.end])

    @property
    def ends_a_sentence(self) -> bool:
        return bool(_ENDS_A_SENTENCE.search(_words(self.text)[self.end - 1]))


@cache
def _words(text: Source) -> list[str]:
    gaps = iter(range(_FIRST_GAP, _FIRST_GAP + _MOST_GAPS))
    marked = SLOT.sub(lambda _: chr(next(gaps, _FIRST_GAP)), text.strip())
    return _WORD.findall(_LAYOUT.sub(" . ", PICTURE.sub(" . ", marked)).replace("**", ""))


def _joined(text: Source, words: list[str], trim: str = ".,;:?") -> Source:
    slots = [each[0] for each in SLOT.finditer(text.strip())]
    marked = " ".join(words).rstrip(f"{trim} ")
    if marked.count('"') % 2:
        marked = marked.replace('"', "")
    return Source(_GAP.sub(lambda gap: slots[ord(gap[0]) - _FIRST_GAP], marked), text.where)


def quotations(text: Source) -> Iterator[tuple[int, Quotation, str]]:
    """For each gap, its position, the words round it, and the symbol that the text says is equal to it."""
    words = _words(text)
    whole, taken, last = " ".join(words), 0, 0
    for place, word in enumerate(words):
        for gap in _GAP.findall(word):
            named = re.search(rf"{_EQUALS}{gap}\)?(?![\w^\\]| ?[-+*/]|{_GAP.pattern})", whole)
            start = place if named or "=" in word else _start(words, place)
            start -= 2 * (bool(named) and place > 1 and words[place - 1] == "=")
            # The words that describe the number before, such as its unit, are left to that one.
            start = max(start, min(taken, place))
            taken = _end(words, start, place)
            is_alone = not re.search(r"[^\W\d]{2}|=", " ".join(words[start:taken]))
            start = last = min(start, last) if is_alone and place - last <= _MOST_BEFORE else start
            yield ord(gap) - _FIRST_GAP, Quotation(text, start, taken), named[1] if named else ""


def _start(words: list[str], place: int) -> int:
    start = place
    while start:
        word = words[start - 1]
        is_label = word.endswith(":") and start == place
        if (_ENDS_A_CLAUSE.search(word) and not is_label) or word.lower() in _JOINING:
            # The 3 of "1, 2 and 3 have the scores" only ends a list.
            return start + (start < place - 1 and words[start].isdigit())
        if _GAP.search(word):
            return start
        if place - start == _MOST_BEFORE:
            return next((x for x in range(start, place) if words[x].lower() in ("a", "an", "the")), place - 3)
        start -= 1
    return start


def _end(words: list[str], start: int, place: int) -> int:
    # A number with no telling word before it is described by the words after it.
    is_bare = all(each.lower() in _SMALL for each in words[start:place]) and "=" not in "".join(
        words[start : place + 1]
    )
    end, most = place + 1, place + 1 + _MOST_AFTER * (2 if is_bare else 1)
    while end < min(len(words), most) and not _ENDS_A_CLAUSE.search(words[end - 1]):
        if _GAP.search(words[end]) or words[end].lower() in (_JOINING if is_bare else _SMALL - {"of"}):
            break
        end += 1
    if end < len(words) and _GAP.search(words[end]) and not _ENDS_A_CLAUSE.search(words[end - 1]):
        # The words that lead up to the next number belong to that one.
        end = next((x for x in range(place + 1, end) if words[x].lower() in _SMALL - {"of"}), end)
    while end > place + 1 and words[end - 1].lower() in _SMALL:
        end -= 1
    return end


def _sentences(text: Source) -> list[list[str]]:
    found: list[list[str]] = [[]]
    for word in _words(text):
        found[-1] += [] if word == "." else [word]
        found += [[]] if _ENDS_A_SENTENCE.search(word) else []
    return [each for each in found if each] or [[]]


@cache
def first_sentence(text: Source) -> Source:
    return _joined(text, _sentences(text)[0], trim="")


@cache
def asking_sentence(ask: Source) -> Source:
    sentences = _sentences(ask)
    asking = (each for each in sentences if each and (_ASKING.match(each[0]) or each[-1].endswith("?")))
    return _joined(ask, next(asking, sentences[0]), trim=".")


@cache
def question_in(ask: Source) -> Source:
    """Enough of a part's question to tell which it is. "Find it" alone would not be."""
    sentence = asking_sentence(ask)
    text = ask if len(_words(sentence)) < _LEAST_ASKED else sentence
    words = [each for each in _words(text) if each != "."]
    return _joined(text, words if len(words) <= _MOST_ASKED else [*words[: _MOST_ASKED - 4], "…"], trim=".")
