"""An equation. Any other with the same solutions is right."""

from workings.autograder.engine.follow_through import Trail
from workings.autograder.engine.kinds.algebraic import AlgebraicMarker, not_right, slip
from workings.autograder.engine.reading.typed import Typed, as_one_text
from workings.autograder.engine.results import Judgement
from workings.solutions.expression import Node
from workings.solutions.formulas.conditions import residual
from workings.solutions.formulas.trees import Solutions
from workings.solutions.kinds.equation import EquationPart
from workings.solutions.notation.conditions import read_equation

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
        return read_equation(as_one_text(typed), part.variables)

    def fits(self, reading: Node, expected: list[Node], part: EquationPart) -> bool:
        return part.alike([residual(reading)], expected)

    def otherwise(self, reading: Node, part: EquationPart, trail: Trail) -> Judgement:
        for aim in self.aims(part, trail):
            if found := _SLIPS.get(part.solutions(residual(reading), aim[0])):
                return slip(*found)
        return not_right()


MARKER = EquationMarker()
