"""Works out typed arithmetic."""

from contextlib import suppress
from fractions import Fraction

from workings.autograder.reading.notation.characters import Unreadable
from workings.solutions.formulas.trees import Undecided
from workings.solutions.language.evaluate import calculate
from workings.solutions.language.expression import Call, Node, walk
from workings.solutions.language.functions.declaration import Trait
from workings.solutions.language.library import having, resolve
from workings.solutions.language.quantity import Quantity, Real, Undefined

_COUNTING = having(Trait.COUNTING)
SEVERAL_NUMBERS = "This looks like several numbers, and one is asked for."


def value_of(tree: Node) -> Real:
    tree = resolve(tree)
    try:
        value = calculate(tree, {})
    except Undefined as cause:
        with suppress(Undecided):
            if (found := _beyond_floats(tree)) is not None:
                return found
        raise Unreadable(f"This has no value, as {cause}.") from None
    if isinstance(value, tuple) and len(value) == 1:
        value = value[0]
    if not isinstance(value, Quantity):
        raise Unreadable(SEVERAL_NUMBERS)
    return value.value


def _beyond_floats(tree: Node) -> Real | None:
    """Evaluates to 100 digits what floats cannot, such as 365!/342! or the cube root of -5."""
    from workings.solutions.formulas.high_precision import Budget, PreciseFormula
    from workings.solutions.language.functions.precise import mp

    budget = Budget()
    counting = (each for each in walk(tree) if isinstance(each, Call) and each.function in _COUNTING)
    for count in (
        PreciseFormula(argument, budget).at({}) for each in counting for argument in each.arguments
    ):
        if count is None or count < 0 or not mp.isint(count):
            return None
    value = PreciseFormula(tree, budget).at({})
    if value is None or (value and not 1e-300 < abs(value) < 1e300):
        return None
    return Fraction(int(mp.nint(value))) if mp.almosteq(value, mp.nint(value), 1e-80, 0) else float(value)
