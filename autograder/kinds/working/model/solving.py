"""Solves an equation or an inequality one line at a time, by the methods that a first course teaches."""

from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from workings.autograder.kinds.working import polynomials
from workings.autograder.kinds.working.model.simplifying import (
    multiplied_out,
    over_one_denominator,
    with_roots,
)
from workings.autograder.kinds.working.model.undoing import (
    REVERSED,
    Undoer,
    as_logarithm,
    as_power,
    exact_logarithm,
    natural_logarithm,
)
from workings.autograder.kinds.working.polynomials import (
    Polynomial,
    as_polynomial,
    is_constant,
    minus,
    value_of,
)
from workings.solutions.formulas.conditions import EVERYTHING, NOTHING, comparisons_in, is_solved
from workings.solutions.formulas.derivatives import derivative
from workings.solutions.formulas.intervals import as_condition
from workings.solutions.formulas.regions import solve
from workings.solutions.formulas.terms import collected, factors_of, is_sum, signed_terms
from workings.solutions.formulas.trees import (
    COMPARISONS,
    ONE,
    ZERO,
    Undecided,
    call,
    joined,
    node_count,
    number,
    uses,
)
from workings.solutions.language.expression import Call, Name, Node, Number, substitute, walk
from workings.solutions.language.library import resolve
from workings.solutions.language.printing import as_text
from workings.solutions.language.quantity import Undefined
from workings.solutions.language.tidy_formula import tidy

_MAX_LINES = 14
_MAX_NODES = 150
_LONGEST_DECIMAL = 12


class Route(NamedTuple):
    # Each stage after the start.
    lines: list[Node]
    # If not, no method was found for the last of them.
    is_complete: bool


def route_from(start: Node, variable: str) -> Route:
    """Its last line may still hold an extraneous value, or only the critical values of an inequality."""
    solver = _Solver(variable, polynomials.has_decimals(start))
    lines = [start]
    with suppress(Undecided, Undefined):
        while len(lines) <= _MAX_LINES and node_count(lines[-1]) <= _MAX_NODES:
            following = solver.next_line(lines[-1])
            if following is None or following in lines:
                return Route([*map(_as_a_chain, lines[1:])], is_complete=following == lines[-1])
            lines.append(following)
    return Route([], is_complete=False)


def solving_lines(start: Node, variable: str, decimals: int) -> list[Node]:
    """Each stage after the start, ending in the answer. Raises Undecided."""
    lines, _ = route_from(start, variable)
    answer = solve(resolve(start), variable, looks_far=True)
    is_done = lines and is_solved(lines[-1], variable) and len(comparisons_in(lines[-1])) <= len(answer)
    if is_done and solve(resolve(lines[-1]), variable) == answer:
        return lines
    # The ends keep the exact spellings that the working gave them.
    sides = [side for each in lines[-1:] for one in comparisons_in(each) for side in one.arguments]
    spellings = {f"{float(value):.11g}": side for side in sides if (value := value_of(side)) is not None}

    def respelt(node: Node) -> Node:
        if isinstance(node, Call) and node.function in (*COMPARISONS, "and", "or"):
            return Call(node.function, tuple(map(respelt, node.arguments)))
        value = None if node in (EVERYTHING, NOTHING) else value_of(node)
        if value is None:
            return node
        is_long = (
            not uses(node, "/", "sqrt", "*")
            and len(as_text(node)) > _LONGEST_DECIMAL
            and abs(float(value)) >= 0.1
        )
        return spellings.get(f"{float(value):.11g}") or (
            number(f"{float(value):.{decimals}f}") if is_long else node
        )

    return [*lines, respelt(as_condition(answer, variable))]


def _as_a_chain(line: Node) -> Node:
    """Writes 2x > 1 and 2x < 5 as 1 < 2x < 5."""
    match line:
        case Call("and", [Call(first, [middle, one]), Call(second, [same, other])]) if middle == same:
            if first[0] + second[0] == "><":
                return call("and", call(REVERSED[first], one, middle), line.arguments[1])
            if first[0] + second[0] == "<>":
                return call("and", call(REVERSED[second], other, middle), line.arguments[0])
    return line


