"""The YAML fields of a step with `starter:` and `rubric:`."""

from typing import Any

from pydantic import Field, model_validator

from workings.solutions.definition.cells import CellStep
from workings.solutions.definition.fields import Text
from workings.solutions.definition.yaml_source import Source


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

    @model_validator(mode="before")
    @classmethod
    def _is_worth_a_point_an_item(cls, step: Any) -> Any:
        if isinstance(step.get("rubric"), list):
            return {Source("points"): len(step["rubric"]), **step}
        return step

    @property
    def is_written(self) -> bool:
        return self.written

    def is_untouched(self, source: str) -> bool:
        return not self.even_if_untouched and super().is_untouched(source)


FIELDS = ManualStep
POSITION = 150
