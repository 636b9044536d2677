"""From format 1's tables to the journal. This step is frozen.

Format 1 stored no marks. What it is known to have given an attempt, from its reports/grades.json and its rule
for lateness, goes into the table `pending_marks`, as do people's marks. Turning those into stored results
needs an engine, so `pending_marks.py` does it after the last step.
"""

import hashlib
import json
import math
import zlib
from base64 import urlsafe_b64decode
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta, tzinfo
from pathlib import Path
from typing import Any, TypeAlias

from workings.store.sqlite.database import Database

Json: TypeAlias = dict[str, Any]

_FOREVER = 2**62
_TABLES = [
    """CREATE TABLE actions (
        id INTEGER PRIMARY KEY, token TEXT NOT NULL UNIQUE, form TEXT UNIQUE, by_staff INTEGER NOT NULL,
        undoes INTEGER REFERENCES actions, record TEXT NOT NULL)""",
    "CREATE INDEX actions_by_staff ON actions (by_staff)",
    "CREATE INDEX actions_undone ON actions (undoes) WHERE undoes IS NOT NULL",
    f"""CREATE TABLE journal (
        id INTEGER PRIMARY KEY, until INTEGER NOT NULL DEFAULT {_FOREVER},
        action INTEGER NOT NULL REFERENCES actions,
        topic TEXT NOT NULL, assignment TEXT NOT NULL, student TEXT NOT NULL, key TEXT NOT NULL,
        body TEXT)""",
    "CREATE UNIQUE INDEX journal_by_address ON journal (assignment, topic, student, key, until)",
    "CREATE INDEX journal_by_topic ON journal (assignment, topic)",
    "CREATE INDEX journal_by_action ON journal (action)",
    "CREATE INDEX sheets_by_code ON journal (key) WHERE topic = 'sheet'",
    "CREATE INDEX decisions_by_ruling ON journal (assignment, topic, key) WHERE topic = 'decision'",
    "CREATE INDEX links_by_digest ON journal (json_extract(body, '$.digest')) WHERE topic = 'link'",
    "CREATE INDEX attempts_by_number ON journal (json_extract(body, '$.id')) WHERE topic = 'attempt'",
    """CREATE TRIGGER journal_refuses_delete BEFORE DELETE ON journal
        BEGIN SELECT RAISE(ABORT, 'the journal is only ever added to'); END""",
    """CREATE TRIGGER journal_refuses_update
        BEFORE UPDATE OF id, action, topic, assignment, student, key, body ON journal
        BEGIN SELECT RAISE(ABORT, 'the journal is only ever added to'); END""",
    "CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    """CREATE TABLE handouts (
        assignment TEXT NOT NULL, student TEXT NOT NULL, digest TEXT NOT NULL,
        PRIMARY KEY (assignment, student))""",
    """CREATE TABLE drafts (
        sheet TEXT NOT NULL, variable TEXT NOT NULL, typed TEXT NOT NULL, PRIMARY KEY (sheet, variable))""",
    "CREATE TABLE solutions_seen (sheet TEXT PRIMARY KEY)",
    """CREATE TABLE practice (
        student TEXT NOT NULL, problem TEXT NOT NULL, seed INTEGER NOT NULL, outcome TEXT NOT NULL,
        PRIMARY KEY (student, problem))""",
    """CREATE TABLE summaries (
        assignment TEXT NOT NULL, student TEXT NOT NULL, layout INTEGER NOT NULL, revision INTEGER NOT NULL,
        row TEXT NOT NULL, ranges BLOB NOT NULL, zlib_results BLOB NOT NULL,
        PRIMARY KEY (assignment, student))""",
    """CREATE TABLE outbox (
        id INTEGER PRIMARY KEY AUTOINCREMENT, channel TEXT NOT NULL, student TEXT NOT NULL,
        subject TEXT NOT NULL, body TEXT NOT NULL, state TEXT NOT NULL DEFAULT 'waiting',
        tries INTEGER NOT NULL DEFAULT 0, due REAL NOT NULL DEFAULT 0, fault TEXT NOT NULL DEFAULT '',
        UNIQUE (channel, student, subject))""",
    "CREATE INDEX outbox_by_state ON outbox (state, channel, due)",
    "CREATE TABLE link_requests (id INTEGER PRIMARY KEY, address TEXT NOT NULL)",
    """CREATE TABLE lti_columns (
        url TEXT PRIMARY KEY, platform TEXT NOT NULL, assignment TEXT NOT NULL, title TEXT NOT NULL,
        revision INTEGER NOT NULL DEFAULT 0)""",
    "CREATE TABLE lti_callers (key TEXT PRIMARY KEY, launch TEXT NOT NULL)",
    "CREATE TABLE lti_staff (person TEXT PRIMARY KEY, name TEXT NOT NULL, role TEXT NOT NULL)",
    "CREATE TABLE lti_nonces (nonce TEXT PRIMARY KEY, expires REAL NOT NULL)",
    """CREATE TABLE pending_marks (
        assignment TEXT NOT NULL, student TEXT NOT NULL, item TEXT NOT NULL)""",
]
_REBUILT = ["drafts", "solutions_seen"]
_DROPPED = ["assignments", "students", "sheets", "attempts", "decisions", "links", "changes"]
# Format 1 hid a file that matched nobody once the same file had been given to a student.
_ATTEMPTS = """SELECT id, fingerprint, record, student = '' AND EXISTS (
        SELECT 1 FROM attempts AS twin
        WHERE twin.assignment = ?1 AND twin.digest = attempts.digest AND twin.student != ''
        AND (twin.id > attempts.id OR instr(attempts.fingerprint, twin.fingerprint || ' ') = 1))
    FROM attempts WHERE assignment = ?1 AND student = ?2 ORDER BY id"""
# Format 2 leaves a setting or a field out when it has its default.
_DEFAULT_SETTINGS = {
    "feedback": "hints", "due": None, "grace_minutes": 0, "late_penalty": 0, "counts": "latest",
    "attempt_limit": 2, "otter": False,
}  # fmt: skip
_ATTEMPT_DEFAULTS: Json = {
    "sheet": "", "submitted_at": None, "by_link": False, "rank": [], "platform_says_late": False,
    "late_for": None, "is_set_aside": False, "is_doubtful": False, "fault": "", "answers": {},
    "is_final": True, "notes": [], "flags": [],
}  # fmt: skip
_DECISION_DEFAULTS = {"student": "", "variable": "", "basis": ""}
_REPORTED_FIELDS = ("verdict", "score", "max_score", "message", "typed", "read_as", "mistake", "hint")
_LONGEST_TYPED = 20_000


def migrate(database: Database, folder: Path, zone: tzinfo | None) -> None:
    for table in _REBUILT:
        database.sql(f"ALTER TABLE {table} RENAME TO old_{table}")
    for statement in _TABLES:
        database.sql(statement)
    journal, people = _Journal(database), _People()
    for name, text in database.sql("SELECT name, record FROM assignments ORDER BY rowid"):
        rows = database.sql("SELECT record FROM students WHERE assignment = ? ORDER BY rowid", name)
        ids = people.add([json.loads(each) for (each,) in rows], name)
        assignment = _Assignment(journal, name, json.loads(text), zone)
        assignment.move_definition()
        report = _read_report(folder / name / "reports" / "grades.json")
        for old, new in [*ids.items(), ("", "")]:
            assignment.move_student(old, new, report.get(old, {}))
    for student in people.by_id.values():
        journal.put("student", "", student["id"], "", json.dumps(student, sort_keys=True))
    _keep_proof(database)
    for table in _REBUILT:
        database.sql(f"INSERT INTO {table} SELECT * FROM old_{table}")
    for table in [*(f"old_{each}" for each in _REBUILT), *_DROPPED]:
        database.sql(f"DROP TABLE {table}")


def _body(record: object) -> str:
    return json.dumps(record, separators=(",", ":"), ensure_ascii=False)


def _without(defaults: Json, record: Json) -> Json:
    return {name: value for name, value in record.items() if name not in defaults or value != defaults[name]}


class _Journal:
    """Writes everything as one action."""

    def __init__(self, database: Database) -> None:
        self.sql, self._last = database.sql, 0
        when, why = datetime.now(UTC).isoformat(), "Carried over from format 1."
        record = {"id": 0, "who": "workings", "when": when, "why": why, "is_staff": False}
        self.sql("INSERT INTO actions VALUES (1, 'from format 1', NULL, 0, NULL, ?)", _body(record))

    def put(self, topic: str, assignment: str, student: str, key: str, body: str) -> None:
        self._last += 1
        address = topic, assignment, student, key
        self.sql(
            """UPDATE journal SET until = ?
            WHERE topic = ? AND assignment = ? AND student = ? AND key = ? AND until = ?""",
            *(self._last, *address, _FOREVER),
        )
        self.sql("INSERT INTO journal VALUES (?, ?, 1, ?, ?, ?, ?, ?)", self._last, _FOREVER, *address, body)

    def keep_file(self, content: bytes) -> str:
        digest = hashlib.sha256(content).hexdigest()
        self.sql("INSERT OR IGNORE INTO files VALUES (?, ?)", digest, zlib.compress(content, 1))
        return digest


class _People:
    """Merges the rosters, of which each assignment had its own, into the course's."""

    def __init__(self) -> None:
        self.by_id: dict[str, Json] = {}
        self._by_canvas: dict[str, str] = {}

    def add(self, roster: list[Json], assignment: str) -> dict[str, str]:
        """Returns each one's id in the course, by the id that they had."""
        ids: dict[str, str] = {}
        taken = set[str]()
        for student in roster:
            id_, canvas = student["id"], student["aliases"].get("canvas", "")
            old = self.by_id.get(self._by_canvas.get(canvas) or id_.casefold())
            kept: Json = student | {"aliases": _aliases(student["aliases"], assignment), "is_enrolled": True}
            if old and old["id"] not in taken and not _are_strangers(old, student):
                fields = {name: kept[name] or old[name] for name in ("name", "email", "section")}
                kept = old | fields | {"aliases": old["aliases"] | kept["aliases"]}
            elif id_.casefold() in self.by_id:
                kept["id"] = f"{id_}-{assignment}"
            self.by_id[kept["id"].casefold()], ids[id_] = kept, kept["id"]
            taken.add(kept["id"])
            if canvas:
                self._by_canvas[canvas] = kept["id"].casefold()
        return ids


def _aliases(aliases: dict[str, str], assignment: str) -> dict[str, str]:
    """Moodle's participant numbers and teams hold for one assignment only."""
    if "moodle" not in aliases:
        return aliases
    own = {f"{kind} {assignment}": aliases.get(kind, "") for kind in ("moodle", "team")}
    return {kind: alias for kind, alias in aliases.items() if kind != "moodle"} | own


def _are_strangers(one: Json, other: Json) -> bool:
    """Two rosters can give one number to two people, as when each counts from 1."""
    canvas = [each["aliases"].get("canvas") for each in (one, other)]
    if all(canvas) and canvas[0] == canvas[1]:
        return False
    pairs = (one["name"], other["name"]), (one["email"], other["email"])
    return all(a and b and a.casefold() != b.casefold() for a, b in pairs)


def _read_report(path: Path) -> dict[str, Json]:
    """By student. Empty if the report is gone or damaged, as it was never promised to last."""
    try:
        return {each["id"]: each for each in json.loads(path.read_bytes())["students"]}
    except (OSError, ValueError, KeyError, TypeError):
        return {}


class _Assignment:
    def __init__(self, journal: _Journal, name: str, record: Json, zone: tzinfo | None) -> None:
        self._journal, self._name, self._record, self._zone = journal, name, record, zone
        self._policy: Json = _DEFAULT_SETTINGS | record["policy"] | {"otter": record["for_otter"]}

    def _put(self, topic: str, student: str, key: str, record: object) -> None:
        self._journal.put(topic, self._name, student, key, _body(record))

    def move_definition(self) -> None:
        journal, record = self._journal, self._record
        edition = journal.keep_file(_body(record["edition"]).encode())
        journal.put("name", "", "", self._name, json.dumps(self._name))
        contents = {"decimals": record["decimals"], "problems": record["problems"], "edition": edition}
        self._put("contents", "", "", contents)
        for name, value in _without(_DEFAULT_SETTINGS, self._policy).items():
            self._put("setting", "", name, value)
        if record["roster_file"]:
            digest = journal.keep_file(urlsafe_b64decode(record["roster_file"] + "=="))
            self._put("roster", "", digest, {"name": record["roster_name"], "digest": digest})

    def move_student(self, old: str, new: str, entry: Json) -> None:
        """`entry` is theirs in grades.json."""
        sql, name, theirs = self._journal.sql, self._name, "WHERE assignment = ? AND student = ?"
        for text, digest in sql(
            f"SELECT record, handout_digest FROM sheets {theirs} ORDER BY issue", name, old
        ):
            sheet = json.loads(text) | {"student": new}
            self._put("sheet", new, sheet["code"], sheet)
            sql("INSERT OR REPLACE INTO handouts VALUES (?, ?, ?)", name, new, digest)
        for salt, digest in sql(f"SELECT salt, digest FROM links {theirs}", name, old):
            self._put("link", new, "", {"salt": salt, "digest": digest})
        attempts = []
        for number, fingerprint, text, is_given_away in sql(_ATTEMPTS, name, old):
            attempt = _ATTEMPT_DEFAULTS | json.loads(text) | {"id": number, "fingerprint": fingerprint}
            late_for = self._policy["due"] if attempt["platform_says_late"] else None
            attempt |= {"student": new, "is_set_aside": bool(is_given_away), "late_for": late_for}
            self._put("attempt", new, fingerprint, _without(_ATTEMPT_DEFAULTS, attempt))
            attempts.append(attempt)
        rows = sql(f"SELECT record FROM decisions {theirs} ORDER BY id", name, old)
        decisions = [_DECISION_DEFAULTS | json.loads(each) | {"student": new} for (each,) in rows]
        latest = {(each["ruling"], each["variable"]): each for each in decisions}
        marks = self._move_decisions(decisions, latest, max((each["id"] for each in attempts), default=0))
        extension = latest.get(("extension", ""), {}).get("value")
        unmarked = list(self._unmarked(attempts, entry, extension)) if new else []
        if unmarked or marks:
            item = _body({"attempts": unmarked, "marks": marks})
            sql("INSERT INTO pending_marks VALUES (?, ?, ?)", name, new, item)

    def _move_decisions(
        self, decisions: list[Json], latest: dict[tuple[str, str], Json], last_attempt: int
    ) -> list[Json]:
        """Returns the marks and comments that stand, as only an engine can tie them to their answers."""
        marks, requests = [], Counter[str]()
        for each in decisions:
            ruling, variable, moved = each["ruling"], each["variable"], dict(each)
            if ruling in ("mark", "comment"):
                if latest[ruling, variable] is each and each["value"] is not None:
                    marks.append(each)
                    continue
                # It stays on record, and matches no answer.
                moved["basis"] = "replaced"
            elif ruling in ("appeal", "reply"):
                requests[variable] += ruling == "appeal"
                moved["basis"] = str(requests[variable])
            elif ruling == "dismiss":
                moved["value"] = float(last_attempt)
            key = f"{ruling}/{variable}/{moved['basis']}"
            self._put("decision", each["student"], key, _without(_DECISION_DEFAULTS, moved))
        return marks

    def _unmarked(self, attempts: list[Json], entry: Json, extension: str | None) -> Iterator[Json]:
        """Each readable attempt, with all that is known of what format 1 gave it."""
        # Attempts that came in after the report was written are not in it.
        known = [each for each in attempts[: entry.get("attempts", 0)] if not each["fault"]]
        reported = {each["id"]: self._reported(each, attempts, entry) for each in known}
        is_best_shown = self._policy["counts"] == "best" and any(reported.values())
        for each in (each for each in attempts if not each["fault"]):
            yield {
                "id": each["id"],
                "reported": reported.get(each["id"], {}),
                "was_outscored": is_best_shown and each["id"] in reported and not reported[each["id"]],
                "lateness": self._lateness(each, extension),
            }

    def _reported(self, attempt: Json, attempts: list[Json], entry: Json) -> Json:
        """The report's results by answer. Empty, unless it shows this very attempt."""
        results = {}
        for number, problem in self._record["problems"].items():
            if not (parts := (entry.get("problems") or {}).get(problem, {}).get("parts")):
                return {}
            for name, shown in parts.items():
                if shown["typed"] != _typed(attempt["answers"].get(f"q{number}_{name}", ""), shown):
                    return {}
                results[f"q{number}_{name}"] = {field: shown[field] for field in _REPORTED_FIELDS}
        # The same answers on another sheet are another attempt, and only the time tells them apart.
        sheets = {each["sheet"] for each in attempts if each["answers"] == attempt["answers"]}
        own, shown_time = _time(attempt["submitted_at"]), _time(entry.get("submitted_at"))
        return results if len(sheets) == 1 or (own and own.replace(microsecond=0) == shown_time) else {}

    def _lateness(self, attempt: Json, extension: str | None) -> tuple[str, int] | None:
        """Format 1's count of days late, with the deadline that it holds for, where format 2's differs.

        Format 1 went by 24 hours and not by the course's clock, and an extension always set a deadline.
        """
        due, grace = _time(self._policy["due"]), self._policy["grace_minutes"]
        deadline = max(filter(None, (due, _time(extension))), default=None)
        old = new = int(attempt["platform_says_late"] and not extension)
        if attempt["platform_says_late"] and due:
            new = int(deadline == due)
        if (submitted := _time(attempt["submitted_at"])) and deadline:
            submitted = submitted.replace(second=0, microsecond=0)
            overdue = submitted.timestamp() - deadline.timestamp()
            old = math.ceil(overdue / 86400) if overdue > grace * 60 else 0
            if due:
                end, start = (
                    each.astimezone(self._zone).replace(tzinfo=None) for each in (submitted, deadline)
                )
                new = max(1, math.ceil((end - start) / timedelta(days=1))) if old else 0
        terms = f"{deadline.timestamp() if due and deadline else None} {extension} {grace}"
        return None if old == new else (terms, old)


def _time(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def _typed(answer: str | Json, shown: Json) -> str:
    """As format 1's report gave it. An answer that is not text is code, with what came of running it."""
    text = answer if isinstance(answer, str) else answer["code"]
    could_be_blank = not isinstance(answer, str) or not text.strip(" \t\r\n.…\"'[],")
    is_empty = shown["verdict"] in ("blank", "marked") and not shown["typed"]
    return "" if is_empty and could_be_blank else text[:_LONGEST_TYPED]


def _keep_proof(database: Database) -> None:
    """The newest sheet's code shows which secret it came from, whatever secret.txt holds now."""
    for assignment, text in database.sql("SELECT assignment, record FROM sheets ORDER BY rowid DESC LIMIT 1"):
        sheet = json.loads(text)
        subject = json.dumps([assignment, sheet["student"], sheet["issue"], list(sheet["givens"].values())])
        database.sql(
            "INSERT INTO facts VALUES ('proof of the secret', ?)", json.dumps([subject, sheet["code"]])
        )
