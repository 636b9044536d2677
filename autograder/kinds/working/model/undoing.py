"""Undoes the outermost operation on the variable's side of an equation or an inequality."""

import math
from fractions import Fraction

from workings.autograder.kinds.working.polynomials import as_fraction, is_constant, value_of
from workings.solutions.formulas import conditions
from workings.solutions.formulas.conditions import NOTHING
from workings.solutions.formulas.trees import ONE, ZERO, call, number, uses
from workings.solutions.language.expression import Call, Name, Node
from workings.solutions.language.tidy_formula import tidy

# Each sign as it reads from the other side.
REVERSED = conditions.REVERSED | {"==": "==", "!=": "!="}
E = Name("e")
_LARGEST_SURD = 10**6
# A larger power is left as it is written.
_LARGEST_POWER = 10**9


def as_power(node: Node) -> tuple[Node, Node] | None:
    """The constant base and the exponent of an exponential."""
    match node:
        case Call("exp", [exponent]):
            return E, exponent
        case Call("^", [base, exponent]) if is_constant(base):
            return base, exponent
    return None


def as_logarithm(node: Node) -> tuple[Node, Node] | None:
    """The base, and what the logarithm is of."""
    match node:
        case Call("ln" | "log2" | "log10" as name, [inside]):
            return E if name == "ln" else number(name[3:]), inside
        case Call("log", [inside, base]) if is_constant(base):
            return base, inside
    return None


def exact_logarithm(value: Node, base: Node) -> Fraction | None:
    """The power of `base` that is `value`, if that is a simple fraction."""
    size, unit = value_of(value) or 0, value_of(base) or 0
    if size <= 0 or unit <= 0 or unit == 1:
        return None
    power = math.log(size) / math.log(unit)
    near = Fraction(power).limit_denominator(12)
    return near if abs(near - power) < 1e-12 else None


def natural_logarithm(node: Node) -> Node:
    return ONE if node == E else call("ln", node)


class Undoer:
    def __init__(self, in_decimals: bool) -> None:
        self.in_decimals = in_decimals

    def worked(self, node: Node) -> Node:
        """With its arithmetic done, as far as it can be done exactly."""
        if not isinstance(node, Call):
            return node
        if (
            isinstance(value := value_of(node), Fraction)
            and max(map(abs, value.as_integer_ratio())) < _LARGEST_POWER
        ):
            return as_fraction(value, self.in_decimals)
        return tidy(Call(node.function, tuple(map(self.worked, node.arguments))), cancels=True)

    def undone(self, sign: str, left: Node, right: Node) -> Node | None:
        """`right` is a constant. None unless the variable is in just one operand of `left`."""
        if (size := value_of(right)) is None or not isinstance(left, Call):
            return None
        if power := as_power(left):
            return self._exponential(sign, *power, right, size)
        if logarithm := as_logarithm(left):
            base, inside = logarithm
            other = as_logarithm(right)
            raised = other[1] if other and other[0] == base else call("^", base, right)
            return self._related(sign, inside, raised, (value_of(base) or 0) - 1)
        match left:
            case Call("sqrt", [inside]):
                return self._power(sign, inside, Fraction(1, 2), right, size)
            case Call("cbrt", [inside]):
                return self._power(sign, inside, Fraction(1, 3), right, size)
            case Call("^", [inside, exponent]) if (
                isinstance(times := value_of(exponent), Fraction) and times > 0
            ):
                return self._power(sign, inside, times, right, size)
            case Call("abs", [inside]):
                return self._both_signs(sign, inside, right, size)
        return self._arithmetic(sign, left, right, size)

    def _related(self, sign: str, left: Node, right: Node, direction: float | Fraction = 1) -> Node | None:
        return (
            call(sign if direction > 0 else REVERSED[sign], left, self.worked(right)) if direction else None
        )

    def _arithmetic(self, sign: str, left: Call, right: Node, size: float | Fraction) -> Node | None:
        match left:
            case Call("negate", [Call("*", [factor, inside])]) if is_constant(factor):
                return self._arithmetic(sign, Call("*", (call("negate", factor), inside)), right, size)
            case Call("negate", [inside]):
                return self._related(sign, inside, call("negate", right), -1)
            case Call("+" | "*" as operator, [other, inside]) if is_constant(other):
                return self._arithmetic(sign, Call(operator, (inside, other)), right, size)
            case Call("+" | "-" as operator, [inside, other]) if is_constant(other):
                moved = other if operator == "-" else call("negate", other)
                # The whole number comes first, as in 1 + sqrt(2).
                return self._related(
                    sign, inside, call("+", *((moved, right) if uses(right, "sqrt") else (right, moved)))
                )
            case Call("-", [other, inside]) if is_constant(other):
                return self._related(sign, tidy(call("negate", inside)), call("-", right, other))
            case Call("*" | "/" as operator, [inside, other]) if is_constant(other):
                moved = call("/" if operator == "*" else "*", right, other)
                return self._related(sign, inside, moved, value_of(other) or 0)
            case Call("/", [other, inside]) if is_constant(other) and sign == "==" and value_of(other):
                return self._related(sign, inside, call("/", other, right)) if size else NOTHING
        return None

    def _exponential(
        self, sign: str, base: Node, exponent: Node, right: Node, size: float | Fraction
    ) -> Node | None:
        if size <= 0:
            return NOTHING if sign == "==" else None
        direction = (value_of(base) or 1) - 1
        if (written := as_power(right)) and written[0] == base:
            return self._related(sign, exponent, written[1], direction)
        if (power := exact_logarithm(right, base)) is not None:
            return call(sign, call("^", base, exponent), call("^", base, as_fraction(power)))
        return self._related(sign, exponent, call("/", call("ln", right), natural_logarithm(base)), direction)

    def _power(
        self, sign: str, base: Node, times: Fraction, right: Node, size: float | Fraction
    ) -> Node | None:
        if size < 0 and not (times.numerator % 2 and times.denominator % 2):
            return NOTHING if sign == "==" else None
        if size < 0:
            return self._related(sign, base, call("negate", _root(self.worked(call("negate", right)), times)))
        root = self.worked(_root(right, times))
        return (
            self._related(sign, base, root)
            if times.numerator % 2
            else self._both_signs(sign, base, root, size)
        )

    def _both_signs(self, sign: str, inside: Node, right: Node, size: float | Fraction) -> Node | None:
        if size <= 0:
            return None if sign != "==" else NOTHING if size else call(sign, inside, ZERO)
        below = call(REVERSED[sign], inside, self.worked(call("negate", right)))
        cases = (call(sign, inside, right), below) if sign == "==" else (below, call(sign, inside, right))
        return call("or" if sign in ("==", ">", ">=") else "and", *cases)


def _root(node: Node, degree: Fraction) -> Node:
    value = value_of(node)
    if degree != 2:
        return call("^", node, as_fraction(1 / degree))
    if (
        not isinstance(value, Fraction)
        or not 0 < (inside := value.numerator * value.denominator) < _LARGEST_SURD
    ):
        return call("sqrt", node)
    outside = next(each for each in range(math.isqrt(inside), 0, -1) if inside % each**2 == 0)
    size = Fraction(outside, value.denominator)
    above = call("*", number(size.numerator), call("sqrt", number(inside // outside**2)))
    return tidy(call("/", above, number(size.denominator)))
