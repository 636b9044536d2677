"""Errors that are shown to the user as one message, with no traceback, and pieces for such messages."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, Self


class WorkingsError(Exception):
    """Something the user can put right. The message says how, in words that hold in every front end.

    The remedy names the command or the flag that does it. A terminal prints both, and a page the message.
    """

    def __init__(self, message: str, *, remedy: str = "") -> None:
        super().__init__(message)
        self.remedy = remedy

    @property
    def message(self) -> str:
        return str(self.args[0])

    def __str__(self) -> str:
        return f"{self.message} {self.remedy}".rstrip()

    def __reduce__(self) -> tuple[Any, ...]:
        # Subclasses take other arguments than they store, so unpickling must not call __init__.
        return _unpickled, (type(self), self.args), vars(self)


def _unpickled(kind: type[WorkingsError], args: tuple[object, ...]) -> WorkingsError:
    return kind.__new__(kind, *args)


class DefinitionError(WorkingsError):
    """A fault in a YAML file, for its author's eyes and never a student's."""

    def __init__(self, where: str, message: str) -> None:
        super().__init__(f"{where}: {message}")


class Note(str):
    """A remark about something that went ahead, with a remedy like an error's. Only the text is stored."""

    remedy: str

    def __new__(cls, text: str, *, remedy: str = "") -> Self:
        note = super().__new__(cls, text)
        note.remedy = remedy
        return note


def remedies_of(notes: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(each.remedy for each in notes if isinstance(each, Note) and each.remedy))


def suggest(typed: str, known: Iterable[str]) -> str:
    """The cure for a name that is not among the known ones."""
    names = sorted(known)
    by_lower_case = {name.lower(): name for name in names}
    if close := get_close_matches(typed.lower(), by_lower_case, n=1):
        return f"Did you mean `{by_lower_case[close[0]]}`?"
    if not names:
        return "There are none."
    return f"Use one of: {', '.join(names[:20])}{', ...' if len(names) > 20 else ''}."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
