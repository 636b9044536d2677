"""The YAML fields of a step with `working:`."""

from collections.abc import Set
from typing import Literal, Self

from pydantic import PrivateAttr

from workings.solutions.definition.fields import Expression, Expressions, Text
from workings.solutions.definition.step import Step
from workings.solutions.definition.yaml_source import Source
from workings.solutions.language.constants import PHYSICAL
from workings.solutions.language.expression import ExpressionError, names_in, parse
from workings.solutions.language.library import CONSTANTS


class LineByLine(Step):
    """An equation or an inequality to solve, or an expression to simplify, with a line for each stage."""

    ask: Text
    working: Expression
    """The start. The one name in it that is no given or earlier step is the variable."""
    form: Literal["simplified", "expanded", "factored"] | None = None
    """The form that an expression must end in. Without it, the question's words and the start decide."""
    model: Expressions = []
    """The lines of the worked solution, in place of those that are found automatically."""

    _letters: frozenset[str] = PrivateAttr(frozenset())

    def placed_after(self, names: Set[str]) -> Self:
        try:
            used = names_in(parse(self.working))
        except ExpressionError:
            # The problem's checks report this, with its place.
            return self
        free = frozenset(each for each in used - {*names, *CONSTANTS} if "." not in each)
        placed = self.model_copy()
        # A constant's name, such as g, is the variable only if there is no other.
        placed._letters = free.difference(PHYSICAL) or free
        return placed

    @property
    def source(self) -> Source:
        return self.working

    @property
    def own_names(self) -> frozenset[str]:
        return self._letters


FIELDS = LineByLine
POSITION = 130
