"""Names files safely, and writes them so that a killed run leaves either the old file or the new one."""

import hashlib
import os
import re
import shutil
import socket
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from workings.errors import WorkingsError

# Release 0.2 kept a copy of the gradebook under the second of these during a preview.
SCRATCH_PREFIXES = (".draft-", ".rehearsal-")
_HOST = hashlib.sha256(socket.gethostname().encode(errors="replace")).hexdigest()[:6]
_OWNER = re.compile(r"\.draft-on-(\w{6})-(\d{1,9})-")
# No run spends this long on one file.
_ABANDONED_SECONDS = 24 * 3600
_LONGEST_STEM = 120
_UNSAFE_IN_STEM = re.compile(
    r"[^A-Za-z0-9_@.-]|^\.|\.\Z|^(?=(?i:con|prn|aux|nul|com[0-9]|lpt[0-9])(?:\.|\Z))."
)


def file_stem(student_id: str) -> str:
    """A safe file name that no other id has. `+` starts an escape, because it is plain in a link too."""
    stem = _UNSAFE_IN_STEM.sub(
        lambda found: "".join(f"+{byte:02X}" for byte in found[0].encode(errors="surrogatepass")), student_id
    )
    if len(stem) > _LONGEST_STEM:
        return f"{stem[:40]}++{hashlib.sha256(stem.encode()).hexdigest()}"
    return stem or "+"


def without_folders(message: str, *folders: Path) -> str:
    """For a page, which must not show where the server keeps its files."""
    for folder in filter(lambda each: each.parts, folders):
        for spelling in (folder.resolve(), folder.absolute(), folder):
            message = re.sub(rf"(?<![^\s`(]){re.escape(f'{spelling}{os.sep}')}", "", message)
    return message


def draft_prefix() -> str:
    """Starts the name of a hidden file that is being written, and says which process is writing it."""
    return f".draft-on-{_HOST}-{os.getpid()}-"


def remove_abandoned_drafts(folder: Path) -> None:
    """Removes what killed runs left in this folder, and nothing of a run that is still going."""
    with suppress(FileNotFoundError, NotADirectoryError):
        for path in [each for each in folder.iterdir() if each.name.startswith(SCRATCH_PREFIXES)]:
            # Another run may be removing it too, or Windows may refuse because it is open.
            with suppress(OSError):
                if not _is_abandoned(path):
                    continue
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink()


def _is_abandoned(path: Path) -> bool:
    owner = _OWNER.match(path.name)
    if not owner or time.time() - path.lstat().st_mtime > _ABANDONED_SECONDS:
        return True
    return owner[1] == _HOST and not _may_be_running(int(owner[2]))


def _may_be_running(pid: int) -> bool:
    if sys.platform == "win32":
        import _winapi

        # On Windows, `os.kill` has no signal that only asks.
        query_limited_information, no_such_process = 0x1000, 87
        try:
            _winapi.CloseHandle(_winapi.OpenProcess(query_limited_information, False, pid))
        except OSError as error:
            return error.winerror != no_such_process
    else:
        try:
            os.kill(pid, 0)
        except OSError as error:
            return not isinstance(error, ProcessLookupError)
    return True


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` once the writing is done.

    Only its owner can read the file, as most hold links, grades, keys or students' work.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{draft_prefix()}{threading.get_ident()}{path.suffix}")
    try:
        draft.touch(mode=0o600)
        yield draft
        draft.replace(path)
    except WorkingsError as error:
        # Whoever wrote the message knew only the draft's name.
        error.args = (error.message.replace(draft.name, path.name),)
        raise
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: Path, text: str | Iterable[str]) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        file.writelines([text] if isinstance(text, str) else text)
