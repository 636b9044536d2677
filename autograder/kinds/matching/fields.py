"""The YAML fields of a step with `match:`."""

from pydantic import Field

from workings.solutions.definition.fields import Expression, Name, Text
from workings.solutions.definition.step import MAX_OPTIONS, Step
from workings.solutions.definition.yaml_source import Source


class Matching(Step):
    """Numbered items, each to be matched to a lettered option. An option may serve several items, or none."""

    ask: Text
    match: dict[Text, Expression] = Field(min_length=2, max_length=MAX_OPTIONS)
    """Each item, and the id of its option, or an expression that gives the id."""
    to: dict[Name, Text] = Field(min_length=2, max_length=MAX_OPTIONS)
    """The options, shuffled for each student."""
    partial: bool = False
    """Each right pair earns its share of the points."""

    @property
    def own_names(self) -> frozenset[str]:
        return frozenset(self.to)

    @property
    def option_texts(self) -> dict[Source, Source]:
        return self.to

    @property
    def shown_texts(self) -> list[Source | None]:
        return [*super().shown_texts, *self.match]

    def gives_itself_away(self, order: list[str]) -> bool:
        return order[: len(self.match)] == list(self.match.values())


FIELDS = Matching
POSITION = 170
