"""The YAML fields of a step with `plot:`."""

from typing import Literal

from pydantic import model_validator

from workings.autograder.kinds.rubrics import with_a_point_an_item
from workings.solutions.definition.fields import Text
from workings.solutions.definition.step import Step
from workings.solutions.definition.yaml_source import Source

Detail = Literal[
    "xlabel", "ylabel", "title", "legend", "bins", "density", "scale", "colours", "order", "direction"
]


class PlotStep(Step):
    """A figure. Its kind and its data are checked, and a person marks it if it has a rubric."""

    ask: Text
    plot: Text
    """Python that draws the model. It has `plt`, `np`, `pd`, the setup, the givens and earlier steps."""
    rubric: list[Text] = []
    """With these, a person gives the mark, and sees what the checks found."""
    details: list[Detail] | None = None
    """What is checked besides the kind and the data. By default, it is what the question asks for."""

    @property
    def code(self) -> Source:
        return self.plot

    @property
    def imports(self) -> str:
        return "import matplotlib.pyplot as plt"

    _default_points = model_validator(mode="before")(with_a_point_an_item)


FIELDS = PlotStep
POSITION = 160
