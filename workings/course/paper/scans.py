"""Scans and photos of a student's paper. Only staff see them."""

from workings.common.file_types import file_type
from workings.errors import WorkingsError
from workings.store.assignment import Assignment
from workings.store.decisions import decide, standing
from workings.store.journal import ActionContext
from workings.store.records import Decision, Ruling

MAX_BYTES = 25_000_000
# A browser shows these, and runs nothing in them as our page. An SVG picture could.
_MEDIA_TYPES = ("image/png", "image/jpeg", "image/webp", "application/pdf")


def attach(assignment: Assignment, student: str, name: str, content: bytes, context: ActionContext) -> None:
    if len(content) > MAX_BYTES:
        raise WorkingsError(f"{name} is larger than {MAX_BYTES // 10**6} MB. Scan it at a lower resolution.")
    if not (found := file_type(content)) or found.media_type not in _MEDIA_TYPES:
        raise WorkingsError(f"{name} is not a JPEG, PNG, WebP or PDF file. Save it as one of those.")
    book = assignment.course.gradebook
    file = book.files.compressed(content)
    with book.transaction():
        book.files.add(file)
        decide(assignment, context, Ruling.SCAN, name, student, variable=file.digest, terms=found.media_type)


def remove(assignment: Assignment, student: str, digest: str, context: ActionContext) -> None:
    decide(assignment, context, Ruling.SCAN, None, student, variable=digest)


def scans_of(assignment: Assignment, student: str) -> list[Decision]:
    """In the order that they were attached. `variable` is the digest of each, and `terms` its type."""
    return [each for each in standing(assignment, student).values() if each.ruling is Ruling.SCAN]
