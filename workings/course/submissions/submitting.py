"""Work that a student sends through their link. It is in the gradebook before any of its code is run."""

import json
from dataclasses import replace
from datetime import datetime
from itertools import count
from typing import Any

from workings.autograder.notebook_answers import Collected, collect, find_typed, pending
from workings.autograder.notebooks.answers import Found, find_answers
from workings.autograder.notebooks.document import read_document
from workings.autograder.sandbox.runner import Sandbox
from workings.common.students import Student
from workings.course.submissions.answer_slots import slots_for
from workings.course.submissions.attempts import (
    Instructions,
    new_attempt,
    open_file,
    problems_in,
    with_written,
)
from workings.course.submissions.confirmation import Agreed, answered, ask_first
from workings.course.submissions.drafts import Draft, load_draft, parts_by_variable, same_as
from workings.course.submissions.eligibility import Eligibility, eligibility_of
from workings.course.submissions.ownership import find_owners
from workings.course.submissions.upload_dictionary import upload_dictionary
from workings.errors import WorkingsError
from workings.platforms.downloads.submission import Submission
from workings.store.assignment import Assignment
from workings.store.journal import ActionContext
from workings.store.policy import Policy
from workings.store.records import Attempt, problem_number
from workings.store.results.sheet_changes import added_to, sheet_answered
from workings.store.results.stored_results import mark_attempt, save_with_result

# Files that cannot be read and repeats cost no attempt, so something else must bound the room that they take.
MAX_FREE = 10
PAGE_FILE, PAPER_FILE = "typed in the page.json", "typed from paper.json"
_NOT_THEIRS = (
    "This notebook is not yours: it has someone else's numbers. "
    "Download your own notebook from this link, and answer in that."
)


def submit_notebook(
    assignment: Assignment,
    student: Student,
    name: str,
    content: bytes,
    moment: datetime,
    agreed: Agreed | None = None,
) -> Attempt:
    """If the attempt is not final, pass it to `run_code`. With `agreed`, it may raise MustConfirm."""
    _refuse_in_mastery(assignment)
    name = name.replace("\\", "/").rpartition("/")[2][-120:]
    submission = Submission("notebook" if name in ("", PAGE_FILE, PAPER_FILE) else name, content)
    document, codes, fault = open_file(submission)
    attempt = _attempt(assignment, student, submission, codes, fault, moment)
    if codes and attempt.sheet not in codes and not attempt.fault:
        # It is kept, so that staff see what was sent.
        refused = {"fault": _NOT_THEIRS, "flags": [_whose(assignment, codes)]}
        _commit(assignment, student, attempt.model_copy(update=refused), content)
        raise WorkingsError(f"This was not submitted, and it used no attempt. {_NOT_THEIRS}")
    if document and not attempt.fault:
        attempt = attempt.model_copy(update={"shown": problems_in(document)})
        attempt = with_written(attempt, document, find_answers(document, slots_for(assignment, attempt)))
    if not attempt.fault and not answered(attempt.answers):
        fault = "The notebook holds no answers. Save it, then upload it again."
        attempt = attempt.model_copy(update={"fault": fault})
    return _commit(assignment, student, attempt, content, agreed)


def _refuse_in_mastery(assignment: Assignment) -> None:
    if assignment.is_mastery:
        raise WorkingsError(
            "This homework is answered in the page, one problem at a time. Nothing was submitted."
        )


def _whose(assignment: Assignment, codes: list[str]) -> str:
    owners = sorted({owner[1] for code in codes if (owner := assignment.course.gradebook.sheet_owner(code))})
    code = f"the sheet code of {', '.join(owners)}" if owners else "a sheet code that is not this course's"
    return f"A notebook sent through this student's link carries {code}. It was refused."


def submit_page(
    assignment: Assignment, student: Student, version: str, moment: datetime, agreed: Agreed | None = None
) -> Attempt:
    """`version` is the reviewed draft's. If the attempt is not final, pass it to `run_code`."""
    _refuse_in_mastery(assignment)
    allowed = eligibility_of(assignment, student, moment)
    parts = parts_by_variable(assignment.sheet(allowed.sheet))
    draft = load_draft(allowed, parts)
    if version != draft.version:
        raise WorkingsError("Your answers have changed since you reviewed them, so nothing was submitted.")
    if not answered(draft.answers):
        raise WorkingsError("You have not answered anything yet, so nothing was submitted.")
    if (earlier := same_as(allowed, draft, parts)) and set(allowed.problems) <= earlier.problems_seen:
        return submit_again(assignment, student, earlier, moment, agreed)
    return submit_draft(allowed, draft, agreed)


