"""Messages are written for the terminal too. On a page they name no flag, no command and no path."""

import os
import re
from functools import lru_cache
from pathlib import Path

from workings.solutions.definition.catalog import SHIPPED

# Where a page has its own way to do the same thing. Any other sentence with a flag is left out.
_IN_A_PAGES_WORDS = {
    "with `--sheet`": "as the platform's grade sheet",
    "with `--column`": "as the column to fill",
    "grade the file again with --submitted-at": "open the file on the student's page",
    "To accept that, use --by-sheet-code": "If that is right, give it to them",
    "Use `workings marks export`": "Download the marks sheet, and fill that in",
    ", and run `workings generate` again": ", and upload the roster again",
    "Give any with `workings extend`": "Give any under Extensions",
    ", and make backups with `workings backup`": "",
    ", and --student is for one student's file": ", and one student's file is wanted",
    "--decimals ": "A decimals setting of ",
}
_QUOTED = re.compile(r"“[^”]*”")
_GAP = "\0"
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z`])")
_FOR_THE_TERMINAL = re.compile(r"(?<![^\s`(])--[a-z]{2,}|`workings |WORKINGS_[A-Z]+ can")
_FOLDERS = re.compile(r"(?<![^\s`(])(?:/|[A-Z]:\\)(?:[^\s/\\]+[/\\])+(?=\w)")
_ONLY_THERE = "This needs the command line. Ask whoever runs the server."


@lru_cache(maxsize=16)
def _spellings(*folders: Path) -> str:
    """A pattern for the ways that a message may name them."""
    paths = [
        each for folder in folders for each in (folder.resolve(), folder.absolute(), folder) if each.parts
    ]
    return "|".join(re.escape(str(each)) for each in paths)


def in_page_words(message: str, *folders: Path) -> str:
    """`folders` are those that the message may name. What a student typed is in quotes, and is left alone."""
    if not any(sign in message for sign in ("--", "workings ", "WORKINGS_", "/", "\\", *map(str, folders))):
        return message
    message = message.replace(_GAP, "")
    quoted, text = iter(_QUOTED.findall(message)), _QUOTED.sub(_GAP, message)
    names = _spellings(*folders, SHIPPED)
    text = re.sub(rf"(?<![^\s`(])(?:{names}){re.escape(os.sep)}", "", text)
    text = re.sub(rf"^(?:{names})(?= )", "The course", text)
    for terminal, page in _IN_A_PAGES_WORDS.items():
        text = text.replace(terminal, page)
    sentences = [
        (re.sub(_GAP, lambda _: next(quoted), each), _FOR_THE_TERMINAL.search(each))
        for each in _SENTENCE_END.split(_FOLDERS.sub("", text))
    ]
    return " ".join(each for each, is_for_terminal in sentences if not is_for_terminal) or _ONLY_THERE
