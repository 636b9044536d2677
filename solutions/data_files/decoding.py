"""The one place where the bytes of a user's file become text. YAML and JSON readers do their own."""

import logging

# The library's own warnings name no file.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def decode(content: bytes, legacy: str = "cp1252") -> str:
    """By its byte-order mark if it has one, else as UTF-8 if it is that, else in the legacy code page."""
    # Libraries that score the candidates misread short text, such as a script with one `−` in it.
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(content, user_encodings=["utf-8", legacy]).unicode_markup or ""
