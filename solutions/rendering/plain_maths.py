"""Writes MathML as one line of text that keeps its meaning, for terminals and messages."""

import re
from html import unescape
from xml.etree.ElementTree import Element

from workings.solutions.chemistry.substances import LOWERED, RAISED
from workings.solutions.rendering.gaps import STAND_INS

_SPACED_SIGNS = frozenset("=≈≠×·÷+−±<>≤≥∈∉\u2223→⟶⟵⟷⇌⇄⇒\u222a∩")
_ARROWS = frozenset("⟶⟵⟷⇌⇄")
# Spaces after an opening bracket, after a minus that is a sign, and before a comma or a closing bracket.
_TOO_SPACED = re.compile(r"[(\[] |(?:^|(?<=[(\[])|(?<=[(\[=≈≠<>≤≥,;→] ))[−±] | (?=[,;)\]])")
_BARS = re.compile(r"(?<![\w)])\| − ([^|]+)\|")
_CALL = re.compile(r"(?:ln|log\d*|sin|cos|tan|√)?\([^()]*\)")
_ACCENTS = {
    "¯": "\u0304",
    "―": "\u0304",
    "^": "\u0302",
    "~": "\u0303",
    "˙": "\u0307",
    "¨": "\u0308",
    "→": "\u20d7",
}
_SCRIPTS = ("msub", "msup", "msubsup", "munder", "munderover")
_SYMBOL = rf"(?:[\d.{STAND_INS}]+|\w|∞)"
# These match what needs no brackets: as an exponent, as a denominator, and as a numerator or subscript.
_ONE_SYMBOL = re.compile(_SYMBOL)
_ONE_FACTOR = re.compile(rf"{_SYMBOL}(?:_\w+)?(?:\^{_SYMBOL})?")
_ONE_TERM = re.compile(rf"[\w.^{STAND_INS}]+")
_OPERAND = re.compile(rf"[\w(√∑∫‖{STAND_INS}]")


def maths_as_text(element: Element) -> str:
    text = _BARS.sub(r"|−\1|", " ".join(_text(element).split()))
    return _TOO_SPACED.sub(lambda match: match[0].strip(), text)


def _text(element: Element) -> str:
    parts = [_text(child) for child in element]
    match element.tag, [each.strip() for each in parts]:
        case "mfrac", [top, bottom] if element.get("linethickness") == "0":
            return f"{_grouped(top)} choose {_grouped(bottom)}"
        case "mfrac", ["d" | "∂" as sign, bottom] if re.fullmatch(rf"{sign}\w+", bottom):
            return f"{sign}/{bottom} "
        case "mfrac", [top, bottom]:
            return f"{_grouped(top, _ONE_TERM)} / {_grouped(bottom, _ONE_FACTOR)}"
        case "mover", [base, accent] if accent in _ACCENTS:
            # A combining accent covers one character, so a bar over a sum is written as bar(...).
            is_long_bar = accent in "¯―" and " " in base
            return (
                f"bar({base.removeprefix('(').removesuffix(')')})" if is_long_bar else base + _ACCENTS[accent]
            )
        case tag, [base, *scripts] if _is_chemical(element):
            tables = {"msub": [LOWERED], "msup": [RAISED]}.get(tag, [LOWERED, RAISED])
            return base + "".join(reversed([*map(str.translate, scripts, tables)]))
        case tag, [base, *scripts] if tag in (*_SCRIPTS, "mover"):
            return base + _scripts(tag, base, scripts)
        case "mtable", rows:
            return "; ".join(rows)
        case "mtr", cells:
            return ", ".join(cells)
        case "msqrt", _:
            return f"√({''.join(parts)})"
        case "mroot", [base, degree]:
            return f"({base})^(1/{_grouped(degree)})"
    text = unescape(element.text or "")
    if text in _SPACED_SIGNS and element.tag != "mtext":
        return f" {text} "
    return {"mspace": " "}.get(element.tag, text) + _in_a_row(list(element), parts)


def _is_chemical(element: Element) -> bool:
    """It is an upright symbol with counts or a charge, or the numbers that stand before an isotope."""
    if element.tag not in ("msub", "msup", "msubsup"):
        return False
    base, *scripts = (unescape("".join(each.itertext())) for each in element)
    leaves = [each.tag for each in element[0].iter() if each.text]
    is_upright = leaves[:1] == ["mtext"] and re.fullmatch(r"[A-Z()\[\]]\S*|e", base)
    return bool(is_upright or (not base and element[0].tag == "mrow")) and all(
        re.fullmatch(r"[\d+−]+", each) for each in scripts
    )


def _scripts(tag: str, base: str, scripts: list[str]) -> str:
    if base[:1] in _ARROWS:
        return f" ({scripts[0]}) "
    if base == "log" or set(scripts[0]) <= set("\u2032″∘"):
        return scripts[0].replace("∘", "°") + "".join(f"^{_grouped(each)}" for each in scripts[1:])
    signs = "^" if tag in ("msup", "mover") else "_^"
    return "".join(
        sign + _grouped(each, _ONE_TERM if sign == "_" else _ONE_SYMBOL)
        for sign, each in zip(signs, scripts, strict=False)
    )


def _in_a_row(children: list[Element], parts: list[str]) -> str:
    """Keeps neighbours from running together: (1 / 3)x, e^2 x and sin x."""
    row = ""
    for position, (child, text) in enumerate(zip(children, parts, strict=True)):
        following = next(filter(str.strip, parts[position + 1 :]), " ")
        is_followed = _OPERAND.match(following)
        is_followed = None if _is_chemical(child) else is_followed
        is_name = re.match(r"[a-z]{2}", text) and child.tag in ("mi", "mo", *_SCRIPTS)
        if child.tag == "mo" and text == ",":
            # The comma of 1{,}000 stands alone in its braces, and takes no space after it.
            text += " " if len(parts) > 1 else ""
        elif child.tag == "mfrac" and row[-1:].isdigit() and re.fullmatch(r"\d+ / \d+", text):
            text = " " + text.replace(" ", "")
        elif (
            child.tag == "mfrac"
            and " / " in text
            and (is_followed or row[-1:].isalnum() or re.match(f"[{STAND_INS}]", row[-1:]))
        ):
            text = f"({text})"
        elif is_followed and (is_name or child.tag in _SCRIPTS or text in ("∑", "∫")) and following[0] != "(":
            text += " "
        row += f" {text}" if is_name and row[-1:].isalpha() else text
    return row


def _grouped(text: str, like: re.Pattern[str] = _ONE_SYMBOL) -> str:
    return text if like.fullmatch(_CALL.sub("f", text) if like is not _ONE_SYMBOL else text) else f"({text})"
