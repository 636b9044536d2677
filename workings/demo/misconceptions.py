"""Picks wrong methods that no problem declares, for part of the simulated class to share."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from workings.autograder.diagnosis.edits import as_source, operation_edits
from workings.autograder.diagnosis.slip_kinds import KINDS
from workings.generators.handouts.sheet import Question, Sheet
from workings.solutions.key import Key
from workings.solutions.language.evaluate import calculate
from workings.solutions.language.expression import parse
from workings.solutions.language.quantity import Quantity, Undefined

_PER_SHEET = 2


class Misconception(NamedTuple):
    problem: str
    step: str
    formula: str
    kind: str


def misconceptions_for(sheet: Sheet) -> list[Misconception]:
    """The commonest kinds of slip that the sheet leaves room for, each in a different problem."""
    found = (each for question in sheet.questions for each in _undeclared(question))
    chosen: list[Misconception] = []
    for each in sorted(found, key=lambda each: -KINDS[each.kind].weight):
        if not any(each.problem == other.problem or each.kind == other.kind for other in chosen):
            chosen.append(each)
    return chosen[:_PER_SHEET]


def _undeclared(question: Question) -> Iterator[Misconception]:
    key = question.key
    for name, step in key.graph.calculations.items():
        if not step.ask or (right := _size(key, step.formula)) is None:
            continue
        known = [right, *(_size(key, each[name]) for each in key.mistakes.values() if name in each)]
        for edit in operation_edits(parse(step.formula)):
            size = _size(key, formula := as_source(edit.tree))
            # A whole number fits too many workings for any one of them to be named.
            if size is None or size.is_integer():
                continue
            if not any(math.isclose(size, each or 0, rel_tol=0.05) for each in known):
                yield Misconception(key.problem.id, name, formula, edit.kind)


def _size(key: Key, formula: str) -> float | None:
    """Without its sign, as a flipped sign has a name already. None unless the formula gives one number."""
    try:
        value = calculate(formula, key.values)
    except Undefined:
        return None
    return abs(float(value.value)) if isinstance(value, Quantity) else None
