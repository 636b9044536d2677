"""Reads a submitted file into its cells. Of outputs only images are kept, and nothing is run."""

import json
import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from workings.autograder.notebooks.exports import split_export
from workings.autograder.notebooks.saved_pictures import images_in
from workings.generators.handouts.notebook import DATA_FILES_CELL, DATA_FILES_COMMENT, checksum
from workings.solutions.data_files.decoding import decode

MAX_BYTES = 200_000_000
MAX_CELLS = 5000
MAX_CHARACTERS = 2_000_000
MAX_LINES = 50_000

ANSWERS_COMMENT = re.compile(r"^[ \t]*#+ *Answers to problem (\d{1,6})\b", re.MULTILINE | re.IGNORECASE)
SHEET_CODE = re.compile(r"WK(?:-[0-9A-HJKMNP-TV-Z]{4}){4}")
_CHECKER = re.compile(r"check_answers|grader")
_ANSWERS_ID = re.compile(r"q(\d{1,6})-answers")
# Colab keeps a pasted picture in the text of its cell.
_PICTURE = re.compile(r";base64,[A-Za-z0-9+/=]{200,}")
_OTHER_FORMATS = [
    (re.compile(signature, re.DOTALL | re.IGNORECASE), name)
    for signature, name in [
        (rb"\s*%PDF-", "a PDF"),
        (rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|head|body|meta|\?xml|!--)", "a web page (HTML)"),
        (rb"PK\x03\x04.*(?:word/|\[Content_Types\])|\xd0\xcf\x11\xe0", "a Word or other Office file"),
        (rb"\{\\rtf", "a rich text (RTF) file"),
        (rb"PK\x03\x04|\x1f\x8b|Rar!|7z\xbc\xaf", "an archive"),
        (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|\x00...ftyp", "a picture"),
        (rb"\x00\x05\x16\x07", "a macOS resource file"),
    ]
]
_CURE = "Download the notebook again as an .ipynb file, and hand that in."


class BrokenFile(Exception):
    """The message tells a student or a TA why the file cannot be read."""


class Cell(NamedTuple):
    source: str
    is_code: bool
    # The number of the problem whose answer cell this is.
    answers_to: int | None
    images: tuple[str, ...] = ()
    # Which of the handout's cells this is, if it still says so.
    label: str = ""


_EMPTY = Cell("", is_code=True, answers_to=None)


@dataclass(frozen=True)
class Document:
    cells: list[Cell]
    # The sheet codes without repeats: the one in the metadata first, then those in the text.
    sheet_codes: list[str]
    metadata: dict[str, Any]


def read_document(name: str, content: bytes) -> Document:
    """Reads a notebook, or a notebook exported as a script."""
    if len(content) > MAX_BYTES:
        raise BrokenFile(f"The file is larger than {MAX_BYTES // 10**6} MB. Clear its outputs and save it.")
    opening = content[:4096]
    for signature, other_format in _OTHER_FORMATS:
        if signature.match(opening):
            raise BrokenFile(f"The file is {other_format}, not a notebook. {_CURE}")
    first = content.lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n")[:1]
    if not first:
        raise BrokenFile(f"The file is empty. {_CURE}")
    is_script = first != b"{" and (name.lower().endswith(".py") or first == b"#")
    cells, metadata = _read_script(content) if is_script else _read_notebook(content, first)
    _check_size(cells)
    texts = [_as_text(metadata.get("sheet")), *(cell.source for cell in cells)]
    return Document(cells, list(dict.fromkeys(SHEET_CODE.findall("\n".join(texts)))), metadata)


def salvage_sheet_codes(content: bytes) -> list[str]:
    """The codes that can still be seen in a file that cannot be read."""
    codes = re.findall(SHEET_CODE.pattern.encode(), content.replace(b"\x00", b""))
    return [code.decode() for code in dict.fromkeys(codes)]


def _read_script(content: bytes) -> tuple[list[Cell], dict[str, Any]]:
    if len(content) > 10 * MAX_CHARACTERS:
        raise BrokenFile(f"The script is larger than {10 * MAX_CHARACTERS // 10**6} MB. {_CURE}")
    pieces = split_export(_as_text(decode(content)))
    return [Cell(source, is_code, _commented_problem(source)) for source, is_code in pieces], {}


def _read_notebook(content: bytes, first: bytes) -> tuple[list[Cell], dict[str, Any]]:
    if first != b"{":
        raise BrokenFile(f"The file is not a notebook. {_CURE}")
    try:
        notebook = json.loads(content, strict=False)
    except (ValueError, RecursionError) as error:
        raise BrokenFile(f"{_describe_damage(error)} {_CURE}") from None
    entries = notebook.get("cells")
    if entries is None and isinstance(sheets := notebook.get("worksheets"), list) and sheets:
        entries = _mapping(sheets[0]).get("cells")
    if not isinstance(entries, list) or not (cells := [each for each in entries if isinstance(each, dict)]):
        raise BrokenFile(f"The file holds no notebook cells. {_CURE}")
    return _as_cells(cells[: MAX_CELLS + 1]), _mapping(_mapping(notebook.get("metadata")).get("workings"))


def _as_cells(entries: list[dict[str, Any]]) -> list[Cell]:
    """The cells, with the handout's own checking cells emptied unless the student's code calls them."""
    cells, theirs = [], []
    for entry in entries:
        metadata = _mapping(entry.get("metadata"))
        ours, source = _mapping(metadata.get("workings")), _as_text(entry.get("source", entry.get("input")))
        # Colab moves the id into the metadata.
        identifier = entry.get("id") or metadata.get("id")
        if identifier == DATA_FILES_CELL or source.startswith(DATA_FILES_COMMENT):
            # The grader has its own copy of the data, whatever has become of this one.
            source = ""
        problem = _problem_answered(ours.get("answers"), identifier, source)
        label = _as_text(ours.get("cell") or identifier)[:200]
        cells.append(Cell(source, entry.get("cell_type", "code") == "code", problem, images_in(entry), label))
        theirs.append(_EMPTY if "checksum" in ours and ours["checksum"] == checksum(source) else cells[-1])
    calls_checker = any(cell.is_code and _CHECKER.search(cell.source) for cell in theirs)
    return cells if calls_checker else theirs


def _describe_damage(error: Exception) -> str:
    truncated = "The file is truncated: it stops before the notebook ends."
    if isinstance(error, UnicodeDecodeError):
        return truncated if error.end >= len(error.object) else "The file is not saved as UTF-8 text."
    if not isinstance(error, json.JSONDecodeError):
        return "The file is damaged: its data is nested too deep or holds an enormous number."
    if (
        error.msg.startswith("Unterminated")
        or not error.doc.rstrip().endswith("}")
        or error.pos >= len(error.doc)
    ):
        return truncated
    return f"The file is damaged at line {error.lineno}."


def _problem_answered(tag: object, identifier: object, source: str) -> int | None:
    if type(tag) is int and 0 <= tag < 10**6:
        return tag
    named = isinstance(identifier, str) and _ANSWERS_ID.fullmatch(identifier)
    return int(named[1]) if named else _commented_problem(source)


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _commented_problem(source: str) -> int | None:
    comment = "answers to problem" in source.lower() and ANSWERS_COMMENT.search(source)
    return int(comment[1]) if comment else None


def _as_text(source: object) -> str:
    if isinstance(source, list):
        try:
            source = "".join(source)
        except TypeError:
            source = "".join(line for line in source if isinstance(line, str))
    if not isinstance(source, str):
        return ""
    text = source
    if not text.isascii():
        # Python refuses the no-break space that pasting brings.
        text = text.encode(errors="replace").decode().replace("\ufeff", "").replace("\u00a0", " ")
    if ";base64," in text:
        text = _PICTURE.sub(";base64,", text)
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\x00", "")


def _check_size(cells: list[Cell]) -> None:
    for size, limit, unit in [
        (len(cells), MAX_CELLS, "cells"),
        (sum(len(cell.source) for cell in cells), MAX_CHARACTERS, "characters of text"),
        (sum(cell.source.count("\n") for cell in cells), MAX_LINES, "lines"),
    ]:
        if size > limit:
            raise BrokenFile(
                f"The notebook has more than {limit:,} {unit}. Delete the work that is not needed."
            )
