"""The YAML fields of a step with `python:`."""

from pydantic import Field

from workings.solutions.definition.calculation import Tolerance
from workings.solutions.definition.fields import Text
from workings.solutions.definition.step import Step
from workings.solutions.definition.yaml_source import Source


class PythonStep(Step):
    """A value that is worked out in Python."""

    python: Text
    """An expression, or lines that end in one. It has `np`, `pd`, the setup, the givens and earlier steps."""
    order: bool | None = None
    """The order of rows or entries matters. By default it does where the question asks for one."""
    index: bool = False
    """The row numbers or labels must be the same too."""
    dtype: bool = False
    """So must the sort of container, and the dtype of each column."""
    places: int | None = Field(None, ge=0, le=12)
    """The fewest decimals that a number may be rounded to, in place of the assignment's."""
    tolerance: Tolerance | None = None
    """A further allowance, as for the result of a numerical fit."""

    @property
    def code(self) -> Source:
        return self.python


FIELDS = PythonStep
POSITION = 140
