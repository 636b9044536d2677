"""Decides whether a line of an equation's or an inequality's working is fit to be its answer."""

import math
from fractions import Fraction

from workings.autograder.kinds.working.polynomials import is_constant, value_of
from workings.solutions.formulas.conditions import comparisons_in, is_solved
from workings.solutions.formulas.trees import uses
from workings.solutions.language.expression import Call, Node, Number

# A number as large or as small as this may be left as a power.
_LARGE = 10_000


def is_an_answer(tree: Node, variable: str) -> bool:
    """The variable stands alone, against numbers that have been worked out."""
    sides = (side for each in comparisons_in(tree) for side in each.arguments)
    return is_solved(tree, variable) and all(map(_is_worked_out, filter(is_constant, sides)))


def _is_worked_out(number: Node) -> bool:
    """A number that is a fraction is written as one. Any spelling of an irrational number will do."""
    if not isinstance(number, Call) or (value := value_of(number)) is None:
        return True
    match number:
        case Call("negate", [inside]):
            return _is_worked_out(inside)
        case Call("/", [Number() | Call("negate", [Number()]), Number() | Call("negate", [Number()])]):
            return value != int(value)
    size = abs(float(value))
    if not 1 / _LARGE < size < _LARGE and uses(number, "^", "exp"):
        return size > 0
    return not math.isclose(Fraction(size).limit_denominator(1000), size, rel_tol=1e-13)
