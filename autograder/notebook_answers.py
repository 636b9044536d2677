"""Gets the answers out of a notebook: the written ones by reading, and the rest by running it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from workings.autograder.kinds.registry import marker_of
from workings.autograder.marking.computed_answers import Computed
from workings.autograder.notebooks.answers import Found
from workings.autograder.notebooks.document import BrokenFile, Document, read_document
from workings.autograder.notebooks.saved_pictures import with_pictures
from workings.autograder.notebooks.script import Entry
from workings.autograder.notebooks.slots import Slot
from workings.autograder.notebooks.statements import Statement
from workings.autograder.reading.typed_text import MAX_PROSE, is_blank
from workings.autograder.sandbox.runner import Sandbox
from workings.errors import WorkingsError
from workings.generators.handouts.sheet import Sheet

_WAITING = "This answer is code, and it is waiting to be run."


@dataclass(frozen=True)
class Collected:
    answers: dict[str, str | Computed]
    notes: list[str]
    is_final: bool = True


def open_notebook(path: Path) -> Document:
    try:
        return read_document(path.name, path.read_bytes())
    except BrokenFile as error:
        raise WorkingsError(f"{path}: {error}") from None
    except OSError as error:
        raise WorkingsError(f"{path}: cannot be read ({error.strerror}). Check the name.") from None


def wrong_file_fault(document: Document, found: Found, sheet_code: str) -> str:
    is_ours = found.written or found.code or sheet_code in document.sheet_codes
    return "" if is_ours else "It has none of this assignment's answers. It may be the wrong file."


def slots_of(sheet: Sheet) -> Sequence[Slot]:
    return [
        Slot(each.variable(part), each.number, part.kind, part.step, each.key.problem)
        for each in sheet.questions
        for part in each.parts
    ]


def pending(found: Found) -> Collected:
    """The answers that need no running. Those that do are left pending."""
    waiting = {
        name: Computed(code, failure=_WAITING, awaits_review=True)
        for name, code in found.code.items()
        if name not in found.kept
    }
    return Collected(
        with_pictures({**found.written, **waiting}, found.images), found.flags, is_final=not waiting
    )


def collect(found: Found, sandbox: Sandbox, sheet: Sheet) -> Collected:
    if not found.code:
        return Collected(with_pictures(found.written, found.images), found.flags)
    parts = sheet.parts
    outcome = sandbox.run(found, parts)
    answers = {
        name: marker_of(parts[name].kind).to_store(each, parts[name]) if each.data else each
        for name, each in outcome.answers.items()
        if name not in found.kept
    }
    return Collected(
        with_pictures({**found.written, **answers}, found.images),
        [*found.flags, *outcome.flags],
        outcome.is_final,
    )


def find_typed(answers: Mapping[str, object], slots: Sequence[Slot]) -> Found:
    """Presents typed answers as if found in a notebook, with a cell for each that is source to run."""
    found = Found(
        {name: text for name, text in answers.items() if isinstance(text, str)}, {}, [], is_typed=True
    )
    for cell, slot in enumerate(slots):
        name, text = slot.variable, found.written.get(slot.variable, "")
        if not is_blank(text) and (slot.function or slot.is_source(text)):
            found.code[name], found.cells[name] = found.written.pop(name), cell
            found.script.append(
                Entry(cell, Statement(1, f"{name} = {text[: MAX_PROSE + 1]!r}"), frozenset([name]))
            )
            found.quoted.add(name)
            if slot.function:
                found.functions[name] = slot
        elif slot.is_code and not is_blank(text):
            # Later answers can use its value, by either of its names.
            names = frozenset([name, re.sub(r"^q\d+_", "", name)])
            found.script.append(
                Entry(cell, Statement(1, f"{name} = {text!r}", slot, text), names, is_written=True)
            )
    return found
