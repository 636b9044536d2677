"""The types for one submitted file, and for what the platform says about it."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

Platform = Literal["Canvas", "Moodle", "Gradescope", "Blackboard", "Brightspace"]

_REPEAT = re.compile(r"(?:-(\d{1,2}))?(?: ?\((\d{1,4})\))?(?:\.[A-Za-z]+)+\Z")


@dataclass(frozen=True)
class Submitter:
    """A person as a platform names them. `id` is in that platform's own numbering."""

    platform: Platform
    id: str = ""
    name: str = ""
    email: str = ""
    # The institution's student number.
    sis: str = ""
    # Blackboard's file names allow several readings of the username.
    logins: tuple[str, ...] = ()
    # The file name has no separator between name and id, so digits that end the name may have joined the id.
    is_run_together: bool = False

    def __str__(self) -> str:
        known_as = self.id or self.sis or self.email or next(iter(self.logins), "")
        noun = "participant" if self.platform == "Moodle" else "user"
        if known_as and self.name:
            return f"{self.platform} {noun} {known_as} ({self.name})"
        return f"{self.platform} {noun} {known_as or self.name}"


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
    extended_to: datetime | None = None
    assumed: str = ""


@dataclass(frozen=True)
class Submission:
    name: str
    content: bytes = field(repr=False)
    # If the content could not be read, this sentence says why.
    fault: str = ""
    # This comes only from the platform, never from the file. It is naive if the platform gives no time zone.
    submitted_at: datetime | None = None
    saved_at: datetime | None = None
    is_late: bool = False
    submitters: tuple[Submitter, ...] = ()
    # A number that the platform gives to uploads as they arrive.
    serial: int | None = None
    # The end of `name` that the student chose.
    own_name: str = ""
    # The submitters' own due date, where the platform gives one.
    extended_to: datetime | None = None
    # A note for the TA on what the download does not say, and what is assumed instead.
    assumed: str = ""

    @property
    def own_parts(self) -> list[str]:
        return self.own_name.split("/") if self.own_name else self.name.split("/")[-1:]

    @property
    def order(self) -> tuple[int, ...]:
        """Larger for the later of two attempts, as far as their names tell."""
        marks = [found.groups() for part in self.own_parts if (found := _REPEAT.search(part))]
        repeats = tuple(int(number) for numbers in marks for number in numbers if number)
        return repeats if self.serial is None else (self.serial, *repeats)