def submit_draft(allowed: Eligibility, draft: Draft, agreed: Agreed | None, **fields: Any) -> Attempt:
    """As of the eligibility's moment. `fields` are those of the attempt that set it apart, as for a try."""
    assignment, student = allowed.assignment, allowed.grade.student
    # What a notebook's code gave is kept as it is, since the page does not hold the rest of that code.
    typed = _python_typed_in(assignment, draft.base) if draft.base else set()
    kept = {
        name: answer
        for name, answer in (draft.base.answers if draft.base else {}).items()
        if name in draft.answers and name not in {*draft.changed, *typed}
    }
    record = {"sheet": draft.sheet, "answers": draft.answers, "unchanged": sorted(kept)}
    if numbers := fields.get("numbers"):
        record["numbers"] = numbers.code
    elif added := added_to(assignment, allowed.sheet):
        record["added"] = list(map(str, added))
    content = json.dumps(record, indent=1, sort_keys=True).encode()
    attempt = _attempt(assignment, student, Submission(PAGE_FILE, content), [draft.sheet], "", allowed.moment)
    attempt = attempt.model_copy(update={"shown": allowed.problems, **fields})
    collected = pending(found_in(assignment, attempt, content))
    attempt = attempt.model_copy(update=vars(collected) | {"answers": collected.answers | kept})
    return _commit(assignment, student, attempt, content, agreed)


def submit_again(
    assignment: Assignment, student: Student, earlier: Attempt, moment: datetime, agreed: Agreed | None = None
) -> Attempt:
    """Makes an earlier submission the latest."""
    _refuse_in_mastery(assignment)
    content = assignment.course.gradebook.file(earlier.digest)
    attempt = _attempt(
        assignment, student, Submission(earlier.file_name, content), [earlier.sheet], "", moment
    )
    found = earlier.model_dump(include={"notes", "is_final", "fault", "shown"}) | {"answers": earlier.answers}
    return _commit(assignment, student, attempt.model_copy(update=found), content, agreed)


def found_in(assignment: Assignment, attempt: Attempt, content: bytes) -> Found:
    slots = slots_for(assignment, attempt)
    if attempt.file_name not in (PAGE_FILE, PAPER_FILE):
        return find_answers(read_document(attempt.file_name, content), slots)
    record = json.loads(content)
    unchanged, in_python = set(record.get("unchanged", ())), {each.variable for each in slots if each.is_code}
    # A changed answer may use the others, so they are run too. Tests of a cell are of the work above it.
    needed = unchanged & in_python if in_python & (record["answers"].keys() - unchanged) else set()
    kept = needed - {each.variable for each in slots if each.has_own_cell and not each.is_prose}
    found = find_typed(
        {name: text for name, text in record["answers"].items() if name not in unchanged - needed}, slots
    )
    written = {name: text for name, text in found.written.items() if name not in kept}
    return replace(found, written=written, kept=kept)


def _python_typed_in(assignment: Assignment, attempt: Attempt) -> set[str]:
    """These are run again with each submission, as an answer that they use may have changed."""
    if attempt.file_name != PAGE_FILE:
        return set()
    unchanged = json.loads(assignment.course.gradebook.file(attempt.digest)).get("unchanged", ())
    return {each.variable for each in slots_for(assignment, attempt) if each.is_code}.difference(unchanged)


def _attempt(
    assignment: Assignment,
    student: Student,
    submission: Submission,
    codes: list[str],
    fault: str,
    moment: datetime,
) -> Attempt:
    [owner] = find_owners(assignment, submission, codes, student, by_sheet_code=False)
    attempt = new_attempt(assignment, submission, owner, fault, Instructions(submitted_at=moment), moment)
    return attempt.model_copy(update={"by_link": True})


