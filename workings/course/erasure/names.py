"""Recognises one student in text, in a roster's row or in a launch, by any name or id they have had."""

import json
import re
from collections.abc import Iterable, Sequence

from workings.common.students import Student
from workings.platforms.names import spellings, squash

ERASED = "[erased]"
# A shorter number may as well be a count or a score, so it is taken for an id only where one is expected.
_PLAIN_NUMBER = re.compile(r"[1-9]\d{0,3}|\w")
_WHERE_PEOPLE_PUT_AN_ID = r"(?<=\bstudent )"
_WHERE_NOTES_PUT_AN_ID = rf"(?:{_WHERE_PEOPLE_PUT_AN_ID}|(?<=\bof )|(?<=\bto )|(?<=such as )|(?<=/)|^)"
_SHORTEST_RUN_TOGETHER = 6


def _any_of(terms: Iterable[str], start: str = "") -> str:
    """Each matches only as a whole, so that the id 001 is not found in 0.001 or in 10015."""
    choices = "|".join(map(re.escape, sorted(filter(None, terms), key=len, reverse=True)))
    return rf"{start}(?<![^\W_])(?<!\d\.)(?:{choices})(?![^\W_]|\.\d|@\w)" if choices else "(?!)"


def _platform_ids(student: Student) -> set[str]:
    return {alias for kind, alias in student.aliases.items() if alias and not kind.startswith("team")}


def _written_forms(name: str) -> set[str]:
    """As a person writes it, with the surname first, and as platforms run it together in a file's name."""
    words = name.split()
    orders = [words[start:] + words[:start] for start in range(len(words))]
    forms = {joint.join(each) for each in orders for joint in " _-."}
    forms |= {f"{' '.join(words[start:])}, {' '.join(words[:start])}" for start in range(1, len(words))}
    return forms | {each for each in spellings(name) if len(each) >= _SHORTEST_RUN_TOGETHER}


class Names:
    def __init__(self, versions: Sequence[Student], others: Sequence[Student], staff: Iterable[str]) -> None:
        """`versions` are the student's records over time. What another person shares points to nobody."""
        self.id, self._versions = versions[0].id, versions
        names = {each.name for each in versions} - {"", self.id}
        others_names = [*(each.name for each in others), *staff]
        taken = {text.casefold() for each in others for text in (each.id, each.email, *_platform_ids(each))}
        self.emails = {each.email for each in versions if each.email and each.email.casefold() not in taken}
        shared_names = set(map(squash, others_names))
        self._own_names = {each for each in names if squash(each) not in shared_names}
        aliases = {
            alias for each in versions for alias in _platform_ids(each) if alias.casefold() not in taken
        }
        ids = {self.id, *aliases}
        numbers = {each for each in ids if _PLAIN_NUMBER.fullmatch(each)}
        forms = {form for each in self._own_names for form in _written_forms(each)}
        sure = _any_of((ids - numbers) | self.emails | forms)
        short_id = numbers & {self.id}
        self._in_prose = re.compile(f"{sure}|{_any_of(short_id, _WHERE_PEOPLE_PUT_AN_ID)}", re.IGNORECASE)
        self._in_notes = re.compile(f"{sure}|{_any_of(short_id, _WHERE_NOTES_PUT_AN_ID)}", re.IGNORECASE)
        self._surely = re.compile(sure, re.IGNORECASE)
        self._anywhere = re.compile(_any_of(ids | self.emails | forms), re.IGNORECASE)
        shared_words = {word for each in others_names for word in each.split()}
        words = {word for each in names for word in each.replace(",", " ").split() if len(word) > 1}
        self._any_part = re.compile(_any_of(names | (words - shared_words)))

    def may_be_in(self, text: str) -> bool:
        """A quick test that errs towards yes."""
        return bool(self._anywhere.search(text))

    def is_surely_in(self, text: str) -> bool:
        return bool(self._surely.search(text))

    def removed_from_prose(self, text: str) -> str:
        """For what a person wrote."""
        return self._in_prose.sub(ERASED, text)

    def removed_from_note(self, text: str) -> str:
        """For what this program wrote, and for the names of files."""
        return self._in_notes.sub(ERASED, text)

    def removed_from_own(self, text: str) -> str:
        """For what a person wrote about this student, where even a given name alone means them."""
        return self._any_part.sub(ERASED, self.removed_from_prose(text))

    def is_listed_as(self, row: Student) -> bool:
        canvas = row.aliases.get("canvas")
        if canvas and any(each.aliases.get("canvas") == canvas for each in self._versions):
            return True
        ids = {text.casefold() for each in self._versions for text in (each.id, each.aliases.get("sis", ""))}
        has_name = squash(row.name) in {squash(each.name) for each in self._versions}
        # Rosters of release 0.1 could give one id to two people.
        if row.id and row.id.casefold() in ids and (has_name or row.name == row.id or not row.email):
            return True
        emails = {each.casefold() for each in self.emails}
        return row.email.casefold() in emails or squash(row.name) in set(map(squash, self._own_names)) - {""}

    def has_launched(self, launch: str) -> bool:
        """`launch` is the JSON of one that was turned away."""
        person = json.loads(launch)
        users = {
            alias for each in self._versions for kind, alias in each.aliases.items() if kind[:4] == "lti "
        }
        row = Student(person["number"], person["name"] or person["number"], person["email"])
        return person["user"] in users or self.is_listed_as(row)
