"""The question, key and worked solution for a vector up to scale, or a basis of an eigenspace."""

import math
import re
from functools import cached_property
from typing import Any, NamedTuple, Self

from workings.autograder.kinds.direction.spaces import MOST_ERROR, Space, solving_all_rows_but_one, unit
from workings.autograder.kinds.fairness import mistake_that_passes
from workings.autograder.kinds.number.part import NumberPart, as_json
from workings.solutions.definition.calculation import Calculation
from workings.solutions.definition.fields import Datum
from workings.solutions.definition.yaml_source import Source
from workings.solutions.key import Ranges
from workings.solutions.language import eigen
from workings.solutions.language.evaluate import Values, calculate
from workings.solutions.language.expression import Call, Node
from workings.solutions.language.library import compiled, names_used
from workings.solutions.language.quantity import Undefined, Value, entries, exactly, single, whole
from workings.solutions.language.shapes import flat, is_matrix, is_plain_list, rows_of
from workings.solutions.parts import BasePart, Unfair, Worked
from workings.solutions.rendering.filled_text import show
from workings.solutions.sanity import Rule
from workings.solutions.worked_arithmetic import Working

_UNIT_LENGTH = re.compile(
    r"(?i)\bunit (?:eigen)?vector|\bnormali[sz]ed|unit length|\b(?:length|norm) \$?(?:1|one)\b"
)
_HAS_NO_MEANING = (
    "unit",
    "tolerance",
    "may_stop_at",
    "partial",
    "figures_required",
    "plain",
    "form",
    "sanity",
)


class Eigenspace(NamedTuple):
    """The arguments of a step that is an eigenspace, or one vector of its basis."""

    matrix: Node
    value: Node
    position: Node | None


def eigenspace_in(formula: str) -> Eigenspace | None:
    match compiled(formula):
        case Call("eigenspace", [matrix, value]):
            return Eigenspace(matrix, value, None)
        case Call("at", [Call("eigenspace", [matrix, value]), position]):
            return Eigenspace(matrix, value, position)
    return None


