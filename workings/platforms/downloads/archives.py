"""Lists the files of a folder or a zip alike, and reads them within limits. Nothing is written to disk."""

import io
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import IO

from workings.solutions.data_files.decoding import decode

MAX_FILE_BYTES = 100_000_000
MAX_ENTRIES = 200_000

_CLUTTER = {"__macosx", ".ipynb_checkpoints", "__pycache__", ".git", ".ds_store", "thumbs.db", "desktop.ini"}
_LONGEST_NAME = 500
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)
_LINK = "It is a link or a device, and those are not followed."


class UnreadableError(Exception):
    """A file's bytes cannot be read. The message is a sentence that says why."""


@dataclass(frozen=True)
class Entry:
    parts: tuple[str, ...]
    size: int
    saved_at: datetime | None
    open: Callable[[], IO[bytes]]
    fault: str = ""
    is_on_disk: bool = False

    @property
    def is_zip(self) -> bool:
        return self.parts[-1].lower().endswith(".zip")

    def read(self) -> bytes:
        if self.fault:
            raise UnreadableError(self.fault)
        if self.size > MAX_FILE_BYTES:
            raise UnreadableError(f"It is larger than {MAX_FILE_BYTES // 10**6} MB, the limit for one file.")
        # Asking for a size bounds the memory used, even where a zip understates it.
        with _explained(), self.open() as file:
            return file.read(self.size + 1)


def file_entry(path: Path, parts: tuple[str, ...], status: os.stat_result) -> Entry:
    try:
        saved_at = datetime.fromtimestamp(status.st_mtime, UTC)
    except (OSError, OverflowError, ValueError):
        saved_at = None
    fault = "" if stat.S_ISREG(status.st_mode) else _LINK
    shown = tuple(map(_printable, parts))
    return Entry(shown, status.st_size, saved_at, lambda: path.open("rb"), fault, is_on_disk=True)


def list_folder(root: Path) -> list[Entry]:
    entries: list[Entry] = []
    with _explained():
        waiting = list(root.iterdir())
    while waiting:
        path = waiting.pop()
        if _is_clutter(path.name):
            continue
        parts = path.relative_to(root).parts
        try:
            with _explained():
                status = path.lstat()
                if stat.S_ISDIR(status.st_mode):
                    waiting.extend(path.iterdir())
                else:
                    entries.append(file_entry(path, parts, status))
        except UnreadableError as error:
            entries.append(Entry(tuple(map(_printable, parts)), 0, None, io.BytesIO, str(error)))
        _check_count(len(entries))
    return sorted(entries, key=lambda entry: entry.parts)


@contextmanager
def list_zip(entry: Entry) -> Iterator[list[Entry]]:
    """The files in a zip, readable until the block ends."""
    with _explained():
        file = entry.open() if entry.is_on_disk and not entry.fault else _in_memory(entry)
    with file:
        with _explained():
            archive = zipfile.ZipFile(file)
        _check_count(len(archive.infolist()))
        members = [_member(archive, info) for info in archive.infolist()]
        files = (each for each in members if each.parts and not any(map(_is_clutter, each.parts)))
        yield sorted(files, key=lambda each: each.parts)


def _in_memory(entry: Entry) -> IO[bytes]:
    content = entry.read()
    # Entries are counted by their signature first, as listing millions of them would itself exhaust memory.
    _check_count(content.count(b"PK\x01\x02"))
    return io.BytesIO(content)


def _member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Entry:
    """An entry with no parts stands for a folder."""
    name = _member_name(info).replace("\\", "/")
    parts = () if name.endswith("/") else tuple(part for part in name.split("/") if part not in ("", "."))
    try:
        saved_at = datetime(*info.date_time)
    except ValueError:
        saved_at = None
    fault = ""
    if stat.S_ISLNK(info.external_attr >> 16):
        fault = _LINK
    elif info.flag_bits & _ENCRYPTED:
        fault = "It is in a zip that needs a password."
    elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # zipfile puts no bound on the memory that the other methods take.
        fault = "It is in a zip with an unusual kind of compression. Unzip it first."
    return Entry(tuple(map(_printable, parts)), info.file_size, saved_at, partial(archive.open, info), fault)


def _member_name(info: zipfile.ZipInfo) -> str:
    if info.flag_bits & _UTF8_NAME or info.filename.isascii():
        return info.filename
    # macOS writes names in UTF-8 without saying so, and zipfile then reads them as code page 437.
    return decode(info.orig_filename.encode("cp437"), legacy="cp437")


def _printable(name: str) -> str:
    if len(name) > _LONGEST_NAME:
        name = f"{name[: _LONGEST_NAME // 2]}…{name[-_LONGEST_NAME // 2 :]}"
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", name)


def _is_clutter(name: str) -> bool:
    return name.lower() in _CLUTTER or name.startswith("._")


def _check_count(count: int) -> None:
    if count > MAX_ENTRIES:
        raise UnreadableError(f"It holds more than {MAX_ENTRIES:,} files.")


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except _ZIP_ERRORS:
        raise UnreadableError("The zip is damaged, or is not a zip.") from None
    except OSError as error:
        raise UnreadableError(f"It cannot be read ({error.strerror}).") from None
