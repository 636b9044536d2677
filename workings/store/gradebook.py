"""The journal's records, read and written by name. An assignment is known here by its id."""

import json
from collections.abc import Collection, Mapping
from dataclasses import asdict
from functools import lru_cache
from typing import TypeVar

from pydantic import BaseModel

from workings.common.students import Student
from workings.store.journal import OF_CLASS, ActionContext, Address, Journal, Topic
from workings.store.policy import Settings
from workings.store.records import (
    Attempt,
    Contents,
    Decision,
    Edition,
    Issued,
    Link,
    RosterRecord,
    Ruling,
    StoredResult,
)
from workings.store.sqlite.database import Database
from workings.store.sqlite.schema import FOREVER
from workings.store.tables.accounts import AccountTables
from workings.store.tables.descriptions import DescriptionTable
from workings.store.tables.drafts import DraftTables
from workings.store.tables.files import FileTable
from workings.store.tables.folders import FolderTables
from workings.store.tables.link_requests import LinkRequestTable
from workings.store.tables.lti import LtiTables
from workings.store.tables.practice import PracticeTable
from workings.store.tables.summaries import SummaryTable

Chosen = TypeVar("Chosen", bound=Settings)


def as_body(record: BaseModel) -> str:
    return record.model_dump_json(exclude_defaults=True)


# Reading, marking and reporting on a file each need its sheet.
@lru_cache(maxsize=64)
def _issued(body: str) -> Issued:
    return Issued.model_validate_json(body)


def decision_address(assignment: str, decision: Decision) -> Address:
    key = f"{decision.ruling}/{decision.variable}/{decision.basis}"
    return Address(Topic.DECISION, assignment, decision.student, key)


