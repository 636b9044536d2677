"""The YAML fields of a step with `lines:`."""

from pydantic import Field

from workings.solutions.definition.fields import Name, Text
from workings.solutions.definition.step import MAX_OPTIONS, Step
from workings.solutions.definition.yaml_source import Source


class Ordering(Step):
    """Lines to put in order."""

    ask: Text
    lines: dict[Name, Text] = Field(min_length=2, max_length=MAX_OPTIONS)
    """The lines, in the right order."""

    @property
    def option_texts(self) -> dict[Source, Source]:
        return self.lines

    def gives_itself_away(self, order: list[str]) -> bool:
        return order == list(self.lines)


FIELDS = Ordering
POSITION = 90
