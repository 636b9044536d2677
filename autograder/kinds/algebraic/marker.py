"""The base marker of formulas, equations and regions."""

from workings.autograder.kinds.marker import AnyPart, Marker
from workings.autograder.marking.results import Judgement, Verdict
from workings.autograder.reading.notation.arithmetic import read_condition
from workings.autograder.reading.notation.characters import Unreadable
from workings.solutions.definition.step import Step
from workings.solutions.formulas.conditions import condition_as_latex, condition_as_text
from workings.solutions.language.expression import Node
from workings.solutions.language.rounding import Precision
from workings.solutions.parts import Part


def not_right(why: str = "Check that it was read as you meant it.") -> Judgement:
    return Judgement(Verdict.INCORRECT, f"This is not right. {why}")


def too_rough(part: Part) -> Judgement:
    message = f"Its numbers have been rounded too far. Give them to {Precision(part.key.decimals)}."
    return Judgement(Verdict.IMPRECISE, message)


class AlgebraicMarker(Marker[AnyPart, Node]):
    def shown(self, reading: Node, part: AnyPart) -> list[str]:
        return [condition_as_text(reading)]

    def typeset(self, reading: Node) -> str:
        return condition_as_latex(reading)

    def own_names(self, names: frozenset[str], step: Step | None) -> frozenset[str]:
        return frozenset(name for name in names if (_is_read(name, step) if step else len(name) == 1))


def _is_read(name: str, step: Step) -> bool:
    """The name can be read as mathematics in the step's letters, as xy can where x and y are letters."""
    try:
        return bool(read_condition(name, tuple(sorted(step.own_names))))
    except Unreadable:
        return False
