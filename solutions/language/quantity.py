"""A number that carries its exact value, a coarse range, and the operation that it came from.

The coarse range is where rounding at the named steps can take it, with every error at its worst. It is quick,
and settles comparisons and counts. What earns a mark is worked out from the origins, in `allowance`.
"""

import math
import operator
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import product
from typing import Any, TypeAlias, cast

# A value is kept as a Fraction for as long as it is rational.
Real: TypeAlias = Fraction | float
# An operation, and then its arguments. None for a given, and for a result that is taken as it stands.
Origin: TypeAlias = tuple[Any, ...] | None

# This relative tolerance is far above float error, and far below any precision that is asked for.
SLACK = 1e-13
_MAX_EXACT_BITS = 4096
_INFINITY, _MINUS_INFINITY = math.inf, -math.inf


class Undefined(ArithmeticError):
    """A calculation with no answer. The message is a clause that says why."""


class Miswritten(Undefined):
    """A word cannot be read as what it stands for. In a key that is the author's slip, and no bad draw."""


class Quantity:
    __slots__ = ("high", "low", "origin", "value")

    def __init__(self, value: Real, low: float, high: float, origin: Origin = None) -> None:
        if not _MINUS_INFINITY < low <= high < _INFINITY:
            raise Undefined("a number in it is too large")
        self.value = value
        self.low = low
        self.high = high
        self.origin = origin

    @property
    def is_sharp(self) -> bool:
        """No rounding can change it."""
        return self.low == self.high

    def holds(self, number: float) -> bool:
        if self.low <= number <= self.high:
            return True
        slack = SLACK * abs(number)
        return self.low - slack <= number <= self.high + slack

    def meets(self, other: "Quantity") -> bool:
        return self.holds(other.low) or other.holds(self.low)

    def spanning(self, *others: "Quantity") -> "Quantity":
        low, high = self.low, self.high
        for each in others:
            low, high = each.low if each.low < low else low, each.high if each.high > high else high
        return Quantity(self.value, low, high, (Quantity.spanning, self, *others))

    def made_by(self, *origin: Any) -> "Quantity":
        return Quantity(self.value, self.low, self.high, origin or None)

    def within(self, margin: float) -> "Quantity":
        return Quantity(self.value, self.low - margin, self.high + margin)

    def __repr__(self) -> str:
        return f"Quantity({self.value}, {self.low}, {self.high})"


Value: TypeAlias = Quantity | str | tuple["Value", ...]
_QUANTITY = frozenset([Quantity])
# Making a Fraction is slow, and the same few counts and truth values recur.
_fraction = lru_cache(maxsize=1024)(Fraction)


def as_float(number: Real) -> float:
    """The same as float(), but faster for a Fraction. It never gives -0.0."""
    if type(number) is float:
        return number or 0.0
    top, bottom = number.as_integer_ratio()
    return top / bottom


def exactly(value: Real | int, origin: Origin = None) -> Quantity:
    if isinstance(value, float):
        return Quantity(value, value, value, origin)
    top, bottom = value.as_integer_ratio()
    nearest = top / bottom
    return Quantity(value if type(value) is Fraction else _fraction(value), nearest, nearest, origin)


def entries(value: Value) -> tuple[Quantity, ...]:
    """The numbers of a list, or a single number as a list of one."""
    if isinstance(value, Quantity):
        return (value,)
    if isinstance(value, str) or not _QUANTITY.issuperset(map(type, value)):
        raise Undefined("a number or a list of numbers is needed")
    return cast("tuple[Quantity, ...]", value)


def all_hold(ranges: Iterable[Quantity], numbers: Iterable[float]) -> bool:
    """Each range holds its number. Entries beyond the shorter of the two are ignored."""
    return all(map(Quantity.holds, ranges, numbers))


def single(value: Value) -> Quantity:
    if not isinstance(value, Quantity):
        raise Undefined("a single number is needed")
    return value


def is_whole(number: Real) -> bool:
    return type(number) is Fraction and number.denominator == 1


def whole(value: Value) -> int:
    top, bottom = single(value).value.as_integer_ratio()
    if bottom != 1:
        raise Undefined("a whole number is needed")
    return top


def lift(function: Callable[..., Real | int], jumps: bool = False) -> Callable[..., Quantity]:
    """Makes a function of quantities from one that is monotonic in each argument.

    One that `jumps`, as floor does, gives a count or a decision, which no other route may change.
    """

    def lifted(*arguments: Quantity) -> Quantity:
        origin = None if jumps else (lifted, *arguments)
        if len(arguments) == 1:
            [only] = arguments
            value = function(only.value)
            if only.low == only.high:
                return exactly(value, origin)
            corners = [float(function(only.low)), float(function(only.high))]
        else:
            value = function(*[each.value for each in arguments])
            spans = [(each.low,) if each.low == each.high else (each.low, each.high) for each in arguments]
            if max(map(len, spans)) == 1:
                return exactly(value, origin)
            corners = [float(function(*ends)) for ends in product(*spans)]
        exact = _fraction(value) if isinstance(value, int) else value
        return Quantity(exact, min(corners), max(corners), origin)

    return lifted


