"""Decimal arithmetic on numbers, and on rows of numbers entry by entry."""

import operator
from decimal import Context, Decimal
from functools import lru_cache
from itertools import accumulate

# With no traps, a wrong method that has no value gives NaN or infinity, and the working goes on.
ARITHMETIC = Context(prec=26, traps=[])
# Like a calculator, show fewer digits than are kept, so that log2(8) is 3 and not 2.999...
DISPLAY = Context(prec=20, traps=[])


def _entrywise(operation):
    def method(row, other):
        others = other if isinstance(other, Row) else [other] * len(row)
        return Row(operation(one, two) for one, two in zip(row, others, strict=True))

    return method


class Row(tuple):
    __add__ = __radd__ = _entrywise(operator.add)
    __mul__ = __rmul__ = _entrywise(operator.mul)
    __sub__ = _entrywise(operator.sub)
    __rsub__ = _entrywise(lambda one, two: two - one)
    __truediv__ = _entrywise(operator.truediv)
    __pow__ = _entrywise(operator.pow)

    def __neg__(self):
        return self * -1

    def backwards(self):
        return Row(reversed(self))

    def running_totals(self):
        return Row(accumulate(self))


def each(function, value):
    return Row(map(function, value)) if isinstance(value, Row) else function(Decimal(value))


def listed(value):
    return value if isinstance(value, Row) else Row([value])


def _key(function):
    remembered = lru_cache(maxsize=4096)(function)
    return lambda value: each(remembered, value)


exp = _key(Decimal.exp)
ln = _key(Decimal.ln)
log10 = _key(Decimal.log10)
log2 = _key(lambda number: ln(number) / ln(2))
ten_to = _key(lambda number: 10**number)


def first_position(conditions):
    """Counted from 1."""
    return next((Decimal(position) for position, holds in enumerate(conditions, 1) if holds), Decimal("NaN"))
