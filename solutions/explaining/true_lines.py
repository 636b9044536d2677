"""Prints lines of arithmetic that are true as written.

What is put into a line gets as many digits as it takes for the printed left side to give the printed right
side. The sign is = only where nothing is rounded.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Self

from workings.solutions.explaining.latex_outline import LatexOutline
from workings.solutions.formulas.trees import call, number
from workings.solutions.language.evaluate import calculate
from workings.solutions.language.expression import Call, Name, Node, Number, names_in, substitute
from workings.solutions.language.library import resolve
from workings.solutions.language.printing import number_as_latex
from workings.solutions.language.quantity import (
    Quantity,
    Real,
    Undefined,
    as_float,
    exactly,
    is_whole,
    single,
)
from workings.solutions.language.rounding import (
    has_many_digits,
    places_for_figures,
    round_half_up,
    show_briefly,
    spell,
)
from workings.solutions.language.shapes import complex_text, flat

APPROXIMATELY = r"\approx"
_MORE_DIGITS, _MOST_DIGITS = (1, 2, 3, 4, 5, 6), (9, 12, 16)
_MAX_DENOMINATOR, _LEAST_FIGURES, _MAX_DEPTH = 9999, 3, 20
_POWER_OF_TEN = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


class Figure:
    """A number, and how it is printed."""

    __slots__ = ("_as_written", "is_exact", "places", "text", "value", "written")

    def __init__(self, value: Real, written: Decimal, is_exact: bool) -> None:
        self.value, self.written, self.is_exact = value, written, is_exact
        self.text, self.places = spell(written), -int(written.as_tuple().exponent)
        self._as_written: Quantity | None = None

    @classmethod
    def at(cls, value: Real, places: int, trim: bool = True) -> Self:
        # Zeros that only fill up a whole number would read as digits, so the digits themselves are kept.
        written = round_half_up(value, places if places >= 0 or abs(as_float(value)) >= 1e12 else 0)
        if type(value) is float:
            is_exact = math.isclose(written, value, rel_tol=1e-15)
        else:
            is_exact = written.as_integer_ratio() == value.as_integer_ratio()
        if is_exact and trim and places > 0:
            written = Decimal(f"{written:f}".rstrip("0"))
        return cls(value, written, is_exact)

    @classmethod
    def scratch(cls, value: Real, decimals: int) -> Self:
        """A number on the way to an answer. A small one keeps a few figures, and is never shown as 0."""
        if abs(nearest := as_float(value)) >= 1e12:
            # A product of measurements can be whole too, but it ends in zeros that a count seldom has.
            is_measured = not value % 1000 and has_many_digits(int(value))
            return cls.spelt(value, show_briefly(nearest if is_measured else value))
        return cls.at(value, max(decimals, places_for_figures(nearest, _LEAST_FIGURES)))

    @classmethod
    def spelt(cls, value: Real, text: str) -> Self:
        written = Decimal(text.replace(" × 10", "e").translate(_POWER_OF_TEN))
        return cls(value, written, written.as_integer_ratio() == value.as_integer_ratio())

    @property
    def latex(self) -> str:
        return number_as_latex(self.text) if "×" in self.text else self.text

    @property
    def as_written(self) -> Quantity:
        """What a reader takes it for."""
        if self._as_written is None:
            is_same = self.is_exact and type(self.value) is Fraction
            self._as_written = exactly(self.value if is_same else Fraction(*self.written.as_integer_ratio()))
        return self._as_written

    def finer(self, digits: int) -> "Figure":
        return self if self.is_exact or not digits else Figure.at(self.value, self.places + digits)


Figures = Mapping[str, Figure]
# The figure for a name in a tree, or None for a constant such as pi.
Lookup = Callable[[str], Figure | None]


class Line:
    """A tree that is to be printed with figures for its names. It holds none, so a class can share it."""

    def __init__(self, tree: Node) -> None:
        self._literals: dict[str, Figure] = {}
        self._tree = self._named(tree)
        self._names, self._outline = names_in(self._tree), LatexOutline(self._tree)

    def equal_to(self, result: Sequence[Figure], lookup: Lookup) -> str:
        """The LaTeX of `tree = result`. The result is one figure, or the two of a complex number."""
        figures = self._figures(lookup)
        if all(each.is_exact for each in figures.values()) and all(type(x.value) is Fraction for x in result):
            return self._joined(figures, result, all(each.is_exact for each in result))
        # A result that lies just on a half may be out of reach of rounded inputs, unless it shows the half.
        for more in (0, 1):
            wanted = [each.finer(more) for each in result]
            for line, finer in self._spellings(figures):
                found = line._values(finer)
                if found and all(
                    round_half_up(x, each.places) == each.written
                    for x, each in zip(found, wanted, strict=True)
                ):
                    is_exact = all(each.is_exact for each in (*wanted, *finer.values()))
                    return line._joined(finer, wanted, is_exact and line._is_exactly(finer, found, wanted))
        return result_latex(result)

    def holding(self, lookup: Lookup) -> str:
        """The LaTeX of a comparison that holds, with digits enough to see that it does. Empty if none are."""
        for line, finer in self._spellings(self._figures(lookup)):
            if line._values(finer) == [1]:
                return line._latex(finer)
        return ""

    def _named(self, node: Node) -> Node:
        """The tree with a name for each of its numbers that may need rounding."""
        if isinstance(node, Call):
            return Call(node.function, tuple(map(self._named, node.arguments)))
        if isinstance(node, Number) and not (is_whole(node.value) and abs(node.value) < 10**12):
            self._literals[name := repr(node.value)] = Figure.spelt(node.value, show_briefly(node.value))
            return Name(name)
        return node

    def _figures(self, lookup: Lookup) -> Figures:
        return {name: found for name in self._names if (found := self._literals.get(name) or lookup(name))}

    def _latex(self, figures: Figures) -> str:
        return self._outline.filled({name: each.text for name, each in figures.items()})

    def _joined(self, figures: Figures, result: Sequence[Figure], is_exact: bool) -> str:
        left, right = self._latex(figures), result_latex(result)
        return right if left == right else f"{left} {'=' if is_exact else APPROXIMATELY} {right}"

    def _spellings(self, figures: Figures) -> Iterator[tuple["Line", Figures]]:
        """Ever more precise ways to print its numbers."""
        yield self, figures
        rounded = {name: each for name, each in figures.items() if not each.is_exact}
        if not rounded:
            return
        for digits in _MORE_DIGITS:
            yield self, {name: each.finer(digits) for name, each in figures.items()}
        # No number of decimals makes 3 × 0.333… reach 1, but a fraction does.
        fractions = {
            name: call("/", number(each.value.numerator), number(each.value.denominator))
            for name, each in rounded.items()
            if isinstance(each.value, Fraction)
            and 1 < each.value.denominator <= _MAX_DENOMINATOR
            and abs(each.value.numerator) < 10**12
        }
        line = Line(substitute(self._tree, fractions))
        for digits in (0, *_MOST_DIGITS):
            yield line, {name: each.finer(digits) for name, each in figures.items() if name not in fractions}

    @cached_property
    def _resolved(self) -> Node:
        return resolve(self._tree)

    def _values(self, figures: Figures) -> list[Real]:
        """What the printed tree comes to. Empty if it has no value."""
        try:
            value = calculate(self._resolved, {name: each.as_written for name, each in figures.items()})
            return [each.value for each in flat(value)]
        except Undefined:
            return []

    def _is_exactly(self, figures: Figures, found: list[Real], result: Sequence[Figure]) -> bool:
        if all(type(each) is Fraction for each in found):
            return found == [each.written for each in result]
        if len(found) > 1:
            return False
        # A float cannot tell sin(30°), which is 0.5, from tanh(30), which is not quite 1.
        from workings.solutions.formulas.high_precision import Budget, PreciseFormula

        gap = call("-", self._resolved, Number(Fraction(result[0].written)))
        numbers = {name: Number(Fraction(each.written)) for name, each in figures.items()}
        with suppress(ArithmeticError):
            left = PreciseFormula(substitute(gap, numbers), Budget()).at({})
            return left is not None and bool(abs(left) <= 1e-90 * abs(float(found[0])))
        return False


def line_of(tree: Node) -> Line | None:
    """None if the tree has no arithmetic to show, or is nested too deeply to be read."""
    level = [tree]
    for _ in range(_MAX_DEPTH):
        level = [each for node in level if isinstance(node, Call) for each in node.arguments]
    return Line(tree) if isinstance(tree, Call) and not level else None


def result_latex(result: Sequence[Figure]) -> str:
    return complex_text(result[0].latex, result[1].latex) if len(result) == 2 else result[0].latex


def value_of(tree: Node, **letters: float) -> Real | None:
    """A formula's value at these letters, or None where it has none."""
    with suppress(Undefined):
        return single(calculate(resolve(tree), {name: exactly(each) for name, each in letters.items()})).value
    return None
