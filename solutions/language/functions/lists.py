"""Declares the functions that take or make a whole list. Positions count from 1."""

import operator
from fractions import Fraction
from functools import reduce
from itertools import accumulate, pairwise
from typing import cast

from workings.solutions.definition.givens import MAX_ENTRIES
from workings.solutions.language import quantity
from workings.solutions.language.functions.declaration import Function, Groups, Method, Trait, by_inspection
from workings.solutions.language.quantity import (
    Quantity,
    Undefined,
    Value,
    compare,
    entries,
    exactly,
    single,
    whole,
)
from workings.solutions.language.shapes import items


def _limited(length: int) -> int:
    if not 1 <= length <= MAX_ENTRIES:
        raise Undefined(f"a list must have from 1 to {MAX_ENTRIES} entries")
    return length


def _at(values: Value, position: Value) -> Value:
    # `at` also gives the value of an earlier formula step, which is callable.
    if callable(values):
        return cast("Value", values(position))
    if isinstance(position, tuple):
        return tuple(_at(values, each) for each in position)
    if not 1 <= whole(position) <= len(items(values)):
        raise Undefined(f"the list has no entry {whole(position)} (positions count from 1)")
    return items(values)[whole(position) - 1]


def _join(*lists: Value) -> Value:
    joined = tuple(each for one in lists for each in items(one))
    _limited(len(joined))
    return joined


def _sequence(first: Value, last: Value) -> Value:
    return tuple(exactly(whole(first) + offset) for offset in range(_limited(whole(last) - whole(first) + 1)))


def ranked(*values: Value) -> tuple[Quantity, ...]:
    numbers = entries(_join(*values))
    ends = (sorted(getattr(each, end) for each in numbers) for end in ("value", "low", "high"))
    origins = [(Quantity.spanning, each) for each in sorted(numbers, key=lambda number: number.value)]
    return tuple(map(Quantity, *ends, origins))


def _position(actual: int, possible: list[int]) -> Quantity:
    return Quantity(Fraction(actual + 1), min(possible) + 1.0, max(possible) + 1.0)


def _argmax(values: Value) -> Quantity:
    numbers = entries(values)
    best = max(range(len(numbers)), key=lambda position: numbers[position].value)
    rivals = [index for index, each in enumerate(numbers) if compare(operator.gt, each, numbers[best]).high]
    return _position(best, [best, *rivals])


def _first(conditions: Value) -> Quantity:
    numbers = entries(conditions)
    holding = [index for index, each in enumerate(numbers) if each.value]
    if not holding:
        raise Undefined("no entry meets the condition")
    earliest = next(index for index, each in enumerate(numbers) if each.high or each.low)
    latest = next((index for index in holding if numbers[index].is_sharp), len(numbers))
    return _position(holding[0], [earliest, latest])


def _reaching(totals: Value, targets: Value) -> Value:
    if isinstance(targets, tuple):
        return tuple(_reaching(totals, each) for each in targets)
    return _first(tuple(compare(operator.ge, each, single(targets)) for each in entries(totals)))


def _differences(values: Value) -> Value:
    return _join(*[quantity.subtract(later, earlier) for earlier, later in pairwise(entries(values))])


