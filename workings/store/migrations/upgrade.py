"""Runs the numbered steps in one transaction, after a copy of the old file is made."""

import logging
from contextlib import suppress
from datetime import tzinfo
from itertools import count
from pathlib import Path

from workings.store.gradebook import Gradebook
from workings.store.migrations import to_format_2, to_format_3
from workings.store.migrations.pending_marks import ProblemsIn, finish_pending_marks
from workings.store.sqlite.schema import FORMAT

# By the format that each leads to.
_STEPS = {2: to_format_2.migrate, 3: to_format_3.migrate}


def upgrade(book: Gradebook, folder: Path, zone: tzinfo | None, problems_in: ProblemsIn) -> None:
    database = book.database
    # Old tables are dropped, and their rows must not take others with them.
    database.sql("PRAGMA foreign_keys = OFF")
    with database.transaction():
        # Another process may have done it while this one waited.
        if (old := database.format()) >= FORMAT:
            return
        database.check_integrity()
        names = (f"gradebook-format-{old}{f'-{n}' if n > 1 else ''}.sqlite" for n in count(1))
        copy = next(folder / name for name in names if not (folder / name).exists())
        database.copy_to(copy)
        for number in range(old + 1, FORMAT + 1):
            _STEPS[number](database, folder, zone)
            database.sql(f"PRAGMA user_version = {number}")
        finish_pending_marks(book, problems_in)
    # Earlier releases left handouts, grades and feedback readable by every account on the machine.
    for each in filter(Path.is_dir, (folder / name for name in book.assignment_names().values())):
        with suppress(OSError):
            each.chmod(0o700)
    logging.getLogger(__name__).warning(
        "The gradebook was upgraded to format %d. No mark has changed. The old one is kept as %s.",
        FORMAT,
        copy,
    )
