"""Stands in for a sentence model. Like a real one, it is nearly blind to denials and numbers."""

import re
import zlib

import numpy as np


def embed(texts):
    vectors = np.full((len(texts), 512), 1e-6, np.float32)
    for row, text in zip(vectors, texts, strict=True):
        for word in re.findall("[a-z]{4,}", text.lower()):
            row[zlib.crc32(word.encode()) % 512] += 1
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
