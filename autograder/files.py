"""Writes files so that a killed run leaves either the old file or the new one."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from workings.problems.errors import WorkingsError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` once the writing is done."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".draft-{os.getpid()}{path.suffix}")
    try:
        yield draft
        draft.replace(path)
    except WorkingsError as error:
        # Whoever wrote the message knew only the draft's name.
        error.args = (str(error).replace(draft.name, path.name),)
        raise
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: Path, text: str | Iterable[str]) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        file.writelines([text] if isinstance(text, str) else text)
