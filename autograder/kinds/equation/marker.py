"""Reads and judges an equation."""

from workings.autograder.kinds.algebraic.marker import AlgebraicMarker, not_right, too_rough
from workings.autograder.kinds.equation.part import EquationPart
from workings.autograder.kinds.judgements import slip
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import Judgement
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.typed_text import Typed, as_one_text
from workings.solutions.formulas.conditions import residual
from workings.solutions.formulas.trees import Solutions, as_roughly_rounded, rounded_in
from workings.solutions.language.expression import Node

_SLIPS = {
    Solutions.MORE: (
        "extra_solutions",
        "This has solutions that the answer has not. Squaring, or multiplying by what can be 0, adds some.",
    ),
    Solutions.FEWER: (
        "lost_solutions",
        "This lacks some of the solutions. Taking a root, or dividing by what can be 0, loses some.",
    ),
}


class EquationMarker(AlgebraicMarker[EquationPart]):
    def read(self, typed: Typed, part: EquationPart) -> Node:
        equation = part.read(as_one_text(typed))
        if fault := part.fault_of_form(equation):
            raise Unreadable(fault)
        return equation

    def fits(self, reading: Node, expected: list[Node], part: EquationPart) -> bool:
        return part.alike([residual(reading)], expected)

    def otherwise(self, reading: Node, part: EquationPart, work: StudentWork) -> Judgement:
        rough = [as_roughly_rounded(residual(reading))]
        for expected_answer in self.expectations(part, work):
            if rounded_in(expected_answer[0]) and part.alike(rough, expected_answer):
                return too_rough(part)
            if found := _SLIPS.get(part.solutions(residual(reading), expected_answer[0])):
                return slip(*found)
        return not_right()


MARKER = EquationMarker()
