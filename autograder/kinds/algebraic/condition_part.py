"""The base part of equations and regions, whose answer is a condition."""

from workings.autograder.kinds.algebraic.part import AlgebraicPart
from workings.solutions.formulas.conditions import condition_as_latex, condition_as_text
from workings.solutions.language.expression import Node
from workings.solutions.parts import Worked
from workings.solutions.step_kind import AnyStep
from workings.solutions.worked_arithmetic import Working


class ConditionPart(AlgebraicPart[AnyStep]):
    def _written(self, places: int | None = None) -> Node:
        """The key as a person would write it, with non-terminating decimals rounded to these places."""
        raise NotImplementedError

    def _as_text(self, places: int | None = None) -> str:
        return condition_as_text(self._written(places))

    @property
    def answer(self) -> str:
        return self._as_text()

    @property
    def shown_answer(self) -> str:
        return self._as_text(self.key.decimals)

    def worked(self, working: Working) -> Worked:
        return Worked([f"${condition_as_latex(self._written(self.key.decimals))}$"], f"`{self.shown_answer}`")
