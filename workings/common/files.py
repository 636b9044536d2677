"""Names files safely, and writes them so that a killed run leaves either the old file or the new one."""

import hashlib
import os
import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from workings.errors import WorkingsError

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


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` once the writing is done."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".draft-{os.getpid()}-{threading.get_ident()}{path.suffix}")
    try:
        yield draft
        draft.replace(path)
    except WorkingsError as error:
        # Whoever wrote the message knew only the draft's name.
        error.args = (str(error).replace(draft.name, path.name),)
        raise
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: Path, text: str | Iterable[str]) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        file.writelines([text] if isinstance(text, str) else text)
