"""Reads the file names in a Blackboard download."""

import re
from datetime import datetime

from workings.platforms.downloads.submission import Label, Submitter

_FILE = re.compile(r"(?P<who>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<own>.+)|(?P<note>\.txt))")


def read_label(name: str) -> Label | None:
    if not (found := _FILE.fullmatch(name)):
        return None
    try:
        submitted_at = datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S")
    except ValueError:
        return None
    # Both the assignment's title and the username may hold underscores.
    pieces = found["who"].split("_")
    logins = tuple("_".join(pieces[start:]) for start in range(len(pieces) - 1, 0, -1))
    return Label(
        "Blackboard",
        f"{found['who']} {found['time']}",
        found["own"] or "",
        (Submitter("Blackboard", logins=logins),),
        submitted_at,
        is_note=bool(found["note"]),
        assumed="Blackboard's times have no zone, so they are taken to be in the course's.",
    )
