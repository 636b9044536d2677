"""The types for an answer that is code, and for what running it gave."""

from dataclasses import dataclass, field
from typing import Any

from workings.autograder.reading.typed_text import Typed

# In the message of a part whose stored value is not enough to mark it by, after an edit to its problem.
RUN_AGAIN = "this code must be run again"


@dataclass(frozen=True)
class Call:
    """One call of a student's function. It is stored, so that marking again needs no second run."""

    inputs: dict[str, Any]
    # A number, or lists of them.
    output: Any = None
    # If the call returned no numbers, this clause says what happened.
    failure: str = ""


@dataclass(frozen=True)
class Computed:
    """An answer that is code, with what came of running it."""

    code: str
    value: Typed | None = None
    # Why there is no value, for the student.
    failure: str = ""
    # The failure is the grader's and not the student's, so a person must mark the answer.
    awaits_review: bool = False
    # If the answer is a function, these take the place of a value.
    calls: list[Call] = field(default_factory=list)
    # What a probe took, in the form of `data_values.format`. It too takes the place of a value.
    data: str = ""
    # The figure that it drew, or images that were saved beside it, in the form of `autograder.pictures`.
    pictures: list[str] = field(default_factory=list)
