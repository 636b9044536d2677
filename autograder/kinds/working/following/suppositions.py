"""Joins the condition of a case, such as x >= 1, to each line of that case of an inequality."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from workings.autograder.kinds.working.following.cases import are_pieces
from workings.autograder.kinds.working.following.solution_sets import SolutionSets, finite_places
from workings.autograder.reading.lines.statements import Role, Statement
from workings.solutions.formulas.conditions import IN_WORDS
from workings.solutions.formulas.intervals import is_within
from workings.solutions.formulas.trees import call, uses


def with_suppositions(statements: Sequence[Statement], sets: SolutionSets) -> Iterator[Statement]:
    """The last line is the answer, and so stands on its own. An equation's cases need no conditions."""
    if uses(sets.start, "=="):
        yield from (each for each in statements if each.role is not Role.SUPPOSITION)
        return
    supposed = None
    for statement in statements:
        is_plain = statement.role is Role.CLAIM and statement is not statements[-1]
        is_plain = is_plain and not uses(statement.tree, "or", "==") and statement.tree not in IN_WORDS
        if statement.role is Role.SUPPOSITION or (is_plain and _opens_a_case(statement, sets)):
            supposed = statement.tree
        elif supposed and is_plain:
            yield replace(statement, tree=call("and", supposed, statement.tree))
        else:
            yield statement


def _opens_a_case(statement: Statement, sets: SolutionSets) -> bool:
    """It takes one side of a corner or a pole of the start, and is no step towards the answer."""
    if not (corners := finite_places(sets.corners(sets.start))):
        return False
    numbers = sets.of(statement.tree)
    is_a_step = are_pieces(numbers, sets.answer) or is_within(sets.domain(sets.start), numbers)
    return set() < finite_places(numbers) <= corners and not is_a_step
