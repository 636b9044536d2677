"""Gives each student on a roster a sheet, stores it, and writes the handout."""

import hashlib
import hmac
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from workings.autograder.assignment import Assignment, Progress, block_name, edition_of, in_batches, quietly
from workings.autograder.course import GRADEBOOK_FILE, SECRET_FILE, Course
from workings.autograder.decisions import Author, due_date, standing
from workings.autograder.files import write_text
from workings.autograder.platforms.roster import Student, file_stem
from workings.autograder.records import AssignmentRecord, Issued, Ruling
from workings.autograder.times import now, show_time
from workings.generators.draw import Drawer
from workings.generators.handout import homework_notebook
from workings.generators.sheet import Question, Sheet
from workings.problems.catalog import COURSE_FILE, DEFAULT_SET, PROBLEMS_FOLDER, Problem, numbered
from workings.problems.errors import WorkingsError
from workings.solutions.graph import graph_of
from workings.solutions.rounding import DEFAULT_DECIMALS

# Crockford's base 32, which has no letters that look like digits.
_CODE_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_BATCH = 25


def prepare(
    course: Course, name: str, problems: Sequence[Problem], decimals: int | None, start_over: bool
) -> Assignment:
    """Opens the assignment, or makes it. With no problems, it keeps its own or takes the default set."""
    book = course.gradebook
    with book.transaction():
        record = book.assignment(name)
        if record and start_over:
            if book.has_attempts(record.name):
                raise WorkingsError(f"`{name}` has submissions, so it cannot start over. Use a new name.")
            for handout in (course.folder / record.name / "handouts").glob("*.ipynb"):
                handout.unlink()
            book.delete_assignment(record.name)
        elif record and book.sheet_codes(record.name):
            _check_unchanged(record, problems, decimals)
            return Assignment(course, record)
        kept = (
            [course.catalog.problem(each) for each in record.problems.values()]
            if record and not problems
            else []
        )
        fresh = _new_record(name, problems or kept or course.catalog.set(DEFAULT_SET).problems, decimals)
        fresh = fresh.model_copy(update={"name": record.name, "policy": record.policy} if record else {})
        book.save_assignment(fresh)
    return Assignment(course, fresh)


def _check_unchanged(record: AssignmentRecord, problems: Sequence[Problem], decimals: int | None) -> None:
    same_problems = not problems or {each.id for each in problems} == set(record.problems.values())
    if not same_problems or decimals not in (None, record.decimals):
        raise WorkingsError(
            f"`{record.name}` was issued with {'other decimals' if same_problems else 'other problems'}. "
            "Use a new name, or add --start-over if nobody has had a handout yet."
        )


def _new_record(name: str, problems: Sequence[Problem], decimals: int | None) -> AssignmentRecord:
    spaceless = name.replace(" ", "_")
    is_safe = re.fullmatch(r"\w([\w .-]{0,58}\w)?", name) and (
        not name.isascii() or file_stem(spaceless) == spaceless
    )
    if not is_safe or name.lower() in (PROBLEMS_FOLDER, COURSE_FILE, SECRET_FILE, GRADEBOOK_FILE):
        raise WorkingsError(f"`{name}` cannot be the name of an assignment's folder. Use a name like hw5.")
    # A fault in a definition must stop the job before anything is stored.
    for problem in problems:
        graph_of(problem)
    return AssignmentRecord(
        name=name,
        decimals=DEFAULT_DECIMALS if decimals is None else decimals,
        problems={number: problem.id for number, problem in numbered(problems).items()},
        edition=edition_of(problems),
    )


def enrol(assignment: Assignment, students: Sequence[Student]) -> list[Student]:
    """Adds new students and updates the rest. Nobody is removed: those not in this roster come back."""
    book = assignment.course.gradebook
    with book.transaction():
        known = {each.id.casefold(): each for each in book.students(assignment.name)}
        listed = {each.id.casefold() for each in students}
        absent = [each for folded, each in known.items() if folded not in listed]
        by_trait = {trait: each for each in absent for trait in _traits(each)}
        for student in students:
            if old := known.get(student.id.casefold()):
                student = replace(
                    student,
                    id=old.id,
                    email=student.email or old.email,
                    aliases=old.aliases | student.aliases,
                )
            elif twin := next((by_trait[trait] for trait in _traits(student) if trait in by_trait), None):
                raise WorkingsError(
                    f"{student.name or 'A student'} has the id "
                    f"{student.id} in this roster, but was given a sheet as "
                    f"{twin.id}. A spreadsheet may have dropped leading zeros. "
                    "Restore the ids, then run this again."
                )
            book.save_student(assignment.name, student)
    return absent


