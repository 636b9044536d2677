"""Finds the kinds of answer by their folders, and matches a step in a problem file to one of them."""

import math
import operator
from functools import cache, lru_cache, reduce
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any

from pydantic import GetJsonSchemaHandler, TypeAdapter
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import core_schema

from workings.errors import suggest
from workings.solutions.definition import step as base
from workings.solutions.definition.yaml_source import built

# The kinds lie in a later layer, so they are loaded by name and never imported here.
_PACKAGE = "workings.autograder.kinds"


def kind_module(kind: str, name: str) -> ModuleType:
    """A kind's `fields`, `part` or `marker`."""
    return import_module(f"{_PACKAGE}.{kind}.{name}")


def _discover() -> list[str]:
    """Each folder that has a `fields.py`, by its `POSITION` and then by name.

    The order breaks the tie when a step's settings fit two kinds equally well. Only the fields are loaded
    here: a kind's part and marker wait until a problem uses it.
    """
    folders = import_module(_PACKAGE).__path__
    names = sorted(path.parent.name for folder in folders for path in Path(folder).glob("*/fields.py"))
    return sorted(names, key=lambda name: getattr(kind_module(name, "fields"), "POSITION", math.inf))


KINDS: dict[str, type[base.Step]] = {kind: kind_module(kind, "fields").FIELDS for kind in _discover()}
_MODELS = list(dict.fromkeys(KINDS.values()))


def kinds_with(model: type[base.Step]) -> list[str]:
    """The kinds whose steps are written with these fields."""
    return [kind for kind, each in KINDS.items() if each is model]


@cache
def _settings(model: type[base.Step]) -> tuple[set[str], set[str]]:
    """All that it takes, and those that it needs."""
    fields = {field.alias or name: field for name, field in model.model_fields.items()}
    return set(fields), {name for name, field in fields.items() if field.is_required()}


def _model_for(step: Any) -> type[base.Step]:
    """That of the kind that is named, or else the one that the settings fit best."""
    given = step if isinstance(step, dict) else {}
    if "kind" not in given:
        return _best_fit(frozenset(map(str, given)))
    if (kind := str(given["kind"])) not in KINDS:
        raise ValueError(f"has `kind: {kind}`, which is no kind of answer. {suggest(kind, KINDS)}")
    return KINDS[kind]


@lru_cache(maxsize=1024)
def _best_fit(given: frozenset[str]) -> type[base.Step]:
    def misfit(model: type[base.Step]) -> tuple[int, int]:
        known, needed = _settings(model)
        return len(given - known), len(needed - given)

    return min(_MODELS, key=misfit)


class _OfAnyKind:
    """Validates a step by its own kind's model. A union would build every kind's validator at each start."""

    def __get_pydantic_core_schema__(self, *_: object) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(
            lambda step: built(_model_for(step)).model_validate(step)
        )

    def __get_pydantic_json_schema__(self, _: object, handler: GetJsonSchemaHandler) -> JsonSchemaValue:
        union: TypeAdapter[base.Step] = TypeAdapter(reduce(operator.or_, _MODELS))
        return {"oneOf": handler(union.core_schema)["anyOf"]}


Step = Annotated[base.Step, _OfAnyKind()]
