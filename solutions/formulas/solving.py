"""Solves a key's equation for one letter, where the author has left it as the question shows it."""

from workings.solutions.formulas.conditions import residual
from workings.solutions.formulas.derivatives import derivative
from workings.solutions.formulas.intervals import as_condition
from workings.solutions.formulas.simplicity import simplest
from workings.solutions.formulas.terms import collected
from workings.solutions.formulas.trees import ZERO, call
from workings.solutions.language.expression import Name, Node, names_in, substitute
from workings.solutions.language.library import CONSTANTS, resolve
from workings.solutions.language.tidy_formula import tidy


def solved_for(equation: Node, letter: str) -> Node | None:
    """None unless the equation is linear in the letter, or has no other. May raise Undecided or Undefined."""
    gap = resolve(residual(equation))
    slope = collected(derivative(gap, letter))
    if slope != ZERO and letter not in names_in(slope):
        rest = collected(call("negate", substitute(gap, {letter: ZERO})))
        return call("==", Name(letter), simplest(tidy(call("/", rest, slope))))
    if names_in(gap) - {*CONSTANTS} != {letter}:
        return None
    from workings.solutions.formulas.regions import solve

    return as_condition(solve(call("==", gap, ZERO), letter), letter)
