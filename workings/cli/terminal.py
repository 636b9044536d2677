"""Prints data to standard output, and progress and messages to standard error."""

import json
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence, Sized
from typing import TypeVar

Item = TypeVar("Item")

# A student's text could otherwise move the cursor, or overwrite what the TA has been shown.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def say(text: str = "") -> None:
    """Prints for a reader, wrapped to the terminal."""
    width = min(shutil.get_terminal_size().columns - 1, 100)
    for line in _CONTROLS.sub("", text).split("\n"):
        if sys.stdout.isatty() and len(line) > width:
            indent = " " * min(len(line) - len(line.lstrip()), 8)
            line = textwrap.fill(
                line, width, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False
            )
        print(line)


def tell(message: str) -> None:
    print(_CONTROLS.sub("", message), file=sys.stderr)


def emit(record: object) -> None:
    print(json.dumps(record), flush=True)


def table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print(_CONTROLS.sub("", "  ".join(map(str.ljust, row, widths)).rstrip()))


def progress(items: Iterable[Item], label: str, /) -> Iterable[Item]:
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=len(items) if isinstance(items, Sized) else None)
        for item in items:
            yield item
            bar.advance(task)
