"""Finds the numbers for which each line holds, allowing for the decimals that a student has rounded."""

import math
from decimal import Decimal
from itertools import islice, product
from typing import NamedTuple

from workings.autograder.reading.lines.statements import COMMA, Statement
from workings.solutions.formulas.conditions import EVERYTHING, comparisons_in, is_solved
from workings.solutions.formulas.critical_points import NEAR, break_expressions
from workings.solutions.formulas.high_precision import Budget
from workings.solutions.formulas.intervals import REALS, End, Intervals, intersection, union
from workings.solutions.formulas.regions import solve, solve_within
from workings.solutions.formulas.trees import ZERO, Rounded, Undecided, call, joined, uses, with_numbers
from workings.solutions.language.expression import Call, Node, Number, names_in, walk
from workings.solutions.language.functions.declaration import Trait
from workings.solutions.language.library import having, resolve

# A number that is a whole unit out in its last place has been neither rounded nor cut off.
_NEARLY = 0.98
_FLOAT_ERROR = 1e-13
# A decimal with this many places is taken for a rounded one, whatever the problem.
_PLAINLY_ROUNDED = 4
_MAX_TWO_SIGNED = 3


class _Meaning(NamedTuple):
    """The exact place that a student's number stands for."""

    place: float
    # How far rounding in earlier steps can move it.
    margin: float = 0
    # It was rounded to fewer decimals than are asked for.
    is_rough: bool = False


def places_in(number: float) -> int:
    return max(0, -int(Decimal(repr(float(number))).normalize().as_tuple().exponent))


def finite_places(numbers: Intervals) -> set[float]:
    return {end.place for end in numbers if math.isfinite(end.place)}


def range_in(start: Node, variable: str) -> list[Node]:
    """What a start such as x^2 = 9 and x > 0 says of the variable alone."""
    each = comparisons_in(start)
    limits: list[Node] = [one for one in each if one.function != "==" and is_solved(one, variable)]
    return limits if len(limits) < len(each) and not uses(start, "or") else []


def solutions_of(start: Node, variable: str) -> Intervals:
    """A whole class may share a start, so this is cached. Raises Undecided."""
    if any(
        isinstance(each, Call) and each.function in having(Trait.PERIODIC) and variable in names_in(each)
        for each in walk(resolve(start))
    ):
        limits = solve(resolve(joined("and", [EVERYTHING, *range_in(start, variable)])), variable)
        if any(abs(each.place) > NEAR for each in limits):
            raise Undecided(
                f"a periodic condition needs a range within ±{NEAR}, such as `and 0 <= x < 2 * pi`"
            )
    return solve(resolve(start), variable, looks_far=True)


