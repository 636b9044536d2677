"""Finds the numbers that a practice notebook was made with, whatever its seed would draw today."""

import re
from collections.abc import Mapping
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import islice
from typing import Any

from pydantic import BaseModel, ValidationError

from workings.autograder.notebooks.document import Document
from workings.errors import WorkingsError
from workings.generators.draw import Drawer
from workings.generators.handouts.notebook import question_text
from workings.generators.handouts.sheet import Question, Sheet
from workings.solutions.definition.catalog import Problem
from workings.solutions.key import Key
from workings.solutions.parts import parts_of
from workings.solutions.variant import Variant

_COMMENT = re.compile(r"<!-- givens: (\{.*\}) -->")
_PICTURE = re.compile(r"(?m)^.*!\[.*$")
_NUMBERS = re.compile(r"-?\d+(?:[.,]\d+)*")
_WORDS = re.compile(rf"{_NUMBERS.pattern}|\w+")
_MOST_TRIED = 400


class _StoredNumbers(BaseModel):
    """The numbers that a notebook stores. `shared` is keyed by block, and the others by problem."""

    givens: dict[str, dict[str, Any]]
    orders: dict[str, dict[str, list[str]]]
    shared: dict[str, dict[str, Any]]


def givens_comment(sheet: Sheet) -> str:
    """The givens as an HTML comment. Unlike metadata, it survives cleaning and export as a script."""
    variants = {each.key.problem: each.key.variant for each in sheet.questions}
    stored = _StoredNumbers(
        givens={problem.id: each.givens for problem, each in variants.items()},
        orders={problem.id: each.orders for problem, each in variants.items() if each.orders},
        shared={problem.block: each.shared for problem, each in variants.items() if each.shared},
    )
    # These would end the comment, or start maths in it.
    escaped = re.sub(r"[<>$]", lambda mark: f"\\u{ord(mark[0]):04x}", stored.model_dump_json())
    return f"<!-- givens: {escaped} -->"


def recover_sheet(document: Document, problems: Mapping[int, Problem], seed: int) -> tuple[Sheet, list[str]]:
    """The sheet, and a note on each problem whose numbers are in doubt."""
    if stored := _stored_numbers(document):
        return Sheet([Question(number, _restored(each, stored)) for number, each in problems.items()]), []
    text = "\n".join(f"{cell.source}\n\0" for cell in document.cells)
    found = {
        number: _found_from_seed(number, each, Drawer.for_seed(seed), text)
        for number, each in problems.items()
    }
    notes = [
        f"The numbers printed in problem {number} could not be found again, so do not trust its marks. "
        "The problem, or its text here, has been changed. Make a new practice notebook."
        for number, (_, is_certain) in found.items()
        if not is_certain
    ]
    return Sheet([Question(number, key) for number, (key, _) in found.items()]), notes


def _stored_numbers(document: Document) -> _StoredNumbers | None:
    for cell in document.cells:
        if found := _COMMENT.search(cell.source):
            with suppress(ValidationError):
                return _StoredNumbers.model_validate_json(found[1])
    return None


def _restored(problem: Problem, stored: _StoredNumbers) -> Key:
    shared, orders = stored.shared.get(problem.block, {}), stored.orders.get(problem.id, {})
    # The student can edit the comment, so it may hold anything.
    with suppress(ArithmeticError, LookupError, TypeError, ValueError):
        key = Key(problem, Variant(stored.givens[problem.id], shared, orders))
        has_givens = problem.definition.givens.keys() <= key.variant.givens.keys()
        if has_givens and not any(part.misfit(part) for part in parts_of(key)):
            return key
    raise WorkingsError(
        f"{problem.id} no longer fits the numbers in this notebook, so it cannot be marked. "
        "Make a new one with `workings practice --notebook FILE`."
    )


def _found_from_seed(number: int, problem: Problem, drawer: Drawer, text: str) -> tuple[Key, bool]:
    """Finds which of a seed's draws was printed, for a notebook of format 1, which stores only its seed."""
    heading = f"Problem {number}. "
    if not (printed := _section(text, heading)):
        return drawer.key(problem), True
    tried = []
    for key in islice(drawer.uncertified(problem), _MOST_TRIED):
        question = Question(number, key)
        # Wording may have changed since, so words are compared only where they are among the givens.
        tokens = _WORDS if any(isinstance(each, str) for each in key.givens.values.values()) else _NUMBERS
        pairs = [(_section(question_text(question), heading), printed)]
        for each in Sheet([question]).exhibits:
            pairs.append((_PICTURE.sub("", each.text), _section(text, f"{each.title}\n")))
        ours, theirs = ([token for pair in pairs for token in tokens.findall(pair[side])] for side in (0, 1))
        if ours == theirs:
            return key, True
        tried.append((SequenceMatcher(None, ours, theirs, autojunk=False).ratio(), key, set(ours)))
    if not tried:
        return drawer.key(problem), False
    _, best, shown = max(tried, key=lambda each: each[0])
    drawn = shown - set.intersection(*(each[2] for each in tried))
    return best, drawn <= set(theirs)


def _section(text: str, heading: str) -> str:
    """What follows a heading in its cell, without pictures."""
    found = re.search(rf"## {re.escape(heading)}([^\0]*)", text)
    return _PICTURE.sub("", found[1]) if found else ""
