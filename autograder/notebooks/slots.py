"""`Slot`, the place that a handout leaves for one answer."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from workings.autograder.kinds.function.fields import FunctionStep
from workings.autograder.kinds.marker import Marker
from workings.autograder.kinds.registry import marker_of
from workings.solutions.definition.catalog import Problem
from workings.solutions.definition.cells import CellStep
from workings.solutions.definition.step import Step
from workings.solutions.parts import part_class


@dataclass(frozen=True)
class Slot:
    variable: str
    problem: int
    kind: str
    # Gives a formula's letters and a number's unit. Without it, any single letter is a formula's own,
    # and later code sees 73% as 0.73.
    step: Step | None = None
    # The problem itself, from which a function's inputs are drawn.
    origin: Problem | None = None

    def __reduce__(self) -> tuple[type["Slot"], tuple[str, int, str]]:
        """Pickles without the step and the problem, which are large. `Found.with_slots` restores them."""
        return Slot, (self.variable, self.problem, self.kind)

    @cached_property
    def function(self) -> FunctionStep | None:
        return self.step if isinstance(self.step, FunctionStep) else None

    @cached_property
    def is_code(self) -> bool:
        """Its answer is Python, and not what a calculator takes."""
        return bool(self.step and self.step.is_code)

    @cached_property
    def has_own_cell(self) -> bool:
        """It is answered in a cell, and not on a line."""
        return isinstance(self.step, CellStep)

    @cached_property
    def is_plot(self) -> bool:
        return self.kind == "plot"

    def is_source(self, text: str) -> bool:
        """The text of an answer is Python to run, and not a value that is written down."""
        return self.is_code and self.marker.is_source(text, self.origin)

    @cached_property
    def is_prose(self) -> bool:
        return part_class(self.kind).is_prose

    @cached_property
    def has_lines(self) -> bool:
        """Its answer has a line for each step, so its line breaks matter."""
        return part_class(self.kind).control == "lines"

    @cached_property
    def marker(self) -> Marker[Any, Any]:
        return marker_of(self.kind)