class SolutionSets:
    """All of one working's lines share a budget, so that many long lines cost no more than one."""

    def __init__(self, start: Node, variable: str, decimals: int) -> None:
        self.start, self.variable, self.decimals = start, variable, decimals
        self._budget, self._range = Budget(), range_in(start, variable)
        self._solved = {start: solutions_of(start, variable)}
        self._meanings: dict[float, _Meaning] = {}
        # The places that a solved line has given exactly, or to enough decimals.
        self.given: set[float] = set()
        self.answer = self.note(self.exact(start))

    def exact(self, tree: Node) -> Intervals:
        """Raises Undecided."""
        if tree not in self._solved:
            # A periodic line has solutions without end, so it keeps the range that the start gives.
            is_periodic = uses(resolve(tree), *having(Trait.PERIODIC))
            whole = joined("and", [tree, *self._range]) if is_periodic else tree
            self._solved[tree] = solve_within(resolve(whole), self.variable, self._budget, looks_far=True)
        return self._solved[tree]

    def settled(self, tree: Node) -> Node:
        """Inequalities with a comma between them must all hold, unless no number can meet them all."""
        if not isinstance(tree, Call) or tree.function not in (COMMA, "and", "or"):
            return tree
        sides = tuple(map(self.settled, tree.arguments))
        if tree.function == "or" and uses(tree, "==") and not is_solved(tree, self.variable):
            # In 2x = 14, x = 7 the comma stands between two steps, and not between two cases.
            return sides[-1] if len({self.exact(each) for each in sides}) == 1 else Call("or", sides)
        if tree.function != COMMA:
            return Call(tree.function, sides)
        return joined("and" if self.exact(joined("and", sides)) else "or", sides)

    def note(self, numbers: Intervals) -> Intervals:
        """Remembers the ends of a set as places that later lines may round."""
        for end in numbers:
            self._meanings.setdefault(end.place, _Meaning(end.place, end.margin))
        return union(numbers)

    def of(self, tree: Node, is_approximate: bool = False) -> Intervals:
        """Where it holds, with each rounded end moved to the exact place that it stands for."""
        ends = []
        for position, end in enumerate(self.exact(tree)):
            is_known = math.isinf(end.place) or end.place in self._meanings
            if not is_known and (found := self._meaning(tree, position, is_approximate)):
                self._meanings[end.place] = found
            ends.append(End(self._meanings.get(end.place, _Meaning(end.place)).place, end.is_closed))
        return union(tuple(ends))

    def credit(self, statement: Statement) -> None:
        """Records the places that a line gives precisely, if it is solved."""
        for place in (
            finite_places(self.exact(statement.tree)) if is_solved(statement.tree, self.variable) else ()
        ):
            if not (meaning := self._meanings.get(place, _Meaning(place))).is_rough:
                self.given.add(meaning.place)

    def _meaning(self, tree: Node, position: int, is_approximate: bool) -> _Meaning | None:
        place = self.exact(tree)[position].place
        known = [each for each in self._meanings.items() if math.isfinite(each[0])]
        # A place that is reached only through a rough number is rough too, so it is tried last.
        known.sort(key=lambda each: (each[1].is_rough, abs(each[0] - place)))
        for is_rough, (near, meaning) in product((False, True), known[:4]):
            gap = abs(near - place) - meaning.margin - _FLOAT_ERROR * abs(near)
            if gap <= 0 or gap <= self._rounding(tree, position, meaning.place, is_rough, is_approximate):
                return _Meaning(meaning.place, 0, is_rough or meaning.is_rough)
        return None

    def _rounding(
        self, tree: Node, position: int, target: float, is_rough: bool, is_approximate: bool
    ) -> float:
        """How far the rounding of a line's decimals can have moved one of its ends."""
        place, numbers = self.exact(tree)[position].place, self._decimals_in(tree)
        is_short = round(target, self.decimals) == target
        is_written = any(isinstance(each, Number) and abs(each.value) == abs(place) for each in walk(tree))
        if is_solved(tree, self.variable) and (is_written or abs(place) in numbers):
            if not is_rough:
                return 0 if is_short else min(10.0**-self.decimals, abs(target) / 100)
            places = places_in(place)
            is_long_enough = places > 0 and abs(place) >= 10.0 ** (1 - places)
            return 10.0**-places * (_NEARLY if is_long_enough else 0.5 if is_approximate else 0)
        fewest = 2 if is_rough else self.decimals - (self.decimals >= _PLAINLY_ROUNDED)
        if is_short and not uses(self.start, "/") and not any(break_expressions(resolve(self.start))):
            fewest = max(fewest, _PLAINLY_ROUNDED)

        def loosened(each: Number) -> Node:
            places = places_in(float(each.value))
            if abs(float(each.value)) not in numbers or places < fewest:
                return each
            return Rounded(each.value, _NEARLY * 10.0 ** -(places if is_rough else self.decimals))

        ends = self.exact(with_numbers(tree, loosened))
        return ends[position].margin

    def _decimals_in(self, tree: Node) -> set[float]:
        """Those that the start does not hold."""
        own, given = (
            {abs(float(each.value)) for each in walk(one) if isinstance(each, Number)}
            for one in (tree, self.start)
        )
        return {each for each in own - given if each != int(each)}

    def domain(self, tree: Node) -> Intervals:
        """Where every side of it has a value."""
        sides = [side for each in comparisons_in(tree) for side in each.arguments]
        limited = [
            call("==", call("*", ZERO, each), ZERO) for each in sides if any(break_expressions(resolve(each)))
        ]
        found = self.of(joined("and", limited)) if limited else REALS
        return (
            intersection(found, self.of(joined("and", self._range)))
            if tree == self.start and self._range
            else found
        )

    def with_other_signs(self, tree: Node) -> Intervals:
        """Where it would hold if its square roots and absolute values could be negative."""
        two_signed = list(dict.fromkeys(each for each in walk(tree) if self._is_two_signed(each)))[
            :_MAX_TWO_SIGNED
        ]
        choices = islice(product((False, True), repeat=len(two_signed)), 1, None)
        negated = (
            {node for node, is_negated in zip(two_signed, each, strict=True) if is_negated}
            for each in choices
        )
        return union(*(self.of(_with_negated(tree, each)) for each in negated))

    def _is_two_signed(self, node: Node) -> bool:
        if not isinstance(node, Call) or self.variable not in names_in(node):
            return False
        is_a_root = node.function == "^" and any(map(_is_a_fraction, walk(node.arguments[1])))
        return is_a_root or node.function in ("sqrt", "abs")

    def corners(self, tree: Node) -> Intervals:
        """The places where it has a pole or a corner, or where its domain ends."""
        inside = (
            each
            for one in comparisons_in(tree)
            for side in one.arguments
            for each in break_expressions(resolve(side))
        )
        return union(
            *(
                self.note(self.of(call("==", each, ZERO)))
                for each in inside
                if self.variable in names_in(each)
            )
        )

    def boundary(self, tree: Node) -> Intervals:
        """The places where an inequality may change from true to false."""
        equal = (self.note(self.of(call("==", *each.arguments))) for each in comparisons_in(tree))
        return union(
            *equal,
            self.corners(tree),
            self.with_other_signs(
                joined("or", [call("==", *each.arguments) for each in comparisons_in(tree)] or [tree])
            ),
        )


def _is_a_fraction(node: Node) -> bool:
    return node.value != int(node.value) if isinstance(node, Number) else uses(node, "/")


def _with_negated(node: Node, negated: set[Node]) -> Node:
    if not isinstance(node, Call):
        return node
    inside = Call(node.function, tuple(_with_negated(each, negated) for each in node.arguments))
    return call("negate", inside) if node in negated else inside
