"""Prints lines of arithmetic that are true as written.

What is put into a line gets as many digits as it takes for the printed left side to give the printed right
side. The sign is = only where nothing is rounded.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from operator import attrgetter

from workings.solutions.explaining.figures import Figure, Figures
from workings.solutions.explaining.latex_outline import LatexOutline
from workings.solutions.formulas.trees import call, number
from workings.solutions.language.evaluate import calculate
from workings.solutions.language.expression import Call, Name, Node, Number, names_in, substitute
from workings.solutions.language.library import resolve
from workings.solutions.language.quantity import Real, Undefined, exactly, is_whole, single
from workings.solutions.language.rounding import show_briefly
from workings.solutions.language.shapes import complex_text, flat

APPROXIMATELY = r"\approx"
_MORE_DIGITS, _MOST_DIGITS = (1, 2, 3, 4, 5, 6), (9, 12, 16)
_MAX_DENOMINATOR, _MAX_DEPTH = 9999, 20
_is_exact = attrgetter("is_exact")

# The figure that is printed for each name of a line.
_Printed = Mapping[str, Figure]


class Line:
    """A tree that is to be printed with figures for its names. It holds none, so a class can share it."""

    def __init__(self, tree: Node) -> None:
        self._literals: dict[str, Figure] = {}
        self._tree = self._named(tree)
        self._names, self._outline = names_in(self._tree) - self._literals.keys(), LatexOutline(self._tree)

    def equal_to(self, result: Sequence[Figure], figures: Figures | None = None) -> str:
        """The LaTeX of `tree = result`. The result is one figure, or the two of a complex number."""
        printed = self._printed(figures)
        if _are_exact(printed.values()) and float not in [type(each.value) for each in result]:
            return self._joined(printed, result, _are_exact(result))
        # A result that lies just on a half may be out of reach of rounded inputs, unless it shows the half.
        for more in (0, 1):
            wanted = [each.finer(more) for each in result] if more else result
            for line, finer in self._spellings(printed):
                found = line._values(finer)
                if found and all(map(Figure.is_rounding_of, wanted, found)):
                    is_exact = _are_exact(wanted) and _are_exact(finer.values())
                    return line._joined(finer, wanted, is_exact and line._is_exactly(finer, found, wanted))
        return result_latex(result)

    def holding(self, figures: Figures) -> str:
        """The LaTeX of a comparison that holds, with digits enough to see that it does. Empty if none are."""
        for line, finer in self._spellings(self._printed(figures)):
            if line._values(finer) == [1]:
                return line._outline.filled({name: each.text for name, each in finer.items()})
        return ""

    def _named(self, node: Node) -> Node:
        """The tree with a name for each of its numbers that may need rounding."""
        if isinstance(node, Call):
            return Call(node.function, tuple(map(self._named, node.arguments)))
        if isinstance(node, Number) and not (is_whole(node.value) and -(10**12) < node.value < 10**12):
            self._literals[name := repr(node.value)] = Figure.spelt(node.value, show_briefly(node.value))
            return Name(name)
        return node

    def _printed(self, figures: Figures | None) -> _Printed:
        printed = self._literals.copy()
        for name in self._names:
            if figures is not None and (found := figures[name]):
                printed[name] = found
        return printed

    def _joined(self, figures: _Printed, result: Sequence[Figure], is_exact: bool) -> str:
        left = self._outline.filled({name: each.text for name, each in figures.items()})
        right = result_latex(result)
        return right if left == right else f"{left} {'=' if is_exact else APPROXIMATELY} {right}"

    def _spellings(self, figures: _Printed) -> Iterator[tuple["Line", _Printed]]:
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

    def _values(self, figures: _Printed) -> list[Real]:
        """What the printed tree comes to. Empty if it has no value."""
        try:
            value = calculate(self._resolved, {name: each.as_written for name, each in figures.items()})
            return [each.value for each in flat(value)]
        except Undefined:
            return []

    def _is_exactly(self, figures: _Printed, found: list[Real], result: Sequence[Figure]) -> bool:
        if all(type(each) is Fraction for each in found):
            return found == [each.as_written.value for each in result]
        if len(found) > 1:
            return False
        # A float cannot tell sin(30°), which is 0.5, from tanh(30), which is not quite 1.
        from workings.solutions.formulas.high_precision import Budget, PreciseFormula

        gap = call("-", self._resolved, Number(result[0].as_written.value))
        numbers = {name: Number(each.as_written.value) for name, each in figures.items()}
        with suppress(ArithmeticError):
            left = PreciseFormula(substitute(gap, numbers), Budget()).at({})
            return left is not None and bool(abs(left) <= 1e-90 * abs(float(found[0])))
        return False


def _are_exact(figures: Iterable[Figure]) -> bool:
    return all(map(_is_exact, figures))


def line_of(tree: Node) -> Line | None:
    """None if the tree has no arithmetic to show, or is nested too deeply to be read."""
    level = [tree]
    for _ in range(_MAX_DEPTH):
        level = [each for node in level if isinstance(node, Call) for each in node.arguments]
    return Line(tree) if isinstance(tree, Call) and not level else None


def filled_in(lines: Iterable[Line | None], name: str, figures: Figures) -> list[str]:
    """The LaTeX for each entry of the value with this name: its line, or else just the number."""
    pairs = zip(lines, figures.of(name), strict=True)
    return [line.equal_to([result], figures) if line else result.latex for line, result in pairs]


def result_latex(result: Sequence[Figure]) -> str:
    return complex_text(result[0].latex, result[1].latex) if len(result) == 2 else result[0].latex


def value_of(tree: Node, **letters: float) -> Real | None:
    """A formula's value at these letters, or None where it has none."""
    with suppress(Undefined):
        return single(calculate(resolve(tree), {name: exactly(each) for name, each in letters.items()})).value
    return None
