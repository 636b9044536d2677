"""Finds the marker for a kind of answer."""

from functools import cache
from typing import Any

from workings.autograder.kinds.marker import Marker
from workings.solutions.definition.kind_registry import kind_module


@cache
def marker_of(kind: str) -> Marker[Any, Any]:
    found: Marker[Any, Any] = kind_module(kind, "marker").MARKER
    return found
