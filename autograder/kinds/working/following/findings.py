"""What is found by following a student's working from line to line."""

from dataclasses import dataclass, field
from typing import NamedTuple

from workings.autograder.reading.lines.statements import Statement
from workings.solutions.formulas.trees import COMPARISONS, uses
from workings.solutions.language.expression import Node

# A working with this many faults earns nothing, so the rest of it is not followed.
MAX_FAULTS = 6


class Stage(NamedTuple):
    statement: Statement
    # Where the working stands after it, with all of its cases.
    tree: Node


@dataclass
class Fault:
    statement: Statement
    # What it should have followed from.
    before: Statement
    # What is wrong, to follow "Line 2, 2x = 2,". It never holds a value from the key.
    says: str
    mistake: str | None = None
    # It is plainly a slip in this problem. If not, its likeness to the line before decides that.
    is_a_slip: bool = False
    # What it loses, for staff only.
    lost: str = ""


@dataclass
class Findings:
    # The first is the start, whose line is 0. Checks and remarks are left out.
    stages: list[Stage]
    faults: list[Fault] = field(default_factory=list)
    is_finished: bool = False
    # Its answer is given only to too few decimals.
    is_rough: bool = False
    # What the working comes to, as a solved condition or an expression.
    outcome: Node | None = None

    def add_fault(self, fault: Fault) -> None:
        """A statement counts as one fault at most. The faults stay in the order of their lines."""
        if all(each.statement is not fault.statement for each in self.faults):
            self.faults.append(fault)
            self.faults.sort(key=lambda each: each.statement.line)

    @property
    def is_right(self) -> bool:
        return self.is_finished and not self.faults and not self.is_rough


def named(before: Statement, statement: Statement) -> str:
    """How a message about `statement` refers to an earlier one."""
    if before.line == statement.line:
        return "what comes before it"
    if before.line:
        return f"line {before.line}"
    if not uses(before.tree, *COMPARISONS):
        return "the given expression"
    return "the given equation" if uses(before.tree, "==") else "the given inequality"
