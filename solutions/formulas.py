"""Compares a formula with one of the author's, for one variant."""

from fractions import Fraction

from workings.problems.steps import Formula
from workings.solutions.expression import Node
from workings.solutions.library import compiled
from workings.solutions.parts import Part


def matches(theirs: Node, formula: str, part: Part) -> bool:
    assert isinstance(part.step, Formula)
    ours = compiled(part.spell_formula(formula))
    if theirs == ours:
        return True
    from workings.solutions.symbolic import equivalent

    spans = tuple(
        (str(name), Fraction(low), Fraction(high)) for name, (low, high) in part.step.variables.items()
    )
    return equivalent(theirs, ours, spans)