class Gradebook(Journal):
    """The tables outside the journal are its attributes. They have no history, so `as_of` does not apply."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self.accounts = AccountTables(database)
        self.descriptions = DescriptionTable(database)
        self.drafts = DraftTables(database)
        self.files = FileTable(database)
        self.folders = FolderTables(database)
        self.link_requests = LinkRequestTable(database)
        self.lti = LtiTables(database)
        self.practice = PracticeTable(database)
        self.summaries = SummaryTable(database)

    def file(self, digest: str) -> bytes:
        return self.files.read(digest)

    def fact(self, name: str) -> str | None:
        return next((value for (value,) in self.sql("SELECT value FROM facts WHERE name = ?", name)), None)

    def set_fact(self, name: str, value: str) -> None:
        self.sql("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)

    def forget_fact(self, name: str) -> None:
        self.sql("DELETE FROM facts WHERE name = ?", name)

    def students(self) -> dict[str, Student]:
        """By id, in the order that they were first enrolled. Those who were dropped are here too."""
        bodies = dict(self._select("student, body", OF_CLASS, "", Topic.STUDENT))
        order = self._first_named("", Topic.STUDENT)
        return {id_: Student(**json.loads(bodies[id_])) for id_ in order if id_ in bodies}

    def _first_named(self, assignment: str, topic: Topic) -> list[str]:
        query = f"SELECT student FROM journal WHERE {OF_CLASS} GROUP BY student ORDER BY min(id)"
        return [student for (student,) in self.sql(query, assignment, topic)]

    def students_with(self, assignment: str, *topics: Topic) -> list[str]:
        """Those who have ever had a record of one of these topics."""
        return sorted({student for each in topics for student in self._first_named(assignment, each)} - {""})

    def student(self, id_: str) -> Student | None:
        body = self.get(Address(Topic.STUDENT, student=id_))
        return Student(**json.loads(body)) if body else None

    def student_as_first_enrolled(self, id_: str) -> Student:
        query = f"SELECT body FROM journal WHERE {OF_CLASS} AND student = ? ORDER BY id LIMIT 1"
        return Student(**json.loads(self.sql(query, "", Topic.STUDENT, id_)[0][0]))

    def student_with_alias(self, kind: str, alias: str) -> Student | None:
        condition = f"""{OF_CLASS} AND EXISTS (
            SELECT 1 FROM json_each(body, '$.aliases') AS each WHERE each.key = ? AND each.value = ?)"""
        found = self._select("body", condition, "", Topic.STUDENT, kind, alias)
        return Student(**json.loads(found[0][0])) if found else None

    def save_student(self, context: ActionContext, student: Student) -> bool:
        # Earlier records have no time factor, and saving one of those again must change nothing.
        fields = {name: each for name, each in asdict(student).items() if (name, each) != ("time_factor", 1)}
        body = json.dumps(fields, sort_keys=True)
        return self.put(context, Address(Topic.STUDENT, student=student.id), body)

    def rosters(self, assignment: str = "") -> list[RosterRecord]:
        """The files enrolled for an assignment, or for the course as a whole. The newest is last."""
        return list(map(RosterRecord.model_validate_json, self.bodies(Topic.ROSTER, assignment, "").values()))

    def add_roster(self, context: ActionContext, assignment: str, name: str, content: bytes) -> None:
        record = RosterRecord(name=name, digest=self.files.keep(content))
        self.put(context, Address(Topic.ROSTER, assignment, key=record.digest), as_body(record))

    def assignment_names(self) -> dict[str, str]:
        """Each assignment's name by its id, the oldest first."""
        names = self.bodies(Topic.NAME, "", "")
        return {id_: json.loads(names[id_]) for id_ in self.assignment_ids() if id_ in names}

    def last_names(self) -> dict[str, str]:
        """As `assignment_names`, with what deleted assignments were last called."""
        query = f"SELECT key, body FROM journal WHERE {OF_CLASS} AND body IS NOT NULL ORDER BY id"
        return {id_: json.loads(name) for id_, name in self.sql(query, "", Topic.NAME)}

    def assignment_ids(self) -> list[str]:
        """Every id that has been used, deleted assignments' too."""
        query = f"SELECT key FROM journal WHERE {OF_CLASS} GROUP BY key ORDER BY min(id)"
        return [id_ for (id_,) in self.sql(query, "", Topic.NAME)]

    def name_assignment(self, context: ActionContext, assignment: str, name: str | None) -> None:
        """With no name, it is deleted, and all its records wait for that to be undone."""
        self.put(context, Address(Topic.NAME, key=assignment), name and json.dumps(name))

    def contents(self, assignment: str) -> Contents:
        return Contents.model_validate_json(self.get(Address(Topic.CONTENTS, assignment)) or "")

    def save_contents(self, context: ActionContext, assignment: str, contents: Contents) -> None:
        self.put(context, Address(Topic.CONTENTS, assignment), as_body(contents))

    def every_contents(self, assignment: str) -> list[Contents]:
        """All that it has ever asked, oldest first."""
        query = f"SELECT body FROM journal WHERE {OF_CLASS} AND body IS NOT NULL ORDER BY id"
        return [Contents.model_validate_json(body) for (body,) in self.sql(query, assignment, Topic.CONTENTS)]

    def problem_numbers(self, assignment: str) -> dict[int, str]:
        """The problem that last had each number, whether or not it is still asked."""
        return {
            n: problem for each in self.every_contents(assignment) for n, problem in each.problems.items()
        }

    def edition(self, digest: str) -> Edition:
        return Edition.model_validate_json(self.file(digest))

    def keep_edition(self, edition: Edition) -> str:
        return self.files.keep(as_body(edition).encode())

    def settings(self, assignment: str, model: type[Chosen]) -> Chosen:
        """An assignment's, or with none the course's."""
        stored = self.bodies(Topic.SETTING, assignment, "")
        return model.model_validate({name: json.loads(body) for name, body in stored.items()})

    def assignments_that_set(self, setting: str) -> list[str]:
        """The ids of those that have a record of it, even one that puts the default back."""
        ids = self.assignment_ids()
        condition = (
            f"assignment IN ({','.join('?' * len(ids))}) AND topic = 'setting' AND student = '' AND key = ?"
        )
        return [each for (each,) in self._select("assignment", condition, *ids, setting)]

    def save_settings(
        self, context: ActionContext, assignment: str, model: type[Settings], wanted: Mapping[str, object]
    ) -> None:
        """Each setting is a record of its own. One that the author left as they saw it is not touched."""
        with self.transaction():
            seen = self.as_of(context.seen).settings(assignment, model)
            after = seen.changed(wanted)
            for name, value in after.model_dump(mode="json").items():
                if getattr(seen, name) != getattr(after, name):
                    self.put(context, Address(Topic.SETTING, assignment, key=name), json.dumps(value))

    def sheet_holders(self, assignment: str) -> list[str]:
        """In the order that they were first given one."""
        holders = {student for (student,) in self._select("student", OF_CLASS, assignment, Topic.SHEET)}
        return [each for each in self._first_named(assignment, Topic.SHEET) if each in holders]

    def sheets(self, assignment: str, student: str) -> list[Issued]:
        """Oldest first."""
        sheets = map(_issued, self.bodies(Topic.SHEET, assignment, student).values())
        return sorted(sheets, key=lambda each: each.issue)

    def sheet_codes(self, assignment: str, student: str | None = None) -> list[str]:
        """Of the class, or of one student."""
        own = () if student is None else (student,)
        condition = f"{OF_CLASS} AND student = ?" if own else OF_CLASS
        return [code for (code,) in self._select("key", condition, assignment, Topic.SHEET, *own)]

    def sheet(self, code: str) -> Issued:
        return _issued(self._select("body", "topic = 'sheet' AND key = ?", code)[0][0])

    def sheet_versions(self, code: str) -> list[Issued]:
        """Oldest first. A sheet has several only if the assignment's problems were changed."""
        query = """SELECT body FROM journal
            WHERE topic = 'sheet' AND key = ? AND +id <= ? AND body IS NOT NULL ORDER BY +id"""
        return [_issued(body) for (body,) in self.sql(query, code, self._revision)]

    def sheet_owner(self, code: str) -> tuple[str, str] | None:
        """The assignment and the student."""
        found = self._select("assignment, student", "topic = 'sheet' AND key = ?", code)
        return (found[0][0], found[0][1]) if found else None

    def save_sheet(self, context: ActionContext, assignment: str, sheet: Issued) -> None:
        self.put(context, Address(Topic.SHEET, assignment, sheet.student, sheet.code), as_body(sheet))

    def withdraw_sheets(self, context: ActionContext, assignment: str) -> None:
        for code, student in self._select("key, student", OF_CLASS, assignment, Topic.SHEET):
            self.put(context, Address(Topic.SHEET, assignment, student, code), None)

    def link(self, assignment: str, student: str) -> Link | None:
        body = self.get(Address(Topic.LINK, assignment, student))
        return Link.model_validate_json(body) if body else None

    def link_owner(self, digest: str) -> tuple[str, str] | None:
        """The assignment and the student."""
        condition = "topic = 'link' AND json_extract(body, '$.digest') = ?"
        found = self._select("assignment, student", condition, digest)
        return (found[0][0], found[0][1]) if found else None

    def link_holders(self) -> list[tuple[str, str]]:
        """The assignment and the student of every link."""
        return self._select("assignment, student", "topic = 'link'")

    def save_link(self, context: ActionContext, assignment: str, student: str, link: Link) -> None:
        self.put(context, Address(Topic.LINK, assignment, student), as_body(link))

    def attempts(self, assignment: str, student: str, set_aside: bool = False) -> list[Attempt]:
        """In the order that they came in. Files that match nobody are those of the student ""."""
        return [each for each in self.every_attempt(assignment, student) if each.is_set_aside == set_aside]

    def every_attempt(self, assignment: str, student: str) -> list[Attempt]:
        """Set aside or not, in the order that they came in."""
        attempts = map(Attempt.model_validate_json, self.bodies(Topic.ATTEMPT, assignment, student).values())
        return sorted(attempts, key=lambda each: each.id)

    def attempt(self, assignment: str, student: str, fingerprint: str) -> Attempt | None:
        body = self.get(Address(Topic.ATTEMPT, assignment, student, fingerprint))
        return Attempt.model_validate_json(body) if body else None

    def _attempts_where(self, assignment: str, condition: str, *parameters: object) -> list[Attempt]:
        rows = self._select("body", f"{OF_CLASS} AND {condition}", assignment, Topic.ATTEMPT, *parameters)
        return [Attempt.model_validate_json(body) for (body,) in rows]

    def attempts_with_digest(self, assignment: str, digest: str) -> list[Attempt]:
        """Anybody's attempts that are this file, except those that are set aside."""
        condition = "json_extract(body, '$.digest') = ? AND json_extract(body, '$.is_set_aside') IS NOT 1"
        return self._attempts_where(assignment, condition, digest)

    def attempts_set_aside(self, assignment: str) -> list[Attempt]:
        """A file that was nobody's and has found its student is not among them."""
        found = self._attempts_where(assignment, "json_extract(body, '$.is_set_aside')")
        return [each for each in found if each.student or not self.holder_of_file(assignment, each.digest)]

    def holder_of_file(self, assignment: str, digest: str) -> str:
        """A student whose work this file is, if there is one."""
        return next(
            (each.student for each in self.attempts_with_digest(assignment, digest) if each.student), ""
        )

    def matched_attempts(self, assignment: str) -> list[Attempt]:
        """All that belong to a student, set aside or not."""
        return self._attempts_where(assignment, "student != ''")

    def unfinished_uploads(self, assignment: str) -> list[Attempt]:
        """Attempts sent through a link whose code is still to be run."""
        condition = "json_extract(body, '$.by_link') AND json_extract(body, '$.is_final') = 0"
        return self._attempts_where(assignment, condition)

    def attempt_numbered(self, assignment: str, number: int) -> Attempt | None:
        condition = "topic = 'attempt' AND json_extract(body, '$.id') = ? AND +assignment = ?"
        found = self._select("body", condition, min(abs(number), FOREVER), assignment)
        return Attempt.model_validate_json(found[0][0]) if found else None

    def has_attempts(self, assignment: str) -> bool:
        query = f"SELECT 1 FROM journal WHERE {OF_CLASS} AND {self._holding} LIMIT 1"
        return bool(self.sql(query, assignment, Topic.ATTEMPT))

    def save_attempt(self, context: ActionContext, assignment: str, attempt: Attempt) -> Attempt:
        """A new one is given its number."""
        address = Address(Topic.ATTEMPT, assignment, attempt.student, attempt.fingerprint)
        with self.transaction():
            if not attempt.id:
                earlier = self.attempt(assignment, attempt.student, attempt.fingerprint)
                attempt = attempt.model_copy(update={"id": earlier.id if earlier else self._next_attempt()})
            self.put(context, address, as_body(attempt))
        return attempt

    def _next_attempt(self) -> int:
        query = (
            "SELECT json_extract(body, '$.id') FROM journal WHERE topic = 'attempt' ORDER BY 1 DESC LIMIT 1"
        )
        [(last,)] = self.sql(query) or [(0,)]
        return 1 + int(last or 0)

    def stored_result(self, assignment: str, attempt: Attempt) -> StoredResult | None:
        body = self.get(Address(Topic.MARKING, assignment, attempt.student, str(attempt.id)))
        return StoredResult.model_validate_json(body) if body else None

    def save_result(self, context: ActionContext, assignment: str, attempt: Attempt, body: str) -> None:
        """`body` is a StoredResult as JSON, because a whole class's must fit in memory during a regrade."""
        self.put(context, Address(Topic.MARKING, assignment, attempt.student, str(attempt.id)), body)

    def marked_by_other_contents(self, assignment: str, digest: str) -> list[tuple[str, int]]:
        """The student and the attempt's number, for each stored result that is not of these contents."""
        rows = self._select("student, key, body", OF_CLASS, assignment, Topic.MARKING)
        return [
            (student, int(key))
            for student, key, body in rows
            if json.loads(self._text(body) or "")["contents"] != digest
        ]

    def decisions(self, assignment: str, student: str) -> list[Decision]:
        """The latest about each subject, oldest first. Those about the class are the student ""'s."""
        return list(
            map(Decision.model_validate_json, self.bodies(Topic.DECISION, assignment, student).values())
        )

    def decision_history(self, assignment: str, student: str) -> list[Decision]:
        """All that were ever made, oldest first. An undo only puts an earlier one back, and is left out."""
        query = f"SELECT action, body FROM journal WHERE {OF_CLASS} AND student = ? ORDER BY +id"
        rows = self.sql(query, assignment, Topic.DECISION, student)
        return [
            Decision.model_validate_json(body)
            for action, body in rows
            if body and not self.action(action).undoes
        ]

    def setting_and_ruling_entries(
        self, revision: int, setting: str, ruling: Ruling
    ) -> list[tuple[int, Address, str | None]]:
        """The revision, address and body of each later entry about one setting or one kind of decision."""
        query = """SELECT id, body, topic, assignment, student, key FROM journal WHERE id > ?
            AND ((+topic = 'setting' AND key = ?) OR (+topic = 'decision' AND key LIKE ?)) ORDER BY id"""
        rows = self.sql(query, revision, setting, f"{ruling}/%")
        return [(entry, Address(Topic(topic), *rest), body) for entry, body, topic, *rest in rows]

    def assignments_changed_since(self, revision: int) -> set[str]:
        """The ids of those whose problems, settings, class or deadlines have changed. "" stands for all."""
        query = """SELECT DISTINCT +assignment FROM journal WHERE id > ? AND (
            +topic IN ('name', 'student', 'erasure', 'contents', 'sheet')
            OR (+topic IN ('setting', 'decision') AND +assignment != '' AND +student = ''))"""
        return {each for (each,) in self.sql(query, revision)}

    def last_changes_for(self, student: str, assignments: Collection[str]) -> dict[str, int]:
        """For each assignment, the last revision of all that could have moved this student's grade in it."""
        among = f"SELECT id, assignment FROM journal WHERE assignment IN ({','.join('?' * len(assignments))})"
        query = f"""{among} AND topic IN ('sheet', 'attempt', 'marking', 'decision') AND student = ?
            UNION ALL {among} AND topic IN ('contents', 'setting', 'decision') AND student = ''"""
        own = "SELECT id FROM journal WHERE assignment = '' AND topic = 'student' AND student = ?"
        latest = dict.fromkeys(assignments, max((id_ for (id_,) in self.sql(own, student)), default=0))
        for id_, assignment in self.sql(query, *assignments, student, *assignments):
            latest[assignment] = max(id_, latest[assignment])
        return latest

    def rulings(self, assignment: str, ruling: Ruling) -> list[Decision]:
        """The whole class's decisions of one kind, oldest first."""
        condition = "assignment = ? AND topic = 'decision' AND key > ? AND key < ?"
        # "0" is the character after "/".
        rows = self._select("body", condition, assignment, f"{ruling}/", f"{ruling}0")
        return [Decision.model_validate_json(body) for (body,) in rows]
