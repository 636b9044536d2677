"""Makes the JSON Schema of a YAML model, where the string below each field is that field's description."""

import ast
import inspect
from itertools import pairwise
from textwrap import dedent
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core.core_schema import ModelSchema


def json_schema(model: type[BaseModel]) -> dict[str, Any]:
    return model.model_json_schema(schema_generator=_WithDescriptions)


class _WithDescriptions(GenerateJsonSchema):
    """pydantic's `use_attribute_docstrings` would read every model's source each time a command starts."""

    def model_schema(self, schema: ModelSchema) -> JsonSchemaValue:
        made, model = super().model_schema(schema), schema["cls"]
        descriptions = _descriptions(model)
        for name, field in model.model_fields.items():
            if text := descriptions.get(name):
                made["properties"][field.alias or name]["description"] = text
        return made


def _descriptions(model: type[BaseModel]) -> dict[str, str]:
    """A field that a subclass declares again does not inherit a description."""
    found = {}
    for each in reversed(model.__mro__[: model.__mro__.index(BaseModel)]):
        [definition] = ast.parse(dedent(inspect.getsource(each))).body
        assert isinstance(definition, ast.ClassDef)
        for statement, following in pairwise([*definition.body, None]):
            match statement, following:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    found[name] = inspect.cleandoc(text)
                case ast.AnnAssign(ast.Name(name)), _:
                    found[name] = ""
    return found
