"""Marks attempts given as lines of JSON. A bad line gets an error line, and the rest go on."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Any, TextIO

from workings.autograder.direct_answers import run_and_mark
from workings.autograder.sandbox.runner import Sandbox
from workings.errors import WorkingsError, suggest
from workings.generators.draw import Drawer
from workings.solutions.definition.catalog import Catalog

MAX_LINE = 10_000_000
_SHAPE = 'An attempt is like {"problem": "temperature-05", "seed": 7, "answers": {"total": 8.39}}.'


def mark_lines(lines: TextIO, catalog: Catalog, sandbox: Sandbox) -> Iterator[dict[str, Any]]:
    for number, line in enumerate(iter(lambda: lines.readline(MAX_LINE), ""), start=1):
        try:
            if len(line) == MAX_LINE and not line.endswith("\n"):
                while (rest := lines.readline(MAX_LINE)) and not rest.endswith("\n"):
                    pass
                raise WorkingsError(f"The line is longer than {MAX_LINE:,} characters.")
            if line.strip():
                yield _mark_line(line, catalog, sandbox)
        except WorkingsError as error:
            yield {"line": number, "error": str(error)}


@lru_cache(maxsize=256)
def _drawer(seed: int | None) -> Drawer:
    return Drawer.for_book() if seed is None else Drawer.for_seed(seed)


def _whole_number(digits: str) -> int | Decimal:
    # int() refuses thousands of digits, and that should make one answer unreadable, not fail the whole line.
    return int(digits) if len(digits) < 100 else Decimal(digits)


def _mark_line(line: str, catalog: Catalog, sandbox: Sandbox) -> dict[str, Any]:
    try:
        attempt = json.loads(line, parse_int=_whole_number)
    except (ValueError, RecursionError):
        raise WorkingsError(f"This is not JSON. {_SHAPE}") from None
    match attempt:
        case {"problem": str(name)} if isinstance(answers := attempt.get("answers", {}), dict):
            seed, is_book = attempt.get("seed"), attempt.get("book") is True
        case _:
            raise WorkingsError(_SHAPE)
    # R and spreadsheets write a whole number as 7.0 or "7".
    if whole := re.fullmatch(r"(-?\d{1,99})(\.0)?", str(seed)):
        seed = int(whole[1])
    if not (seed is None if is_book else whole):
        raise WorkingsError('Give either a whole number as "seed", or "book": true.')
    result = run_and_mark(_drawer(seed).key(catalog.problem(name)), answers, sandbox)
    unknown = [
        f"There is no part `{part}`. {suggest(part, result.parts)}"
        for part in answers
        if part not in result.parts
    ]
    return result.as_json() | ({"warnings": unknown} if unknown else {})
