"""Reads Python as students type or paste it. Nothing here runs it."""

import ast
import textwrap
import warnings

from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.typed_text import MAX_PROSE


def parse_source(text: str) -> ast.Module:
    """Parses the source, ignoring the indentation, code fences and odd spaces that pasting brings."""
    if len(text) > MAX_PROSE:
        raise Unreadable(f"This code is longer than {MAX_PROSE:,} characters. Shorten it.")
    lines = text.replace("\u00a0", " ").lstrip("\ufeff").splitlines()
    source = textwrap.dedent("\n".join("" if line.startswith("```") else line for line in lines))
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except SyntaxError as error:
        raise Unreadable(f"Line {error.lineno or 1} is not valid Python: {error.msg}.") from None
    except (ValueError, RecursionError, MemoryError):
        raise Unreadable("This is not valid Python.") from None
