"""Decides whose work a file is, and which sheet it is marked against.

A TA's word comes first, then the platform's, then the sheet code, then the file's name.
"""

from dataclasses import dataclass, field

from workings.common.students import Student
from workings.platforms.downloads.submission import Submission
from workings.store.assignment import Assignment

ELSEWHERE = "This is a notebook of"
_CURE = "Give it to the right student, or set it aside."


@dataclass(frozen=True)
class Owner:
    # Empty if the file is nobody's.
    student: str
    sheet: str = ""
    is_doubtful: bool = False
    fault: str = ""
    flags: list[str] = field(default_factory=list)


def find_owners(
    assignment: Assignment,
    submission: Submission,
    codes: list[str],
    chosen: Student | None,
    by_sheet_code: bool,
) -> list[Owner]:
    """More than one only where the platform names a group."""
    book = assignment.course.gradebook
    known = {code: owner for code in codes if (owner := book.sheet_owner(code))}
    ours = {code: student for code, (name, student) in known.items() if name == assignment.id}
    elsewhere = "" if ours or not known else _elsewhere(assignment, next(iter(known.values()))[0])

    identity = assignment.directory.by_platform(submission)
    holders = [each.id for each in identity.students if each.id in ours.values()]
    if identity.is_team and len(holders) == 1 and not chosen:
        member = _named_owner(assignment, holders[0], ours, codes, elsewhere)
        member.flags.append(
            f"It comes from {identity.claim}. It counts for this member alone, "
            "as the others have other numbers."
        )
        return [member]
    if named := [chosen] if chosen else identity.students:
        owners = [_named_owner(assignment, each.id, ours, codes, elsewhere) for each in named]
        for stranger in () if chosen else identity.unmatched:
            owners[0].flags.append(
                f"The platform also names {stranger}, who matches no one student on the roster."
            )
        return owners
    if identity.claim and not (by_sheet_code and ours):
        flag = f"It comes from {identity.claim}, who matches no one student on the roster."
        if ours:
            holder = next(iter(ours.values()))
            flag += f" It carries the sheet code of {holder}."
        return [Owner("", flags=[f"{flag} {_CURE}"])]
    by_name = assignment.directory.by_file_name(submission)
    if ours:
        return [_code_owner(submission, ours, by_name)]
    if by_name:
        return [_named_owner(assignment, by_name.id, ours, codes, elsewhere)]
    cause = elsewhere or ("Its sheet code is not one of this course's." if codes else "It has no sheet code.")
    return [Owner("", flags=[f"{cause} {_CURE}"])]


def _elsewhere(assignment: Assignment, other: str) -> str:
    return f"{ELSEWHERE} `{assignment.course.gradebook.assignment_names().get(other, other)}`."


def _code_owner(submission: Submission, ours: dict[str, str], by_name: Student | None) -> Owner:
    code, student = next(iter(ours.items()))
    others = sorted({*ours.values(), *([by_name.id] if by_name else [])} - {student})
    opening = f"{submission.name} has the sheet code of {student}"
    flags = [f"{opening}, but its name or text also points to {each}. {_CURE}" for each in others]
    return Owner(student, code, is_doubtful=bool(others), flags=flags)


def _named_owner(
    assignment: Assignment, student: str, ours: dict[str, str], codes: list[str], fault: str
) -> Owner:
    issued = [each.code for each in assignment.course.gradebook.sheets(assignment.id, student)]
    own = [code for code in ours if code in issued]
    flags = [
        f"The notebook carries the sheet code of {other}. It is marked against this student's own numbers."
        for other in sorted(set(ours.values()) - {student})
    ]
    if codes and not ours and not fault:
        flags.append(
            "The notebook's sheet code is not one of this course's. "
            "It is marked against the student's own numbers."
        )
    if not own and len(issued) > 1:
        flags.append("The notebook does not say which of the student's sheets it is. The newest was used.")
    return Owner(student, own[0] if own else issued[-1], fault=fault, flags=flags)
