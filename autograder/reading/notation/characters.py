"""Normalises the characters of typed text, and finds the result at the end of a line of work."""

import re
import unicodedata

MAX_LENGTH = 1000

SEVERAL_RESULTS = "This holds a comparison or several results. Give one result alone."

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵅᵝᵞᵟᶿᵠᵡᐟ"
_SUPERSCRIPTS = re.compile(f"(?:[{_RAISED}]|(?<=[⁰¹²³⁴-⁹])[.˙](?=[⁰¹²³⁴-⁹])|(?<=⁰)·(?=[⁰¹²³⁴-⁹]))+")
_RAISED_MARKS = str.maketrans("ᐟ˙·", "/..")
# Other subscripts become ordinary characters, so x₁ is x1.
_LOG_BASE = re.compile("(?<=log)[₀-₉ₐ-ₜ]+", re.IGNORECASE)
_VULGAR_FRACTION = re.compile(r"(\d *)?([¼-¾⅐-⅞])")
# Some people use a raised dot as a decimal point, and others as a multiplication sign.
_RAISED_POINT = re.compile(r"(?<![\d.,])0·(?=\d)")
_RAISED_DOT = re.compile(r"(?<![\d.,])\d+·(?!10(?:\^|\*\*))\d+(?![\d.])")
EQUALS = re.compile("[=≈≃≅]")
_NOT_ONE_RESULT = re.compile(r"[<>≠≤≥;\n]|\d *(?:, *[^\W\d](?![^(]*\))| or | and )")
# A pair of dollar signs encloses mathematics, and a lone one is money.
_IN_DOLLARS = re.compile(r"^\$+([^$]*)\$+$|(?<![\d$\\])\$+(?!\s)([^$]*[^$\s\\])\$+(?![\d$])")
_BOXED = re.compile(r"\\(?:boxed|fbox) *\{")
_LATEX = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"^\\[(\[](.*)\\[)\]]$", r"\1"),
        (r"\\(?:text\w*|mathrm|mbox) *\{ *(and|or|to) *\}", r" \1 "),
        (r"\\(?:approx|simeq)(?![a-zA-Z]{2})", "≈"),
        (r"\\([%$])", r"\1"),
    ]
]
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u2212\u2010\u2011\u2012\u2013\u2014", "-")
    | dict.fromkeys("\u00d7\u00b7\u22c5\u2217", "*")
    | dict.fromkeys("\u00f7\u2044\u2215", "/")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff", "")
    | {"\u3001": ",", "\u3002": ".", "\u066b": "."}
)


class Unreadable(Exception):
    """The message tells the student why, and what to type instead."""


def tidy(text: str) -> str:
    """Plain characters for typographic ones, without the quotes or the full stop round an answer."""
    if len(text) > MAX_LENGTH:
        raise Unreadable(f"This answer is longer than {MAX_LENGTH} characters. Give the result alone.")
    if not text.isascii():
        text = re.sub(r"(?<![\w)])[³⁴]√", lambda root: "∛∜"[root[0][0] == "⁴"], text)
        text = _SUPERSCRIPTS.sub(lambda power: f"^({power[0].translate(_RAISED_MARKS)})", text)
        text = _LOG_BASE.sub(lambda base: f"_({base[0]})", text)
        text = _VULGAR_FRACTION.sub(lambda each: f"{each[1]} {each[2]}" if each[1] else f"({each[2]})", text)
        text = _RAISED_POINT.sub("0.", text)
        if dot := _RAISED_DOT.search(text):
            raise Unreadable(f"The dot in “{dot[0]}” could be a decimal point or mean times. Use . or *.")
        text = unicodedata.normalize("NFKC", text.replace("…", "")).translate(_LOOKALIKES)
    # Students often leave the three dots of the answer line in place.
    text = text.strip().strip("\"'`").strip().removeprefix("...").rstrip(".; ").strip().strip("\"'`")
    if "$" in text:
        text = _IN_DOLLARS.sub(r"\1\2", text).rstrip(".; ").strip()
    return _without_latex_wrappers(text) if "\\" in text else text


def _without_latex_wrappers(text: str) -> str:
    while box := _BOXED.search(text):
        depth, end = 1, box.end()
        while depth and end < len(text):
            depth += (text[end] == "{") - (text[end] == "}")
            end += 1
        text = text[: box.start()] + text[box.end() : end - (not depth)] + text[end:]
    for pattern, replacement in _LATEX:
        text = pattern.sub(replacement, text)
    return text.strip()


def open_brackets(text: str) -> int:
    """How many more brackets it opens than it closes."""
    return sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))


def last_side(text: str) -> str:
    """The result that ends a line of work, such as `p = 7.39 / 8.39 = 0.88`."""
    *earlier, last = EQUALS.split(tidy(text))
    # 5! = 120 is a line of work, where p != 0.5 is a comparison.
    if any(side.endswith("!") or _NOT_ONE_RESULT.search(side.rstrip()) for side in earlier):
        raise Unreadable(SEVERAL_RESULTS)
    return tidy(last)
