"""Finds the images that a notebook holds beside an answer, so that a person who marks it can see them."""

import io
import re
from base64 import b64decode
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any, Protocol

from workings.autograder.marking.computed_answers import Computed
from workings.autograder.pictures import as_picture
from workings.autograder.reading.typed_text import is_blank

MAX_PICTURES = 4
# The handout's check cell is one of these.
_CELLS_BELOW = 4
_MAX_ENCODED = 14_000_000
_MAX_PIXELS = 25_000_000
_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")
# Colab keeps a pasted picture in the text of its cell.
_IN_TEXT = re.compile(r"data:image/\w+;base64,([A-Za-z0-9+/=]+)")
_NEXT_PROBLEM = re.compile(r"\s*#+ *Problem \d")


class _Cell(Protocol):
    @property
    def source(self) -> str: ...
    @property
    def answers_to(self) -> int | None: ...
    @property
    def images(self) -> tuple[str, ...]: ...


def images_in(cell: dict[str, Any]) -> tuple[str, ...]:
    """In base 64, and not yet checked. Those in text that the handout locked are not the student's."""
    outputs, attachments, metadata = cell.get("outputs"), cell.get("attachments"), cell.get("metadata")
    is_locked = isinstance(metadata, dict) and metadata.get("editable") is False
    is_own_text = not is_locked and cell.get("cell_type") == "markdown"
    if not (outputs or is_own_text):
        return ()
    bundles = (
        [each.get("data") for each in outputs if isinstance(each, dict)] if isinstance(outputs, list) else []
    )
    pasted = []
    if is_own_text:
        bundles += attachments.values() if isinstance(attachments, dict) else ()
        pasted = _IN_TEXT.findall(_joined(cell.get("source")))
    saved = [
        next((_joined(each[name]) for name in _TYPES if name in each), "")
        for each in bundles
        if isinstance(each, dict)
    ]
    return tuple(each for each in (*saved, *pasted) if 0 < len(each) <= _MAX_ENCODED)[-MAX_PICTURES:]


def _joined(text: object) -> str:
    return "".join(each for each in (text if isinstance(text, list) else [text]) if isinstance(each, str))


def images_near(cells: Sequence[_Cell], position: int) -> list[str]:
    """Those just below a cell were put there on purpose, so they are kept ahead of its own."""
    below = list(islice(_images_below(cells, position), MAX_PICTURES))
    return list(dict.fromkeys([*cells[position].images, *below]))[-MAX_PICTURES:]


def _images_below(cells: Sequence[_Cell], position: int) -> Iterator[str]:
    for cell in cells[position + 1 : position + 1 + _CELLS_BELOW]:
        if cell.answers_to is not None or _NEXT_PROBLEM.match(cell.source):
            return
        yield from cell.images


def with_pictures(
    answers: Mapping[str, str | Computed], images: Mapping[str, list[str]]
) -> dict[str, str | Computed]:
    """A plot is given what the notebook saved only if it could not be drawn here."""
    found = dict(answers)
    for name, own in images.items():
        answer = answers.get(name, "")
        if isinstance(answer, str) and is_blank(answer):
            continue
        if isinstance(answer, Computed) and not (answer.awaits_review or answer.value):
            continue
        if pictures := list(filter(None, map(_picture, own))):
            whole = Computed(answer, answer) if isinstance(answer, str) else answer
            found[name] = replace(whole, pictures=pictures)
    return found


@lru_cache(maxsize=MAX_PICTURES)
def _picture(encoded: str) -> str:
    """It is drawn again from its pixels, so nothing else of the student's file is kept. Empty if damaged."""
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(b64decode(encoded)), formats=["PNG", "JPEG", "GIF", "WEBP"]) as image:
            is_too_large = image.width * image.height > _MAX_PIXELS
            return "" if is_too_large else as_picture(ImageOps.exif_transpose(image).convert("RGBA"))
    except Exception:
        # Pillow raises errors of many classes for a damaged file.
        return ""
