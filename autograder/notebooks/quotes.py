"""Takes the quotes off an answer. Backslashes stay, as students write LaTeX and not escapes."""

import re

_STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
_TRIPLE = re.compile(r'''[rRuU]?("""|\'\'\')(.*)\1''', re.DOTALL)
_STRINGS = re.compile(rf"[(\s]*[rRuU]?{_STRING}(?:[\s+\\]*[rRuU]?{_STRING})*[)\s]*")
_OPENING = re.compile("[rRuU]?(\"+|'+)|[“”„]+")
_ONE_STRING = re.compile(_STRING)
# An apostrophe, as in "doesn't", is no quote.
_QUOTE_MARKS = re.compile(r"""(?:\b[rRuU])?(?:["“”„]+|(?<![A-Za-z])['‘’]+|['‘’]+(?![A-Za-z]))""")
_BETWEEN_STRINGS = re.compile(r"[][(),+\\\s]*")
_FILLER = " \t\n.…\"'“”"


def unquoted(value: str) -> str | None:
    """What lies between the quotes, or None if the value is anything but closed strings."""
    if '"' not in value and "'" not in value:
        return None
    if (triple := _TRIPLE.fullmatch(value)) and triple[1] not in triple[2].strip(triple[1][0]):
        return triple[2].replace("\\" + triple[1][0], triple[1][0]).strip()
    if _STRINGS.fullmatch(value):
        strings = _ONE_STRING.findall(value)
        return "".join(each[1:-1].replace("\\" + each[0], each[0]) for each in strings).strip()
    return None


def loosely_unquoted(value: str) -> str:
    """Takes the quotes off prose, even where they are curly or unmatched."""
    opening = _OPENING.match(value)
    return value[opening.end() :].rstrip().rstrip(opening[1] or '“”"').strip() if opening else value


def lines_between_quotes(value: str) -> list[str]:
    """Each line and each string, without the quotes, the dots and the Python that joins them."""
    pieces = _QUOTE_MARKS.sub("\n", value).split("\n")
    lines = (
        each.strip().removeprefix("...").strip() for each in pieces if not _BETWEEN_STRINGS.fullmatch(each)
    )
    return [each for each in lines if not is_untouched(each)]


def is_all_quoted(value: str) -> bool:
    """It is strings, with nothing between them but commas and brackets."""
    return bool(_BETWEEN_STRINGS.fullmatch(_ONE_STRING.sub("", value)))


def is_untouched(value: str) -> bool:
    return not value.strip(_FILLER)