def _commit(
    assignment: Assignment, student: Student, attempt: Attempt, content: bytes, agreed: Agreed | None = None
) -> Attempt:
    book = assignment.course.gradebook
    file = book.files.compressed(content, upload_dictionary(assignment))
    stored_result = mark_attempt(assignment, attempt)
    with book.transaction():
        # Read again under the lock: solutions may have been released since the request began.
        current = assignment.fresh()
        allowed = eligibility_of(current, student, attempt.received_at, attempt.sheet)
        twins = [each for each in allowed.grade.attempts if _is_twin(each, attempt)]
        if twins and (attempt.fault or not allowed.gains_by_repeating(attempt)):
            # The same work was sent twice, as by a double click or a second try after a lost reply.
            return twins[-1]
        if attempt.numbers:
            allowed = allowed.at(problem_number(next(iter(attempt.answers))))
        if not attempt.is_automatic:
            _refuse_unless_allowed(allowed, attempt, is_repeat=bool(twins))
        if agreed and not attempt.fault:
            ask_first(allowed, attempt, agreed)
        attempt = attempt.model_copy(update={"fingerprint": _new_fingerprint(assignment, attempt)})
        book.files.add(file)
        if not attempt.fault:
            book.drafts.forget(attempt.sheet, answered(attempt.answers))
        who, why = (
            ("workings", "The time ran out.")
            if attempt.is_automatic
            else ("the student", "Work was handed in.")
        )
        return save_with_result(current, ActionContext(who, why, is_staff=False), attempt, stored_result)


def _new_fingerprint(assignment: Assignment, attempt: Attempt) -> str:
    """The same file may be handed in again, and must not take the place of its earlier record."""
    taken = {
        each.fingerprint for each in assignment.course.gradebook.every_attempt(assignment.id, attempt.student)
    }
    numbered = (f"{attempt.digest} link {number}" for number in count(len(taken)))
    return next(each for each in numbered if each not in taken)


def _is_twin(earlier: Attempt, attempt: Attempt) -> bool:
    """One set of numbers gets one try, as its solution is shown straight afterwards."""
    if earlier.numbers and attempt.numbers:
        return earlier.numbers.code == attempt.numbers.code
    return (earlier.digest, earlier.fault) == (attempt.digest, attempt.fault)


def _refuse_unless_allowed(allowed: Eligibility, attempt: Attempt, is_repeat: bool) -> None:
    refusal = allowed.closure if is_repeat else allowed.refusal
    if attempt.fault and len(allowed.grade.attempts) - len(allowed.submissions) >= MAX_FREE:
        refusal = refusal or attempt.fault
    if (
        is_repeat
        and len(allowed.submissions) - len({each.digest for each in allowed.submissions}) >= MAX_FREE
    ):
        refusal = refusal or f"You have gone back to earlier work {MAX_FREE} times. Please talk to your TA."
    if refusal:
        raise WorkingsError(f"This was not submitted. {refusal}")


def run_code(assignment: Assignment, attempt: Attempt, sandbox: Sandbox) -> bool:
    """Works from the stored file, so it can take up where a killed server left off.

    False when a later run could do better.
    """
    book = assignment.course.gradebook
    stored = book.attempt(assignment.id, attempt.student, attempt.fingerprint)
    if not stored or stored.is_final:
        return True
    # The limits may have changed while the attempt waited.
    collected = collect(
        found_in(assignment, stored, book.file(stored.digest)),
        sandbox.within(book.settings(assignment.id, Policy).limits),
        sheet_answered(assignment, stored),
    )
    context = ActionContext("workings", "The code in a submission was run.", is_staff=False)
    save_run(assignment, stored, collected, context)
    return collected.is_final


def save_run(assignment: Assignment, attempt: Attempt, collected: Collected, context: ActionContext) -> None:
    book = assignment.course.gradebook
    collected = replace(collected, answers=attempt.answers | collected.answers)
    if collected.answers == attempt.answers:
        return
    stored_result = mark_attempt(assignment, attempt.model_copy(update=vars(collected)))
    with book.transaction():
        # Staff may have set its time meanwhile, set it aside, or had it run.
        current = book.attempt(assignment.id, attempt.student, attempt.fingerprint)
        if current and current.digest == attempt.digest and (collected.is_final or not current.is_final):
            save_with_result(assignment, context, current.model_copy(update=vars(collected)), stored_result)


def receipt(attempt: Attempt) -> str:
    """The attempt's number in the gradebook, and the start of its file's SHA-256."""
    return f"{attempt.id}-{attempt.digest[:12]}"