class DirectionPart(NumberPart):
    kind = "direction"

    @classmethod
    def fits(cls, step: Calculation, value: Value | None) -> bool:
        return bool(step.up_to or eigenspace_in(step.formula))

    @cached_property
    def eigenspace(self) -> Eigenspace | None:
        return eigenspace_in(self.step.formula)

    @property
    def is_basis(self) -> bool:
        return bool(self.eigenspace and not self.eigenspace.position)

    @property
    def must_be_new(self) -> bool:
        """It is a further vector of an eigenspace, so it must be independent of the earlier ones."""
        position = self.eigenspace and self.eigenspace.position
        return bool(position and whole(calculate(position, self.key.values)) > 1)

    @cached_property
    def must_be_unit(self) -> bool:
        return bool(_UNIT_LENGTH.search(self.ask))

    @cached_property
    def vectors(self) -> tuple[Ranges, ...]:
        """The key, with a vector in each row."""
        rows = rows_of(self.key.values[self.name]) if self.is_basis else (self.numbers,)
        return tuple(
            tuple(map(exactly, unit(x.value for x in row))) if self.must_be_unit else row for row in rows
        )

    @property
    def description(self) -> str:
        size, precision = len(self.vectors[0]), self.key.precision(self.name)
        # It is the same for a basis of any size, as to find the size is part of the task.
        shape = (
            f"vectors of {size} numbers, each in brackets" if self.is_basis else f"a vector of {size} numbers"
        )
        return f"{shape}, with commas between; exact, or to {precision}"

    @property
    def form(self) -> str:
        return self.description

    @property
    def self_check(self) -> dict[str, Any]:
        return {}

    @property
    def ranges(self) -> list[Ranges]:
        return []

    @property
    def rules(self) -> list[Rule]:
        return []

    @property
    def answer(self) -> Datum:
        return as_json(self.vectors if self.is_basis else self.vectors[0])

    @property
    def _shown_numbers(self) -> str:
        return show(self.vectors, self.style)

    @property
    def latitude(self) -> str:
        if self.is_basis:
            return "any basis of the same space"
        anything = "vector of the same eigenspace" if self.eigenspace else "multiple"
        return f"any {anything} that {'has length 1' if self.must_be_unit else 'is not zero'}"

    @property
    def accepted(self) -> str:
        return f"{self.shown_answer}, or {self.latitude}"

    def worked(self, working: Working) -> Worked:
        if not self.step.ask:
            return super().worked(working)
        scaling = ["Divide by the length."] if self.must_be_unit else []
        lines = [*working.lines(self.name), *scaling, f"{self.latitude.capitalize()} is right too."]
        return Worked(lines, self._shown_numbers)

    def expected(self, values: Values, change: Source | None = None) -> list[Space]:
        """The spaces that an answer may lie in."""
        if change and self.name in names_used(change):
            values = {**values, self.name: calculate(self.step.formula, values)}
        formulas = [change] if change else filter(None, (self.step.formula, self.step.also))
        return [space for formula in formulas for space in self._spaces(formula, values)]

    def _spaces(self, formula: str, values: Values) -> list[Space]:
        if found := eigenspace_in(formula):
            return self.eigenspaces(calculate(found.matrix, values), calculate(found.value, values))
        value = calculate(formula, values)
        rows = rows_of(value) if self.is_basis and is_matrix(value) else (flat(value),)
        if not (space := Space.spanned_by([each.value for each in row] for row in rows)).axes:
            raise Undefined("the zero vector has no direction")
        error = math.hypot(*(each.high - each.low for each in flat(value)))
        return [space._replace(margin=error / math.hypot(*(each.value for each in flat(value))))]

    def eigenspaces(self, matrix: Value, value: Value) -> list[Space]:
        rows, number = eigen.numbers_in(matrix), single(value)
        try:
            basis = eigen.eigenspace(matrix, value)
        except Undefined:
            # The student's own value is no eigenvalue, so what follows is what the usual method gives.
            spaces = [Space.spanned_by([each]) for each in solving_all_rows_but_one(rows, number.value)]
        else:
            spaces = [Space.spanned_by([each.value for each in row] for row in basis)]
        # A value that does not come out exactly is rounded before the vector is found.
        rounded = self.key.as_written(number)
        error = sum(each.high - each.low for each in (*entries(rounded), *flat(matrix)))
        moved = [
            x
            for side in (-1, 1)
            for x in solving_all_rows_but_one(rows, number.value + side * error)
            if error
        ]
        angles = ([x for x in map(space.angle_to, moved) if x < MOST_ERROR] for space in spaces)
        return [space._replace(margin=max(own, default=0)) for space, own in zip(spaces, angles, strict=True)]

    def alike(self, one: list[Space], other: list[Space]) -> bool:
        return any(
            all(ours.holds(axis, [0] * len(axis)) for axis in theirs.axes)
            and (not self.is_basis or len(theirs.axes) == len(ours.axes))
            for theirs in one
            for ours in other
        )

    def unfairness(self) -> Unfair | None:
        where, value = self.step.formula.where, self.key.values[self.name]
        if setting := next((each for each in _HAS_NO_MEANING if getattr(self.step, each)), None):
            return Unfair(
                where, f"`{self.name}` is a vector up to scale, so it takes no `{setting}`", "Remove it."
            )
        is_column = is_matrix(value) and len(rows_of(value)[0]) == 1
        if not (self.is_basis or is_column or is_plain_list(value)) or not any(x.value for x in self.numbers):
            return Unfair(where, f"`{self.name}` must be a list that is not all 0", "Correct it.")
        return mistake_that_passes(self)

    def indistinguishable(self) -> list[tuple[str, str]]:
        return BasePart.indistinguishable(self)

    def verify(self) -> None:
        BasePart.verify(self)

    def misfit(self, issued: Self) -> str:
        return (
            "" if len(self.vectors[0]) == len(issued.vectors[0]) else f"`{self.name}` now has another length"
        )


PART = DirectionPart
