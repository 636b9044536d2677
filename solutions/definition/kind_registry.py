"""Finds the kinds of answer by their folders, and matches a step in a problem file to one of them."""

import math
import operator
from functools import cache, reduce
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BeforeValidator, Discriminator, Tag

from workings.errors import suggest
from workings.solutions.definition import step as base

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


def _tag(step: Any) -> str:
    """The kind that is named, or else the one that the settings fit best."""
    given = step if isinstance(step, dict) else {}

    def misfit(model: type[base.Step]) -> tuple[int, int]:
        known, needed = _settings(model)
        return len(given.keys() - known), len(needed - given.keys())

    return (KINDS[given["kind"]] if "kind" in given else min(_MODELS, key=misfit)).__name__


def _of_a_known_kind(step: Any) -> Any:
    if isinstance(step, dict) and "kind" in step and (kind := str(step["kind"])) not in KINDS:
        raise ValueError(f"has `kind: {kind}`, which is no kind of answer. {suggest(kind, KINDS)}")
    return step


if TYPE_CHECKING:
    Step = base.Step
else:
    Step = Annotated[
        reduce(operator.or_, [Annotated[model, Tag(model.__name__)] for model in _MODELS]),
        Discriminator(_tag),
        BeforeValidator(_of_a_known_kind),
    ]
