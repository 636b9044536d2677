"""Reads what Canvas, Moodle and Blackboard write into the names of the files that they hand over."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from workings.autograder.platforms.submission import Platform, Submitter

_CANVAS = re.compile(
    r"(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>\d{1,20})_"
    r"(?:(?P<attachment>\d{1,20})_(?P<own>.+)|(?P<entry>(?:text|link)\.html))"
)
_ANONYMOUS_CANVAS = re.compile(r"(?P<late>LATE_)?anon_(?P<id>\w{5})_(?P<attachment>\d{1,20})_(?P<own>.+)")
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d{1,20})_assignsubmission_[a-z]+(?:_(?P<own>.*))?")
_BLACKBOARD = re.compile(
    r"(?P<who>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<own>.+)|(?P<note>\.txt))"
)
# otter's hw5_2026_01_31T09_00_00_123456.zip, and other dated names, have the shape of Canvas's.
_DATE = re.compile(r"20\d\d_[01]?\d_[0-3]?\d(?!\d)")


@dataclass(frozen=True)
class Label:
    """What a platform says of one file or folder. Those with the same `upload` were handed in together."""

    platform: Platform
    upload: str
    own_name: str
    submitters: tuple[Submitter, ...]
    submitted_at: datetime | None = None
    is_late: bool = False
    serial: int | None = None
    is_note: bool = False


def read_labels(names: Iterable[str]) -> dict[str, Label]:
    """The label of each name in one folder that has one.

    A student can give a file a name in another platform's style, but cannot do so for the whole class. So
    where a name has two readings, the platform that explains more of the folder wins.
    """
    readings = {name: found for name in names if (found := _readings(name))}
    labels = [label for found in readings.values() for label in found]
    files = Counter(label.platform for label in labels)
    uploads = Counter(platform for platform, _ in {(label.platform, label.upload) for label in labels})
    with_notes = {label.platform for label in labels if label.is_note}

    def merit(label: Label) -> tuple[int, ...]:
        # In hw_5_00429_attempt_..., the numbers end a title and make a username. They are not Canvas's.
        is_cut_short = label.own_name.startswith(("attempt_", "assignsubmission_"))
        platform = label.platform
        return (
            files[platform],
            uploads[platform],
            platform in with_notes,
            not is_cut_short,
            len(label.own_name),
        )

    return {name: max(found, key=merit) for name, found in readings.items()}


def _readings(name: str) -> list[Label]:
    return [
        label
        for label in (_anonymous_canvas(name) or _canvas(name), _moodle(name), _blackboard(name))
        if label
    ]


def _canvas(name: str) -> Label | None:
    found = _CANVAS.fullmatch(name)
    # Blackboard names its whole download gradebook_<course>_..., and a course's id may be all numbers.
    if not found or found["name"] == "gradebook" or _DATE.match(name, found.start("id")):
        return None
    return Label(
        "Canvas",
        found["id"],
        found["own"] or found["entry"],
        (Submitter("Canvas", found["id"], found["name"]),),
        is_late=bool(found["late"]),
        serial=int(found["attachment"]) if found["attachment"] else None,
    )


def _anonymous_canvas(name: str) -> Label | None:
    if not (found := _ANONYMOUS_CANVAS.fullmatch(name)):
        return None
    serial = int(found["attachment"])
    return Label("Canvas", found["id"], found["own"], (), is_late=bool(found["late"]), serial=serial)


def _moodle(name: str) -> Label | None:
    if not (found := _MOODLE.fullmatch(name)):
        return None
    return Label(
        "Moodle", found["id"], found["own"] or "", (Submitter("Moodle", found["id"], found["name"]),)
    )


def _blackboard(name: str) -> Label | None:
    if not (found := _BLACKBOARD.fullmatch(name)):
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
    )
