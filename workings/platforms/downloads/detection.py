"""Decides which platform named the files of a download."""

from collections import Counter
from collections.abc import Iterable

from workings.platforms.downloads.submission import Label
from workings.platforms.systems import blackboard, brightspace, canvas, moodle

_READERS = (canvas.read_label, moodle.read_label, blackboard.read_label, brightspace.read_label)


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
        # In hw_5_00429_attempt_..., the numbers are Blackboard's title and username, and not Canvas's ids.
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
    return [label for read in _READERS if (label := read(name))]
