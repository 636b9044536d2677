"""Works out all that erasing a student must remove or rewrite. It writes nothing."""

import json
from collections.abc import Iterator
from typing import Any

from workings.common.students import Student
from workings.course.erasure.names import Names
from workings.course.erasure.rosters import roster_without
from workings.store.gradebook import Gradebook, as_body
from workings.store.journal import Address, Topic
from workings.store.records import Attempt, Decision, RosterRecord, Ruling
from workings.store.tables.erasure import Entry, ErasureTables
from workings.store.tables.files import CompressedFile

_PLACEHOLDER = b"This file was the work of another student, who has been erased.\n"
_WITH_WORDS = (Ruling.COMMENT, Ruling.APPEAL, Ruling.REPLY)


class Plan:
    def __init__(self, book: Gradebook, student: Student) -> None:
        self._book, self._tables, self._revision = book, ErasureTables(book.database), book.head()
        own = self._tables.entries_of(student.id)
        versions = [Student(**json.loads(body)) for body in self._bodies(own, Topic.STUDENT)]
        others = [each for each in book.students().values() if each.id != student.id]
        self.names = Names([student, *versions], others, [each.name for each in book.accounts.all()])
        self.sheets = {each.address.key for each in own if each.address.topic is Topic.SHEET}
        self.own_actions = {each.action for each in own}
        # The journal's entries that go, and the new bodies of those that stay, by the entry's id.
        self.removed = {each.id: each for each in own}
        self.rewritten: dict[int, str] = {}
        self.new_files: dict[str, CompressedFile] = {}
        # Each assignment and student whose own records or summary name the erased one.
        self.mentioning: set[tuple[str, str]] = set()
        # The digests of files that hold their work, but count as another student's.
        self.shared_files: set[str] = set()
        self._digests = {json.loads(body)["digest"] for body in self._bodies(own, Topic.ATTEMPT)}
        self._counted_digests = {
            each.digest for id_ in book.assignment_ids() for each in book.attempts(id_, student.id)
        }
        keys = (each.address.key.split("/") for each in own if each.address.topic is Topic.DECISION)
        scans = {key[1] for key in keys if key[0] == Ruling.SCAN}
        in_use = {
            each.variable
            for id_ in book.assignment_ids()
            for each in book.rulings(id_, Ruling.SCAN)
            if each.value and each.student != student.id
        }
        self.old_files = self._digests | (scans - in_use)
        self._plan_others()
        self.mentioning |= {
            (assignment, other)
            for assignment, other, row in self._tables.summary_rows()
            if other != student.id and self._is_named_in_summary(row)
        }

    def is_out_of_date(self) -> bool:
        """Whether anything that bears on the plan has been written since it was made."""
        book, since = self._book, self._revision
        is_own_changed = any(
            student == self.names.id
            for id_ in ("", *book.assignment_ids())
            for student, _, _ in book.changed_since(since, id_)
        )
        later = self._tables.entries_with_text(since)
        return is_own_changed or book.last_erasure() > since or any(self._is_related(*each) for each in later)

    def _bodies(self, entries: list[Entry], topic: Topic) -> Iterator[str]:
        return filter(None, (self._tables.body(each.id) for each in entries if each.address.topic is topic))

    def _is_related(self, entry: Entry, record: dict[str, Any]) -> bool:
        """A quick test that errs towards yes."""
        topic, _, student, _ = entry.address
        if topic is Topic.ROSTER:
            return True
        if topic is Topic.DECISION:
            return entry.action in self.own_actions or self.names.may_be_in(
                f"{record['why']}\n{record['value']}"
            )
        is_loose = not student or record.get("is_set_aside") or record.get("fault")
        words = [record["file_name"], *record.get("flags", [])]
        return bool(is_loose) or record["digest"] in self.old_files or self.names.may_be_in("\n".join(words))

    def _is_named_in_summary(self, row: str) -> bool:
        fields = json.loads(row)
        notes = [*fields["flags"], *(fields["lookalikes"] or [])]
        return any(self.names.removed_from_note(each) != each for each in notes)

    def _plan_others(self) -> None:
        related, digests = dict[Address, None](), dict[int, str]()
        for entry, record in self._tables.entries_with_text(0):
            digests[entry.id] = record.get("digest", "")
            if self._is_related(entry, record):
                related[entry.address] = None
        for address in (each for each in related if each.student != self.names.id):
            revisions = self._tables.entries_at(address)
            bodies = {each.id: body for each in revisions if (body := self._tables.body(each.id))}
            if address.topic is Topic.ROSTER:
                self._plan_roster(bodies)
            elif address.topic is Topic.DECISION:
                self._plan_decision(address, revisions, bodies)
            else:
                self._plan_attempt(address, revisions, bodies)
        digests |= {entry: json.loads(body).get("digest", "") for entry, body in self.rewritten.items()}
        self.old_files -= {digest for entry, digest in digests.items() if entry not in self.removed}

    def _plan_roster(self, bodies: dict[int, str]) -> None:
        for entry, body in bodies.items():
            old = RosterRecord.model_validate_json(body)
            content = roster_without(self.names, old.name, self._book.file(old.digest))
            new = RosterRecord(name=self.names.removed_from_prose(old.name), digest=self._new_file(content))
            if new.digest != old.digest:
                self.old_files.add(old.digest)
            if new != old:
                self.rewritten[entry] = as_body(new)

    def _new_file(self, content: bytes) -> str:
        file = self._book.files.compressed(content)
        self.new_files[file.digest] = file
        return file.digest

    def _plan_decision(self, address: Address, revisions: list[Entry], bodies: dict[int, str]) -> None:
        # An action on several students gives each the same reason, which may be about any of them.
        is_joint = any(each.action in self.own_actions for each in revisions)
        remove = self.names.removed_from_own if is_joint else self.names.removed_from_prose
        for entry, body in bodies.items():
            old = Decision.model_validate_json(body)
            words = {"why": remove(old.why)}
            if old.ruling in _WITH_WORDS and isinstance(old.value, str):
                words["value"] = self.names.removed_from_prose(old.value)
            self._rewrite(entry, address, old, old.model_copy(update=words))

    def _plan_attempt(self, address: Address, revisions: list[Entry], bodies: dict[int, str]) -> None:
        """Of a file that is filed under another student, or under nobody."""
        attempts = {entry: Attempt.model_validate_json(body) for entry, body in bodies.items()}
        latest = attempts[max(attempts)]
        counts = bool(latest.student and not latest.is_set_aside and self._book.get(address))
        is_theirs, changes = self._is_their_work(latest), {}
        is_also_others = bool(latest.sheet) and latest.sheet.encode() in self._book.file(latest.digest)
        if is_theirs and not counts and not is_also_others:
            result = address._replace(topic=Topic.MARKING, key=str(latest.id))
            self.removed |= {each.id: each for each in [*revisions, *self._tables.entries_at(result)]}
            self.old_files.add(latest.digest)
            self.mentioning.add((address.assignment, address.student))
            return
        if is_theirs and not is_also_others and all(each.fault for each in attempts.values()):
            # It earned nothing, but its record still tells an unreadable submission from a missing one.
            changes["digest"] = self._new_file(_PLACEHOLDER)
            self.old_files.add(latest.digest)
        elif is_theirs:
            self.shared_files.add(latest.digest)
        remove = self.names.removed_from_note
        for entry, old in attempts.items():
            words = {"file_name": remove(old.file_name), "fault": remove(old.fault)}
            new = old.model_copy(update={**changes, **words, "flags": list(map(remove, old.flags))})
            self._rewrite(entry, address, old, new)

    def _is_their_work(self, attempt: Attempt) -> bool:
        content = self._book.file(attempt.digest)
        if attempt.digest in self._counted_digests or any(each.encode() in content for each in self.sheets):
            return True
        if attempt.student:
            return False
        words = [attempt.file_name, *attempt.flags]
        return attempt.digest in self._digests or any(map(self.names.is_surely_in, words))

    def _rewrite(
        self, entry: int, address: Address, old: Attempt | Decision, new: Attempt | Decision
    ) -> None:
        if new != old:
            self.rewritten[entry] = as_body(new)
            self.mentioning.add((address.assignment, address.student))