def _traits(student: Student) -> list[str]:
    return [f"id {student.id.lstrip('0')}", *([f"email {student.email.casefold()}"] if student.email else [])]


@dataclass(frozen=True)
class _Handout:
    student: Student
    issued: Issued
    sheet: Sheet
    is_new: bool


def write_handouts(assignment: Assignment, progress: Progress = quietly) -> int:
    """Returns how many sheets are new."""
    students = assignment.course.gradebook.students(assignment.name)
    handouts = (_handout(assignment, student) for student in progress(students, "Writing handouts"))
    new = 0
    for batch in in_batches(handouts, lambda each: len(each) >= _BATCH):
        _deliver(assignment, batch)
        new += sum(each.is_new for each in batch)
    return new


def reissue(assignment: Assignment, student: Student, author: Author) -> None:
    """Gives one student new numbers. Work on an earlier sheet is still marked against that sheet."""
    book = assignment.course.gradebook
    with book.transaction():
        issue = len(book.sheet_codes(assignment.name, student.id)) + 1
        handout = _draw(assignment, student, issue)
        book.add_sheet(assignment.name, handout.issued)
        author.decide(assignment, Ruling.REISSUE, handout.issued.code, student)
    _deliver(assignment, [handout])


def _handout(assignment: Assignment, student: Student) -> _Handout:
    if issued := assignment.current_sheet(student):
        return _Handout(student, issued, assignment.sheet(issued), is_new=False)
    return _draw(assignment, student, issue=1)


def _draw(assignment: Assignment, student: Student, issue: int) -> _Handout:
    secret = assignment.course.secret
    drawer = Drawer(("student", secret, assignment.name, student.id, issue), assignment.record.decimals)
    sheet = Sheet([Question(number, drawer.key(problem)) for number, problem in assignment.problems.items()])
    keys = [question.key for question in sheet.questions]
    # The problems are in the code, so a handout from before --start-over is not taken for a new one.
    subject = json.dumps([assignment.name, student.id, issue, [key.variant.givens for key in keys]])
    letters = "".join(
        _CODE_ALPHABET[byte % 32] for byte in hmac.digest(secret.encode(), subject.encode(), "sha256")
    )
    issued = Issued(
        code="-".join(["WK", *(letters[start : start + 4] for start in range(0, 16, 4))]),
        student=student.id,
        issue=issue,
        issued_at=now(),
        givens={key.problem.id: key.variant.givens for key in keys},
        orders={key.problem.id: key.variant.orders for key in keys if key.variant.orders},
        shared={block_name(key.problem): key.variant.shared for key in keys if key.variant.shared},
    )
    return _Handout(student, issued, sheet, is_new=True)


def _deliver(assignment: Assignment, handouts: list[_Handout]) -> None:
    book = assignment.course.gradebook
    notebooks = [_render(assignment, each) for each in handouts]
    # Stored first: no handout may exist whose numbers the gradebook lacks.
    with book.transaction():
        for each in handouts:
            if each.is_new:
                book.add_sheet(assignment.name, each.issued)
    with book.transaction():
        for each, notebook in zip(handouts, notebooks, strict=True):
            path = assignment.path_for(each.student, "handouts", ".ipynb")
            digest = hashlib.sha256(notebook.encode()).hexdigest()
            # An unchanged handout is left alone, in case someone has been trying it out in place.
            if digest != book.handout_digest(each.issued.code) or not path.exists():
                write_text(path, notebook)
                book.save_handout_digest(each.issued.code, digest)


def _render(assignment: Assignment, handout: _Handout) -> str:
    student = handout.student
    due = show_time(due_date(assignment, standing(assignment, student)), assignment.course.zone)
    name, code = student.name or student.id, handout.issued.code
    return homework_notebook(handout.sheet, assignment.title, name, code, due, assignment.record.for_otter)
