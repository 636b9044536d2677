"""The YAML fields of a step with `rubric:`."""

from pydantic import Field, model_validator

from workings.autograder.kinds.rubrics import with_a_point_an_item
from workings.solutions.definition.fields import Text
from workings.solutions.definition.step import Step


class Prose(Step):
    """Sentences, marked by a person. The points are shared equally among the rubric's items."""

    ask: Text
    rubric: list[Text] = Field(min_length=1)
    model: Text
    """A model answer."""

    _default_points = model_validator(mode="before")(with_a_point_an_item)


FIELDS = Prose
POSITION = 140