GROUPS: Groups = {
    "Lists": [
        Function(
            "len(list)",
            lambda values: exactly(len(items(values))),
            on_lists=True,
            python="np.shape(A)[0]",
            noun="number of values",
            traits=Trait.KEEPS_DECIMALS_ENDING,
        ),
        Function(
            "at(list, position)",
            _at,
            on_lists=True,
            python="A[np.int_(B) - 1]",
            traits=Trait.KEEPS_DECIMALS_ENDING,
        ),
        Function(
            "join(list, ...)",
            _join,
            on_lists=True,
            python="np.hstack([ALL])",
            traits=Trait.KEEPS_DECIMALS_ENDING,
        ),
        Function(
            "head(list, n)",
            lambda values, n: items(values)[: _limited(whole(n))],
            on_lists=True,
            python="A[:int(B)]",
            latex=r"\left(\text{first} \; #2 \; \text{of} \; #1\right)",
            traits=Trait.KEEPS_DECIMALS_ENDING,
        ),
        Function(
            "reverse(list)",
            lambda values: items(values)[::-1],
            on_lists=True,
            python="A[::-1]",
            traits=Trait.KEEPS_DECIMALS_ENDING,
        ),
        Function(
            "sort(list)",
            ranked,
            on_lists=True,
            python="np.sort(A)",
            noun="sorted list",
            rule="Put the values in order, smallest first.",
            methods=by_inspection("In order", "sort(list)"),
            traits=Trait.KEEPS_DECIMALS_ENDING,
        ),
        Function(
            "sequence(first, last)",
            _sequence,
            on_lists=True,
            python="np.arange(A, B + 1.0)",
            latex=r"\left(#1, \ldots, #2\right)",
        ),
        Function(
            "sum(list)",
            lambda values: quantity.total(entries(values)),
            on_lists=True,
            typed=True,
            precise=lambda precise, *terms: reduce(precise.add, terms),
            python="np.sum(A)",
            rule=r"$\sum$ means that all the entries are added up.",
            traits=Trait.KEEPS_DECIMALS_ENDING,
        ),
        Function(
            "product(list)",
            lambda values: reduce(quantity.multiply, entries(values)),
            on_lists=True,
            python="np.prod(A)",
            latex=r"\prod @1",
            rule=r"$\prod$ means that all the entries are multiplied together.",
            traits=Trait.KEEPS_DECIMALS_ENDING,
        ),
        Function(
            "cumsum(list)",
            lambda xs: tuple(accumulate(entries(xs), quantity.add)),
            on_lists=True,
            python="np.cumsum(A)",
            noun="running totals",
            rule="Each running total is the one before it, plus the next value.",
            traits=Trait.KEEPS_DECIMALS_ENDING,
        ),
        Function(
            "diff(list)",
            _differences,
            on_lists=True,
            python="np.diff(A)",
            noun="differences",
            rule="Each difference is a value minus the one before it.",
            methods=(Method("list[sequence(2, len(list))] - head(list, len(list) - 1)"),),
            traits=Trait.KEEPS_DECIMALS_ENDING,
        ),
        Function(
            "dot(x, y)",
            "sum(x * y)",
            python="np.dot(A, B)",
            latex=r"@1 \cdot @2",
            rule="For a dot product, multiply the matching entries, and add.",
            traits=Trait.KEEPS_DECIMALS_ENDING,
        ),
        Function(
            "norm(list)",
            "sqrt(sum(list^2))",
            python="np.linalg.norm(A)",
            latex=r"\lVert #1 \rVert",
            rule="The length of a vector is the square root of the sum of its squared entries.",
        ),
    ],
    "Searching": [
        Function(
            "min(list, ...)",
            lambda *values: ranked(*values)[0],
            on_lists=True,
            sympy="Min",
            typed=True,
            aliases=("minimum",),
            traits=Trait.PICKS_AN_ARGUMENT | Trait.KEEPS_DECIMALS_ENDING,
            precise=lambda _, *values: min(values),
            derivative="du if u < v else dv",
            python="np.min(np.hstack([ALL]))",
            python_of_one="np.min(A)",
            noun="smallest value",
            methods=by_inspection("Smallest of {list}", "min(list)"),
        ),
        Function(
            "max(list, ...)",
            lambda *values: ranked(*values)[-1],
            on_lists=True,
            sympy="Max",
            typed=True,
            aliases=("maximum",),
            traits=Trait.PICKS_AN_ARGUMENT | Trait.KEEPS_DECIMALS_ENDING,
            precise=lambda _, *values: max(values),
            derivative="du if u > v else dv",
            python="np.max(np.hstack([ALL]))",
            python_of_one="np.max(A)",
            noun="largest value",
            methods=by_inspection("Largest of {list}", "max(list)"),
        ),
        Function(
            "argmin(list)",
            "argmax(-list)",
            noun="position of the smallest",
            rule="Find the smallest value, and count along to it, starting from 1.",
            methods=by_inspection("Position of the smallest of {list}", "argmin(list)"),
        ),
        Function(
            "argmax(list)",
            _argmax,
            on_lists=True,
            python="np.argmax(A) + 1",
            noun="position of the largest",
            rule="Find the largest value, and count along to it, starting from 1.",
            methods=by_inspection("Position of the largest of {list}", "argmax(list)"),
        ),
        Function("any(conditions)", "sum(conditions) > 0", python="np.any(A)"),
        Function("all(conditions)", "sum(not conditions) == 0", python="np.all(A)"),
        Function(
            "first(conditions)",
            _first,
            on_lists=True,
            python="np.argmax(A != 0) + 1",
            noun="first position",
            rule="Test the values in turn, and count along to the first that passes.",
        ),
        Function(
            "reaching(totals, target)",
            _reaching,
            on_lists=True,
            python="np.searchsorted(A, B - 1e-12) + 1",
            noun="position",
            latex=r"\text{position of the first of} \; #1 \; \text{to reach} \; #2",
            rule="Count along the totals, up to the first that reaches the target.",
            methods=by_inspection(
                "Position of the first of {totals} to reach {target}", "reaching(totals, target)"
            ),
        ),
    ],
}
