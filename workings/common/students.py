"""A student, as rosters, the gradebook and reports all know them."""

import re
from dataclasses import dataclass, field

# Canvas writes "A and B" or "A, B, and C" for a student who is in several sections.
_BETWEEN_SECTIONS = re.compile(r", and |, | and ")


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
    # Every time limit in the course is multiplied by this.
    time_factor: float = 1

    @property
    def sections(self) -> list[str]:
        """The whole text comes first, as one section may well be called "Waves and optics"."""
        return list(dict.fromkeys(filter(None, [self.section, *_BETWEEN_SECTIONS.split(self.section)])))

    def is_in(self, section: str) -> bool:
        """Everyone is in the section that has no name."""
        return not section or section.casefold() in map(str.casefold, self.sections)