class _Solver:
    def __init__(self, variable: str, in_decimals: bool) -> None:
        self.variable, self.letter, self.in_decimals = variable, Name(variable), in_decimals
        self.undoer = Undoer(in_decimals)

    def next_line(self, line: Node) -> Node | None:
        """The same line once it is solved, and None where no method fits."""
        if not isinstance(line, Call):
            return line
        if line.function in ("and", "or"):
            cases = [self.next_line(each) for each in line.arguments]
            if None in cases:
                return None
            idle, decisive = (NOTHING, EVERYTHING) if line.function == "or" else (EVERYTHING, NOTHING)
            kept = [*dict.fromkeys(each for each in cases if each and each != idle)] or [idle]
            return decisive if decisive in kept else joined(line.function, kept)
        if line.function not in COMPARISONS:
            return None
        sign, (left, right) = line.function, line.arguments
        if is_constant(line):
            return EVERYTHING if value_of(line) else NOTHING
        if is_constant(left):
            if right == self.letter and self.undoer.worked(left) == left:
                return line
            sign, left, right = REVERSED[sign], right, left
        if left == self.letter and is_constant(right):
            return call(sign, left, self.undoer.worked(right))
        methods = (self._zero_product, self._undone, self._polynomial, self._rational, self._two_signed)
        others = (self._logarithms, self._exponentials, self._in_one_unknown, self._linear)
        return next(filter(None, (each(sign, left, right) for each in (*methods, *others))), None)

    def _tree(self, polynomial: Polynomial, unknown: Node) -> Node:
        return polynomials.as_tree(polynomial, unknown, self.in_decimals)

    def _zero_product(self, sign: str, left: Node, right: Node) -> Node | None:
        """For an inequality, these are its critical values."""
        factors = [(each, power) for each, power in factors_of(left) if not is_constant(each)]
        if right != ZERO or len(factors) < 2 or (sign == "==" and any(power < 0 for _, power in factors)):
            return None
        return joined("or", [call("==", each, ZERO) for each, _ in factors])

    def _undone(self, sign: str, left: Node, right: Node) -> Node | None:
        is_alone = [*walk(left)].count(self.letter) == 1
        is_arithmetic = isinstance(left, Call) and left.function in ("+", "-", "*", "/", "negate")
        return self.undoer.undone(sign, left, right) if is_alone or not is_arithmetic else None

    def _polynomial(self, sign: str, left: Node, right: Node, unknown: Node | None = None) -> Node | None:
        unknown = unknown or self.letter
        one, other = as_polynomial(left, unknown), as_polynomial(right, unknown)
        if one is None or other is None:
            return None
        if unknown == self.letter:
            if not self.in_decimals and (cleared := self._without_denominators(sign, left, right)):
                return cleared
            if any(
                is_sum(factor)
                for side in (left, right)
                for _, term in signed_terms(side)
                for factor, _ in factors_of(term)
            ):
                return call(sign, multiplied_out(left), multiplied_out(right))
        gap = minus(one, other)
        if len(gap) < 2:
            return call(sign, ZERO, self._tree(polynomials.scaled(gap, -1), unknown))
        if sum(map(bool, gap[1:])) == 1 and (gap[0] or len(gap) == 2):
            return call(
                sign, self._tree(minus(gap, gap[:1]), unknown), self._tree(minus((), gap[:1]), unknown)
            )
        if gap[-1] < 0:
            sign, gap = REVERSED[sign], polynomials.scaled(gap, -1)
        if right != ZERO or one != gap:
            return call(sign, self._tree(gap, unknown), ZERO)
        return self._factored(sign, gap, unknown)

    def _factored(self, sign: str, polynomial: Polynomial, unknown: Node) -> Node | None:
        """Factors it, or else completes the square."""
        if len(factors := polynomials.factors_in(polynomial)) > 1:
            size = Fraction(1) if self.in_decimals else polynomials.content(polynomial)
            return call(sign, polynomials.as_product(size, factors, unknown), ZERO)
        if len(polynomial) != 3:
            return None
        constant, slope, _ = polynomials.scaled(polynomial, 1 / polynomial[-1])
        square = call("^", self._tree((slope / 2, Fraction(1)), unknown), number(2))
        return call(sign, square, polynomials.as_fraction(slope**2 / 4 - constant, self.in_decimals))

    def _without_denominators(self, sign: str, left: Node, right: Node) -> Node | None:
        terms = [[*signed_terms(left)], [*signed_terms(right)]]
        tops, below = over_one_denominator([*terms[0], *terms[1]])
        if below == ONE:
            return None
        return call(
            sign, *(tidy(joined("+", each)) for each in (tops[: len(terms[0])], tops[len(terms[0]) :]))
        )

    def _rational(self, sign: str, left: Node, right: Node) -> Node | None:
        terms = [*signed_terms(left), *signed_terms(right, -1)]
        if not any(
            power < 0 and not is_constant(factor) for _, term in terms for factor, power in factors_of(term)
        ):
            return None
        if sign == "==":
            return self._without_denominators(sign, left, right)
        # The sign of a denominator is not known, so an inequality becomes one fraction against 0.
        tops, below = over_one_denominator(terms)
        if not (above := as_polynomial(joined("+", tops), self.letter)):
            return None
        top = polynomials.as_product(polynomials.content(above), polynomials.factors_in(above), self.letter)
        line = call(sign, tidy(call("/", top, below)), ZERO)
        return call("==", below, ZERO) if line == call(sign, left, right) else line

    def _two_signed(self, sign: str, left: Node, right: Node) -> Node | None:
        """Gets a square root or an absolute value alone, and then squares it or takes its two cases."""
        terms = [*signed_terms(left), *signed_terms(right, -1)]
        found = next((each for each in terms if _two_signed_in(each[1])), None)
        if not found or sign != "==":
            return None
        terms.remove(found)
        direction, term = found
        if term != left:
            rest = joined(
                "+", [ZERO, *(call("*", number(-each * direction), other) for each, other in terms)]
            )
            return call(sign, term, with_roots(collected(rest)))
        inner = _two_signed_in(term)
        assert inner
        size = with_roots(collected(call("/", term, inner)))
        if inner.function == "abs":
            own = tidy(call("*", size, inner.arguments[0]))
            other = right.arguments[0] if isinstance(right, Call) and right.function == "abs" else right
            return call("or", call(sign, own, other), call(sign, own, tidy(call("negate", other))))
        squared = call("^", right, number(2))
        if uses(right, "sqrt") or not is_sum(right):
            squared = with_roots(collected(collected(call("*", right, right))))
        return call(sign, tidy(call("*", collected(call("^", size, number(2))), inner.arguments[0])), squared)

    def _logarithms(self, sign: str, left: Node, right: Node) -> Node | None:
        """Combines the logarithms on each side, and then drops them."""
        one, other = as_logarithm(left), as_logarithm(right)
        if one and other and one[0] == other[0]:
            return call(sign if (value_of(one[0]) or 0) > 1 else REVERSED[sign], one[1], other[1])
        sample = next(
            (each for each in walk(call("-", left, right)) if as_logarithm(each) and not is_constant(each)),
            None,
        )
        if not isinstance(sample, Call):
            return None
        insides: tuple[list[Node], list[Node]] = ([ONE], [ONE])
        constant: list[Node] = [ZERO]
        for direction, term in [*signed_terms(left), *signed_terms(right, -1)]:
            logs = [
                each
                for each, power in factors_of(term)
                if isinstance(each, Call)
                and power == 1
                and (each.function, each.arguments[1:]) == (sample.function, sample.arguments[1:])
            ]
            times = value_of(collected(call("/", term, logs[0]))) if len(logs) == 1 else None
            if isinstance(times, Fraction) and times:
                insides[times * direction < 0].append(
                    call("^", logs[0].arguments[0], polynomials.as_fraction(abs(times)))
                )
            elif is_constant(term):
                constant.append(call("*", number(-direction), term))
            else:
                return None
        above, below = (tidy(joined("*", each)) for each in insides)
        if (rest := self.undoer.worked(joined("+", constant))) != ZERO:
            return call(
                sign, call(sample.function, tidy(call("/", above, below)), *sample.arguments[1:]), rest
            )
        return call(sign, *(call(sample.function, each, *sample.arguments[1:]) for each in (above, below)))

    def _exponentials(self, sign: str, left: Node, right: Node) -> Node | None:
        """Brings two powers to one base, or takes their logarithms."""
        if not ((one := as_power(left)) and (other := as_power(right))):
            return None
        (base, exponent), (second, its_exponent) = one, other
        if base == second:
            return call(sign if (value_of(base) or 0) > 1 else REVERSED[sign], exponent, its_exponent)
        for common in (number(2), number(3), number(5), base, second):
            powers = [exact_logarithm(each, common) for each in (base, second)]
            if all(each and each.denominator == 1 for each in powers):
                sides = zip(powers, (exponent, its_exponent), strict=True)
                return call(
                    sign,
                    *(tidy(call("^", common, call("*", Number(power or 0), each))) for power, each in sides),
                )
        return call(sign, *(tidy(call("*", each, natural_logarithm(under))) for under, each in (one, other)))

    def _in_one_unknown(self, sign: str, left: Node, right: Node) -> Node | None:
        """Treats 4^x - 5 * 2^x + 4 as a polynomial in 2^x, and likewise for a logarithm."""
        nodes = [each for each in walk(call("-", left, right)) if not is_constant(each)]
        bases = [power[0] for each in nodes if (power := as_power(each))]
        for unknown in [*(call("^", each, self.letter) for each in bases), *filter(as_logarithm, nodes)]:
            sides = [self._in_powers_of(side, unknown) for side in (left, right)]
            if all(as_polynomial(each, unknown) is not None for each in sides):
                return (
                    call(sign, *sides)
                    if sides != [left, right]
                    else self._polynomial(sign, left, right, unknown)
                )
        return None

    def _in_powers_of(self, node: Node, unknown: Node) -> Node:
        if not isinstance(node, Call) or is_constant(node) or not (own := as_power(unknown)):
            return node
        if not (power := as_power(node)):
            return tidy(
                Call(node.function, tuple(self._in_powers_of(each, unknown) for each in node.arguments))
            )
        exponent, times = as_polynomial(power[1], self.letter), exact_logarithm(power[0], own[0])
        if not exponent or len(exponent) != 2 or not times:
            return node
        size = self.undoer.worked(call("^", power[0], polynomials.as_fraction(exponent[0])))
        return tidy(call("*", size, call("^", unknown, polynomials.as_fraction(exponent[1] * times))))

    def _linear(self, sign: str, left: Node, right: Node) -> Node | None:
        """Collects a line whose coefficients are not rational, as after taking logarithms."""
        gap = call("-", left, right)
        if not is_constant(slope := with_roots(collected(derivative(gap, self.variable)))) or not value_of(
            slope
        ):
            return None
        rest = with_roots(collected(call("negate", substitute(gap, {self.variable: ZERO}))))
        return call(sign, call("*", slope, self.letter), rest)


def _two_signed_in(term: Node) -> Call | None:
    factors = (each for each, power in factors_of(term) if power == 1 and not is_constant(each))
    return next(
        (each for each in factors if isinstance(each, Call) and each.function in ("sqrt", "abs")), None
    )
