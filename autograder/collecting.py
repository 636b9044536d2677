"""Gets the answers out of a notebook: the written ones by reading, and the rest by running it."""

from collections.abc import Sequence
from dataclasses import dataclass

from workings.autograder.marking import Computed
from workings.autograder.notebooks.answers import Found, Slot
from workings.autograder.notebooks.document import Document
from workings.autograder.sandbox.runner import Sandbox
from workings.generators.sheet import Sheet


@dataclass(frozen=True)
class Collected:
    answers: dict[str, str | Computed]
    notes: list[str]
    is_final: bool = True


def slots_of(sheet: Sheet) -> Sequence[Slot]:
    return [
        Slot(each.variable(part), each.number, part.kind, part.step)
        for each in sheet.questions
        for part in each.parts
    ]


def collect(document: Document, found: Found, sandbox: Sandbox) -> Collected:
    if not found.code:
        return Collected(dict(found.written), found.flags)
    outcome = sandbox.run(document, found)
    return Collected({**found.written, **outcome.answers}, [*found.flags, *outcome.flags], outcome.is_final)
