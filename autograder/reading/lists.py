"""Splits a typed list into its entries."""

import re
from typing import NamedTuple

from workings.autograder.reading.notation.arithmetic import read_tree
from workings.autograder.reading.notation.characters import MAX_LENGTH, Unreadable, tidy

_NAME = r"(?:[^\W\d]|[∇∂])(?:[\w ∂']|/(?=[∂d])|\([\w ,.-]*\)|\^(?:\(-1\)|\{-1\}|-1|T|\*))*"
_NAMES = r"[(\[<] *[^\W\d]\w*(?: *[,;] *[^\W\d]\w*)+ *[)\]>] *"
_LABEL = re.compile(rf"^(?:{_NAME}|{_NAMES})(?:[=≈:]\s*)+(?=[^=≈]*$)|^[=≈~]\s*")
_ENVIRONMENT = re.compile(r"\\(begin|end)\{[pbB]?matrix\}")
_ARRAY = re.compile(r"^(?:\w+\.)?(?:array|[Mm]atrix|tensor)(?=\()")
_TRANSPOSED = re.compile(r"(?<=[\])])\s*(?:\^[({]?(?:T|\\top)[)}]?|\.?T)$")
_LATEX = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\\(?:left|right)(?![a-z])|\\(?:begin|end)\{(?:[pbB]?matrix|array)\}(?:\{[lcr]+\})?", ""),
        (r"\\\\", "\n"),
        (r"\\([{}])", r"\1"),
        (" ?& ?", ", "),
    ]
]
# One term of 3i - j + 0.5k, with or without a hat.
_COMPONENT = r"([-+]?) ?(\d*\.?\d+(?:/\d+)?)? ?\*? ?([ijkîĵ])\u0302?(?!\w) ?"
_IN_COMPONENTS = re.compile(rf"\(?((?:{_COMPONENT}){{2,3}})\)?(?P<unit>[^\W\d].*| .*)?")
_PLAINLY_LISTED = re.compile(r"([-\d.]+(?:, [-\d.]+)+)|\[([-\d.]+(?:, [-\d.]+)+)\]")
# The separators are in order of certainty. A comma with no space after it may be a decimal comma.
_SEPARATORS = [
    re.compile(pattern)
    for pattern in (
        r"\s*[;\n][\s;]*",
        r",?\s+and\s+|\s*,\s+",
        r"(?:,?\s+and\s+|\s*,\s*)",
        r"(?<![,;\s])\s+",
        r"[,;\s]+",
    )
]


def splittings(text: str) -> list[list[str]]:
    """Every way to split the text, the likeliest first."""
    text = tidy(text)
    if plain := _PLAINLY_LISTED.fullmatch(text):
        return [(plain[1] or plain[2]).split(", ")]
    text = without_wrappers(_TRANSPOSED.sub("", text))
    # "88 %" and "1.5 bits" are one entry each.
    text = re.sub(r"(?<=\d) +(?=%|(?:bits?|nats?|percent)\b)", "", text).strip(",; \n")
    outside = _outside_brackets(text)
    found: list[list[str]] = []
    for separator in _SEPARATORS:
        cuts = [match.span() for match in separator.finditer(outside)]
        starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(text)]
        pieces = [text[start:end] for start, end in zip(starts, ends, strict=True)]
        if cuts and pieces not in found:
            found.append(pieces)
    return [*found, [text]]


class Scaled(NamedTuple):
    """A list or a matrix with a factor outside it."""

    inside: str
    # The arithmetic that stands before and after each entry.
    before: str
    after: str

    def applied(self, entries: list[str]) -> list[str]:
        return [f"{self.before}({each}){self.after}" for each in entries]


def split_factor(text: str) -> Scaled | None:
    """None unless the text is like `1/6 [[3, 0], [-1, 2]]` or `(1, 2, 2)/3`."""
    if len(text) > MAX_LENGTH or _PLAINLY_LISTED.fullmatch(text):
        return None
    text = re.sub(r"\\(?:left|right)(?![a-z])", "", _LABEL.sub("", tidy(text)))
    text = _ENVIRONMENT.sub(lambda edge: "[" if edge[1] == "begin" else "]", text).replace("\\\\", ";")
    depth = start = 0
    for position, character in enumerate(text):
        start = start if depth else position
        depth += (character in "([") - (character in ")]")
        if not depth and character in ")]" and re.search(r"[,;&\n]|\d +-?\d", text[start:position]):
            return _scaled(text[:start].strip(), text[start : position + 1], text[position + 1 :].strip())
    return None


def _scaled(before: str, inside: str, after: str) -> Scaled | None:
    factor = re.sub(r"(?:\*|\\cdot|\\times)$", "", before).strip()
    if bool(before) == bool(after) or before.endswith((",", ";")) or after[:1] not in ("", "*", "/"):
        return None
    try:
        read_tree("1" if factor == "-" else factor or after[1:])
    except Unreadable:
        return None
    if before:
        return Scaled(inside.replace("&", ","), "-" if factor == "-" else f"({factor})*", "")
    return Scaled(inside.replace("&", ","), "", after)


def from_components(text: str, length: int) -> str | None:
    """Rewrites 3i - 4j N as (3, -4) N. None unless the text is such a vector."""
    if _PLAINLY_LISTED.fullmatch(text) or not (
        vector := _IN_COMPONENTS.fullmatch(_LABEL.sub("", tidy(text)))
    ):
        return None
    terms = re.findall(_COMPONENT, vector[1].replace("î", "i").replace("ĵ", "j"))
    sizes = {axis: f"{sign}{size or 1}" for sign, size, axis in terms}
    if len(sizes) < len(terms) or not sizes.keys() <= set("ijk"[:length]):
        return None
    return f"({', '.join(sizes.get(axis, '0') for axis in 'ijk'[:length])}) {vector['unit'] or ''}"


def without_wrappers(text: str) -> str:
    """A list or a matrix without its name, its LaTeX and the brackets round it."""
    for pattern, replacement in _LATEX if "\\" in text else ():
        text = pattern.sub(replacement, text)
    text = _ARRAY.sub("", _LABEL.sub("", text.strip()))
    return _unbracketed(text[1:-1] if text[:1] + text[-1:] in ("<>", "⟨⟩", "〈〉") else text)


def _outside_brackets(text: str) -> str:
    """The text with all that lies inside brackets masked."""
    depth, masked = 0, []
    for character in text:
        depth += character in "([{"
        masked.append("_" if depth > 0 else character)
        depth -= character in ")]}"
    return "".join(masked)


def _unbracketed(text: str) -> str:
    # In "(1/2), (1/4)" the first bracket closes early, which leaves the comma unmasked.
    while text[:1] + text[-1:] in ("[]", "()", "{}") and set(_outside_brackets(text)) == {"_"}:
        text = text[1:-1].strip()
    return text
