"""Reads a number that staff type, such as a score."""

import re

from workings.errors import WorkingsError


def read_amount(text: str, label: str) -> float:
    if not re.fullmatch(r"(\d{1,9}([.,]\d*)?|[.,]\d+)([eE][-+]?\d{1,2})?", text):
        raise WorkingsError(f"{label} must be a number from 0 up.")
    return float(text.replace(",", "."))
