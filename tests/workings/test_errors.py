import ast
import pickle
import re
from pathlib import Path

import pytest

from workings.common.files import without_folders
from workings.errors import Note, WorkingsError, remedies_of
from workings.store.sqlite.database import StorageError

ROOT = Path(__file__).parent.parent.parent
COURSE = Path.cwd() / "my course"
# No page can reach these: they are about commands, notebooks for practice, and starting the server.
ONLY_IN_A_TERMINAL = {"cli", "practice", "demo", "smtp.py", "server.py"}


def test_a_terminal_prints_the_remedy_and_a_page_does_not():
    error = pickle.loads(pickle.dumps(WorkingsError("Links need an address.", remedy="Use --public-url.")))
    assert (str(error), error.message) == (
        "Links need an address. Use --public-url.",
        "Links need an address.",
    )
    assert str(pickle.loads(pickle.dumps(StorageError(Path("a"), "is full.")))) == "a is full."


def test_notes_give_each_remedy_once():
    notes = pickle.loads(pickle.dumps([Note("A.", remedy="Do x."), "B.", Note("C.", remedy="Do x.")]))
    assert (notes, remedies_of(notes)) == (["A.", "B.", "C."], ["Do x."])


def messages():
    for folder in ("workings", "autograder", "generators", "solutions"):
        for path in (ROOT / folder).rglob("*.py"):
            if not ONLY_IN_A_TERMINAL & set(path.relative_to(ROOT).parts):
                for node in ast.walk(ast.parse(path.read_bytes())):
                    match node:
                        case ast.Call(ast.Name("WorkingsError" | "Note"), [message]):
                            yield ast.unparse(message)


def test_only_a_remedy_names_a_flag_or_a_command():
    found = list(messages())
    assert len(found) > 100
    assert [each for each in found if re.search(r"[ `]--[a-z]|`workings ", each)] == []


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (f"{COURSE / 'hw.yaml'}, line 3: no such step.", "hw.yaml, line 3: no such step."),
        ("See https://example.edu/a/b, or 1/2/3.", "See https://example.edu/a/b, or 1/2/3."),
    ],
)
def test_a_page_names_no_folder_of_the_server(message, expected):
    assert without_folders(message, COURSE) == expected
