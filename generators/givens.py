"""Draws one set of givens."""

from decimal import Decimal
from itertools import pairwise
from typing import Any

from workings.generators.certify import Rejected
from workings.generators.dice import Dice
from workings.problems.fields import MAX_DIGITS, Datum, as_datum
from workings.problems.givens import Drawn, Given
from workings.problems.source import Source
from workings.solutions.evaluate import Values, calculate
from workings.solutions.lists import items
from workings.solutions.quantity import Quantity, Undefined, Value
from workings.solutions.rounding import round_half_up
from workings.solutions.variant import values_of


def has_book_values(drawn: Drawn) -> bool:
    return any(given.book is not None for given in drawn.givens.values())


def draw_givens(drawn: Drawn, dice: Dice, outer: Values, book: bool) -> dict[str, Datum]:
    data: dict[str, Datum] = {}
    values = dict(outer)
    for name, given in drawn.givens.items():
        if book and given.book is not None:
            data[str(name)] = given.book
        elif given.formula:
            data[str(name)] = _as_datum(_calculate(given.formula, values), given.places)
        else:
            data[str(name)] = _throw(given, dice)
        values |= values_of({name: data[name]}, {name: given})
    for condition in [] if book and has_book_values(drawn) else drawn.require:
        if not all(
            isinstance(each, Quantity) and each.value for each in items(_calculate(condition, values))
        ):
            raise Rejected(
                condition.where, f"`{condition}` does not hold", "Loosen it, or change the givens."
            )
    return data


def _calculate(expression: Source, values: Values) -> Value:
    try:
        return calculate(expression, values)
    except Undefined as cause:
        raise Rejected(expression.where, f"`{expression}` has no value, as {cause}", "Correct it.") from None


def _as_datum(value: Value, places: int | None) -> Datum:
    """The decimal that the student sees, from which the key is then computed."""
    if isinstance(value, tuple):
        return [_as_datum(each, places) for each in value]
    if isinstance(value, str):
        return value
    if places is not None:
        return as_datum(round_half_up(value.value, places))
    in_full = Decimal(f"{float(value.value):.{MAX_DIGITS}g}")
    is_exact = in_full.as_integer_ratio() == value.value.as_integer_ratio()
    return as_datum(in_full if is_exact else Decimal(f"{float(value.value):.6g}"))


def _throw(given: Given, dice: Dice) -> Datum:
    drawn: list[Any]
    if given.shares:
        units = int(1 / given.step)
        cuts = sorted(cut + 1 for cut in dice.distinct(given.shares - 1, units - 1))
        drawn = [as_datum((end - start) * given.step) for start, end in pairwise([0, *cuts, units])]
    elif given.distinct:
        drawn = [_choice(given, position) for position in dice.distinct(given.distinct, given.choices)]
    elif given.count:
        drawn = [_choice(given, dice.below(given.choices)) for _ in range(given.count)]
    else:
        return _choice(given, dice.below(given.choices))
    return sorted(drawn, reverse=given.order == "descending") if given.order else drawn


def _choice(given: Given, position: int) -> Datum:
    if given.low is None:
        chosen: Datum = (given.one_of or [])[position]
        return chosen
    number = given.low + position * given.step
    return as_datum(number if given.places is None else round(number, given.places))
