"""Says how a line's solutions differ from those of the line before.

A value that a line gains is the student's own, and is named. A value that it loses is the key's, so it is
named only by how it was lost, unless the student has already written it.
"""

import math
from itertools import pairwise

from workings.autograder.kinds.working.following.findings import Fault, named
from workings.autograder.kinds.working.following.solution_sets import SolutionSets, finite_places
from workings.autograder.reading.lines.statements import Statement, as_typed
from workings.solutions.formulas.conditions import NOTHING, comparisons_in, is_solved
from workings.solutions.formulas.intervals import (
    Intervals,
    as_condition,
    complement,
    contains,
    difference,
    is_finite,
    is_within,
    union,
)
from workings.solutions.formulas.terms import factors_of, terms_of
from workings.solutions.formulas.trees import ZERO, call, uses
from workings.solutions.language.expression import Call, Node, names_in, walk

LOST, GAINED, REVERSED, ENDS = "lost_solutions", "extra_solutions", "inequality_direction", "wrong_ends"
_CHECK = "Check each answer in the given equation, and reject any that fails."
_ROUND_NUMBERS = [0, *(side * size for size in (*range(1, 21), 50, 100, 1000) for side in (1, -1))]


class Explainer:
    def __init__(self, sets: SolutionSets) -> None:
        self.sets, self.variable = sets, sets.variable

    def spelt(self, numbers: Intervals) -> str:
        text = as_typed(as_condition(numbers, self.variable, self.sets.decimals))
        return text.replace(" or ", " and ") if is_finite(numbers) else text

    def _example(self, numbers: Intervals) -> str:
        """Its values if it has only a few, and otherwise one that is easy to try."""
        if is_finite(numbers):
            return self.spelt(numbers[:6])
        # The ends may be the key's, so the example keeps away from them.
        ends = sorted(finite_places(numbers))
        others = [*((low + high) / 2 for low, high in pairwise(ends)), *(each * 2 for each in ends)]
        inside = (each for each in (*_ROUND_NUMBERS, *others) if contains(numbers, each) and each not in ends)
        return f"{self.variable} = {next(inside, math.inf):.6g}"

    def slip(self, statement: Statement, before: Statement, theirs: Intervals, ours: Intervals) -> Fault:
        earlier, extra = named(before, statement), difference(theirs, ours)
        says = f"does not follow from {earlier}."
        if (
            not is_finite(union(theirs, ours))
            and (places := finite_places(ours)) == finite_places(theirs)
            and places
        ):
            if is_finite(union(extra, difference(ours, theirs))):
                return Fault(statement, before, f"{says} Check whether each end is included.", ENDS, True)
            if is_finite(union(difference(theirs, complement(ours)), difference(complement(ours), theirs))):
                return Fault(statement, before, f"{says} {self._direction(before, ours)}", REVERSED, True)
        if extra and not (finite_places(extra) & finite_places(self.sets.answer) and is_finite(extra)):
            says += f" Put {self._example(extra)} into {earlier}, and it does not hold."
        elif not extra:
            says += f" It leaves out numbers for which {earlier} is true."
        return Fault(statement, before, says)

    def _direction(self, before: Statement, ours: Intervals) -> str:
        if len(finite_places(ours)) > 1 or uses(before.tree, "abs"):
            return "These are the numbers on the other side. Test one of them."
        return "Its sign points the wrong way. A sign turns round when you multiply or divide by a negative."

    def gain(self, statement: Statement, before: Statement, extra: Intervals) -> Fault:
        earlier = named(before, statement)
        if is_within(extra, complement(self.sets.domain(before.tree))):
            says = f"gains {self._example(extra)}, which is not allowed in {earlier}."
            if any(
                isinstance(each, Call) and each.function == "/" and self._varies(each.arguments[1])
                for each in walk(before.tree)
            ):
                says += " Multiplying by a denominator can add a solution that makes it 0."
        else:
            says = f"gains {self._example(extra)}, which does not satisfy {earlier}."
            if uses(before.tree, "abs") and not uses(statement.tree, "^"):
                says += " An absolute value cannot be negative."
            elif uses(before.tree, "sqrt", "abs") or is_within(extra, self.opposite(before.tree)):
                says += " Squaring both sides can add solutions."
        return Fault(statement, before, f"{says} {_CHECK}" if is_finite(extra) else says, GAINED, True)

    def opposite(self, tree: Node) -> Intervals:
        """Where its sides would agree if one had the other sign."""
        sides = [each.arguments for each in comparisons_in(tree) if each.function == "=="]
        return union(*(self.sets.of(call("==", left, call("negate", right))) for left, right in sides))

    def loss(self, statement: Statement, before: Statement, lost: Intervals) -> Fault:
        earlier = named(before, statement)
        if is_solved(before.tree, self.variable) and is_finite(lost):
            says = f"drops {self.spelt(lost)} from {earlier} without cause. Check it again."
        else:
            count = "a solution" if len(lost) == 2 and is_finite(lost) else "solutions"
            says = f"loses {count} of {earlier}. {self._how_lost(before.tree, lost)}".strip()
        return Fault(statement, before, says, LOST, True, self.spelt(lost))

    def wrong_rejection(self, statement: Statement, before: Statement, lost: Intervals) -> Fault:
        return Fault(
            statement, before, "rules out a true solution. Check it again.", LOST, True, self.spelt(lost)
        )

    def _how_lost(self, tree: Node, lost: Intervals) -> str:
        if uses(tree, "or", "and"):
            return "One of its cases is missing."
        sides = [side for each in comparisons_in(tree) for side in each.arguments if side != ZERO]
        terms = [dict(factors_of(term)) for side in sides for term in terms_of(side)]
        shared = (
            [each for each in terms[0] if self._varies(each) and all(term.get(each, 0) > 0 for term in terms)]
            if terms
            else []
        )
        for factor in shared if is_finite(lost) else ():
            if is_within(lost, self.sets.of(call("==", factor, ZERO))):
                if len(terms) == 1:
                    return "Each factor of the product can be 0."
                return f"You divided by {as_typed(factor)}, which can be 0. Take it out as a factor instead."
        if uses(tree, "abs"):
            return "What is inside an absolute value can be positive or negative."
        if sum(self.variable in names_in(each) for term in terms for each in term) == 1 and uses(tree, "^"):
            return "A square root can be positive or negative, and you took only one."
        return ""

    def _varies(self, node: Node) -> bool:
        return self.variable in names_in(node)

    def has_an_empty_case(self, tree: Node) -> bool:
        """One of its cases, or of its factors, may rightly come to nothing."""
        cases = [
            side
            for each in walk(tree)
            if isinstance(each, Call) and each.function == "or"
            for side in each.arguments
        ]
        for each in comparisons_in(tree):
            if each.function == "==" and ZERO in each.arguments:
                factors = [
                    factor
                    for side in each.arguments
                    for factor, _ in factors_of(side)
                    if self._varies(factor)
                ]
                cases += [call("==", factor, ZERO) for factor in factors if len(factors) > 1]
        return uses(tree, "abs") or any(each == NOTHING or not self.sets.of(each) for each in cases)
