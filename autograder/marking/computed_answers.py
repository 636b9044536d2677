"""An answer that was computed, where most are text."""

from dataclasses import dataclass, field
from typing import Any

from workings.autograder.reading.typed_text import Typed


@dataclass(frozen=True)
class Call:
    """One call of a student's function. It is stored, so that marking again needs no second run."""

    inputs: dict[str, Any]
    # A number, or lists of them.
    output: Any = None
    # What happened instead, as a clause.
    failure: str = ""


@dataclass(frozen=True)
class Computed:
    """An answer that is code, with what came of running it."""

    code: str
    value: Typed | None = None
    # Why there is no value, for the student.
    failure: str = ""
    # The failure is ours, not the student's, so a person must look.
    awaits_review: bool = False
    # In place of a value, where the answer is a function.
    calls: list[Call] = field(default_factory=list)
