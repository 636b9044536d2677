"""A zip of a whole course folder, which is safe to make while the course is in use."""

import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

from workings.common.files import SCRATCH_PREFIXES, draft_prefix, remove_abandoned_drafts, replacing
from workings.errors import WorkingsError
from workings.store.course import GRADEBOOK_FILE, Course
from workings.store.gradebook import Gradebook
from workings.store.outbox import Outbox
from workings.store.serving import LOCK_FILE
from workings.store.sqlite.database import Database


def write_backup(course: Course, out: Path) -> list[str]:
    """Returns notes for the instructor."""
    if out.suffix.lower() != ".zip":
        raise WorkingsError(f"{out} must end in .zip. Rename it.")
    remove_abandoned_drafts(course.folder)
    course.gradebook.database.check_integrity()
    notes = ["It holds the secret and every student's work, so keep it private.", *course.warnings()]
    with (
        tempfile.TemporaryDirectory(prefix=draft_prefix(), dir=course.folder) as scratch,
        replacing(out) as draft,
    ):
        course.gradebook.database.copy_to(Path(scratch) / GRADEBOOK_FILE)
        with closing(Gradebook(Database(Path(scratch) / GRADEBOOK_FILE))) as copy:
            Outbox(copy).mark_as_copy()
            # Without the running server's mark, the server notices if this is copied over its gradebook.
            copy.sql("PRAGMA application_id = 0")
            copy.sql("PRAGMA journal_mode = DELETE")
        with zipfile.ZipFile(
            draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as zip_:
            zip_.write(Path(scratch) / GRADEBOOK_FILE, GRADEBOOK_FILE)
            for path in sorted(course.folder.rglob("*")):
                name = path.relative_to(course.folder)
                if _belongs(name) and path.resolve() != out.resolve():
                    _add(zip_, path, name)
                    if path.is_symlink() and path.is_dir():
                        notes.append(f"{name} is a link, so the files in it are left out. Back them up too.")
    return notes


def _belongs(name: Path) -> bool:
    """The live gradebook and its log are left out, as the copy stands for them."""
    is_live = str(name) in (f"{GRADEBOOK_FILE}{suffix}" for suffix in ("", "-wal", "-shm", "-journal"))
    return (
        not is_live
        and name.name != LOCK_FILE
        and not any(part.startswith(SCRATCH_PREFIXES) for part in name.parts)
    )


def _add(archive: zipfile.ZipFile, path: Path, name: Path) -> None:
    try:
        archive.write(path, name)
    except FileNotFoundError:
        # A report that was replaced or removed meanwhile can be written again.
        return
