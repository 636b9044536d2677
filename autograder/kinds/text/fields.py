"""The YAML fields of a step with `rubric:`."""

from typing import Any

from pydantic import Field, model_validator

from workings.solutions.definition.fields import Text
from workings.solutions.definition.step import Step
from workings.solutions.definition.yaml_source import Source


class Prose(Step):
    """Sentences, marked by a person. The points are shared equally among the rubric's items."""

    ask: Text
    rubric: list[Text] = Field(min_length=1)
    model: Text
    """A model answer."""

    @model_validator(mode="before")
    @classmethod
    def _is_worth_a_point_an_item(cls, step: Any) -> Any:
        if isinstance(step.get("rubric"), list):
            return {Source("points"): len(step["rubric"]), **step}
        return step


FIELDS = Prose
POSITION = 140
