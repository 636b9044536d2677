"""Writes a formula with numbers in it as a person would: no `0*x`, `1*x`, `x^1` or `+ -3`.

Terms keep their order, and nothing is multiplied out, as the form may be the point of the question.
"""

from fractions import Fraction

from workings.solutions.language.expression import Call, Node, Number

_MAX_FOLDED_POWER = 12


def tidy(node: Node, cancels: bool = False) -> Node:
    """With `cancels`, 8x / 2 becomes 4x. A statement is left uncancelled, as that may be the task."""
    if not isinstance(node, Call):
        return node
    call = Call(node.function, tuple(tidy(each, cancels) for each in node.arguments))
    changed = _worked_out(call) or _without_identities(call) or _one_sign(call) or _gathered(call)
    if changed := changed or (cancels and _cancelled(call)) or None:
        return tidy(changed, cancels)
    return call


def _worked_out(call: Call) -> Node | None:
    match call.function, call.arguments:
        case "negate", [Number(value)]:
            return Number(-value)
        case "+", [Number(one), Number(other)]:
            return Number(one + other)
        case "-", [Number(one), Number(other)]:
            return Number(one - other)
        case "*", [Number(one), Number(other)]:
            return Number(one * other)
        case "^", [Number(Fraction() as base), Number(power)] if power in range(1, _MAX_FOLDED_POWER):
            return Number(base ** int(power)) if max(map(abs, base.as_integer_ratio())) < 1000 else None
        case "/", [Number(Fraction() as top), Number(Fraction() as bottom)] if bottom:
            return _lowest_terms(top, bottom)
    return None


def _lowest_terms(top: Fraction, bottom: Fraction) -> Node | None:
    ratio = top / bottom
    if ratio.denominator == 1:
        return Number(ratio)
    if top.denominator == bottom.denominator == 1 and ratio.denominator < abs(bottom):
        return Call("/", (Number(Fraction(ratio.numerator)), Number(Fraction(ratio.denominator))))
    return None


def _cancelled(call: Call) -> Node | None:
    match call:
        case Call("/", [Call("*", [Number() as top, rest]), Number() as bottom]):
            match _worked_out(Call("/", (top, bottom))):
                case Number() as factor:
                    return Call("*", (factor, rest))
                case Call(_, [above, below]):
                    return Call("/", (Call("*", (above, rest)), below))
    return None


def _without_identities(call: Call) -> Node | None:
    match call:
        case Call("+" | "-", [kept, Number(0)]) | Call("*" | "/" | "^", [kept, Number(1)]):
            return kept
        case Call("+", [Number(0), kept]) | Call("*", [Number(1), kept]):
            return kept
        case Call("-", [Number(0), taken]):
            return _negated(taken)
        case Call("*", [Number(0) as zero, _]) | Call("*", [_, Number(0) as zero]):
            return zero
        case Call("/", [Number(0) as zero, bottom]) if bottom != zero:
            return zero
        case Call("^", [_, Number(0)]) | Call("exp", [Number(0)]):
            return Number(Fraction(1))
    return None


def _negated(node: Node) -> Node:
    return Call("negate", (node,))


def _unsigned(node: Node) -> Node | None:
    """What follows the minus sign, if the term starts with one."""
    match node:
        case Number(value) if value < 0:
            return Number(-value)
        case Call("negate", [inside]):
            return inside
    return None


def _one_sign(call: Call) -> Node | None:
    """A minus sign moves to the front of its term, and merges with any sign that is there."""
    match call:
        case Call("negate", [inside]):
            return _unsigned(inside)
        case Call("+" | "-" as sign, [left, right]) if size := _unsigned(right):
            return Call("-" if sign == "+" else "+", (left, size))
        case Call("*" | "/" as sign, [left, right]) if size := _unsigned(left):
            return _negated(Call(sign, (size, right)))
        case Call("*" | "/" as sign, [left, right]) if size := _unsigned(right):
            return _negated(Call(sign, (left, size)))
    return None


def _gathered(call: Call) -> Node | None:
    """The numbers of a product go to its front, and those that end a sum become one."""
    match call:
        case Call("*", [left, Call("*", [middle, right])]):
            return Call("*", (Call("*", (left, middle)), right))
        case Call("*", [left, Number() as factor]):
            return Call("*", (factor, left))
        case Call("+" | "-" as second, [Call("+" | "-" as first, [rest, Number(one)]), Number(other)]):
            total = (one if first == "+" else -one) + (other if second == "+" else -other)
            return Call("+", (rest, Number(total)))
    return None
