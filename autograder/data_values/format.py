"""The text that a value travels and is stored as. It is never a pickle, so reading it runs nothing.

The text is a compressed payload in base 64. The payload is a JSON tree, a zero byte, and the bytes of the
tree's columns. A text that starts with `=` holds only the digest of a payload.
"""

import binascii
import hashlib
import zlib
from base64 import b64decode, b64encode

from workings.autograder.reading.notation.characters import Unreadable

MAX_PAYLOAD_BYTES = 200_000_000
MAX_TEXT = 100_000_000
MAX_DEPTH = 8
# In plain containers. Tables and arrays are limited by their bytes alone.
MAX_ITEMS = 200_000
MAX_COLUMNS = 2000
_DIGEST_ONLY = "="


def packed(payload: bytes) -> str:
    return b64encode(zlib.compress(payload, 1)).decode()


def unpacked(text: str) -> bytes:
    stream = zlib.decompressobj()
    try:
        payload = stream.decompress(b64decode(text), MAX_PAYLOAD_BYTES)
    except (zlib.error, binascii.Error, ValueError):
        raise Unreadable("Its value arrived damaged.") from None
    if not stream.eof:
        raise Unreadable("Its value is too large to be an answer.")
    return payload


def is_digest_only(text: str) -> bool:
    return text.startswith(_DIGEST_ONLY)


def digest_only(text: str) -> str:
    """Equal for two texts just where their values are the same in every detail."""
    return text if is_digest_only(text) else _DIGEST_ONLY + hashlib.sha256(unpacked(text)).hexdigest()[:32]
