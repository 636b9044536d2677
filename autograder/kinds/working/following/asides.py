"""Recognises the lines that are no step in a solution: checks, restrictions and the like."""

import math

from workings.autograder.kinds.working.following.cases import are_pieces
from workings.autograder.kinds.working.following.findings import Stage
from workings.autograder.kinds.working.following.state import State
from workings.autograder.kinds.working.polynomials import has_decimals, value_of
from workings.autograder.reading.lines.statements import Statement
from workings.solutions.formulas.conditions import EVERYTHING, IN_WORDS, NOTHING, comparisons_in, is_solved
from workings.solutions.formulas.intervals import (
    REALS,
    Intervals,
    complement,
    is_finite,
    is_within,
    union,
)
from workings.solutions.formulas.trees import uses
from workings.solutions.language.expression import Node


def is_a_check(state: State, statement: Statement, numbers: Intervals) -> bool:
    """A line of numbers alone is a check or side work, unless the letter has just cancelled."""
    if not state.is_arithmetic(statement):
        return False
    is_concluded = not state.later or state.later[0].tree in IN_WORDS
    if state.has_a_solved_line or numbers == state.whole or is_concluded:
        return state.has_a_solved_line
    # A check may rightly come out false, but there is nothing to check yet.
    return bool(numbers) or not state.is_an_equation or _is_nearly_true(statement.tree)


def _is_nearly_true(tree: Node) -> bool:
    """As ln(20) = 2.9957 is."""
    pairs = ([value_of(side) or 0 for side in each.arguments] for each in comparisons_in(tree))
    return has_decimals(tree) and all(math.isclose(*each, rel_tol=0.02) for each in pairs)


def takes_an_aside(state: State, statement: Statement, numbers: Intervals) -> bool:
    """Takes a restriction, the critical values of an inequality, or a case that comes to nothing."""
    tree = statement.tree
    if not numbers:
        return _is_an_empty_case(state, statement)
    if tree == EVERYTHING or state.is_arithmetic(statement):
        return False
    if not state.is_an_equation and all(each.function == "==" for each in comparisons_in(tree)):
        return _takes_critical_values(state, statement, numbers)
    if state.is_an_equation:
        return not uses(tree, "==") and _takes_a_restriction(state, statement, numbers)
    is_the_domain = numbers != REALS and is_within(state.sets.domain(state.sets.start), numbers)
    if is_the_domain and state.has_a_solved_line:
        state.reject(statement, complement(numbers))
    return is_the_domain


def _takes_a_restriction(state: State, statement: Statement, numbers: Intervals) -> bool:
    """An inequality among an equation's lines rules out values that have been found, or opens a case."""
    is_harmless = is_within(state.needed, numbers)
    if state.has_a_solved_line and (is_harmless or is_finite(complement(numbers))):
        state.reject(statement, complement(numbers))
        return True
    return is_harmless or (bool(state.later) and uses(state.sets.start, "abs"))


def _is_an_empty_case(state: State, statement: Statement) -> bool:
    last = state.earlier[-1]
    sources = [last] if statement.tree == NOTHING else state.earlier
    may_be_empty = any(state.explainer.has_an_empty_case(each.tree) for each in sources)
    if statement.tree == NOTHING:
        is_faulty = any(each.statement is last for each in state.findings.faults)
        may_be_empty = (may_be_empty and bool(state.later)) or (not state.numbers_of(last) and not is_faulty)
    elif uses(statement.tree, "and") and not state.is_an_equation:
        may_be_empty = True
    is_covered = state.completes(state.cases, ()) or state.needed in map(state.numbers_of, state.later)
    was_given = not state.cases.each and state.stated.line and is_solved(state.stated.tree, state.variable)
    return may_be_empty and bool(is_covered or was_given)


def _takes_critical_values(state: State, statement: Statement, numbers: Intervals) -> bool:
    if are_pieces(numbers, state.whole) and not state.later:
        return False
    boundary = union(
        state.sets.boundary(state.stated.tree), state.sets.boundary(state.sets.start), state.own_boundary
    )
    if is_within(numbers := state.numbers_of(statement), boundary):
        state.sets.credit(statement)
        return True
    if not state.later:
        return False
    equations = [each for each in state.earlier if uses(each.tree, "==")]
    before = equations[-1] if equations else state.stated
    state.findings.add_fault(state.explainer.slip(statement, before, numbers, boundary))
    state.findings.stages.append(Stage(statement, state.findings.stages[-1].tree))
    state.own_boundary = union(boundary, state.sets.note(numbers))
    return True
