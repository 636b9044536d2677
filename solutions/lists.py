"""The functions that take or make a whole list. Positions count from 1."""

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from itertools import accumulate, pairwise

from workings.problems.givens import MAX_ENTRIES
from workings.solutions import grouped, quantity
from workings.solutions.functions import OPERATORS
from workings.solutions.quantity import Quantity, Undefined, Value, entries, exactly, single, whole


def items(value: Value) -> tuple[Value, ...]:
    return value if isinstance(value, tuple) else (value,)


def _limited(length: int) -> int:
    if not 1 <= length <= MAX_ENTRIES:
        raise Undefined(f"a list must have from 1 to {MAX_ENTRIES} entries")
    return length


def _at(values: Value, position: Value) -> Value:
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


def _sort(*values: Value) -> tuple[Quantity, ...]:
    numbers = entries(_join(*values))
    ranked = (sorted(getattr(each, end) for each in numbers) for end in ("value", "low", "high"))
    return tuple(map(Quantity, *ranked))


def _position(actual: int, possible: list[int]) -> Quantity:
    return Quantity(Fraction(actual + 1), min(possible) + 1.0, max(possible) + 1.0)


def _argmax(values: Value) -> Quantity:
    numbers = entries(values)
    best = max(range(len(numbers)), key=lambda position: numbers[position].value)
    rivals = [index for index, each in enumerate(numbers) if OPERATORS[">"](each, numbers[best]).high]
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
    return _first(tuple(OPERATORS[">="](each, single(targets)) for each in entries(totals)))


def _median(values: Value) -> Quantity:
    ranked = _sort(values)
    return quantity.divide(quantity.add(ranked[len(ranked) // 2], ranked[(len(ranked) - 1) // 2]), exactly(2))


def _differences(values: Value) -> Value:
    return _join(*[quantity.subtract(later, earlier) for earlier, later in pairwise(entries(values))])


# Keyed by how each is called. `...` stands for any number of further arguments.
LISTWISE: dict[str, Callable[..., Value]] = {
    "at(list, position)": _at,
    "len(list)": lambda values: exactly(len(items(values))),
    "join(list, ...)": _join,
    "head(list, n)": lambda values, length: items(values)[: _limited(whole(length))],
    "reverse(list)": lambda values: items(values)[::-1],
    "sequence(first, last)": _sequence,
    "sort(list)": _sort,
    "sum(list)": lambda values: quantity.total(entries(values)),
    "product(list)": lambda values: reduce(quantity.multiply, entries(values)),
    "cumsum(list)": lambda values: tuple(accumulate(entries(values), quantity.add)),
    "diff(list)": _differences,
    "min(list, ...)": lambda *values: _sort(*values)[0],
    "max(list, ...)": lambda *values: _sort(*values)[-1],
    "argmax(list)": _argmax,
    "median(list)": _median,
    "first(conditions)": _first,
    "reaching(totals, target)": _reaching,
    "grouped_share(scores, counts, temperatures, rank)": grouped.share,
    "grouped_entropy(scores, counts, temperatures)": grouped.entropy,
    "grouped_count(scores, counts, temperatures, mass)": grouped.count,
}
