"""Runs the code behind a notebook's answers, and brings back plain values."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from workings.autograder.marking import Computed
from workings.autograder.notebooks.answers import Found
from workings.autograder.notebooks.document import Document
from workings.autograder.sandbox.limits import Limits

__all__ = ["Limits", "Outcome", "Sandbox"]


@dataclass(frozen=True)
class Outcome:
    answers: dict[str, Computed]
    flags: list[str]
    # False when a later run could do better.
    is_final: bool


class Sandbox:
    def __init__(
        self,
        limits: Limits = Limits(),
        allow_unisolated: bool = False,
        private: Sequence[Path] = (),  # noqa: B008
    ) -> None:
        self.limits, self.allow_unisolated, self.private = limits, allow_unisolated, private

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def run(self, document: Document, found: Found) -> Outcome:
        failure = "This answer is code, which could not be run safely here. A person will look at it."
        answers = {name: Computed(code, None, failure, True) for name, code in found.code.items()}
        return Outcome(answers, [], is_final=not answers)
