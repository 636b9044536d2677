"""Runs the numbered steps in one transaction, after a copy of the old file is made."""

import logging
from itertools import count

from workings.store.course import Course
from workings.store.migrations.format_2 import to_format_2
from workings.store.schema import FORMAT

# By the format that each starts from.
_STEPS = {1: to_format_2}


def migrate(course: Course) -> None:
    database = course.gradebook.database
    # Old tables are dropped, and no row may go with them.
    database.sql("PRAGMA foreign_keys = OFF")
    with database.transaction():
        # Another process may have done it while this one waited.
        if (old := database.format()) >= FORMAT:
            return
        names = (f"gradebook-format-{old}{f'-{number}' * (number > 1)}.sqlite" for number in count(1))
        copy = next(course.folder / name for name in names if not (course.folder / name).exists())
        database.copy_to(copy)
        for start in range(old, FORMAT):
            _STEPS[start](course)
            database.sql(f"PRAGMA user_version = {start + 1}")
    logging.getLogger(__name__).warning(
        "The gradebook was upgraded to format %d. No mark has changed. The old one is kept as %s.",
        FORMAT,
        copy,
    )
