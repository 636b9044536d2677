"""Cuts the text of a working into its numbered lines, and a line into its clauses."""

import re
from collections.abc import Iterator

from workings.autograder.reading.notation.characters import Unreadable, open_brackets

MAX_LINES = 40
MAX_LINE_LENGTH = 300
MAX_LENGTH = 6000

RELATION = re.compile(r"[=<>≤≥≠≈⩽⩾∈]|\\(?:[lgn]eq?|[lg]t|approx|in)(?![a-z])")
# A notebook's quotes keep their backslashes, so \n is a line break unless it begins LaTeX's \ne or \neq.
_BREAK = re.compile(r"\r\n|[\n\r\u2028\u2029]|\\\\|\\r(?=\\n)|\\n(?!eq?(?![A-Za-z^(]|\*\*))")
_ALIGNMENT = re.compile(r"\\(?:begin|end)\{[a-z]+\*?\}|&(?= *[=<>\\])")
_QUOTED = re.compile(r"""(["'])([^"']*)\1""")
_LIST_OF_TEXTS = re.compile(r"""[\[(]?\s*(?:(["'])[^"']*\1[\s,]*)+[\])]?""")
_NUMBERING = re.compile(
    r"(?:(?:step|line) ?\d+ *[:.)]?|\d\d?\)|\d\d?[.:](?=\s)"
    r"|\(?[a-h]\)(?= +[\w(|√])(?! *[*/^])|[•*](?=\s))\s*",
    re.IGNORECASE,
)
_BRACKETED_NUMBER = re.compile(r"\((\d\d?)\) +(?=[\w(|√]|-\S)")
_THEREFORE = re.compile(
    r"<=+>|==+>|<?-+>|[⇒⟹⇔⟺→⟶↔∴]|\\(?:implies|iff|therefore|(?:Long|Left)?[Rr]ightarrow)(?![a-z])"
    r"|\b(?:and )?(?:so|therefore|hence|thus|then|(?:which )?gives|giving|(?:to|we) get|i\.e\.)(?!\w),?",
    re.IGNORECASE,
)


def numbered_lines(text: str) -> list[str]:
    """The lines without their numbering. Blank ones are not counted."""
    if len(text) > MAX_LENGTH:
        raise Unreadable(f"This working is longer than {MAX_LENGTH:,} characters. Leave out some steps.")
    lines = _filled(_ALIGNMENT.sub(" ", with_line_breaks(text)).split("\n"))
    if len(lines) == 1:
        lines = _filled(split_outside_brackets(lines[0], r"(?<!\\);")[::2])
    if len(lines) > MAX_LINES:
        raise Unreadable(f"This working has more than {MAX_LINES} lines. Leave out some steps.")
    if len(lines) > 1 and all(each.startswith("- ") for each in lines):
        lines = [each[2:] for each in lines]
    if len(lines) > 2 and all(each.startswith(f"{number}.") for number, each in enumerate(lines, start=1)):
        return [each.partition(".")[2].strip() for each in lines]
    return [_unnumbered(each, number) for number, each in enumerate(lines, start=1)]


def with_line_breaks(text: str) -> str:
    """The text with a plain line break wherever one is meant, as between the entries of a list of texts."""
    if len(text) <= MAX_LENGTH and _LIST_OF_TEXTS.fullmatch(text.strip()):
        text = "\n".join(each[2] for each in _QUOTED.finditer(text))
    return _BREAK.sub("\n", text)


def _filled(lines: list[str]) -> list[str]:
    return [
        each.strip(" \t\"'“”").removeprefix("...").strip()
        for each in lines
        if re.sub(r"[\s.…\"'“”$]", "", each)
    ]


def _unnumbered(line: str, number: int) -> str:
    # (2) (x + 1) may be a product, so a number in brackets must be the line's own.
    if (label := _BRACKETED_NUMBER.match(line)) and int(label[1]) == number:
        return line[label.end() :]
    return line[label.end() :] if (label := _NUMBERING.match(line)) else line


def clauses_of(line: str) -> Iterator[str]:
    """What stands between the arrows, the semicolons and words such as "so"."""
    if len(line) > MAX_LINE_LENGTH:
        raise Unreadable(f"It is longer than {MAX_LINE_LENGTH} characters. Put each step on its own line.")
    # Between two equations => is an arrow. Elsewhere it is a slip for >=.
    sides = line.split("=>") if "<=>" not in line and "==>" not in line else [line]
    if all(RELATION.search(each) or not each.strip() or "olution" in each for each in sides):
        line = "⇒".join(sides)
    for piece in split_outside_brackets(line, r"(?<!\\);")[::2]:
        for clause in split_outside_brackets(piece, _THEREFORE.pattern)[::2]:
            if clause := re.sub(r"^\*\*(.+)\*\*$", r"\1", clause.strip(" \t,")):
                yield clause


def split_outside_brackets(text: str, pattern: str) -> list[str]:
    """The pieces, with the separator that stands between each two."""
    pieces, start = [], 0
    for found in re.finditer(pattern, text, re.IGNORECASE):
        before = text[: found.start()]
        # Much of Europe writes the open interval (0, 1) as ]0; 1[.
        is_reversed = re.search(r"(?:^|[∈U\u222a] ?)\][^][]*$", before)
        if open_brackets(before) <= 0 and not is_reversed:
            pieces += [text[start : found.start()], found[0]]
            start = found.end()
    return [*pieces, text[start:]]
