"""The YAML fields of a step with `starter:` and `rubric:`."""

from pydantic import Field, model_validator

from workings.autograder.kinds.rubrics import with_a_point_an_item
from workings.solutions.definition.cells import CellStep
from workings.solutions.definition.fields import Text


class ManualStep(CellStep):
    """A cell that a person marks. The points are shared equally among the rubric's items."""

    starter: Text
    """What the student's cell holds at first."""
    model: Text
    """The same cell, with a model answer."""
    rubric: list[Text] = Field(min_length=1)
    written: bool = False
    """The cell is Markdown, and not code."""
    even_if_untouched: bool = False
    """A person marks it all the same, as the work may be elsewhere in the notebook."""

    _default_points = model_validator(mode="before")(with_a_point_an_item)

    @property
    def is_written(self) -> bool:
        return self.written

    def is_untouched(self, source: str) -> bool:
        return not self.even_if_untouched and super().is_untouched(source)


FIELDS = ManualStep
POSITION = 150
