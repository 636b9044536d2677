"""The YAML fields of a step with `example:`."""

from workings.solutions.definition.fields import Expression, Text
from workings.solutions.definition.step import Step
from workings.solutions.definition.yaml_source import Source

ANSWER = "answer"


class Example(Step):
    """Any number, list or matrix that meets a condition. Later steps go on from the student's own."""

    ask: Text
    example: Expression
    """The condition on `answer`."""
    such_as: Expression
    """One that fits, for the solution. Every answer must have its shape."""

    @property
    def source(self) -> Source:
        return self.such_as

    @property
    def own_names(self) -> frozenset[str]:
        return frozenset([ANSWER])


FIELDS = Example
POSITION = 160
