"""Writes a variant's numbers and earlier formulas into an author's formula."""

import math
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from typing import Self

from workings.solutions.formulas.derivatives import derivative
from workings.solutions.formulas.terms import TooLarge, collected
from workings.solutions.formulas.trees import ZERO, Rounded, Undecided, call, number, rounded_in, with_numbers
from workings.solutions.language.evaluate import Values, calculate
from workings.solutions.language.expression import (
    Call,
    ExpressionError,
    Name,
    Node,
    Number,
    Word,
    names_in,
    parsed,
    substitute,
    walk,
)
from workings.solutions.language.library import CONSTANTS, MAX_NODES, NAMED, resolve
from workings.solutions.language.printing import as_text
from workings.solutions.language.quantity import SLACK, Quantity, Undefined, Value, entries, exactly, single
from workings.solutions.language.tidy_formula import tidy

# A given with more digits than this was computed, and stands for a non-terminating decimal.
_MAX_DIGITS = 12
_MAX_UNCOLLECTED = 80


class BoundFormula(str):
    """The value of a formula step. It is a str, so that other code can treat it as its text."""

    tree: Node
    letters: tuple[str, ...]

    def __new__(cls, tree: Node, letters: tuple[str, ...]) -> Self:
        made = super().__new__(cls, as_text(presentable(tree)))
        made.tree, made.letters = tree, letters
        return made

    def __getnewargs__(self) -> tuple[Node, tuple[str, ...]]:  # type: ignore[override]
        return self.tree, self.letters

    def at(self, places: Sequence[Node]) -> Node:
        if len(places) != len(self.letters):
            raise Undefined(f"the formula needs a number for each of {', '.join(self.letters)}")
        return substitute(self.tree, dict(zip(self.letters, places, strict=True)))

    def written_at(self, places: Sequence[Node]) -> Node:
        """As `at`, but tidied for a worked solution."""
        return substitute(resolve(presentable(self.tree)), dict(zip(self.letters, places, strict=True)))

    def __call__(self, place: Value) -> Value:
        """Its value, with the range that the rounded numbers in it allow."""
        places = (place,) if len(self.letters) == 1 else entries(place)
        names = {each: f"rounded {position}" for position, each in enumerate(rounded_in(self.tree))}
        values: dict[str, Value] = {
            name: exactly(each.value).within(each.margin) for each, name in names.items()
        }
        values |= {f"place {position}": each for position, each in enumerate(places)}
        tree = self.at([Name(f"place {position}") for position in range(len(places))])
        tree = with_numbers(tree, lambda each: Name(names[each]) if isinstance(each, Rounded) else each)
        return calculate(resolve(tree), values)

    def derivative(self, letter: str = "") -> "BoundFormula":
        if letter and letter not in self.letters:
            raise Undefined(f"`{letter}` is not a letter of the formula")
        slope = derivative(resolve(self.tree), letter or self.letters[0])
        # Each derivative is several times as long as the last, unless its terms are collected.
        return bound(
            collected(slope) if any(islice(walk(slope), _MAX_UNCOLLECTED, None)) else slope, self.letters
        )

    def roots(self) -> Value:
        """Where it is 0, from the lowest up, with the range that the rounded numbers in it allow."""
        from workings.solutions.formulas.regions import solve

        if len(self.letters) > 1:
            raise Undefined("only a formula in one letter has roots")
        try:
            ends = solve(call("==", resolve(self.tree), ZERO), self.letters[0])
        except Undecided as cause:
            raise Undefined(str(cause)) from None
        # Each root is an interval whose two ends are equal.
        if not ends or ends[::2] != ends[1::2]:
            raise Undefined("the formula is 0 nowhere, or over a whole interval")
        return tuple(exactly(simplest_number(each.place)).within(each.margin) for each in ends[::2])


def simplest_number(place: float) -> Fraction | float:
    near = Fraction(place).limit_denominator(99_999)
    return near if float(near) == place else place


@lru_cache(maxsize=4096)
def bound(tree: Node, letters: tuple[str, ...]) -> BoundFormula:
    try:
        return BoundFormula(_size_checked(tree), letters)
    except OverflowError:
        raise Undefined("a number in it is too large") from None


