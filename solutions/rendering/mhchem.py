"""Rewrites the chemistry commands of mhchem as plain LaTeX, which every notebook and browser can typeset."""

import re
from collections.abc import Iterator
from functools import lru_cache

from workings.solutions.chemistry.notation import charge_splits, with_numbers
from workings.solutions.rendering.sign_cleanup import BRACED, GAP, IN_DOLLARS, MHCHEM

_SPAN = re.compile(rf"(?s)(?P<code>(`+).+?\2)|(?P<chemistry>{MHCHEM})|{GAP}")
# A private-use character stands for each piece of chemistry while the maths round it is found.
_PLACE = "\ue001"
_UNWANTED = re.compile(rf"(\$*)\\require\{{mhchem\}} *\1|{_PLACE}")
_ARROWS = {
    "<=>>": r"\rightleftharpoons", "<<=>": r"\rightleftharpoons", "<=>": r"\rightleftharpoons",
    "<-->": r"\rightleftarrows", "<->": r"\longleftrightarrow", "->": r"\longrightarrow",
    "-->": r"\longrightarrow", "<-": r"\longleftarrow", "→": r"\longrightarrow", "⇌": r"\rightleftharpoons",
}  # fmt: skip
_LABEL = r"(?:\[((?:[^\[\]]|\[[^\[\]]*\])*)\])?"
_ARROW = re.compile(rf"({'|'.join(each for each in _ARROWS if each != '-->')}|(?<= )-->){_LABEL}{_LABEL}")
_WORD = re.compile(rf"(?:\$[^$]*\$|{BRACED}|\\ |\S)+")
_ALONE = {"+": "+", "-": "-", "=": "=", "v": r"\downarrow", "(v)": r"\downarrow", "^": r"\uparrow"}
_ALONE |= {"(^)": r"\uparrow", "*": r"\cdot", ".": r"\cdot", "·": r"\cdot"}
_ENDS = r"(?=$|[,;)\]]|\([a-z]+\)|\+)"
_TOKEN = re.compile(
    rf"\$(?P<maths>[^$]*)\$|\\(?:text|mathrm|ce)(?P<wrapped>{BRACED})|(?P<command>\\[A-Za-z]+(?:{BRACED})*|\\.)"
    rf"|(?P<script>[\^_])(?P<small>{BRACED}|\d*[-+]+\d*{_ENDS}|-?\d+|[IVX]+|\\[A-Za-z]+|.)|(?P<text>{BRACED})"
    rf"|(?P<run>\d*)(?P<sign>\++|-+)(?P<size>\d?){_ENDS}(?<!\+(?=\+))"
    r"|(?P<number>\d+)|(?P<letters>[A-Za-z()\[\]]+)|(?P<other>.)"
)
_AMOUNT = re.compile(r"\(?(\d+)/(\d+)\)?|\d+(?:\.\d+)?|[nxyz](?=[A-Z])")
_SIGNS = {
    "-": r"\text{–}",
    "=": r"\text{=}",
    "#": r"\text{≡}",
    "%": r"\%",
    "&": "&",
    "+": "+",
    "°": r"^\circ",
}


def without_mhchem(outline: str, numbers: list[str]) -> tuple[str, list[str]]:
    """The outline and the numbers that are left. Those inside the chemistry are written into it."""
    if "\\ce" not in outline and "\\pu" not in outline and "mhchem" not in outline:
        return outline, numbers
    remaining, kept, pieces = iter(numbers), list[str](), list[str]()

    def set_aside(span: re.Match[str]) -> str:
        own = [next(remaining, GAP) for _ in range(span[0].count(GAP))]
        if not span["chemistry"]:
            kept.extend(own if numbers else ())
            return span[0]
        inside = span[0][span[0].index("{") + 1 : -1]
        is_unit = span[0].startswith("\\pu")
        pieces.append(_unit(inside, iter(own)) if is_unit else as_latex(with_numbers(inside, GAP, own)))
        return _PLACE

    def put_back(span: re.Match[str]) -> str:
        latex = re.sub(_PLACE, lambda _: f"{{{pieces.pop(0)}}}", span[0])
        return latex if span[0][0] == "$" else f"${latex}$"

    marked = _SPAN.sub(set_aside, _UNWANTED.sub("", outline))
    # Markdown takes a formula with spaces inside its dollar signs for text.
    marked = re.sub(rf"(?<![^\s(])\$ *({_PLACE}+) *\$(?!\w)", r"$\1$", marked)
    return re.sub(f"(?s){IN_DOLLARS}|{_PLACE}+", put_back, marked), kept


