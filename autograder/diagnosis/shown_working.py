"""Compares an expression that a student typed with the right working, piece by piece."""

import math
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from workings.autograder.diagnosis import edits
from workings.autograder.diagnosis.chance import MAX_CHANCE, bits_of_number, bits_of_tree
from workings.autograder.diagnosis.edits import Edit
from workings.autograder.diagnosis.expression_pieces import Piece, members, pieces_by_hand, pieces_of
from workings.autograder.diagnosis.float_program import Floats, values_of
from workings.autograder.diagnosis.wording import Words, listed, quoted
from workings.solutions.language.expression import Call, Name, Node, Number, walk

# The search is bounded by these counts. A longer expression is not taken apart.
MAX_NODES, MAX_REPAIRS = 300, 500
# The evidence, in bits, that each right piece needs, and that all of them need together.
_BITS_FOR_ONE, _BITS_FOR_ALL = 4, 5
_MOST_NAMED = 3
_OMISSIONS = ("left_out_a_factor", "left_out_a_division", "left_out_a_term", "left_out_a_subtraction")


def is_too_long(tree: Node) -> bool:
    return any(islice(walk(tree), MAX_NODES, None))


class _RightPiece(NamedTuple):
    piece: Piece
    value: Floats
    bits: float


class ShownWorking:
    """Values are floats for a number, and arrays over the sample points for a formula."""

    def __init__(
        self, typed: Node, right: Node, values: Mapping[str, Floats], words: Words, slack: float
    ) -> None:
        """Two values are equal if they differ by less than the share `slack`."""
        self._typed, self._right, self._values, self._words, self._slack = typed, right, values, words, slack
        [self._answer] = values_of([right], values)

    def _are_equal(self, one: Floats, other: Floats) -> bool:
        if not one.ndim and not other.ndim:
            return math.isfinite(one) and math.isclose(one, other, rel_tol=self._slack)
        return one.shape == other.shape and bool((np.abs(one - other) <= self._slack * np.abs(other)).all())

    def _bits(self, tree: Node, value: Floats) -> float:
        if value.ndim:
            return bits_of_tree(tree)
        return min(bits_of_number(value), -math.log2(self._slack) - 2) if math.isfinite(value) else 0

    def _numbers_in(self, tree: Node) -> set[float]:
        found = (
            float(each.value) if isinstance(each, Number) else self._values.get(each.name)
            for each in walk(tree)
            if isinstance(each, Number | Name)
        )
        return {_tidy(each) for each in found if isinstance(each, float)}

    def _numbers_met_in(self, tree: Node) -> set[float]:
        """Those that are written in it, and those that come up in working it out."""
        return {1.0} | {_tidy(each) for each in values_of(list(walk(tree)), self._values) if not each.ndim}

    def uses_only(self, *others: Node) -> bool:
        """Every number that the student typed is one of the right working's, or one of these."""
        known = self._numbers_met_in(self._right).union(*map(self._numbers_met_in, others))
        return self._numbers_in(self._typed) <= known

    def is_made_like(self, tree: Node) -> bool:
        """The student's expression has just the numbers that this one is written with."""
        return isinstance(self._typed, Call) and self._numbers_in(self._typed) == self._numbers_in(tree)

    def _shared_bits(self, theirs: Node, ours: Node) -> float:
        """Equal values tell more where they are made from the same numbers."""
        numbers = self._numbers_in(theirs)
        if not isinstance(theirs, Call) or not numbers <= self._numbers_met_in(ours):
            return 0
        return 1 + sum(map(bits_of_number, numbers))

    def repair(self) -> str:
        """Says where the slip is, if one small edit to the student's own expression would make it right."""
        typed, numbers = self._typed, sorted(self._numbers_in(self._right))
        known: dict[Node, edits.Sort] = {Number(each): edits.sort_of_number(each) for each in numbers}
        found = (
            *islice(edits.operation_edits(typed), MAX_REPAIRS),
            *islice(edits.operand_edits(typed, known), MAX_REPAIRS),
        )
        ranked = edits.likeliest_first([(each.tree, each) for each in found if isinstance(each.tree, Call)])[
            :MAX_REPAIRS
        ]
        for rank, value in enumerate(values_of([tree for tree, _ in ranked], self._values)):
            if self._are_equal(value, self._answer):
                tree, edit = ranked[rank]
                bits, says = (
                    self._bits(tree, value) + self._shared_bits(tree, self._right),
                    _where(typed, edit),
                )
                if (rank + 1) * 2**-bits <= MAX_CHANCE and not self._words.gives_away(says):
                    return says
        return ""

    def _agreeing(self) -> Iterator[_RightPiece]:
        theirs = pieces_of(self._typed)
        ours = [*pieces_of(self._right), *pieces_by_hand(self._right)]
        values = values_of([each.tree for each in (*ours, *theirs)], self._values)
        # Where only the values agree, allow for how many pairs were compared.
        pairs = math.log2(max(len(ours) * len(theirs), 1))
        given = self._numbers_in(self._right)
        for piece, value in zip(theirs, values[len(ours) :], strict=True):
            is_bare = not isinstance(piece.tree, Call)
            if (is_bare and (value.ndim or _tidy(value) in given)) or _is_signed_number(piece.tree):
                continue
            same = [each for each, own in zip(ours, values, strict=False) if self._are_equal(value, own)]
            # One of the author's numbers can be a piece of the student's working, if they worked it out.
            if value.ndim or piece.is_fragment or _tidy(value) in self._numbers_in(piece.tree):
                same = [each for each in same if isinstance(each.tree, Call)]
            if same := [
                each for each in same if not each.is_fragment or _length(piece) in (len(each.paths), 0)
            ]:
                shared = max(self._shared_bits(piece.tree, each.tree) for each in same)
                is_worked_out = not all(isinstance(each.tree, Call) for each in same)
                doubt = 0 if is_worked_out else pairs / 2 + 2 * is_bare
                bits = self._bits(piece.tree, value) + (shared or -doubt)
                if bits >= _BITS_FOR_ONE:
                    yield _RightPiece(piece, value, bits)

    @cached_property
    def _largest(self) -> list[_RightPiece]:
        largest: list[_RightPiece] = []
        for each in sorted(self._agreeing(), key=lambda each: -sum(1 for _ in walk(each.piece.tree))):
            around = [other for other in largest if each.piece.overlaps(other.piece)]
            if not around:
                largest.append(each)
            elif self._are_equal(each.value, around[0].value) and isinstance(each.piece.tree, Call):
                # The rest of the larger piece only cancels out.
                largest = [each if other is around[0] else other for other in largest]
        return largest

    def right_pieces(self) -> str:
        """Names the largest pieces of the student's expression that the right working has too."""
        if sum({each.piece.tree: each.bits for each in self._largest}.values()) < _BITS_FOR_ALL:
            return ""
        if any(self._are_equal(each.value, self._answer) for each in self._largest):
            return "Your working seems to have more in it than is needed. Check that every piece belongs."
        right = [each.piece for each in self._largest]
        if right[0].paths == {()}:
            return "This looks like one right piece of the working, so there is more to do."
        in_order = sorted(right[:_MOST_NAMED], key=lambda each: min(each.paths))
        quotes = dict.fromkeys(quoted(each.tree) for each in in_order)
        if not (named := [each for each in quotes if not self._words.gives_away(each)]):
            return ""
        looks = "looks like a right piece" if len(named) == 1 else "look like right pieces"
        leaves = [
            Piece(node, frozenset([path]))
            for path, node in edits.places(self._typed)
            if not isinstance(node, Call)
        ]
        is_all_right = all(any(map(leaf.overlaps, right)) for leaf in leaves)
        advice = "how they are put together, and whether one is missing" if is_all_right else "the rest"
        return f"Your {listed(named)} {looks} of the working. Look again at {advice}."

    def numbers_used(self) -> str:
        """Where no piece is right, an expression that is made of the right numbers still shows something."""
        theirs, ours = self._numbers_in(self._typed) - {1}, self._numbers_in(self._right) - {0, 1}
        if len(theirs) < 2 or not theirs <= ours or sum(map(bits_of_number, theirs)) < _BITS_FOR_ALL:
            return ""
        # 26 * 26 * 26 uses the 3 of 26^3.
        counts = {float(len(list(members(each, "*")))) for each in walk(self._typed)}
        unused = ours - self._numbers_met_in(self._typed) - counts
        if ours <= self._numbers_met_in(self._typed):
            return "You seem to have the right numbers, so look again at how they are put together."
        names = [
            self._words.name(each)
            for each in walk(self._right)
            if not isinstance(each, Call) and self._numbers_in(each) == unused
        ]
        if not any(names) or self._words.gives_away(
            says := f"Your working makes no use of {max(names)}. Think about where it comes in."
        ):
            return ""
        return says


