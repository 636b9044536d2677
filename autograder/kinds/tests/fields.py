"""The YAML fields of a step with `tests:`."""

import re
from decimal import Decimal
from functools import cached_property
from typing import Any, Self

from pydantic import Field, model_validator

from workings.solutions.definition.cells import CellStep, GivenCells, Piece, pieces_of
from workings.solutions.definition.fields import Definition, Text
from workings.solutions.definition.yaml_source import Source

# A region that is never closed runs to the end, so that a slip hides too much and never too little.
_HIDDEN_LINES = re.compile(r"^.*BEGIN HIDDEN TESTS(?s:.*?)(?:END HIDDEN TESTS.*\n?|\Z)", re.MULTILINE)


class Test(Definition):
    before: GivenCells = []
    """The cells above it."""
    code: Text | None = None
    """Python that passes unless it raises. If it ends in a number, it earns that many of its points."""
    output: str | None = None
    """What `code` must print or end in. Such a test does not change the notebook's names."""
    function: Text | None = None
    """In place of `code`, a function that is called with the student's values of its parameters."""
    points: Decimal | None = Field(None, ge=0, le=1000)
    """Without it, the test has an equal share of what the others leave of the step's points."""
    hidden: bool = False
    if_passed: Text | None = None
    if_failed: Text | None = None

    @model_validator(mode="before")
    @classmethod
    def _may_be_bare_code(cls, test: Any) -> Any:
        return {"code": test} if isinstance(test, Source) else test

    @model_validator(mode="after")
    def _is_one_sort(self) -> Self:
        if bool(self.code) == bool(self.function) or (self.function and self.output is not None):
            raise ValueError("needs `code:`, with or without `output:`, or else `function:`, in each test.")
        return self

    @property
    def to_run(self) -> dict[str, str]:
        settings = {"code": self.code, "output": self.output, "function": self.function}
        return {name: str(each).rstrip() for name, each in settings.items() if each is not None}

    @property
    def to_show(self) -> dict[str, str]:
        """What students may see and run of it, which may be nothing."""
        source = _HIDDEN_LINES.sub("", self.code or self.function or "").rstrip()
        if self.hidden or not source or (self.is_secret and (self.function or self.output is not None)):
            return {}
        return self.to_run | {"code" if self.code else "function": source}

    @property
    def is_secret(self) -> bool:
        """All or some of it is hidden."""
        return self.hidden or "BEGIN HIDDEN TESTS" in (self.code or self.function or "")


class TestsStep(CellStep):
    """Code that is marked by tests, which run beside it."""

    tests: list[Test] = Field(max_length=200)
    """With none, the cell earns nothing itself, and is there for the next step's tests."""
    all_or_nothing: bool = False
    """The points need every test to pass."""
    before_every_cell: Text | None = None
    """Python that only the grader runs, ahead of each cell of the whole problem, as to set a seed."""

    @model_validator(mode="wrap")
    @classmethod
    def _is_worth_its_tests(cls, given: Any, validate: Any) -> Any:
        step: Self = validate(given)
        stated = [each.points for each in step.tests if each.points is not None]
        sharing = len(step.tests) - len(stated)
        if "points" not in step.model_fields_set:
            return step.model_copy(update={"points": sum(stated, Decimal(sharing))})
        if sum(stated) > step.points or (not sharing and sum(stated) != step.points):
            raise ValueError(f"has {step.points} points, but its tests have {sum(stated)}. Make them agree.")
        return step

    @model_validator(mode="after")
    def _has_a_model(self) -> Self:
        if bool(self.starter) != bool(self.model):
            raise ValueError("needs `starter:` and `model:` together.")
        return self

    @cached_property
    def test_points(self) -> list[float]:
        stated = [each.points for each in self.tests if each.points is not None]
        share = float(self.points - sum(stated)) / max(1, len(self.tests) - len(stated))
        return [share if each.points is None else float(each.points) for each in self.tests]

    @property
    def closing_pieces(self) -> list[Piece]:
        """Tests with no given cell between them share one cell."""
        pieces: list[Piece] = []
        for position, test in enumerate(self.tests):
            pieces += pieces_of(test.before)
            earlier = pieces.pop().tests if pieces and pieces[-1].role == "tests" else ()
            pieces.append(Piece("tests", tests=(*earlier, position)))
        return pieces


FIELDS = TestsStep
POSITION = 150
