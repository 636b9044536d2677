"""Tells what sort of file some bytes are from how they begin, whatever the file is called."""

import re
from typing import NamedTuple


class FileType(NamedTuple):
    description: str
    start: bytes
    # The endings that its name may have.
    suffixes: tuple[str, ...]
    media_type: str = ""


_TYPES = [
    FileType("a PNG picture", rb"\x89PNG\r\n", (".png",), "image/png"),
    FileType("a JPEG picture", rb"\xff\xd8\xff", (".jpg", ".jpeg"), "image/jpeg"),
    FileType("a GIF picture", rb"GIF8[79]a", (".gif",), "image/gif"),
    FileType("a WebP picture", rb"(?s)RIFF....WEBP", (".webp",), "image/webp"),
    FileType("a PDF file", rb"%PDF-", (".pdf",), "application/pdf"),
    FileType("an Excel workbook or a zip", rb"PK\x03\x04", (".xlsx", ".zip", ".npz")),
    FileType("a Parquet file", rb"PAR1[\x00-\x1f]", (".parquet",)),
    FileType("a NumPy array", rb"\x93NUMPY", (".npy",)),
]


def file_type(content: bytes) -> FileType | None:
    return next((each for each in _TYPES if re.match(each.start, content)), None)
