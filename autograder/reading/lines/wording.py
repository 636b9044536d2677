"""The words that students write round the mathematics of a line: remarks, checks, cases and rejections."""

import re

from workings.autograder.reading.lines.layout import RELATION
from workings.autograder.reading.notation.vocabulary import FUNCTIONS


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_ACTIONS = (
    r"add|subtract|minus|divid|multipl|expand|distribut|factor|collect|combin|simplif|squar|tak|mov|isolat"
    r"|rearrang|cancel|solv|appl|us(?:e|ing)|complet|clear|cross|flip|revers|switch|swap|split|group|rais|rewrit"
    r"|remov|bring|put|set(?:ting)?\b|find|exponentiat|common|quadratic|difference of|zero product|both sides"
)
_MATHEMATICAL = {*FUNCTIONS, "inf", "infty", "infinity", "log", "frac", "left", "right", "cdot", "times"}
_WORD = re.compile(r"(?<![\\A-Za-z])[A-Za-z]{3,}")

NO_NUMBER = _words(
    r"(?:(?:there|it) )?(?:(?:is|are|has) )?(?:an? )?"
    r"(?:no (?:real )?(?:solution|root|value|answer)s?(?: exists?)?"
    r"|contradiction|never true|dne|does not exist)|false|impossible"
)
EVERY_NUMBER = _words(
    r"(?:\w (?:is|can be|=) |(?:always )?true for |there are |(?:it )?is )?"
    r"(?:(?:all|any|every) (?:real(?: number| value)?|number|value|\w)s?(?: of \w)?"
    r"(?: (?:is|are) (?:a )?solutions?)?"
    r"|anything|infinite(?:ly many)? solutions|infinitely many|always true|(?:an )?identity)"
)
EXCEPT = _words(r",? +(?:except|but|apart from|other than)(?: for| not)? +")
# The conclusion in "0 = 5, no solution".
CONCLUSION = _words(
    r"(?<=[\w)|])(?:,| which is| has| \(|:| -)? *\(?"
    r"(?=(?:no (?:real )?(?:solution|root)|all real|always true|never true|true for all|infinitely many"
    r"|contradiction))(?<![a-z])"
)
REJECTING = _words(
    r"\b(?:(?:is|are|we) )?(?:an? )?(?:reject(?:ed)?|discard(?:ed)?|exclude[ds]?|extraneous|spurious|invalid"
    r"|impossible|fails|false|n/a|not (?:valid|allowed|possible|a (?:valid )?(?:solution|root)|in the domain)"
    r"|outside (?:of )?the domain|(?:does ?n[o']t|do not|don't|can ?n[o']t) (?:work|check|satisfy|be used))\b"
    r"|[✗✘❌]"
)
FAILING = _words(r"≠|!=|\\ne|\bno\b|\bnot\b|undefined")
CHECK = _words(r"(?:check(?!ing,)|test|verif|substitut|plug|try\b|proof\b|[lr]\.?h\.?s)")
CASE = _words(r"(?:case\b ?(?:\d\b(?! *[-+*/^<>=])|i+\b)? *[:.,)]?|either\b|or\b)\s*")
SUPPOSING = _words(r"(?:if|when|for|at|suppose)\b\s*")
# The quadratic formula is often quoted before its letters have values.
DISCRIMINANT = _words(r"b *(?:\^|\*\*) *[({]?2[)}]? *- *4 *\*? *a *\*? *c")

_ACTION = _words(rf"(?:(?:now|first|next|finally|and|we|by|i),? )*(?:{_ACTIONS})")
_OPENING = _words(
    r"(?:(?:the |my |final |only )*(?:answer|solution|root|result|critical (?:value|point|number)|domain)s?"
    r"(?: set)?(?: (?:is|are)\b| *=)?|only|but|since|where|and|also|now|finally"
    r"|note(?: that)?|we (?:have|need)|checking,|solve|simplify|expand|factori[sz]e|factor)(?: +|(?<==))"
)
_APPROVAL = _words(
    r"(?:[ ,]*(?:[✓✔✅]|\b(?:only|ok|true|works|valid|checks(?: out)?|is (?:the|a) (?:only )?solution)\b))+$"
)
_BECAUSE = _words(r"\b(?:because|since|as)\b.*")
_REASON = _words(rf"\s*(?:#|//).*|,? +(?:because|since|as|by|after)\b.*|(?:,| -|\s)\s+(?:{_ACTIONS})[^=]*$")
# An operation in the margin, such as (÷2) or | -3.
_MARGIN = re.compile(r"(?:\s\( *[+*/:][^()]*\)|\s\s\( *-[^()]*\)|^[^|]*\s(\| *[-+*/:][^|]*))$")
_PRECISION = _words(
    r" *\(?(?:to |correct to )?(?<![\d.])\d ?(?:d\.? ?p|s\.? ?f|decimal\w*(?: places?)?)\.?\)?$"
)
# A line that only closes the working, rules it off, or shows what is done to both sides.
_IDLE = _words(r"(?:done|correct|yes|q\.?e\.?d)\W*|[-_=~*]{3,}|[*/] ?[\w.]+|([-+*/] ?[\w.]+)\s+\1")
_BRACKETED = re.compile(r"(?:^|\s)[(\[]((?:[^()\[\]]|\([^()]*\))*)[)\]]")


def has_words(text: str, variable: str) -> bool:
    """It holds a word that cannot be mathematics, as xsinx can."""
    known = "|".join(sorted({*_MATHEMATICAL, variable, "e", "pi"}, key=len, reverse=True))
    return any(
        not re.fullmatch(f"(?:{known}){{1,4}}", each[:20], re.IGNORECASE)
        for each in _WORD.findall(text)
        if each != "and"
    )


def is_remark(clause: str) -> bool:
    """It says what will be done next, as "divide both sides by 2" does."""
    is_idle = clause.startswith(("#", "//")) or bool(_IDLE.fullmatch(clause))
    return is_idle or (bool(_ACTION.match(clause.lstrip("(["))) and not RELATION.search(clause))


def without_label(clause: str, variable: str) -> str:
    """Drops an opening such as "Divide by 2:" or "the answer is"."""
    label, colon, rest = clause.partition(":")
    if (
        colon
        and has_words(label, variable)
        and "{" not in label
        and (not RELATION.search(label) or _ACTION.match(label))
    ):
        clause = rest.strip()
    while opening := _OPENING.match(clause):
        clause = clause[opening.end() :].strip()
    return clause


def without_remarks(clause: str, variable: str) -> str:
    """Drops what follows the mathematics, such as "(subtract x)" or a tick."""
    clause = _PRECISION.sub("", clause)
    clause = _BRACKETED.sub(lambda each: "" if has_words(each[1], variable) else each[0], clause)
    if RELATION.search(clause) and (margin := _MARGIN.search(clause)):
        clause = clause[: margin.start(1) if margin[1] else margin.start()]
    return _APPROVAL.sub("", _REASON.sub("", clause)).strip(" ,.")


def with_crosses(clause: str) -> str:
    """Puts ✗ for the words that reject a value, and drops the reasons and the brackets round them."""

    def unbracketed(remark: re.Match[str]) -> str:
        inside = _BECAUSE.sub("", remark[1]).split(",")[0]
        return remark[0] if "✗" not in remark[1] else f", {inside}" if re.search(r"\d", inside) else " ✗"

    clause = _BRACKETED.sub(unbracketed, REJECTING.sub("✗", clause))
    shortened = _BECAUSE.sub("", clause)
    return shortened if "✗" in shortened else f"{shortened} ✗"
