"""Declares `set`, which gives a list in ascending order with no repeats."""

import operator

from workings.solutions.language.functions.declaration import Function, Groups
from workings.solutions.language.quantity import Value, compare, entries


def distinct_places(value: Value) -> list[int]:
    """The first position of each different number in a list, from the smallest number up."""
    numbers = entries(value)
    rising = sorted(range(len(numbers)), key=lambda place: numbers[place].value)
    return [
        place
        for before, place in zip([None, *rising], rising, strict=False)
        if before is None or not compare(operator.eq, numbers[before], numbers[place]).value
    ]


def _set(value: Value) -> Value:
    return tuple(entries(value)[place] for place in distinct_places(value))


GROUPS: Groups = {"Sets": [Function("set(list)", _set, on_lists=True)]}
