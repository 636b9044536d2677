"""Renders an author's Markdown and LaTeX, never a student's, as HTML with MathML or as plain text."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape, unescape
from typing import TYPE_CHECKING, Any, Protocol, Self
from xml.etree.ElementTree import Element

from markupsafe import Markup

from workings.solutions.rendering.filled_text import Filled, fill_gaps
from workings.solutions.rendering.gaps import STAND_INS, as_format, stand_ins
from workings.solutions.rendering.mhchem import without_mhchem
from workings.solutions.rendering.plain_maths import maths_as_text
from workings.solutions.rendering.sign_cleanup import GAP

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_PLAIN_CHARACTERS = frozenset("$*_`[<\\&\n#")
# An embedded picture is long, so a stand-in takes its place in the parser and the caches.
_EMBEDDED = re.compile(r"(?<=\]\()data:image/[\w+]+;base64,[\w+/=]*(?=\))")
_PICTURE = "embedded-picture"
# A number that can be replaced by another with no change to the markup, as those of x^2 and &#38; cannot.
_NUMERAL = re.compile(r"([0-9](?<![\w.#^\\][0-9])[0-9]*(?:\.[0-9]+)?)")
_PRIMES = "\u2032\u2033\u2034"
_BEFORE_A_SIGN = frozenset("([,=≈<>≤≥")


class Inset(Protocol):
    """A table or a plot."""

    @property
    def html(self) -> Markup: ...
    @property
    def markdown(self) -> str: ...
    @property
    def plain(self) -> str: ...


class Illustrated(str):
    """Text with tables and plots. As a string it is Markdown."""

    pieces: Sequence[Filled | Inset]

    def __new__(cls, pieces: Sequence[Filled | Inset]) -> Self:
        texts = [each if isinstance(each, str) else each.markdown for each in pieces]
        whole = super().__new__(cls, "\n\n".join(filter(None, texts)))
        whole.pieces = pieces
        return whole

    def __getnewargs__(self) -> tuple[object, ...]:  # type: ignore[override]
        return (self.pieces,)

    @property
    def html(self) -> Markup:
        return Markup("").join(as_html(each) if isinstance(each, str) else each.html for each in self.pieces)

    @property
    def plain(self) -> str:
        return "\n\n".join(
            as_plain(each) if isinstance(each, str) else each.plain for each in self.pieces if each
        )


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    # As in Jupyter and pandoc, "$5 and $6" is money and not maths.
    return parser.use(
        dollarmath_plugin, allow_space=False, allow_labels=False, double_inline=True, renderer=_as_mathml
    )


def _maths(latex: str, display: bool = False) -> Element:
    from latex2mathml.converter import convert_to_element

    try:
        return convert_to_element(
            re.sub(f"[{STAND_INS}]", r"{\\text{\g<0>}}", latex), display="block" if display else "inline"
        )
    except Exception:  # latex2mathml's errors have no common base class.
        source = Element("code")
        source.text = latex
        return source


def _as_mathml(latex: str, options: dict[str, Any]) -> str:
    maths = _maths(latex, options["display_mode"])
    for element in maths.iter():
        _respace(element)
    return _serialise(maths)


def _respace(element: Element) -> None:
    """Adjusts the spacing of primes, signs and function names, which TeX does and browsers do not."""
    texts = [unescape("".join(child.itertext())) for child in element]
    if element.tag == "msup" and texts[1] and set(texts[1]) <= set(_PRIMES):
        # A prime is already small and raised, so it must not be a superscript as well.
        element.tag = "mrow"
    for position in reversed(range(1, len(texts))) if element.tag == "mrow" else ():
        before, this = texts[position - 1 : position + 1]
        if this == "−" and before in _BEFORE_A_SIGN:
            element[position].set("form", "prefix")
        elif (
            before[-1:].isalnum()
            and this[:1].isalnum()
            and any(map(_is_name, element[position - 1 : position + 1]))
        ):
            element.insert(position, Element("mspace", width="0.167em"))


def _is_name(element: Element) -> bool:
    """The element is a function's name, such as sin, with or without a power."""
    base = element[0] if element.tag in ("msup", "msub") else element
    return base.tag == "mi" and bool(re.fullmatch("[a-z]{2,}", base.text or ""))


def _serialise(element: Element) -> str:
    # latex2mathml leaves entities in some text and raw < in other text, so neither can be written as it is.
    attributes = "".join(
        f' {name}="{escape(value)}"' for name, value in element.items() if name not in ("xmlns", "href")
    )
    inside = escape(unescape(element.text or "")) + "".join(map(_serialise, element))
    return f"<{element.tag}{attributes}>{inside}</{element.tag}>"


