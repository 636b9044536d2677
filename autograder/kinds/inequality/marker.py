"""Reads and judges an inequality in several letters."""

from collections.abc import Iterator

from workings.autograder.kinds.algebraic.marker import AlgebraicMarker, not_right, too_rough
from workings.autograder.kinds.inequality.part import InequalityPart
from workings.autograder.kinds.judgements import slip
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import Judgement
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.typed_text import Typed, as_one_text
from workings.solutions.explaining.formula_lines import replaced
from workings.solutions.formulas.conditions import REVERSED, comparisons_in
from workings.solutions.formulas.trees import Overlap, as_roughly_rounded, rounded_in
from workings.solutions.language.expression import Call, Node

MAX_COMPARISONS = 12
_MESSAGES = {
    "wrong_ends": "The boundary is in the right place. Check whether the points on it are included.",
    "wrong_side": "An inequality is the wrong way round. Test a point on one side of its boundary.",
    "wrong_joining": "Check how the inequalities are joined: “and” needs all to hold, and “or” only one.",
}
_OTHER_WORD = {"and": "or", "or": "and"}


class InequalityMarker(AlgebraicMarker[InequalityPart]):
    def read(self, typed: Typed, part: InequalityPart) -> Node:
        condition = part.read(as_one_text(typed))
        if len(comparisons_in(condition)) > MAX_COMPARISONS:
            raise Unreadable(f"This has more than {MAX_COMPARISONS} inequalities.")
        if fault := part.fault_of_form(condition):
            raise Unreadable(fault)
        return condition

    def otherwise(self, reading: Node, part: InequalityPart, work: StudentWork) -> Judgement:
        for expected in self.expectations(part, work):
            if rounded_in(expected) and part.alike(as_roughly_rounded(reading), expected):
                return too_rough(part)
            for mistake, mended in _repairs(reading):
                if part.overlap(mended, expected) is not Overlap.DIFFERENT:
                    return slip(mistake, _MESSAGES[mistake])
        return not_right()


def _repairs(condition: Node) -> Iterator[tuple[str, Node]]:
    """Each mistake, with what the condition would be without it, but for its boundary."""
    yield "wrong_ends", condition
    for each in comparisons_in(condition):
        yield "wrong_side", replaced(condition, each, _swapped(each, REVERSED))
    yield "wrong_joining", _swapped(condition, _OTHER_WORD)
    yield "wrong_side", _swapped(condition, REVERSED)
    yield "wrong_side", _swapped(condition, REVERSED | _OTHER_WORD)


def _swapped(node: Node, changes: dict[str, str]) -> Node:
    if not isinstance(node, Call):
        return node
    arguments = tuple(_swapped(each, changes) for each in node.arguments)
    return Call(changes.get(node.function, node.function), arguments)


MARKER = InequalityMarker()
