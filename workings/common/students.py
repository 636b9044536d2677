"""A student, as rosters, the gradebook and reports all know them."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    email: str = ""
    section: str = ""
    # What the platforms call this person, under the keys canvas, moodle, login and sis.
    # `team` is their group in the last Moodle worksheet that named one.
    aliases: dict[str, str] = field(default_factory=dict, hash=False)
    is_enrolled: bool = True
