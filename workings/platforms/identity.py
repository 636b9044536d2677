"""Matches the people that platforms and TAs name to students on the roster, and never guesses."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from workings.common.files import file_stem
from workings.common.students import Student
from workings.errors import WorkingsError, suggest
from workings.platforms.downloads.submission import Submission, Submitter
from workings.platforms.names import spellings, squash, words

_COPY_MARK = re.compile(r" ?\(\d+\)\Z")
_SUFFIX = re.compile(r"(\.ipynb)?\.[A-Za-z]+\Z")
# What Moodle calls everyone under anonymous marking.
_PARTICIPANT = re.compile("participant|partecipante|teilnehmer|deelnemer")


@dataclass(frozen=True)
class Identity:
    students: list[Student]
    # Whom the platform named, in words. Empty if it named nobody.
    claim: str
    # The people named who match no single student. In a group, others may still match.
    unmatched: list[str] = field(default_factory=list, compare=False)
    # The platform named a group, and these are its members on the roster.
    is_team: bool = False


def _team(student: Student) -> str:
    return student.aliases.get("team") or student.section


class Directory:
    def __init__(self, students: Sequence[Student]) -> None:
        self._students = {student.id: student for student in students}
        self._index: dict[tuple[str, str], set[str]] = defaultdict(set)
        for student in students:
            keys = [
                ("id", student.id),
                ("stem", student.id),
                ("stem", file_stem(student.id)),
                ("email", student.email),
                ("mailbox", student.email.partition("@")[0]),
                ("name", squash(student.name)),
                *student.aliases.items(),
                *(("spelling", spelling) for spelling in spellings(student.name)),
                *(("digits", each.lstrip("0")) for each in (student.id, student.aliases.get("sis", ""))),
            ]
            for kind, key in keys:
                if key:
                    self._index[kind, key.casefold()].add(student.id)

    def by_platform(self, submission: Submission) -> Identity:
        matches = [(person, self.match(person)) for person in submission.submitters]
        if matches and matches[0][0].platform == "Moodle" and not matches[0][1]:
            return self._moodle_group(matches[0][0])
        return Identity(
            list({student.id: student for _, student in matches if student}.values()),
            " and ".join(map(str, submission.submitters)),
            [str(person) for person, student in matches if student is None],
        )

    def _moodle_group(self, named: Submitter) -> Identity:
        """Tries the name as a group's, as Moodle names a group's folder just as it does a participant's."""
        name = squash(named.name)
        members = [each for each in self._students.values() if name and squash(_team(each)) == name]
        if members:
            return Identity(members, f"the Moodle group {named.name}", is_team=True)
        return Identity([], str(named).replace("participant", "participant or group", 1), [str(named)])

    def by_file_name(self, submission: Submission) -> Student | None:
        *outer, name = submission.own_parts
        for part in [name, *(each for each in reversed(outer) if each.lower().endswith(".zip"))]:
            stem = _SUFFIX.sub("", part)
            found = self._with("stem", stem) or self._with("stem", _COPY_MARK.sub("", stem))
            if not found and any(person.platform == "Canvas" for person in submission.submitters):
                found = self._with("stem", re.sub(r"-\d+\Z", "", stem))
            if found:
                return self._only(found)
        return None

    def find(self, text: str) -> Student:
        """The student whose id, email or full name a TA typed."""
        text = text.strip()
        found = (
            self._with("id", text)
            or self._with("sis", text)
            or self._with("email", text)
            or self._with("login", text)
            or self._with("name", squash(text))
            or self._with("spelling", squash(text))
        )
        if student := self._only(found):
            return student
        if found:
            raise WorkingsError(f"`{text}` could be any of {', '.join(sorted(found))}. Give the id.")
        known = [each for student in self._students.values() for each in (student.id, student.name)]
        raise WorkingsError(
            f"Nobody on the roster has the id, email or name `{text}`. {suggest(text, known)}"
        )

    def match(self, person: Submitter) -> Student | None:
        if found := self._by_platform_id(person):
            return self._only(found)
        name = squash(person.name)
        named = self._with("spelling", name) or (self._prefixed_names.get(name, set()) if name else set())
        by_number = self._by_number(person.sis)
        by_email = self._by_email(person.email)
        by_address = by_email or self._by_login(person.logins)
        if by_number and by_address:
            return self._only(by_number & by_address)
        if student := self._only(by_email):
            return student
        if found := by_number or by_address:
            # A number may be mistyped and a login may be another's mailbox, so neither outweighs a name.
            return self._only(found & named if named else found)
        # A typed roster may use the platform's ids, or unrelated ones that happen to be equal.
        same_id = self._with("id", person.id) if person.platform != "Moodle" else set()
        student = self._only(same_id & named) or self._only(named)
        return None if student is None or _contradicts(student, person) else student

    def _by_platform_id(self, person: Submitter) -> set[str]:
        platform = person.platform.lower()
        for digits in range(len(person.id) if person.is_run_together else 0):
            named = self._with("spelling", squash(person.name + person.id[:digits]))
            if found := named & self._with(platform, person.id[digits:]):
                return found
        found = self._with(platform, person.id)
        if person.platform == "Moodle" and not _PARTICIPANT.match(squash(person.name)):
            # The number may be a group's, so the name must agree too.
            return {each for each in found if _could_be(person.name, self._students[each].name)}
        return found

    @cached_property
    def _prefixed_names(self) -> dict[str, set[str]]:
        """Some sites put a username, a number or a group before the name."""
        index = defaultdict(set)
        for each in self._students.values():
            prefixes = {each.id, each.email.partition("@")[0], each.aliases.get("login", "")}
            for prefix in prefixes | {each.section, _team(each)}:
                index[squash(prefix + each.name)].add(each.id)
        return index

    def _by_number(self, number: str) -> set[str]:
        exact = self._with("id", number) | self._with("sis", number)
        # A number loses its leading zeros in YAML and in spreadsheets.
        return exact or (self._with("digits", number.lstrip("0")) if number.isdecimal() else set())

    def _by_email(self, email: str) -> set[str]:
        return self._with("email", email) or self._with("id", email) or self._with("login", email)

    def _by_login(self, logins: Sequence[str]) -> set[str]:
        found: set[str] = set()
        for login in logins:
            found |= self._with("login", login) or self._by_email(login) or self._with("mailbox", login)
        return found

    def _with(self, kind: str, key: str) -> set[str]:
        return self._index.get((kind, key.casefold()), set())

    def _only(self, ids: set[str]) -> Student | None:
        return self._students[next(iter(ids))] if len(ids) == 1 else None


def _could_be(name: str, other: str) -> bool:
    first, second = set(words(name)), set(words(other))
    return first <= second or second <= first


def _contradicts(student: Student, person: Submitter) -> bool:
    """Whether the roster knows this namesake by other ids. Moodle's differ for each assignment anyway."""
    has_other_canvas_id = person.platform == "Canvas" and "canvas" in student.aliases
    has_other_number = bool(person.sis and "sis" in student.aliases)
    return has_other_canvas_id or has_other_number or bool(person.email and student.email)
