"""Shares out the marks for a working that is not wholly right.

The model working's lines fix how many shares there are, so more lines cannot earn more. A slip costs one
share, and so does each line that is still needed. Nothing is earned without a right step that gets further.
"""

from typing import NamedTuple

from workings.autograder.kinds.working.following.findings import MAX_FAULTS, Fault, Findings, Stage
from workings.autograder.kinds.working.slips import is_a_slip
from workings.autograder.kinds.working.tasks import Task
from workings.solutions.formulas.simplicity import size_of
from workings.solutions.formulas.terms import arrangement
from workings.solutions.formulas.trees import COMPARISONS
from workings.solutions.language.expression import Call, Node

# One is for the method and one for the answer, however short the model working is.
_FEWEST_SHARES = 2
# The lines of a working that are looked at for progress. More would only be padding.
_MAX_STAGES = 12


class Shares(NamedTuple):
    earned: int
    total: int


def shares_for(findings: Findings, task: Task) -> Shares:
    total = max(len(task.model), _FEWEST_SHARES)
    stages, costs = findings.stages, len(findings.faults)
    # What comes after a line from nowhere is the working for some other problem.
    if stray := next((each for each in findings.faults if not _is_a_slip(each, task)), None):
        stages = stages[
            : next(place for place, each in enumerate(stages) if each.statement is stray.statement)
        ]
        costs -= 1
    if len(findings.faults) >= MAX_FAULTS or not _gets_further(stages, findings, task):
        return Shares(0, total)
    is_unfinished = bool(stray) or not findings.is_finished
    left = min(max(_lines_left(stages[-1].tree, task), 1), total - 1) if is_unfinished else 0
    return Shares(max(total - costs - left, 0), total)


def _is_a_slip(fault: Fault, task: Task) -> bool:
    if fault.is_a_slip:
        return True
    before = fault.before.tree if fault.before.line else task.shown_start
    following = task.lines_from(before) or (task.model if not fault.before.line else [])
    return is_a_slip(fault.statement.tree, before, following, task.variable)


def _lines_left(line: Node, task: Task) -> int:
    lines = task.lines_from(line)
    return len(task.model) if lines is None else len(lines)


def _gets_further(stages: list[Stage], findings: Findings, task: Task) -> bool:
    """Some line that follows is nearer the end, or shorter, than all before it."""
    faulty = [each.statement for each in findings.faults]
    fewest, shortest = _lines_left(task.shown_start, task), size_of(task.shown_start)
    seen = {_shape(task.shown_start)}
    for statement, tree in stages[1 : _MAX_STAGES + 1]:
        left, size = _lines_left(tree, task), size_of(tree)
        is_new = _shape(tree) not in seen and all(statement is not each for each in faulty)
        if is_new and (left < fewest or size < shortest):
            return True
        fewest, shortest = min(fewest, left), min(shortest, size)
        seen.add(_shape(tree))
    return False


def _shape(line: Node) -> object:
    """The same for two lines that differ only in the order of their sides, cases or terms."""
    if isinstance(line, Call) and line.function in ("and", "or", *COMPARISONS):
        return frozenset(map(_shape, line.arguments))
    return arrangement(line)
