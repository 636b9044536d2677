"""The YAML fields of a step with `equation:`."""

from typing import Literal, Self

from pydantic import model_validator

from workings.autograder.kinds.formula.fields import Variables, among_variables
from workings.solutions.definition.fields import Expression, Name, Text
from workings.solutions.definition.step import Step


class Equation(Step):
    """An equation. Any other with the same solutions is right."""

    ask: Text
    equation: Expression
    variables: Variables
    """The letters, as `[x, y]`."""
    positive: list[Name] = []
    """The letters that stand only for positive numbers, so that a student may cancel them."""
    also: Expression | None = None
    """Another equation, or a list of them, that is right too."""
    form: Literal["solved", "any"] | None = None
    """Without it, the answer must be solved or rearranged if the question shows the equation."""

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        among_variables("positive", self.positive, self.variables)
        return self

    @property
    def own_names(self) -> frozenset[str]:
        return frozenset(self.variables)


FIELDS = Equation
POSITION = 110
