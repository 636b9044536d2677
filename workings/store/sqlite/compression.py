"""Compresses what the gradebook stores, with zstandard."""

import zstandard
from zstandard import ZstdCompressionDict as Dictionary

__all__ = ["Dictionary", "compress", "decompress", "dictionary_of"]

# Level 9 takes five times as long on a notebook, and saves only a seventh more.
_LEVEL = 3


def dictionary_of(sample: bytes) -> Dictionary:
    """With it, whatever a file has in common with the sample takes almost no room."""
    dictionary = Dictionary(sample, dict_type=zstandard.DICT_TYPE_RAWCONTENT)
    dictionary.precompute_compress(level=_LEVEL)
    return dictionary


def compress(content: bytes, dictionary: Dictionary | None = None) -> bytes:
    # A compressor is not safe to share among threads, so each call makes its own.
    return zstandard.ZstdCompressor(_LEVEL, dictionary, write_checksum=True).compress(content)


def decompress(compressed: bytes, dictionary: Dictionary | None = None) -> bytes:
    """Raises ValueError if the bytes have been damaged."""
    try:
        return zstandard.ZstdDecompressor(dictionary).decompress(compressed)
    except zstandard.ZstdError as error:
        raise ValueError(str(error)) from None