def _combined(one: Real, other: Real, operation: Callable[[Any, Any], Any]) -> Real:
    """On floats if either is one. Fraction would do the same, but much more slowly."""
    if type(one) is not Fraction or type(other) is not Fraction:
        if type(one) is not type(other):
            one, other = as_float(one), as_float(other)
        result: Real = operation(one, other)
        return result
    # Fraction's own operators take twice as long as this.
    (a, b), (c, d) = one.as_integer_ratio(), other.as_integer_ratio()
    if operation is operator.add or operation is operator.sub:
        return Fraction(operation(a * d, c * b), b * d)
    value = Fraction(a * c, b * d) if operation is operator.mul else Fraction(a * d, b * c)
    # A very long fraction becomes a float, as repeated squaring doubles its digits each time.
    return as_float(value) if _bits(value) > _MAX_EXACT_BITS else value


def add(left: Quantity, right: Quantity) -> Quantity:
    value, origin = _combined(left.value, right.value, operator.add), (add, left, right)
    if left.low == left.high and right.low == right.high:
        return exactly(value, origin)
    return Quantity(value, left.low + right.low, left.high + right.high, origin)


def negate(number: Quantity) -> Quantity:
    return Quantity(-number.value, -number.high, -number.low, (negate, number))


def subtract(left: Quantity, right: Quantity) -> Quantity:
    value, origin = _combined(left.value, right.value, operator.sub), (subtract, left, right)
    if left.low == left.high and right.low == right.high:
        return exactly(value, origin)
    return Quantity(value, left.low - right.high, left.high - right.low, origin)


def multiply(left: Quantity, right: Quantity) -> Quantity:
    value, origin = _combined(left.value, right.value, operator.mul), (multiply, left, right)
    if left.low == left.high and right.low == right.high:
        return exactly(value, origin)
    corners = left.low * right.low, left.low * right.high, left.high * right.low, left.high * right.high
    return Quantity(value, min(corners), max(corners), origin)


def divide(top: Quantity, bottom: Quantity) -> Quantity:
    if bottom.low <= 0 <= bottom.high:
        raise Undefined("it divides by zero")
    value, origin = _combined(top.value, bottom.value, operator.truediv), (divide, top, bottom)
    if top.low == top.high and bottom.low == bottom.high:
        return exactly(value, origin)
    corners = top.low / bottom.low, top.low / bottom.high, top.high / bottom.low, top.high / bottom.high
    return Quantity(value, min(corners), max(corners), origin)


def absolute(number: Quantity) -> Quantity:
    ends = abs(number.low), abs(number.high)
    low = 0.0 if number.low < 0 < number.high else min(ends)
    return Quantity(max(number.value, -number.value), low, max(ends), (absolute, number))


def _bits(number: Fraction) -> int:
    top, bottom = number.as_integer_ratio()
    return top.bit_length() + bottom.bit_length()


def exact_power(base: Real, exponent: Real) -> Real:
    if isinstance(base, float) or isinstance(exponent, float):
        return math.pow(as_float(base), as_float(exponent))
    if _bits(base) * abs(exponent.numerator) > _MAX_EXACT_BITS or exponent.denominator > 10:
        return math.pow(base, exponent)
    if exponent.denominator == 1:
        return base**exponent.numerator
    nearest = math.pow(base, exponent)
    root = Fraction(f"{nearest:.13g}")
    return root if root**exponent.denominator == base**exponent.numerator else nearest


_power = lift(exact_power)


def power(base: Quantity, exponent: Quantity) -> Quantity:
    result = _power(base, exponent)
    if base.low < 0 < base.high:
        result = result.spanning(_power(exactly(0), exponent))
    return result.made_by(power, base, exponent)


def exact_log(number: Real, base: Real) -> Real:
    nearest = math.log2(as_float(number)) / math.log2(as_float(base))
    if not isinstance(number, float) and abs(nearest - round(nearest)) < 1e-9:
        candidate = Fraction(round(nearest))
        if exact_power(base, candidate) == number:
            return candidate
    return nearest


def truth(holds: bool, certain: bool = True) -> Quantity:
    """1 or 0, with both in its range where rounding could change the outcome."""
    exact = _fraction(int(holds))
    return Quantity(exact, float(holds), float(holds)) if certain else Quantity(exact, 0.0, 1.0)


def compare(relation: Callable[[Real, Real], bool], left: Quantity, right: Quantity) -> Quantity:
    one, other = left.value, right.value
    is_rational = not isinstance(one, float) and not isinstance(other, float)
    tied = one == other if is_rational else math.isclose(as_float(one), as_float(other), rel_tol=SLACK)
    # Equal values with equal ranges are rounded alike, so they stay tied.
    alike = tied and (left.low, left.high) == (right.low, right.high)
    certain = alike or (left.is_sharp and right.is_sharp) or not left.meets(right)
    return truth(relation(0.0, 0.0) if tied else relation(one, other), certain)


def total(numbers: Iterable[Quantity]) -> Quantity:
    return add_all(*list(numbers) or [exactly(0)])


def add_all(*numbers: Quantity) -> Quantity:
    return reduce(add, numbers).made_by(add_all, *numbers)


def history(number: Quantity) -> Iterator[Quantity]:
    """The number, and all that went into it."""
    pending, seen = [number], {number}
    while pending:
        yield (node := pending.pop())
        fresh = [each for each in (node.origin or ())[1:] if each not in seen]
        pending += fresh
        seen.update(fresh)
