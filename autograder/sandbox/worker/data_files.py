"""The probe that puts a student's data files into the worker's folder."""

from base64 import b64decode
from pathlib import Path

from workings.autograder.sandbox.protocol import Task
from workings.autograder.sandbox.worker.session import Session


def write(_session: Session, _task: Task, files: dict[str, str]) -> None:
    while files:
        name, content = files.popitem()
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(b64decode(content))
