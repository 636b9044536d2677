"""Builds a wheel of this package from the installed copy, with no source tree, build tool or network."""

import base64
import hashlib
import importlib.metadata
import io
import zipfile
from collections.abc import Iterator
from pathlib import Path

import workings

_NAME = "workings"
# In a clone, these lie beside the top package's folder and not inside it.
_TOP_FOLDERS = ["autograder", "generators", "problems", "solutions", "templates"]
# A test holds this to what the project packages.
_SUFFIXES = {".py", ".typed", ".yaml", ".j2", ".css", ".js", ".json", ".md", ".csv", ".txt", ".png", ".svg"}
_WHEEL = f"Wheel-Version: 1.0\nGenerator: {_NAME}\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def build_wheel() -> tuple[str, bytes]:
    """The file's name and its content."""
    installed = importlib.metadata.distribution(_NAME)
    stem = f"{_NAME}-{installed.version}"
    about = {
        "METADATA": installed.read_text("METADATA") or installed.read_text("PKG-INFO"),
        "entry_points.txt": installed.read_text("entry_points.txt"),
        "WHEEL": _WHEEL,
    }
    files = dict(sorted(_package_files()))
    files |= {f"{stem}.dist-info/{name}": text.encode() for name, text in about.items() if text}
    record = f"{stem}.dist-info/RECORD"
    lines = [f'"{name}",sha256={_digest(content)},{len(content)}\n' for name, content in files.items()]
    files[record] = "".join([*lines, f"{record},,\n"]).encode()

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as wheel:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return f"{stem}-py3-none-any.whl", buffer.getvalue()


def _package_files() -> Iterator[tuple[str, bytes]]:
    folders = {f"{_NAME}/{each}": Path(__file__).parents[2] / each for each in _TOP_FOLDERS}
    for package, folder in {_NAME: Path(workings.__file__).parent, **folders}.items():
        for path in folder.rglob("*"):
            parts = path.relative_to(folder).parts
            if path.suffix in _SUFFIXES and not any(each.startswith(".") for each in parts):
                yield "/".join([package, *parts]), path.read_bytes()


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
