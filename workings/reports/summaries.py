"""The summary of one student's grade that class reports are built from."""

import sys
from bisect import bisect
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from pydantic import BaseModel

from workings.autograder.marking.results import RIGHT, PartResult, Slip, Verdict
from workings.common.files import file_stem
from workings.common.students import Student
from workings.course.grades.regrade_requests import appeals_in
from workings.course.grades.scoring import Grade, Status
from workings.reports.copying.borrowed_answers import Wrong, unexplained
from workings.reports.copying.shared_answers import Chain, chains_of
from workings.reports.queue import dismissed_in, sorted_notes
from workings.store.records import Decision, Issued

# Reports colour a mark by its share of the points. These are the least for each shade but the first.
SHADES = (1e-9, 0.5, 0.75, 1 - 1e-9)
_LONGEST_ANSWER = 40


class Made(NamedTuple):
    """A named mistake."""

    problem: int
    mistake: str
    part: str


class Undeclared(NamedTuple):
    """A wrong answer that none of the author's mistakes explains, with the slips that fit it."""

    problem: int
    part: str
    slips: tuple[Slip, ...]
    # The fit is too good for chance, so the student has been given a diagnosis.
    is_diagnosed: bool
    answer: str


@dataclass(frozen=True, slots=True)
class Row:
    student: Student
    status: Status
    score: float | None
    max_score: float
    pending: float
    penalty: float
    days_late: int
    is_excused: bool
    due: datetime | None
    submitted_at: str
    attempts: int
    flags: list[str]
    # For each of the assignment's problems: the points earned, and those that have been decided.
    earned: list[float]
    decided: list[float]
    mistakes: list[Made]
    undeclared: list[Undeclared]
    # The answers that were left blank, by their names on the handout.
    blank: list[str]
    prose_waiting: list[str]
    # How many follow-through marks wait for a person.
    held: int
    # Flags and stuck answers that wait, those that have been dealt with, and the ids of all such notes.
    notes: list[str]
    dealt_with: list[str]
    dismissed: list[str]
    appeals: list[Decision]
    # The contents and the sheet that its stored ranges are for.
    sheet: str
    wrong: list[Wrong]
    chains: list[Chain]
    # None until the class's sheets have been searched.
    lookalikes: list[str] | None

    @property
    def page(self) -> str:
        return f"{file_stem(self.student.id)}.html"

    @property
    def standing(self) -> str:
        """Each student has one of these, so their counts add up to the class."""
        return "excused" if self.is_excused else self.status

    @property
    def has_score(self) -> bool:
        """Where all that could earn a mark awaits a person, 0 would be false."""
        return self.score is not None and not (self.pending and not self.score and not self.penalty)

    @property
    def problem_scores(self) -> list[float | None]:
        """None where the problem has nothing but pending points, or was not graded."""
        return [each if decided else None for each, decided in zip(self.earned, self.decided, strict=True)]

    @property
    def marks_in_brief(self) -> str:
        """For each problem, its shade's digit and then the points, with commas between."""
        return ",".join(map(_in_brief, self.earned, self.decided))


class Score(BaseModel):
    """The few fields of a stored Row that a total needs. Reading only these is quicker."""

    status: Status
    score: float | None
    max_score: float
    pending: float
    is_excused: bool
    due: datetime | None


@lru_cache(maxsize=1024)
def _in_brief(earned: float, decided: float) -> str:
    return f"{bisect(SHADES, earned / decided)}{round(earned, 1):g}" if decided else ""


def summarise(grade: Grade, issued: Issued, prose: set[str], old: Row | None) -> Row:
    """`issued` is the sheet of the work that counts, or else the newest. `prose` names the prose answers."""
    assignment, results = grade.assignment, grade.results
    wrong = unexplained(grade.stored_result.results) if grade.stored_result else []
    problems = [results.get(number) for number in assignment.problems]
    givens = {
        number: (issued.givens[each.id], issued.shared_by(each))
        for number, each in assignment.problems_on(issued).items()
    }
    moment = grade.attempt.submitted_at if grade.attempt else None
    sheet = f"{assignment.contents.digest} {grade.attempt.sheet if grade.attempt else issued.code}"
    is_known = old and (old.sheet, old.wrong) == (sheet, wrong)
    notes, dealt_with = sorted_notes(grade, prose)
    lost = _wrong_answers(grade)
    return Row(
        student=grade.student,
        status=grade.status,
        score=grade.score,
        max_score=grade.max_score,
        pending=grade.pending,
        penalty=grade.penalty,
        days_late=grade.days_late,
        is_excused=grade.is_excused,
        due=grade.due,
        submitted_at=moment.astimezone(assignment.course.zone).isoformat(timespec="seconds")
        if moment
        else "",
        attempts=len(grade.attempts),
        flags=grade.flags,
        earned=[each.score if each else 0 for each in problems],
        decided=[each.max_score - each.pending if each else 0 for each in problems],
        mistakes=[Made(number, each.mistake, name) for number, name, each in lost if each.mistake],
        undeclared=[
            Undeclared(number, name, each.slips, bool(each.diagnosis), each.read_as[:_LONGEST_ANSWER])
            for number, name, each in lost
            if each.slips or (each.verdict is Verdict.INCORRECT and not each.mistake)
        ],
        blank=[
            sys.intern(variable) for variable, each in grade.parts.items() if each.verdict is Verdict.BLANK
        ],
        prose_waiting=[
            # A large class waits on the same few names.
            sys.intern(variable)
            for variable, each in grade.parts.items()
            if variable in prose and (each.score is None or variable in grade.judged.to_confirm)
        ],
        held=len(grade.judged.held),
        notes=notes,
        dealt_with=dealt_with,
        dismissed=dismissed_in(grade),
        appeals=[each.request for each in appeals_in(grade.decisions.values()) if not each.reply],
        sheet=sheet,
        wrong=wrong,
        chains=chains_of(grade.stored_result.results, givens) if grade.stored_result else [],
        lookalikes=old.lookalikes if old and is_known else None if wrong else [],
    )


def _wrong_answers(grade: Grade) -> list[tuple[int, str, PartResult]]:
    """By problem and part, as the engine judged them. One that a person has given full marks for is none."""
    return [
        (number, name, each.automatic or each)
        for number, problem in grade.results.items()
        for name, each in problem.parts.items()
        if each.verdict not in RIGHT and (each.verdict, each.score) != (Verdict.MARKED, each.max_score)
    ]
