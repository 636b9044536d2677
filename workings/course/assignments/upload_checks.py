"""Decides whether a picture or a data file may go into a set, and under what name."""

import io
import re
import unicodedata
from contextlib import suppress
from pathlib import PurePosixPath

from workings.common.file_types import file_type
from workings.errors import WorkingsError
from workings.solutions.data_files.decoding import decode
from workings.solutions.definition.attachments import (
    DATA_SUFFIXES,
    MAX_PICTURE_BYTES,
    MAX_STUDENT_FILE_BYTES,
    PICTURE_TYPES,
    is_picture,
)
from workings.solutions.definition.catalog import is_definition

_LONGEST_NAME = 80
_TEXT_SUFFIXES = (*DATA_SUFFIXES, ".dat", ".json", ".py")
SUFFIXES = (*PICTURE_TYPES, *_TEXT_SUFFIXES, ".xlsx", ".zip", ".npz", ".npy", ".parquet", ".pdf")
_ACTIVE_ELEMENTS = frozenset(["script", "handler", "iframe", "embed", "object"])


def stored_name(sent: str) -> str:
    """The name without its folders, in characters that every system and a problem's `files:` allow."""
    last = unicodedata.normalize("NFC", re.split(r"[/\\]", sent)[-1])
    name = re.sub(r"\A\W+", "", re.sub(r"[^\w .()+-]+", "-", last)).rstrip(" .")
    shown = f"`{last[:100]}`"
    if is_definition(name):
        raise WorkingsError(f"{shown} would be taken for a problem. Add a problem, and paste its text in.")
    if PurePosixPath(name).suffix.lower() not in SUFFIXES:
        raise WorkingsError(
            f"{shown} is not a sort of file that a set takes. Save a picture as PNG, JPEG or SVG, and data "
            "as CSV. A question bank or a notebook is imported from the Problems page."
        )
    if re.match(r"(?i)(?:con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *\.", name):
        raise WorkingsError(f"{shown} is a name that Windows keeps for itself. Rename the file.")
    if len(name) > _LONGEST_NAME:
        raise WorkingsError(f"{shown} has more than {_LONGEST_NAME} characters. Give it a shorter name.")
    return name


def check_content(name: str, content: bytes) -> None:
    suffix = PurePosixPath(name).suffix.lower()
    if not content:
        raise WorkingsError(f"`{name}` is empty. Save it again.")
    if is_picture(name) and len(content) > MAX_PICTURE_BYTES:
        raise WorkingsError(
            f"`{name}` is larger than {MAX_PICTURE_BYTES // 1000} kB, and every handout carries a copy. "
            "Crop it, scale it down, or save it as JPEG."
        )
    if len(content) > MAX_STUDENT_FILE_BYTES:
        raise WorkingsError(f"`{name}` is larger than {MAX_STUDENT_FILE_BYTES // 10**6} MB. Make it smaller.")
    if (found := file_type(content)) and suffix not in found.suffixes:
        raise WorkingsError(
            f"`{name}` is really {found.description}. Save it again as {suffix}, or correct its name."
        )
    if suffix == ".svg":
        _check_svg(name, content)
    elif not _is_sound(suffix, content):
        raise WorkingsError(f"`{name}` is damaged, or is not a {suffix} file. Save it again as one.")


def _is_sound(suffix: str, content: bytes) -> bool:
    if suffix in _TEXT_SUFFIXES:
        # A download that failed often leaves a page that asks for a password.
        return not re.search(r"(?i)[\0-\x08]|\A\s*<(?:!doctype html|html)", decode(content[:8192]))
    return bool(file_type(content)) and (suffix not in PICTURE_TYPES or _opens(content))


def _opens(picture: bytes) -> bool:
    from PIL import Image

    # Pillow's errors have no common base class.
    with (
        suppress(Exception),
        Image.open(io.BytesIO(picture), formats=["PNG", "JPEG", "GIF", "WEBP"]) as opened,
    ):
        # A small file can unpack to gigabytes.
        if opened.width * opened.height <= 50_000_000:
            opened.load()
            return True
    return False


def _check_svg(name: str, content: bytes) -> None:
    from xml.etree.ElementTree import ParseError

    from defusedxml.ElementTree import fromstring

    try:
        root = fromstring(content)
    except (ParseError, ValueError, LookupError):
        root = None
    if root is None or root.tag != "{http://www.w3.org/2000/svg}svg":
        raise WorkingsError(f"`{name}` is not a plain SVG picture. Export it again, or save it as PNG.")
    for element in root.iter():
        values = re.sub(r"[\0- ]", "", ";".join(element.attrib.values())).lower()
        if (
            _local(element.tag) in _ACTIVE_ELEMENTS
            or any(re.fullmatch("on[a-z]+", _local(each)) for each in element.attrib)
            or "javascript:" in values
        ):
            raise WorkingsError(f"`{name}` holds a script. Export it as a plain SVG picture, or as PNG.")


def _local(name: str) -> str:
    return name.rpartition("}")[2].lower()
