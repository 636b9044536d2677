"""Finds the names that an author's Python reads and binds, without running it."""

import ast
import warnings
from functools import lru_cache

from workings.errors import DefinitionError
from workings.solutions.definition.yaml_source import Source

# Every author's Python and every student's first cell start with these.
IMPORTS = "import numpy as np\nimport pandas as pd"
MAX_LENGTH = 50_000


def parse_python(code: str) -> ast.Module:
    """A `return` is let through, as a function's body can stand alone. Raises DefinitionError."""
    where = code.where if isinstance(code, Source) else ""
    if len(code) > MAX_LENGTH:
        raise DefinitionError(where, f"this Python is longer than {MAX_LENGTH:,} characters. Split it.")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code.strip())
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        why = (
            f"{error.msg}, in `{(error.text or '').strip()[:60]}`"
            if isinstance(error, SyntaxError)
            else "it is too complex"
        )
        raise DefinitionError(where, f"this is not valid Python ({why}). Correct it.") from None


@lru_cache(maxsize=1024)
def names_read(code: str) -> frozenset[str]:
    nodes = ast.walk(parse_python(code))
    return frozenset(
        each.id for each in nodes if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load)
    )


@lru_cache(maxsize=1024)
def names_bound(code: str) -> frozenset[str]:
    """In any scope."""
    found = set()
    for node in ast.walk(parse_python(code)):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name) | ast.arg(name):
                found.add(name)
            case ast.alias(name, nickname):
                found.add(nickname or name.partition(".")[0])
            case ast.ExceptHandler(name=str(name)):
                found.add(name)
    return frozenset(found)


def assigned_to(name: str, code: str) -> str:
    """The code, with the value of its last line given to this name."""
    lines, last = code.strip().split("\n"), parse_python(code).body[-1]
    match last:
        case ast.Expr():
            line = lines[last.lineno - 1].encode()
            lines[last.lineno - 1] = (
                f"{line[: last.col_offset].decode()}{name} = {line[last.col_offset :].decode()}"
            )
        case ast.Assign([ast.Name(own), *_]) | ast.FunctionDef(own) if own != name:
            lines.append(f"{name} = {own}")
    return "\n".join(lines)


def calls_in(code: str) -> list[str]:
    """The functions and methods that it calls, in the order in which they are written."""
    called = [each.func for each in ast.walk(parse_python(code)) if isinstance(each, ast.Call)]
    called.sort(key=lambda each: (each.end_lineno, each.end_col_offset))
    names = (getattr(each, "attr", None) or getattr(each, "id", "") for each in called)
    return list(dict.fromkeys(filter(None, names)))