def as_html(text: str, inline: bool = False) -> Markup:
    return Markup(typeset(text, inline))


def typeset(text: str, inline: bool = True) -> str:
    """The HTML as a plain string. Texts that differ only in their numbers go through the parsers once."""
    if isinstance(text, Filled):
        outline, numbers = text.outline, text.numbers
    elif isinstance(text, Illustrated):
        return str(text.html)
    else:
        # Chemistry is rewritten first, as its numerals are not all typeset alike.
        outline, numbers = without_mhchem(str(text), [])
    if "](data:" in outline and (uris := _EMBEDDED.findall(outline)):
        html = typeset(Filled(_EMBEDDED.sub(_PICTURE, outline), numbers), inline)
        return re.sub(_PICTURE, lambda _: uris.pop(0), html, count=len(uris))
    if numbers:
        if not (form := _html_format(outline, len(numbers), inline)):
            return _html(str(text), inline)
        return form.format(*escape(GAP.join(numbers).replace("-", "−")).split(GAP))
    if inline and not isinstance(text, Filled):
        # The lines of a worked solution come with their numbers written in.
        pieces = _NUMERAL.split(outline)
        if len(pieces) > 1 and (form := _format_between_numerals(*pieces[::2])):
            return form.format(*pieces[1::2])
    return _html(outline, inline)


@lru_cache(maxsize=8192)
def _html(markdown: str, inline: bool) -> str:
    markdown, _ = without_mhchem(markdown, [])
    return str(_markdown().renderInline(markdown) if inline else _markdown().render(markdown))


def _format_if_intact(printed: str, marks: list[str]) -> str:
    """Empty if a mark was lost or changed in print, so that the text must be printed with its own numbers."""
    return as_format(printed, marks) if all(each in printed for each in marks) else ""


@lru_cache(maxsize=8192)
def _html_format(outline: str, count: int, inline: bool) -> str:
    marks = stand_ins(count)
    return _format_if_intact(_html(fill_gaps(outline, marks), inline), marks)


@lru_cache(maxsize=8192)
def _format_between_numerals(*pieces: str) -> str:
    # The marks are numerals too, and so are typeset as numerals are.
    marks = [f"8604{position:05}.7319" for position in range(len(pieces) - 1)]
    html = _html(fill_gaps(GAP.join(pieces), marks), inline=True)
    # LaTeX that cannot be typeset is shown as code, and the marks may be the cause.
    return "" if "<code>" in html else _format_if_intact(html, marks)


def as_plain(text: str) -> str:
    if isinstance(text, Illustrated):
        return text.plain
    outline, numbers = (text.outline, text.numbers) if isinstance(text, Filled) else (str(text), [])
    if "](data:" in outline and _EMBEDDED.search(outline):
        return as_plain(Filled(_EMBEDDED.sub(_PICTURE, outline), numbers))
    if not numbers:
        return _flatten(outline)
    form = _plain_format(outline, len(numbers))
    return form.format(*numbers) if form else _flatten(str(text))


@lru_cache(maxsize=8192)
def _plain_format(outline: str, count: int) -> str:
    marks = stand_ins(count)
    return _format_if_intact(_flatten(fill_gaps(outline, marks)), marks)


@lru_cache(maxsize=8192)
def _flatten(outline: str) -> str:
    outline, _ = without_mhchem(outline, [])
    if _PLAIN_CHARACTERS.isdisjoint(outline):
        return outline
    return _tokens_as_text(_markdown().parse(outline)).strip()


def _tokens_as_text(tokens: Sequence["Token"]) -> str:
    pieces = []
    for token in tokens:
        if token.type == "image":
            pieces.append(f"[Picture: {_tokens_as_text(token.children or [])}]")
        elif token.children:
            pieces.append(_tokens_as_text(token.children))
        elif token.type.startswith("math_"):
            pieces.append(maths_as_text(_maths(token.content)) + ("\n" if token.block else ""))
        elif token.type in ("paragraph_close", "heading_close", "tr_close"):
            pieces.append("\n")
        else:
            marks = {
                "softbreak": " ",
                "hardbreak": "\n",
                "list_item_open": "- ",
                "td_close": "  ",
                "th_close": "  ",
            }
            pieces.append(marks.get(token.type, token.content))
    return "".join(pieces)