def _tidy(number: float) -> float:
    return float(f"{abs(number):.12g}")


def _is_signed_number(tree: Node) -> bool:
    return isinstance(tree, Call) and tree.function == "negate" and not isinstance(tree.arguments[0], Call)


def _length(piece: Piece) -> int:
    """How many terms or factors it has. A binomial coefficient can stand for any number, so it has 0."""
    if isinstance(piece.tree, Call) and piece.tree.function in ("choose", "arrange"):
        return 0
    return max(len(list(members(piece.tree, sign))) for sign in "+*")


def _where(typed: Node, edit: Edit) -> str:
    """Points at the place, and never at the cure, as the cure would be the key."""
    node = edits.node_at(typed, edit.path)
    if edit.kind in _OMISSIONS and edit.about:
        return f"There seems to be a piece too many. Check whether {quoted(edit.about[0])} belongs."
    if edit.kind == "exchanged_numbers":
        return "Your numbers look right, but two of them seem to be in each other's places."
    if edit.kind == "left_out_a_numerator":
        return f"Your method looks right, so check the top of {quoted(node)}."
    if isinstance(node, Call):
        suspect = "brackets" if edit.kind == "misplaced_brackets" else "operation"
        return f"Your numbers look right, so check the {suspect} in {quoted(node)}."
    place = f" in {quoted(edits.node_at(typed, edit.path[:-1]))}" if len(edit.path) > 1 else ""
    return f"Your method looks right, so check the {quoted(node)}{place}."
