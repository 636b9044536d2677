"""The working that solves an equation in one letter, where the solutions are known already."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import zip_longest

from workings.solutions.explaining.figures import Figure
from workings.solutions.explaining.formula_lines import chain, is_short, latex, prints_exactly, varies
from workings.solutions.explaining.true_lines import APPROXIMATELY, Line, value_of
from workings.solutions.formulas.binding import presentable
from workings.solutions.formulas.terms import as_whole, factors_of
from workings.solutions.formulas.trees import ONE, ZERO, call, joined, number
from workings.solutions.language.expression import Call, Name, Node, Number
from workings.solutions.language.quantity import Real
from workings.solutions.language.tidy_formula import tidy

# The coefficients, from the constant up.
Polynomial = list[Real]
_MAX_DEGREE = 8
_INVERSES = {"exp": "ln", "ln": "exp", "negate": "negate", "atan": "tan", "asin": "sin", "acos": "cos"}


def solving_rule(left: Node, right: Node, letter: str) -> str:
    polynomial = _polynomial(call("-", left, right), letter)
    if polynomial and len(polynomial) == 3:
        return r"Make one side 0, and then factor, or use $\frac{-b \pm \sqrt{b^2 - 4ac}}{2a}$."
    if polynomial and len(polynomial) > 3:
        return "Make one side 0, and factor. A product is 0 only where one of its factors is."
    return f"Do the same to both sides, one operation at a time, until ${latex(Name(letter))}$ stands alone."


def solving_lines(left: Node, right: Node, letter: str, roots: Sequence[Real], decimals: int) -> list[str]:
    """How `left = right` is solved. Only solutions that are among these roots are shown."""
    if not is_short(call("-", left, right)):
        return []
    solver = _Solver(letter, roots, decimals)
    lines = list(solver.lines(left, right))
    return [f"Solve ${latex(left)} = {latex(right)}$.", *lines] if solver.found else []


def root_lines(formula: Node, letter: str, roots: Sequence[Real], decimals: int) -> list[str]:
    """As `solving_lines`, but it accounts for every root."""
    solver, name = _Solver(letter, roots, decimals), latex(Name(letter))
    lines = [f"Solve ${latex(formula)} = 0$.", *solver.lines(formula, ZERO)] if is_short(formula) else []
    figures = [Figure.scratch(each, decimals) for each in roots if each not in solver.found]
    rest = " and ".join(
        f"${name} {'=' if each.is_exact else APPROXIMATELY} {each.latex}$" for each in figures
    )
    return [*lines, f"A graph or a calculator's solver gives {rest}."] if rest else lines


class _Solver:
    def __init__(self, letter: str, roots: Sequence[Real], decimals: int) -> None:
        self.letter, self.roots, self.decimals = letter, roots, decimals
        self.found: set[Real] = set()

    def lines(self, left: Node, right: Node) -> Iterator[str]:
        factors = [each for each, power in factors_of(left) if power > 0 and varies(each, self.letter)]
        if right == ZERO and factors and factors != [left]:
            if len(factors) > 1:
                yield "A product is 0 where one of its factors is."
            for factor in factors:
                yield from self.lines(factor, ZERO)
        elif polynomial := _polynomial(call("-", left, right), self.letter):
            yield from self._of_polynomial(polynomial, left if right == ZERO else None)
        elif not varies(left, self.letter) or not varies(right, self.letter):
            yield from self._isolated(*((left, right) if varies(left, self.letter) else (right, left)))

    def _solution(self, tree: Node) -> Iterator[str]:
        if (value := value_of(tree)) is None:
            return
        for root in self.roots:
            if root not in self.found and math.isclose(value, root, rel_tol=1e-9, abs_tol=1e-12):
                self.found.add(root)
                figure = Figure.scratch(value, self.decimals)
                tree = tree if isinstance(tree, Call) else presentable(tree)
                line = Line(tree).equal_to([figure]) if isinstance(tree, Call) else figure.latex
                is_exact = figure.is_exact if line == figure.latex else prints_exactly(tree)
                yield f"${latex(Name(self.letter))} {'=' if is_exact else APPROXIMATELY} {line}$"

    def _of_polynomial(self, polynomial: Polynomial, shown: Node | None) -> Iterator[str]:
        tree = _as_tree(polynomial, self.letter)
        if (
            len(polynomial) > 1
            and (not shown or latex(tree) != latex(shown))
            and len(self.roots) > len(self.found)
        ):
            yield f"Collect the terms on one side: ${latex(tree)} = 0$"
        match [Number(each) for each in polynomial]:
            case [constant, slope]:
                moved = Number(-constant.value)
                yield from self._solution(moved if slope == ONE else call("/", moved, slope))
            case [_, Number(0), _]:
                yield from self._of_a_power(polynomial)
            case [c, b, a]:
                root = call("sqrt", call("-", call("^", b, number(2)), call("*", call("*", number(4), a), c)))
                yield r"Use the quadratic formula, $\frac{-b \pm \sqrt{b^2 - 4ac}}{2a}$."
                for sign in "-+":
                    yield from self._solution(
                        call("/", call(sign, Number(-b.value), root), call("*", number(2), a))
                    )
            case [_, _, _, *_]:
                yield from self._factored(polynomial, tree)

    def _factored(self, polynomial: Polynomial, tree: Node) -> Iterator[str]:
        factors: list[Node] = []
        for root in self.roots:
            exact = Fraction(root).limit_denominator(1000)
            while len(polynomial) > 1 and not (divided := _divided(polynomial, exact))[1]:
                polynomial = divided[0]
                factors.append(presentable(call("-", Name(self.letter), Number(exact))))
        if factors:
            rest = _as_tree(polynomial, self.letter)
            product = tidy(joined("*", [rest, *factors]))
            yield f"Factor: {chain(latex(tree), product, about=tree)}"
            if len(factors) > 1 or len(polynomial) > 1:
                yield "A product is 0 where one of its factors is."
            for factor in dict.fromkeys([*factors, rest]):
                yield from self.lines(factor, ZERO)
        elif not any(polynomial[1:-1]):
            yield from self._of_a_power(polynomial)

    def _of_a_power(self, polynomial: Polynomial) -> Iterator[str]:
        power = call("^", Name(self.letter), number(len(polynomial) - 1))
        value = tidy(call("/", Number(-polynomial[0]), Number(polynomial[-1])))
        if lines := list(self._isolated(power, value)):
            yield from [f"So ${latex(power)} = {latex(value)}$", *lines]

    def _isolated(self, side: Node, other: Node) -> Iterator[str]:
        """Undoes the outermost operation, and so on inwards."""
        if not isinstance(side, Call):
            yield from self._solution(other)
            return
        varying = [each for each in side.arguments if varies(each, self.letter)]
        for undone in _undone(side, side.arguments[0] in varying, other) if len(varying) == 1 else ():
            if value_of(undone) is None:
                continue
            [inside] = varying
            if inside != Name(self.letter):
                yield f"So ${latex(inside)} = {latex(undone := tidy(undone))}$"
            is_polynomial = inside != Name(self.letter) and len(_polynomial(inside, self.letter)) > 2
            yield from self.lines(inside, undone) if is_polynomial else self._isolated(inside, undone)


def _undone(side: Call, is_first: bool, other: Node) -> list[Node]:
    """What the argument that holds the letter may equal, if `side` equals `other`."""
    fixed = side.arguments[-1 if is_first else 0]
    match side.function, is_first:
        case "+" | "*" as sign, _:
            return [call("-" if sign == "+" else "/", other, fixed)]
        case "-" | "/" as sign, True:
            return [call("+" if sign == "-" else "*", other, fixed)]
        case "-" | "/" as sign, False:
            return [call(sign, fixed, other)]
        case "^", False:
            return [
                call("ln", other) if fixed == Name("e") else call("/", call("ln", other), call("ln", fixed))
            ]
        case "^", True:
            root = call("sqrt", other) if fixed == number(2) else call("^", other, call("/", ONE, fixed))
            return [call("negate", root), root] if (as_whole(fixed) or 1) % 2 == 0 else [root]
        case "sqrt", _:
            return [call("^", other, number(2))]
        case "abs", _:
            return [tidy(call("negate", other)), other]
        case "log2" | "log10" as name, _:
            return [call("^", number(name[3:]), other)]
    return [call(_INVERSES[side.function], other)] if side.function in _INVERSES else []


def _polynomial(tree: Node, letter: str) -> Polynomial:
    """Empty if the tree is no polynomial in the letter."""
    if not varies(tree, letter):
        return [] if (value := value_of(tree)) is None else [value]
    if not isinstance(tree, Call):
        return [Fraction(0), Fraction(1)]
    operands = [_polynomial(each, letter) for each in tree.arguments]
    found: Polynomial = []
    match tree.function if all(operands) else "", operands:
        case "negate", [inside]:
            found = [-each for each in inside]
        case "+" | "-" as sign, [one, other]:
            found = [
                x + y if sign == "+" else x - y for x, y in zip_longest(one, other, fillvalue=Fraction(0))
            ]
        case "*", [one, other]:
            found = _times(one, other)
        case "/", [one, [divisor]] if divisor:
            found = [each / divisor for each in one]
        case "^", [base, [power]] if power in range(1, _MAX_DEGREE + 1):
            found = reduce(_times, [base] * int(power))
    while len(found) > 1 and not found[-1]:
        found.pop()
    return found if len(found) <= _MAX_DEGREE + 1 else []


def _times(one: Polynomial, other: Polynomial) -> Polynomial:
    product: Polynomial = [Fraction(0)] * (len(one) + len(other) - 1)
    for degree, coefficient in enumerate(one):
        for more, factor in enumerate(other):
            product[degree + more] += coefficient * factor
    return product


def _divided(polynomial: Polynomial, root: Fraction) -> tuple[Polynomial, Real]:
    """The quotient by (x - root), and the remainder."""
    carried = [polynomial[-1]]
    for coefficient in reversed(polynomial[:-1]):
        carried.append(coefficient + root * carried[-1])
    return carried[-2::-1], carried[-1]


def _as_tree(polynomial: Polynomial, letter: str) -> Node:
    terms = [
        call("*", Number(each), call("^", Name(letter), number(degree)))
        for degree, each in enumerate(polynomial)
    ]
    return presentable(joined("+", reversed(terms)))
