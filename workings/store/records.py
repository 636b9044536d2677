"""The records in the journal. A grade is a student's stored results, with people's decisions on top."""

import hashlib
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from workings.autograder.marking.computed_answers import Computed
from workings.autograder.marking.results import PartResult
from workings.solutions.definition.catalog import Problem
from workings.store.migrations.old_wording import reworded


def problem_number(variable: str) -> int:
    """Of an answer's name, such as q5_p."""
    return int(variable[1:].partition("_")[0])


class _Record(BaseModel):
    model_config = ConfigDict(
        frozen=True, ser_json_bytes="base64", val_json_bytes="base64", ser_json_inf_nan="constants"
    )


class Edition(_Record):
    """The problem files that marking uses. An edit to the originals changes no mark until a regrade."""

    # By set, then by file name.
    files: dict[str, dict[str, bytes]]


class Pool(_Record):
    """Each student gets `pick` of these problems."""

    pick: int
    numbers: list[int]


class Contents(_Record):
    """What an assignment asks."""

    decimals: int
    # The id of the problem with each number.
    problems: dict[int, str]
    pools: list[Pool] = []
    # The digest of the Edition, which is kept among the files.
    edition: str
    # Its parts say what form and how many figures they need. Release 0.2 printed neither, and stored no such
    # field, so its sheets are held to neither until a regrade.
    has_instructions: bool = False

    @cached_property
    def digest(self) -> str:
        stored = self.model_dump_json(exclude=None if self.has_instructions else {"has_instructions"})
        return hashlib.sha256(stored.encode()).hexdigest()[:16]


class RosterRecord(_Record):
    """A roster file that was enrolled. It is often the platform's grade sheet too."""

    name: str
    digest: str


class Link(_Record):
    salt: str
    digest: str


class Issued(_Record):
    """One sheet, as it was handed out."""

    code: str
    student: str
    # 1 for a student's first sheet, 2 once it is reissued, and so on.
    issue: int
    issued_at: datetime
    # By problem id. Of a pool, only the problems that were drawn are here.
    givens: dict[str, dict[str, Any]]
    orders: dict[str, dict[str, list[str]]]
    # By `set/block`. A try at one problem has shared numbers of its own, which are by the problem's id.
    shared: dict[str, dict[str, Any]]
    # By problem id, the values of its steps in Python. Of a large one there is only a digest.
    stored: dict[str, dict[str, str]] = {}

    def shared_by(self, problem: Problem) -> dict[str, Any] | None:
        return self.shared.get(problem.id, self.shared.get(problem.block))


class Attempt(_Record):
    id: int = 0
    # It identifies the file, so that taking the same one in again adds no attempt.
    fingerprint: str = ""
    # Empty for a file that could not be matched to anyone.
    student: str
    # The sheet that it is marked against.
    sheet: str = ""
    file_name: str
    digest: str
    received_at: datetime
    submitted_at: datetime | None = None
    # Staff set that time, so the platform's no longer counts.
    is_time_set: bool = False
    # The student sent it through their personal link.
    by_link: bool = False
    # Orders attempts that have the same time.
    rank: list[float] = []
    platform_says_late: bool = False
    # The deadline that held when the platform said so.
    late_for: datetime | None = None
    # It has no time, so it may be older than work that came through the student's link.
    is_undated: bool = False
    # Staff have stopped it from counting, or given it to another student.
    is_set_aside: bool = False
    # It may be someone else's, so any other attempt counts ahead of it.
    is_doubtful: bool = False
    # Why the file could not be read.
    fault: str = ""
    answers: dict[str, Annotated[str | Computed, Field(union_mode="left_to_right")]] = {}
    # The numbers of the problems that the student had in front of them, answered or not.
    shown: list[int] = []
    # Set for a try at one problem of a mastery homework. It holds that problem alone.
    numbers: Issued | None = None
    # The server handed it in when the student's time ran out.
    is_automatic: bool = False
    # False if its code should be run again when the chance comes.
    is_final: bool = True
    # For the student and the TA.
    notes: Annotated[list[str], AfterValidator(reworded)] = []
    # For the TA alone, as they may name other students.
    flags: Annotated[list[str], AfterValidator(reworded)] = []

    @property
    def can_be_marked(self) -> bool:
        return bool(self.student and not self.fault)

    @property
    def problems_seen(self) -> set[int]:
        return {*self.shown, *map(problem_number, self.answers)}

    @property
    def trouble(self) -> str:
        return " ".join([self.fault, *self.flags]).strip()


class StoredResult(_Record):
    """The engine's marks for one attempt. Only a regrade puts another in its place."""

    # The digest of the Contents, and the version of the engine's rules.
    contents: str
    rules: int
    # By problem number, then by part.
    results: dict[int, dict[str, PartResult]]
    # Problems that came onto the sheet, and that this work never had. They have no results.
    unseen: list[int] = []
    # The results of problems that the work did have, and that have left the sheet.
    withdrawn: dict[int, dict[str, PartResult]] = {}
    # Follow-through marks that wait for a person, and why.
    held: list[str] = []
    doubt: str = ""
    # Days late by an earlier release's count. It holds for as long as the deadline named with it does.
    lateness: tuple[str, int] | None = None
    # Another attempt was the best by an earlier release's marks, so this one cannot count until a regrade.
    was_outscored: bool = False


class Ruling(StrEnum):
    MARK = "mark"
    COMMENT = "comment"
    # A mark for the whole assignment, where no work could be read.
    TOTAL = "total"
    FOLLOW_THROUGH = "follow-through"
    EXTENSION = "extension"
    SECTION_DUE = "section's deadline"
    SECTION_OPENS = "section's opening"
    # A student started the clock of a timed quiz. Its basis is their sheet's code.
    START = "start"
    # More time for a timed quiz: minutes if it is given before the start, and the new end if after.
    EXTRA_MINUTES = "extra minutes"
    TIME_UNTIL = "time until"
    # A scan or photo of work on paper. Its variable is the file's digest, and its value the file's name.
    SCAN = "scan"
    EXCUSE = "excuse"
    ATTEMPT = "attempt"
    EXTRA_ATTEMPTS = "extra attempts"
    # Only courses from format 1 have these four. Other entries of the journal now record such changes.
    REISSUE = "reissue"
    REGRADE = "regrade"
    SETTINGS = "settings"
    NEW_LINK = "new link"
    # A student asks for a part to be looked at again, and staff answer.
    APPEAL = "appeal"
    REPLY = "reply"
    # A note in the review queue has been dealt with.
    DISMISS = "dismiss"


class Decision(_Record):
    """Something that a person decided. The latest of its kind holds, and a value of None withdraws it."""

    ruling: Ruling
    # Empty if it concerns the whole class.
    student: str = ""
    # What it is about: an answer's name such as q5_p, a section, or a note.
    variable: str = ""
    value: float | str | None
    # Which answer, or which request, the person was looking at. Each has decisions of its own.
    basis: str = ""
    # A digest of the rubric and the points that they saw.
    terms: str = ""
    # The mark was suggested, or was carried over to this answer by format 1.
    origin: str = ""
    # The attempt that a regrade request is about.
    attempt: int = 0
    # A mark for the whole loses the late penalty, by this time or else by that of the student's files.
    # Release 0.2 took nothing off such marks, and stored neither field.
    may_be_late: bool = False
    submitted_at: datetime | None = None
    who: str
    when: datetime
    why: str
