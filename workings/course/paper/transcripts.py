"""Finds a paper sheet by its code, and marks the answers that a TA has typed from it."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from workings.autograder.notebook_answers import collect, find_typed, slots_of
from workings.autograder.reading.typed_text import MAX_PROSE
from workings.autograder.sandbox.runner import Sandbox
from workings.common.progress import Progress, quietly
from workings.common.times import now
from workings.course.submissions.drafts import parts_by_variable, reading_of
from workings.course.submissions.submitting import PAPER_FILE
from workings.errors import WorkingsError, suggest
from workings.generators.handouts.sheet import Sheet
from workings.store.assignment import Assignment
from workings.store.journal import ActionContext
from workings.store.records import Attempt, Issued
from workings.store.results.stored_results import mark_attempt, save_with_result

# A code has none of these letters, so each is a misreading of a digit.
_LOOKALIKES = str.maketrans("OIL", "011")
_SHORTEST_CODE = 4


class Transcript(NamedTuple):
    # The sheet's code.
    sheet: str
    # By a part's name or number, such as q5_p or 5.4. An empty answer rubs out one that was typed before.
    answers: Mapping[str, str]


def find_sheet(assignment: Assignment, typed: str) -> Issued:
    """By its code or the start of it, in any case and spacing. A student's id or name gives their newest."""
    book = assignment.course.gradebook
    if student := assignment.student(typed.strip()):
        return book.sheets(assignment.id, student.id)[-1]
    plain = re.sub(r"[\W_]", "", typed).upper().translate(_LOOKALIKES)
    codes = book.sheet_codes(assignment.id)
    starts = tuple(each for each in (plain, plain.removeprefix("WK")) if len(each) >= _SHORTEST_CODE)
    found = [code for code in codes if code.removeprefix("WK").replace("-", "").startswith(starts)]
    if found[1:]:
        raise WorkingsError(f"Several sheets have a code that starts with `{typed}`. Type more of it.")
    if found:
        # This refuses a student who has been dropped.
        assignment.find_student((issued := book.sheet(found[0])).student)
        return issued
    if plain.startswith("WK"):
        raise WorkingsError(
            f"No sheet of {assignment.name} has the code `{typed}`. Check it, and the assignment."
        )
    return book.sheets(assignment.id, assignment.find_student(typed).id)[-1]


def part_names(sheet: Sheet) -> dict[str, str]:
    """Each part's name, by its number on the sheet."""
    return {
        f"{question.number}.{position}": question.variable(part)
        for question in sheet.questions
        for position, part in enumerate(question.parts, start=1)
    }


def entered(assignment: Assignment, issued: Issued) -> tuple[Attempt | None, dict[str, str]]:
    """What has been typed from this sheet so far."""
    book = assignment.course.gradebook
    attempt = book.attempt(assignment.id, issued.student, _fingerprint(issued))
    return attempt, json.loads(book.file(attempt.digest))["answers"] if attempt else {}


def _fingerprint(issued: Issued) -> str:
    """One sheet is one attempt, so typing it again corrects that attempt."""
    return f"paper {issued.code}"


def enter(
    assignment: Assignment,
    transcripts: Sequence[Transcript],
    submitted_at: datetime | None,
    context: ActionContext,
    progress: Progress = quietly,
) -> list[str]:
    """All of them or none. With no time, the work is on time, however late it is typed in."""
    book, ready, notes = assignment.course.gradebook, [], list[str]()
    with Sandbox(assignment.policy.limits, private=[assignment.course.folder]) as sandbox:
        for each in progress(transcripts, "Marking sheets"):
            issued = book.sheet(each.sheet)
            sheet, (old, earlier) = assignment.sheet(issued), entered(assignment, issued)
            answers = {
                name: text for name, text in (earlier | _by_name(sheet, issued, each.answers)).items() if text
            }
            if not (answers or old):
                raise WorkingsError(
                    f"No answer of {issued.student} was typed. For a blank sheet, give 0 for the whole."
                )
            content = json.dumps(
                {"sheet": issued.code, "answers": answers}, indent=1, sort_keys=True
            ).encode()
            attempt = Attempt(
                fingerprint=_fingerprint(issued),
                student=issued.student,
                sheet=issued.code,
                file_name=PAPER_FILE,
                digest=hashlib.sha256(content).hexdigest(),
                received_at=old.received_at if old else now(),
                submitted_at=submitted_at or (old.submitted_at if old else None),
                is_time_set=bool(old and old.is_time_set),
                id=old.id if old else 0,
                **vars(collect(find_typed(answers, slots_of(sheet)), sandbox, sheet)),
            )
            # Sending the same answers again is no regrade.
            is_same = old and old.digest == attempt.digest and old.is_final
            ready.append(
                (
                    attempt,
                    book.files.compressed(content),
                    None if is_same else mark_attempt(assignment, attempt),
                )
            )
            notes += _unreadable(sheet, issued, answers)
    with book.transaction():
        for attempt, file, result in ready:
            book.files.add(file)
            save_with_result(assignment, context, attempt, result)
    return notes


def _by_name(sheet: Sheet, issued: Issued, answers: Mapping[str, str]) -> dict[str, str]:
    names = part_names(sheet)
    spellings = (
        names | {name.lower(): name for name in names.values()} | {name: name for name in names.values()}
    )
    found = {}
    for typed, text in answers.items():
        if not (name := spellings.get(typed) or spellings.get(typed.lower())):
            raise WorkingsError(
                f"The sheet of {issued.student} has no part `{typed}`. {suggest(typed, names.values())}"
            )
        if len(text) > MAX_PROSE:
            raise WorkingsError(f"The answer {name} is longer than {MAX_PROSE:,} characters. Shorten it.")
        found[name] = text.strip()
    return found


def _unreadable(sheet: Sheet, issued: Issued, answers: Mapping[str, str]) -> Iterable[str]:
    parts = parts_by_variable(sheet)
    for number, name in part_names(sheet).items():
        if fault := reading_of(parts[name], answers.get(name, "")).fault:
            yield f"Warning: {number} of {issued.student} cannot be read. {fault} Check how it was typed."
