"""Marks one upload exactly as `workings grade` would mark it in a download."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

import yaml

from workings.autograder.notebooks.document import salvage_sheet_codes
from workings.autograder.otter.report import Report, marked_report, ungraded_report
from workings.common.files import write_text
from workings.course.grades.scoring import Flag, Grade, grade_student
from workings.course.submissions.attempts import Instructions
from workings.course.submissions.downloads import take_in
from workings.platforms.downloads.submission import Submitter
from workings.platforms.systems.gradescope import METADATA, latest_due_date
from workings.store.assignment import Assignment
from workings.store.journal import ActionContext


def mark_upload(
    assignment: Assignment, upload: Path, metadata: Mapping[str, Any], run_unisolated: bool
) -> Report:
    """`metadata` is Gradescope's submission_metadata.json, and is empty elsewhere."""
    # Never the name, which a student can edit.
    emails = [str(user.get("email") or "").strip() for user in metadata.get("users") or []]
    if emails and not any(assignment.directory.match(Submitter("Gradescope", email=each)) for each in emails):
        return ungraded_report(
            f"Nobody on the roster of {assignment.name} has the email {' or '.join(emails)}, "
            "so there is no telling which numbers are yours. Ask your instructor to add it.",
            ["Put this email in the roster, run `workings generate`, and export the zip again."],
        )
    if emails:
        record = {upload.name: {"submitters": [{"email": each} for each in emails], **_extension(metadata)}}
        write_text(upload.parent / METADATA, yaml.safe_dump(record))
    created_at = metadata.get("created_at")
    instructions = Instructions(
        by_sheet_code=not emails,
        submitted_at=datetime.fromisoformat(created_at) if created_at else None,
        run_unisolated=run_unisolated,
        is_kept=False,
    )
    take_in(
        assignment,
        upload.parent if emails else upload,
        instructions,
        ActionContext("otter", "An upload came in."),
    )

    book = assignment.course.gradebook
    owners = [each for each in assignment.students if book.attempts(assignment.id, each.id)]
    grades = [grade_student(assignment, each) for each in owners]
    if not any(each.marked for each in grades):
        return _not_marked(assignment, grades)
    # A group gets one score, and the work is on one member's sheet.
    grade = max(grades, key=lambda each: (bool(each.marked), _is_own_sheet(assignment, each)))
    if len(grades) > 1:
        grade.notes.append(
            Flag(f"The upload belongs to {len(grades)} students. It is marked as this one's.", 0)
        )
    return marked_report(assignment, grade, _is_own_sheet(assignment, grade))


def _extension(metadata: Mapping[str, Any]) -> dict[str, str]:
    """Everyone has a due date of their own in Gradescope. It is an extension if it is after the class's."""
    own, usual = latest_due_date(metadata["users"]), latest_due_date([metadata])
    is_extended = own and (not usual or own.timestamp() > usual.timestamp())
    return {"due_date": str(own)} if is_extended else {}


def _is_own_sheet(assignment: Assignment, grade: Grade) -> bool:
    """True also of a notebook that has lost its code."""
    if not grade.attempt:
        return False
    codes = salvage_sheet_codes(assignment.course.gradebook.file(grade.attempt.digest))
    return not codes or grade.attempt.sheet in codes


def _not_marked(assignment: Assignment, grades: list[Grade]) -> Report:
    attempts = [each for grade in grades for each in grade.attempts]
    attempts += assignment.course.gradebook.attempts(assignment.id, "")
    if not attempts:
        return ungraded_report("No notebook was handed in.", [])
    stranger = (
        f"The notebook has no sheet code of {assignment.name}, so there is no telling whose numbers it uses. "
        "Hand in the notebook that you were given."
    )
    causes = dict.fromkeys(each.fault or stranger for each in attempts)
    return ungraded_report(" ".join(causes), [])
