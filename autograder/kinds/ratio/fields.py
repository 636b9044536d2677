"""The YAML fields of a step with `ratio:`."""

from pydantic import Field, field_validator

from workings.autograder.kinds.exact.settings import ExactStep
from workings.solutions.definition.fields import Expression
from workings.solutions.definition.yaml_source import Source


def _as_ratio(terms: Source) -> Source:
    if ":" in terms:
        raise ValueError("has a colon. Write the terms as a list, as in [a, b].")
    return Source(f"simplest_ratio({terms})", terms.where)


class Ratio(ExactStep):
    """Terms up to a common factor. Later steps see them as a list in lowest terms."""

    formula: Expression = Field(alias="ratio")
    """A list of the terms."""

    @field_validator("formula")
    @classmethod
    def _simplified(cls, terms: Source) -> Source:
        return _as_ratio(terms)

    def in_source_form(self, change: Source) -> Source:
        return _as_ratio(change)


FIELDS = Ratio
POSITION = 65
