"""Finds the cells again in a notebook that Jupyter, VS Code or Colab exported as a script."""

import re
from collections.abc import Iterator

_MARKER = re.compile(r"^(# ?In ?\[[ \d*]*\]:.*|# ?%%(?: .*)?)$\n?", re.MULTILINE)
# Colab marks no cells, so an answer cell is known by its comment alone.
_ANSWER_CELL = re.compile(r'^(?=(?:# |""")?# Answers to problem \d)', re.MULTILINE)
_COMMENTS = re.compile(r"(?:#.*\n?|\n)*")
_COMMENT_SIGN = re.compile(r"^# ?", re.MULTILINE)
# Colab writes Markdown as a string that starts a paragraph. Other strings are matched to be passed over.
_STRING = re.compile(r'(?:\A|(?<=\n\n))"""(?P<markdown>.*?)"""|""".*?"""', re.DOTALL)


def split_export(script: str) -> list[tuple[str, bool]]:
    """The source of each cell, and whether it is code."""
    first, *rest = _MARKER.split(script)
    cells: list[tuple[str, bool]] = []
    for marker, body in zip(["", *rest[::2]], [first, *rest[1::2]], strict=True):
        if "[markdown]" in marker or "[raw]" in marker:
            cells.append((_COMMENT_SIGN.sub("", body), False))
        else:
            for piece in _ANSWER_CELL.split(body):
                cells.extend(_split_off_markdown(piece, is_marked=bool(rest)))
    return [(source.strip("\n"), is_code) for source, is_code in cells if source.strip()]


def _split_off_markdown(piece: str, is_marked: bool) -> Iterator[tuple[str, bool]]:
    start = 0
    if piece.startswith("# # Answers") and (comments := _COMMENTS.match(piece)):
        yield _COMMENT_SIGN.sub("", comments[0]), False
        start = comments.end()
    elif piece.startswith('"""# Answers'):
        # A prose answer has triple quotes too, so the end of this string cannot be found.
        yield piece[3:], False
        return
    elif not is_marked:
        for string in _STRING.finditer(piece):
            if string["markdown"] is not None:
                yield piece[start : string.start()], True
                yield string["markdown"], False
                start = string.end()
    yield piece[start:], True
