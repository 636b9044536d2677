"""Decodes the bytes of a user's file as text. The YAML and JSON readers do their own decoding."""

import logging

# The library's warnings do not say which file they are about, so they are silenced.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def decode(content: bytes, legacy: str = "cp1252") -> str:
    """Uses the byte-order mark if there is one, then tries UTF-8, and then the legacy code page."""
    # Libraries that guess the encoding statistically misread short text, such as a script with one `−`.
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(content, user_encodings=["utf-8", legacy]).unicode_markup or ""


def is_binary(decoded: str) -> bool:
    """Any bytes can be decoded, but a workbook or a picture has a zero byte near its start."""
    return "\0" in decoded[:16]
