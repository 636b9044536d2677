from pydantic import BaseModel, ConfigDict, Field

from workings.solutions.definition.json_schema import json_schema


def models(is_read_by_pydantic):
    class Inner(BaseModel):
        model_config = ConfigDict(use_attribute_docstrings=is_read_by_pydantic)

        formula: str = Field(alias="is")
        """The value,
        over two lines."""
        ask: str | None = None
        """The question."""
        points: int = 1

    class Outer(Inner):
        ask: str
        steps: list[Inner]
        """The steps."""

    return Outer


def test_descriptions_are_those_that_pydantic_would_find():
    schema = json_schema(models(False))
    assert schema == models(True).model_json_schema()
    assert schema["properties"]["is"]["description"] == "The value,\nover two lines."
