"""From format 1's tables to the journal. Students become the course's, and attempts gain their markings."""

import json
from base64 import urlsafe_b64decode
from dataclasses import replace
from typing import Any

from workings.common.students import Student
from workings.store import schema
from workings.store.assignment import Assignment, as_kept
from workings.store.course import Course
from workings.store.gradebook import Gradebook
from workings.store.journal import ActionContext
from workings.store.migrations.format_2_marks import Work, carry_over, reported
from workings.store.policy import Policy
from workings.store.records import Attempt, Contents, Decision, Edition, Issued, Link
from workings.store.secret import keep_proof

_RENAMED = ["drafts", "solutions_seen"]
_DROPPED = ["assignments", "students", "sheets", "attempts", "decisions", "links", "changes"]
# Format 1 hid a file that matched nobody once the same file had been given to a student.
_ATTEMPTS = """SELECT id, fingerprint, record, student = '' AND EXISTS (
        SELECT 1 FROM attempts AS twin
        WHERE twin.assignment = ?1 AND twin.digest = attempts.digest AND twin.student != ''
        AND (twin.id > attempts.id OR instr(attempts.fingerprint, twin.fingerprint || ' ') = 1))
    FROM attempts WHERE assignment = ?1 AND student = ?2 ORDER BY id"""


def to_format_2(course: Course) -> None:
    book, context = course.gradebook, ActionContext("workings", "Carried over from format 1.", is_staff=False)
    for table in _RENAMED:
        book.sql(f"ALTER TABLE {table} RENAME TO old_{table}")
    for statement in [*schema.JOURNAL, *schema.DESK]:
        book.sql(statement)
    people = _People()
    for name, record in book.sql("SELECT name, record FROM assignments ORDER BY rowid"):
        rows = book.sql("SELECT record FROM students WHERE assignment = ? ORDER BY rowid", name)
        ids = people.add([Student(**json.loads(each)) for (each,) in rows], name)
        _move_work(_move_assignment(course, context, name, json.loads(record)), context, ids)
    for student in people.by_id.values():
        book.save_student(context, student)
    _keep_proof(book)
    for table in _RENAMED:
        book.sql(f"INSERT INTO {table} SELECT * FROM old_{table}")
    for table in [*(f"old_{each}" for each in _RENAMED), *_DROPPED]:
        book.sql(f"DROP TABLE {table}")


class _People:
    """Each assignment had a roster of its own."""

    def __init__(self) -> None:
        self.by_id: dict[str, Student] = {}
        self._by_canvas: dict[str, str] = {}

    def add(self, roster: list[Student], assignment: str) -> dict[str, str]:
        """Returns each one's id in the course, by the id that they had."""
        ids: dict[str, str] = {}
        taken = set[str]()
        for student in roster:
            canvas = student.aliases.get("canvas", "")
            old = self.by_id.get(self._by_canvas.get(canvas) or student.id.casefold())
            kept = as_kept(student, assignment)
            if old and old.id not in taken and not _are_strangers(old, student):
                fields = {
                    name: getattr(kept, name) or getattr(old, name) for name in ("name", "email", "section")
                }
                kept = replace(old, **fields, aliases=old.aliases | kept.aliases)
            elif student.id.casefold() in self.by_id:
                kept = replace(kept, id=f"{student.id}-{assignment}")
            self.by_id[kept.id.casefold()], ids[student.id] = kept, kept.id
            taken.add(kept.id)
            if canvas:
                self._by_canvas[canvas] = kept.id.casefold()
        return ids


def _are_strangers(one: Student, other: Student) -> bool:
    """Two rosters can give one number to two people, as when each counts from 1."""
    canvas = [each.aliases.get("canvas") for each in (one, other)]
    if all(canvas) and canvas[0] == canvas[1]:
        return False
    pairs = (one.name, other.name), (one.email, other.email)
    return all(a and b and a.casefold() != b.casefold() for a, b in pairs)


def _move_assignment(course: Course, context: ActionContext, name: str, record: dict[str, Any]) -> Assignment:
    book = course.gradebook
    edition = book.keep_edition(Edition.model_validate_json(json.dumps(record["edition"])))
    book.name_assignment(context, name, name)
    book.save_contents(
        context, name, Contents(decimals=record["decimals"], problems=record["problems"], edition=edition)
    )
    book.save_settings(context, name, Policy, record["policy"] | {"otter": record["for_otter"]})
    if record["roster_file"]:
        book.add_roster(context, name, record["roster_name"], urlsafe_b64decode(record["roster_file"] + "=="))
    return Assignment.open(course, name)


def _move_work(assignment: Assignment, context: ActionContext, ids: dict[str, str]) -> None:
    book, name = assignment.course.gradebook, assignment.id
    report = reported(assignment)
    for old, new in [*ids.items(), ("", "")]:
        renamed = {"student": new}
        of_student = "WHERE assignment = ? AND student = ?"
        for record, digest in book.sql(
            f"SELECT record, handout_digest FROM sheets {of_student} ORDER BY issue", name, old
        ):
            book.save_sheet(context, name, Issued.model_validate_json(record).model_copy(update=renamed))
            book.sql("INSERT OR REPLACE INTO handouts VALUES (?, ?, ?)", name, new, digest)
        for salt, digest in book.sql(f"SELECT salt, digest FROM links {of_student}", name, old):
            book.save_link(context, name, new, Link(salt=salt, digest=digest))
        attempts = []
        for number, fingerprint, record, is_given_away in book.sql(_ATTEMPTS, name, old):
            attempt = Attempt.model_validate_json(record)
            fields = {"id": number, "fingerprint": fingerprint, "is_set_aside": bool(is_given_away)}
            late_for = assignment.policy.due if attempt.platform_says_late else None
            attempt = attempt.model_copy(update=renamed | fields | {"late_for": late_for})
            attempts.append(book.save_attempt(context, name, attempt))
        rows = book.sql(f"SELECT record FROM decisions {of_student} ORDER BY id", name, old)
        decisions = [Decision.model_validate_json(each).model_copy(update=renamed) for (each,) in rows]
        carry_over(assignment, context, Work(attempts, decisions, report.get(old, {})))


def _keep_proof(book: Gradebook) -> None:
    """The newest sheet's code shows which secret it came from, whatever secret.txt holds now."""
    for assignment, record in book.sql("SELECT assignment, record FROM sheets ORDER BY rowid DESC LIMIT 1"):
        sheet = Issued.model_validate_json(record)
        subject = json.dumps([assignment, sheet.student, sheet.issue, list(sheet.givens.values())])
        keep_proof(book, subject, sheet.code)
