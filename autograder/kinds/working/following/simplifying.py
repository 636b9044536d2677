"""Follows the working for a simplification, in which each line must equal the one before."""

import math
from collections.abc import Callable, Sequence
from itertools import groupby

from workings.autograder.kinds.working.following.findings import MAX_FAULTS, Fault, Findings, Stage, named
from workings.autograder.kinds.working.polynomials import has_decimals, value_of
from workings.autograder.reading.lines.statements import Statement
from workings.solutions.formulas.equivalence import likeness_within, valued_points
from workings.solutions.formulas.high_precision import Budget
from workings.solutions.formulas.terms import arrangement
from workings.solutions.formulas.trees import Letter, Likeness, as_rounded, number, rounded_in
from workings.solutions.language.expression import Node, substitute, walk
from workings.solutions.language.library import resolve

# With fewer points than this at which it has a value, a line is nothing to go on from.
_ENOUGH_POINTS = 4
# Where the start holds no rounded number, a decimal is taken for a rounded one only at this many places.
_PLAINLY_ROUNDED = 4


def follow_simplifying(
    start: Node,
    statements: Sequence[Statement],
    variable: str,
    decimals: int,
    is_final: Callable[[Node, bool], bool],
) -> Findings:
    """Raises Undecided."""
    follower = _Follower(start, variable, decimals)
    chains = _chains(statements)
    for chain in chains:
        if chain is chains[-1] or not follower.takes_side_work(chain):
            for statement in chain:
                follower.take(statement)
    findings = follower.findings
    # An exact answer may be followed by the same in decimals.
    ending = findings.stages[follower.own_from :][-2 if has_decimals(findings.stages[-1].tree) else -1 :]
    is_own = follower.origins[-1] != start
    final = [each.tree for each in ending if each.statement.line and is_final(each.tree, is_own)]
    findings.is_finished = bool(final) and len(findings.faults) < MAX_FAULTS
    findings.outcome = final[0] if final else None
    return findings


def _chains(statements: Sequence[Statement]) -> list[list[Statement]]:
    return [list(each) for _, each in groupby(statements, lambda statement: statement.line)]


class _Follower:
    def __init__(self, start: Node, variable: str, decimals: int) -> None:
        self.variable, self.letters, self.budget = variable, (Letter(variable),), Budget()
        self.places = decimals if rounded_in(start) else max(decimals, _PLAINLY_ROUNDED)
        self.findings = Findings([Stage(Statement(0, start), start)])
        # The start, and each slip. Lines are compared with these, so that small roundings cannot add up.
        self.origins = [start]
        self.own_from = 0
        # Side work has gone wrong, and the line that uses it is not at fault as well.
        self.is_misled = False

    def _equal(self, theirs: Node, ours: Node) -> bool:
        if theirs == ours:
            return True
        ours = resolve(ours)
        if len(valued_points(ours, self.letters)) < _ENOUGH_POINTS:
            return False
        rounded = as_rounded(resolve(theirs), self.places)
        return likeness_within(rounded, ours, self.letters, self.budget) is Likeness.SAME

    def takes_side_work(self, chain: list[Statement]) -> bool:
        """A line such as x^2 - 4 = (x - 2)(x + 2) may work on one piece of the expression."""
        first, current = chain[0], self.findings.stages[-1].tree
        if len(chain) < 2 or first.is_continued or len(self.findings.faults) >= MAX_FAULTS:
            return False
        pieces = {arrangement(each) for tree in (current, self.origins[0]) for each in walk(tree)}
        if arrangement(first.tree) not in pieces or self._equal(first.tree, self.origins[-1]):
            return False
        if wrong := next((each for each in chain if not self._equal(each.tree, first.tree)), None):
            self.findings.add_fault(self._fault(wrong, first))
            self.findings.stages.append(Stage(wrong, current))
            self.is_misled = True
        return True

    def take(self, statement: Statement) -> None:
        if len(self.findings.faults) >= MAX_FAULTS:
            return
        if not self._equal(statement.tree, self.origins[-1]):
            # A student who goes back to what was right before a slip has not slipped again.
            earlier = next((each for each in self.origins[:-1] if self._equal(statement.tree, each)), None)
            if not (earlier or self.is_misled):
                self.findings.add_fault(self._fault(statement, self.findings.stages[-1].statement))
            self.origins.append(earlier or statement.tree)
            self.own_from, self.is_misled = len(self.findings.stages), False
        self.findings.stages.append(Stage(statement, statement.tree))

    def _fault(self, statement: Statement, before: Statement) -> Fault:
        says = f"does not equal {named(before, statement)}."
        for place in (2, 3, -2, 5, -5):
            theirs, ours = (
                value_of(substitute(each.tree, {self.variable: number(place)}))
                for each in (statement, before)
            )
            if ours is not None and (theirs is None or not math.isclose(theirs, ours, rel_tol=1e-3)):
                return Fault(statement, before, f"{says} Put {self.variable} = {place} in each to see it.")
        return Fault(statement, before, says)
