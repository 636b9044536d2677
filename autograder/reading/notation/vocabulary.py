"""The words and signs of typed mathematics, in every spelling: plain, Unicode, LaTeX and Python."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

from workings.solutions.language import library


class Meaning(NamedTuple):
    # A terminal of the grammar.
    type: str
    value: str


def _spelt(kind: str, value: str, spellings: str) -> dict[str, Meaning]:
    return dict.fromkeys(spellings.split(), Meaning(kind, value))


_TYPED = {name: function for name, function in library.NAMED.items() if function.typed}
INVERSES = {name: f"a{name}" for name in _TYPED if f"a{name}" in _TYPED}
_ALIASES = {
    **{f"arc{name}": inverse for name, inverse in INVERSES.items()},
    **{f"ar{name}": inverse for name, inverse in INVERSES.items() if name.endswith("h")},
    **{alias: name for name, function in library.FUNCTIONS.items() for alias in function.aliases},
}
FUNCTIONS = {name: name for name in _TYPED} | _ALIASES
# Inside these a comma separates two arguments, and is not a decimal comma.
TAKE_SEVERAL = {"^", *(name for name, each in _TYPED.items() if each.on_lists or len(each.parameters) > 1)}

SIGNS = {
    **{sign: Meaning("SIGN", sign) for sign in "+-"},
    **{sign: Meaning("OPEN", sign) for sign in "([{⌊⌈"},
    **{sign: Meaning("CLOSE", sign) for sign in ")]}⌋⌉"},
    **_spelt("OPEN", "{", r"\{ \lbrace"), **_spelt("CLOSE", "}", r"\} \rbrace"),
    **_spelt("OPEN", "[", r"\lbrack"), **_spelt("CLOSE", "]", r"\rbrack"),
    **_spelt("OPEN", "⌊", r"\lfloor"), **_spelt("CLOSE", "⌋", r"\rfloor"),
    **_spelt("OPEN", "⌈", r"\lceil"), **_spelt("CLOSE", "⌉", r"\rceil"),
    **_spelt("BAR", "|", "| \u2223 \\vert \\lvert \\rvert \\mid"),
    **_spelt("TIMES", "*", r"* • ∙ \times \cdot \ast"), **_spelt("TIMES", "/", r"/ \div"),
    **_spelt("POWER", "^", "^ ** \u02c6"), **_spelt("UNDER", "_", "_"), **_spelt("COMMA", ",", ","),
    **_spelt("AFTER", "factorial", "!"), **_spelt("AFTER", "°", r"° ^\circ ^{\circ} \degree"),
    **_spelt("ROOT", "sqrt", r"√ \sqrt"), **_spelt("ROOT", "cbrt", "∛"), **_spelt("ROOT", "4", "∜"),
    **_spelt("PAIR", "/", r"\frac \dfrac \tfrac \cfrac"),
    **_spelt("PAIR", "choose", r"\binom \dbinom \tbinom"),
    **_spelt("RELATION", "<", r"< \lt"), **_spelt("RELATION", "<=", r"<= =< ≤ ⩽ ≦ \le \leq \leqslant"),
    **_spelt("RELATION", ">", r"> \gt"), **_spelt("RELATION", ">=", r">= => ≥ ⩾ ≧ \ge \geq \geqslant"),
    **_spelt("RELATION", "==", "= == ≈"), **_spelt("RELATION", "!=", r"!= ≠ <> =/= \ne \neq"),
    **_spelt("PLUSMINUS", "±", r"± ∓ +- -+ +/- \pm \mp"),
}  # fmt: skip
# These have a meaning only in an equation, an inequality or an interval.
CONDITION_SIGNS = {
    **_spelt("OR", "or", "\u222a \u22c3 \u2228 \\cup \\lor \\vee"),
    **_spelt("AND", "and", r"∩ ∧ & && \cap \land \wedge"),
    **_spelt("RELATION", "in", r"∈ \in"), **_spelt("SIGN", "-", "\u2216 \\setminus \\backslash"),
    **_spelt("NAME", "∞", r"∞ \infty"), **_spelt("NAME", "∅", r"∅ \emptyset \varnothing"),
    **_spelt("COMMA", ",", ";"),
}  # fmt: skip
# For a formula in cases, such as x if x > 0 else 0.
CASE_WORDS = {word: Meaning(word.upper(), word) for word in ("if", "else", "and", "or")}
CONDITION_WORDS = CASE_WORDS | {
    **_spelt("OR", "or", "u union"), **_spelt("RELATION", "in", "in"),
    **_spelt("NAME", "∞", "inf infty infinity oo"), **_spelt("NAME", "reals", "r reals"),
}  # fmt: skip

_WORDS = {
    **{spelling: Meaning("FUNCTION", name) for spelling, name in FUNCTIONS.items()},
    **_spelt("ROOT", "sqrt", "sqrt"), **_spelt("NAME", "e", "e"), **_spelt("NAME", "pi", "pi π"),
}  # fmt: skip
# The scanner reads the base of a logarithm itself, so that log20 is not split into log2 and 0.
del _WORDS["log2"], _WORDS["log10"]

_GLYPHS = {
    unicodedata.name(glyph).split()[-1].lower().replace("lamda", "lambda"): glyph
    for glyph in map(chr, range(0x3B1, 0x3CA))
}
# lambda is a keyword in Python, so authors spell that letter in one of these ways.
_GREEK_NAMES = dict.fromkeys(("lam", "lamda", "lambda_"), "lambda") | {name: name for name in _GLYPHS}


def _letter_spellings(letter: str) -> list[str]:
    if not (name := _GREEK_NAMES.get(letter.lower())):
        return [letter]
    if letter[0].isupper():
        return [letter, name.title(), _GLYPHS[name].upper()]
    return [letter, name, f"var{name}", _GLYPHS[name]]


def _spellings(variable: str) -> list[str]:
    """theta_1 may be typed as theta1 or θ_1, and so on."""
    letter, under, index = variable.partition("_")
    if not under:
        letter = variable.rstrip("0123456789")
        index = variable[len(letter) :]
    joins = ("_", "") if index else ("",)
    return [each + join + index for each in _letter_spellings(letter) for join in joins]


@lru_cache(maxsize=256)
def words(variables: tuple[str, ...]) -> tuple[dict[str, Meaning], dict[str, Meaning]]:
    """The words as they should be typed, then in lower case for a student who is careless of capitals."""
    own = {spelling: Meaning("NAME", name) for name in variables for spelling in _spellings(name)}
    own |= {name: Meaning("NAME", name) for name in variables}
    rivals: dict[str, set[Meaning]] = {}
    for spelling, meaning in own.items():
        rivals.setdefault(spelling.lower(), set()).add(meaning)
    careless = {spelling: meanings.pop() for spelling, meanings in rivals.items() if len(meanings) == 1}
    # Where a letter is E, a small e is still the number.
    return _WORDS | own, _WORDS | careless
