import ast
import re
from pathlib import Path

import pytest

import workings.autograder
from workings.reports.for_pages import in_page_words

COURSE = Path.cwd() / "my course"
# No page can reach these: they are about notebooks for practice, the demo, and what is given to a command.
ONLY_IN_A_TERMINAL = ("practice", "demo", "for_pages.py", "marking.py", "smtp.py")


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (
            "It has no sheet code. To give it to a student, grade it again with --student ID.",
            "It has no sheet code.",
        ),
        (
            "Download it again, and pass it with `--sheet`.",
            "Download it again, and pass it as the platform's grade sheet.",
        ),
        (f"{COURSE / 'hw.yaml'}, line 3: no such step.", "hw.yaml, line 3: no such step."),
        (
            f"{COURSE} has no assignment `x`. Make it with `workings generate`.",
            "The course has no assignment `x`.",
        ),
        ("Open /srv/jobs/1/out/a.html and print 1/2/3 of it.", "Open a.html and print 1/2/3 of it."),
        (
            "See https://example.edu/a/b, or submission_8/hw.ipynb.",
            "See https://example.edu/a/b, or submission_8/hw.ipynb.",
        ),
        (
            "q1, typed as “A. B --pi /a/b”: Not a number. Use --x-y or --all.",
            "q1, typed as “A. B --pi /a/b”: Not a number.",
        ),
        ("Give --out.", "This needs the command line. Ask whoever runs the server."),
    ],
)
def test_a_message_in_a_pages_words(message, expected):
    assert in_page_words(message, COURSE) == expected


def errors_raised():
    for path in Path(workings.autograder.__file__).parent.rglob("*.py"):
        for node in (
            () if set(path.parts[-2:]) & set(ONLY_IN_A_TERMINAL) else ast.walk(ast.parse(path.read_bytes()))
        ):
            match node:
                case ast.Call(ast.Name("WorkingsError"), [ast.Constant(text)]):
                    yield text
                case ast.Call(ast.Name("WorkingsError"), [ast.JoinedStr(pieces)]):
                    yield "".join(each.value if isinstance(each, ast.Constant) else "X" for each in pieces)


def test_every_error_that_names_a_flag_still_says_something():
    flagged = [each for each in errors_raised() if re.search("--[a-z]|`workings ", each)]
    assert len(flagged) > 10
    for each in flagged:
        assert not re.search("--[a-z]|`workings |command line", in_page_words(each)), each