def _size_checked(tree: Node) -> Node:
    """Raises TooLarge for a tree that has grown too big by being differentiated or substituted."""
    with suppress(ExpressionError):
        if not any(islice(walk(tree), MAX_NODES, None)) and not any(
            islice(walk(resolve(tree)), MAX_NODES, None)
        ):
            return tree
    raise TooLarge


def bind(source: str | Node, values: Values, letters: tuple[str, ...]) -> Node:
    """Substitutes the values, leaving only these letters and what a student can type. Raises Undefined."""
    tree = _Binder(values, letters).bind(parsed(source) if isinstance(source, str) else source)
    if unknown := names_in(_size_checked(tree)) - {*letters, *CONSTANTS}:
        raise Undefined(f"`{min(unknown)}` is a letter of an earlier formula, but not of this one")
    return tree


def _leaf(value: Quantity) -> Node:
    exact = value.value
    if value.is_sharp and isinstance(exact, Fraction) and _is_short_decimal(exact):
        return Number(exact)
    size = float(exact)
    return Rounded(exact, max(value.high - size, size - value.low, SLACK * abs(size)))


def _is_short_decimal(value: Fraction | float) -> bool:
    return value == int(value) or Fraction(f"{float(value):.{_MAX_DIGITS}g}") == value


class _Binder:
    def __init__(self, values: Values, letters: tuple[str, ...]) -> None:
        self.values, self.letters = values, letters

    def bind(self, node: Node) -> Node:
        match node:
            case Name(name) if name in self.letters or (name in CONSTANTS and name not in self.values):
                return node
            case Number():
                return node
            case Call("at", [inside, place]) if formula := self._formula(inside):
                places = place.arguments if isinstance(place, Call) and place.function == "[]" else (place,)
                return formula.at([self.bind(each) for each in places])
            case _ if formula := self._formula(node):
                return formula.tree
            case Call(function, arguments) if self._stays(node):
                if function == "if" and isinstance(test := self.bind(arguments[0]), Number):
                    return self.bind(arguments[1 if test.value else 2])
                written = Call(function, tuple(map(self.bind, arguments)))
                return resolve(written) if function in NAMED and not NAMED[function].typed else written
        return _leaf(single(calculate(resolve(node), self.values)))

    def _formula(self, node: Node) -> BoundFormula | None:
        match node:
            case Name(name) if name not in self.letters and isinstance(
                value := self.values.get(name), BoundFormula
            ):
                return value
            case Call("derivative", [inside, *named]):
                formula = self._formula(inside) or bound(self.bind(inside), self.letters)
                return formula.derivative(*map(as_text, named))
        return None

    def _stays(self, node: Call) -> bool:
        """The call stays in the formula, as it holds a letter or is arithmetic on single numbers."""
        held = [self.values.get(name) for name in names_in(node) if name not in self.letters]
        if names_in(node) & set(self.letters) or any(isinstance(each, BoundFormula) for each in held):
            return True
        if node.function in ("+", "-", "*", "/", "^", "negate", "if"):
            return True
        has_a_word = Word in map(type, walk(node))
        is_plain = not (has_a_word or any(isinstance(each, str | tuple) for each in held))
        return is_plain and node.function in NAMED and NAMED[node.function].typed


def presentable(tree: Node, places: int | None = None) -> Node:
    """The tree as a person would write it. Non-terminating decimals become fractions, or are rounded."""

    def as_fraction(each: Number) -> Node:
        near = Fraction(each.value).limit_denominator(999)
        if _is_short_decimal(each.value) or not math.isclose(near, each.value, rel_tol=SLACK):
            return Number(each.value)
        return call("/", number(near.numerator), number(near.denominator))

    def shortened(each: Number) -> Node:
        if places is None or each.value == int(each.value) or not rounded_in(tree):
            return each
        return number(f"{float(each.value):.{places}{'f' if abs(float(each.value)) >= 0.1 else 'g'}}")

    return with_numbers(tidy(with_numbers(tree, as_fraction), cancels=True), shortened)
