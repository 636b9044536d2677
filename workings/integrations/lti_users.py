"""Matches a platform's user to a student on the roster, or to a member of staff."""

import csv
import io
import secrets
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from workings.common.students import Student
from workings.course.accounts.staff import MAX_NAME, Member, Role, Staff
from workings.course.roster import RosterFile, find_student
from workings.errors import WorkingsError
from workings.integrations.lti_connection import Connection, connected
from workings.platforms.lti.messages import Launch, Person, Standing
from workings.platforms.names import squash
from workings.platforms.roster import Roster
from workings.store.course import Course
from workings.store.journal import ActionContext

_MOST_NOTES = 20


class Matcher:
    def __init__(self, connection: Connection) -> None:
        self._alias, self._students = connection.alias, connection.book.students()
        self._index = defaultdict[tuple[str, str], set[str]](set)
        for each in self._students.values():
            self._index["user", each.aliases.get(self._alias, "")].add(each.id)
            for key in (each.id, each.email, each.aliases.get("sis", "")):
                self._index["key", key.casefold()].add(each.id)

    def _with(self, kind: str, key: str) -> set[str]:
        return self._index.get((kind, key), set()) if key else set()

    def candidates(self, person: Person) -> set[str]:
        keys = person.number.casefold(), person.email.casefold()
        return self._with("user", person.user) or {each for key in keys for each in self._with("key", key)}

    def match(self, person: Person) -> Student | None:
        """By the platform's id, or else by a number or an email that points to one student and no other."""
        if len(found := self.candidates(person)) != 1:
            return None
        student = self._students[next(iter(found))]
        if self._alias in student.aliases:
            return student if student.aliases[self._alias] == person.user else None
        if person.number and student.aliases.get("sis", person.number).casefold() != person.number.casefold():
            return None
        # A typed roster's ids may equal the institution's numbers by chance.
        is_borne_out = (
            "sis" in student.aliases
            or student.id in self._with("key", person.email.casefold())
            or squash(person.name) == squash(student.name) != ""
        )
        return student if is_borne_out else None


def _known_as(student: Student, alias: str, user: str) -> Student:
    return replace(student, aliases=student.aliases | {alias: user})


def student_for(connection: Connection, launch: Launch) -> Student | None:
    """A first match is recorded. Whoever matches nobody is listed for the instructor."""
    book, alias = connection.book, connection.alias
    if known := book.student_with_alias(alias, launch.user):
        return known
    with book.transaction():
        if student := Matcher(connection).match(launch):
            context = ActionContext("workings", "The student came from the platform.", is_staff=False)
            book.save_student(context, _known_as(student, alias, launch.user))
        else:
            connection.keep_caller(launch)
    return student


def name_caller(course: Course, context: ActionContext, caller: str, typed: str) -> list[str]:
    """An instructor says which student a launch came from."""
    book = course.gradebook
    with book.transaction():
        connection, student = connected(book), find_student(course, typed)
        launch, alias = connection.caller(caller), connection.alias
        for other in book.students().values():
            if other.id != student.id and other.aliases.get(alias) == launch.user:
                raise WorkingsError(f"{launch} has been matched to {other.id} since. Undo that first.")
        book.save_student(context, _known_as(student, alias, launch.user))
    notes = [f"{launch} will open the work of {student.name} ({student.id}), and be given their scores."]
    is_replaced = student.aliases.get(alias, launch.user) != launch.user
    warning = "Warning: another account on the platform did until now. Replace this student's links too."
    return notes + ([warning] if is_replaced else [])


def roster_of(connection: Connection, members: Iterable[Person]) -> RosterFile:
    """The platform's students, as a roster that is enrolled like any other."""
    matcher, rows = Matcher(connection), defaultdict[str, list[tuple[Person, Student]]](list)
    unsure = []
    for person in {each.user: each for each in members}.values():
        if person.standing is not Standing.STUDENT or person.status not in ("", "Active"):
            continue
        if not (old := matcher.match(person)) and matcher.candidates(person):
            unsure.append(person)
            continue
        id_ = old.id if old else person.number or person.email or f"lti-{person.user}"
        aliases = {connection.alias: person.user} | ({"sis": person.number} if person.number else {})
        rows[id_.casefold()].append((person, Student(id_, person.name or id_, person.email, "", aliases)))
    students = [each[0][1] for each in rows.values() if len(each) == 1]
    unsure += [person for each in rows.values() if len(each) > 1 for person, _ in each]
    notes = [
        f"Left out {each}, whose number or email could be another's. They can be matched after a launch."
        for each in unsure[:_MOST_NOTES]
    ] + ([f"Left out {len(unsure) - _MOST_NOTES} more."] if len(unsure) > _MOST_NOTES else [])
    if not students:
        raise WorkingsError(" ".join(["The platform lists no students who can be enrolled.", *notes]))
    file = io.StringIO()
    csv.writer(file).writerows([("id", "name", "email"), *((s.id, s.name, s.email) for s in students)])
    return RosterFile("from-the-platform.csv", file.getvalue().encode(), Roster(students, notes))


def member_for(connection: Connection, launch: Launch) -> Member | None:
    """Each has an account of their own, never one that merely has their name.

    A change of role or a removal that is made here stands. A change on the platform is followed.
    """
    book, staff, role = connection.book, Staff(connection.book), Role(str(launch.standing))
    person = f"{connection.alias} {launch.user}"
    with book.transaction():
        found = book.lti.staff_member(person)
        name, last_role = found or (_free_name(staff, launch), role)
        if not found:
            # Nobody knows the password, so the platform is the only way in.
            staff.log_out(staff.join(staff.invite(Member(name, role)), name, secrets.token_hex(20)))
        elif last_role != role and staff.member(name):
            staff.set_role(
                name, role, ActionContext("workings", "The platform changed their role.", is_staff=False)
            )
        book.lti.save_staff_member(person, name, role)
        return staff.member(name)


def _free_name(staff: Staff, launch: Launch) -> str:
    wanted = "".join(filter(str.isprintable, launch.name or launch.email))
    wanted = " ".join(wanted[: MAX_NAME - 10].split()) or "Platform user"
    names = (f"{wanted} ({number})" if number > 1 else wanted for number in count(1))
    return next(name for name in names if not staff.book.accounts.is_name_taken(name))