@lru_cache(maxsize=4096)
def as_latex(chemistry: str) -> str:
    first, *rest = _ARROW.split(chemistry)
    latex = _words(first)
    for arrow, above, below, after in zip(*[iter(rest)] * 4, strict=True):
        sign = _ARROWS[arrow]
        sign = rf"\overset{{{_words(above)}}}{{{sign}}}" if above else sign
        sign = rf"\underset{{{_words(below)}}}{{{sign}}}" if below else sign
        latex += rf" \;{sign}\; {_words(after)}"
    return latex.strip()


def _words(text: str) -> str:
    latex, needs_space = "", False
    for word in _WORD.findall(re.sub(r"([\^_]\{) +| +(?=\})", r"\1", text)):
        is_sign = word in _ALONE
        latex += f" {_ALONE[word]} " if is_sign else (r"\," if needs_space else "") + _formula(word)
        needs_space = not is_sign
    return latex.strip()


def _formula(word: str) -> str:
    # `stem` is what has been written of the present formula. A number before any is a coefficient.
    done, latex, stem, position = "", "", "", 0
    while position < len(word):
        if not stem and not latex and (amount := _AMOUNT.match(word, position)):
            position = amount.end()
            done += rf"\frac{{{amount[1]}}}{{{amount[2]}}}" if amount[1] else amount[0]
            done += r"\," if word[position : position + 1].isalpha() else ""
        token = _TOKEN.match(word, position)
        if not token:
            break
        position = token.end()
        if token["other"] in ("*", ".", "·", "+") and position < len(word):
            done, latex, stem = done + latex + (" + " if token[0] == "+" else r"\cdot "), "", ""
            continue
        if token["sign"] and stem:
            run, sign, size = token["run"], token["sign"], token["size"]
            count, size = charge_splits(stem, run, sign)[0] if len(sign) == 1 and not size else (run, size)
            latex = _with_script(_with_script(latex, "_", count) if count else latex, "^", size + sign)
        elif token["script"]:
            latex = _with_script(latex, token["script"], re.sub(r"^\{(.*)\}$", r"\1", token["small"]))
        elif token["number"] and stem:
            latex = _with_script(latex, "_", token[0])
        else:
            latex += _plain(token)
        stem += token[0] if stem or not token["script"] else ""
    return done + latex


def _plain(token: re.Match[str]) -> str:
    if token["wrapped"] and token[0].startswith("\\ce"):
        return as_latex(token["wrapped"][1:-1])
    if token["letters"] or (token["text"] and re.fullmatch(r"[^\\$_^]+", token[0])):
        return rf"\text{{{token[0].strip('{}')}}}"
    if token["text"]:
        return f"{{{_words(token[0][1:-1])}}}"
    return (
        f"{{{token['maths'] or token[0]}}}"
        if token["maths"] or token["command"]
        else _SIGNS.get(token[0], token[0])
    )


def _with_script(latex: str, sign: str, small: str) -> str:
    if re.fullmatch(r"\d*[-+]+\d*|[IVX]+|\(?[a-z]{2,}\)?|\([a-z]\)", small):
        small = rf"\text{{{small.replace('-', '−')}}}"
    small = {".": r"\bullet"}.get(small, small.replace("$", ""))
    # A charge stands after the last subscript and not above it. An isotope's numbers are stacked.
    if not latex:
        latex = "{}"
    elif found := re.search(rf"\\text{BRACED}[\^_]{BRACED}$", latex):
        latex = f"{latex[: found.start()]}{{{found[0]}}}"
    return f"{latex}{sign}{{{small}}}"


def _unit(text: str, numbers: Iterator[str]) -> str:
    text = re.sub(GAP, lambda _: next(numbers), text.strip())
    text = re.sub(
        r"(?<=[A-Za-z])\^?\{?(-?\d+)\}?(?<!\d[eE]\d)",
        r"^{\1}",
        re.sub(r"(?<=\d)[eE]([-+]?\d+)", r"×10^{\1}", text),
    )
    text = re.sub(r"(?<![\\A-Za-z])[A-Za-z°μ]+", r"\\mathrm{\g<0>}", text.replace("//", "/"))
    return re.sub(r" +|(?<=\})[.*]", r"\\,", text).replace("%", r"\%").replace("×", r"\times ")
