"""Picks the notebooks out of one student's upload, within limits that apply to that upload alone."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from workings.platforms.downloads.archives import MAX_FILE_BYTES, Entry, UnreadableError, list_zip
from workings.platforms.downloads.submission import Submission

MAX_UPLOAD_BYTES = 300_000_000
MAX_UPLOAD_FILES = 200
MAX_NESTING = 3

_OTTER_FILES = re.compile(r"\.otter_log|__zip_filename__|.*\.otter", re.IGNORECASE)
_METADATA = re.compile(r"(submission_)?metadata\.(yml|json)")
# The first of these to match anything in an upload decides what is taken from it.
_PREFERENCES = [
    re.compile(pattern, re.IGNORECASE).search for pattern in (r"\.ipynb(\.json|\.txt)?\Z", r"\.py\Z", "")
]


@dataclass(frozen=True)
class Upload:
    """Files handed in together, each with a submission that has everything but its content."""

    files: list[tuple[Entry, Submission]]

    @property
    def size(self) -> int:
        return min(sum(entry.size for entry, _ in self.files), MAX_UPLOAD_BYTES)


def is_otter_file(name: str) -> bool:
    return bool(_OTTER_FILES.fullmatch(name))


def is_bookkeeping(name: str) -> bool:
    return is_otter_file(name) or bool(_METADATA.fullmatch(name))


def open_upload(upload: Upload) -> Iterator[Submission]:
    reported: set[str] = set()
    for is_wanted in _PREFERENCES:
        search = _Search(is_wanted)
        for submission in search.through(upload.files, depth=0):
            # Each search meets the same damaged zip, which should be reported only once.
            if submission.name not in reported:
                yield submission
            if submission.fault:
                reported.add(submission.name)
        if search.has_found or search.is_spent:
            return
    if not reported:
        yield replace(upload.files[0][1], fault="The zip holds no files.")


class _Search:
    def __init__(self, is_wanted: Callable[[str], object]) -> None:
        self.is_wanted = is_wanted
        self.bytes_left = MAX_UPLOAD_BYTES
        self.files_left = MAX_UPLOAD_FILES
        self.has_found = False

    @property
    def is_spent(self) -> bool:
        return self.bytes_left < 0 or self.files_left < 0

    def through(self, files: Sequence[tuple[Entry, Submission]], depth: int) -> Iterator[Submission]:
        # Zips come last, so that a huge one cannot use up the limit before the notebook beside it is read.
        for entry, submission in sorted(files, key=lambda file: file[0].is_zip):
            name = entry.parts[-1]
            if self.is_spent or is_bookkeeping(name) or not (entry.is_zip or self.is_wanted(name)):
                continue
            try:
                self._spend(entry)
                if entry.is_zip:
                    yield from self._inside(entry, submission, depth + 1)
                else:
                    self.has_found = True
                    yield replace(submission, content=entry.read())
            except UnreadableError as error:
                yield replace(submission, fault=str(error))

    def _inside(self, archive: Entry, outer: Submission, depth: int) -> Iterator[Submission]:
        if depth > MAX_NESTING:
            raise UnreadableError(f"It holds zips within zips more than {MAX_NESTING} deep.")
        with list_zip(archive) as entries:
            yield from self.through([(entry, _within(outer, entry)) for entry in entries], depth)

    def _spend(self, entry: Entry) -> None:
        self.files_left -= 1
        # A file past its own limit is never read whole.
        self.bytes_left -= entry.size if entry.size <= MAX_FILE_BYTES else 0
        if self.is_spent:
            raise UnreadableError(
                f"This file and the rest of its upload are past the limit for one student "
                f"({MAX_UPLOAD_FILES} files, {MAX_UPLOAD_BYTES // 10**6} MB). "
                "If the zip holds a whole class, grade it on its own."
            )


def _within(outer: Submission, entry: Entry) -> Submission:
    path = "/".join(entry.parts)
    own_name = "/".join([*outer.own_parts, path])
    return replace(outer, name=f"{outer.name}/{path}", own_name=own_name, saved_at=entry.saved_at)
