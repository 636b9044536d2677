"""How the numbers and words of a variant are drawn."""

from decimal import Decimal
from typing import Literal, Self

from pydantic import Field, model_validator

from workings.problems.fields import Data, Definition, Expression, Expressions, Name, Text

MAX_ENTRIES = 1000


class Given(Definition):
    """A value that the student is given. Use `from` and `to`, `one_of`, `shares` or `is`."""

    low: Decimal | None = Field(None, alias="from")
    """The smallest value."""
    high: Decimal | None = Field(None, alias="to")
    """The largest value."""
    step: Decimal = Field(Decimal(1), gt=0)
    """The spacing of the values."""
    one_of: list[Data] | None = Field(None, min_length=1)
    """Numbers, words, lists or records to pick from."""
    shares: int | None = Field(None, ge=2, le=MAX_ENTRIES)
    """Draw this many positive multiples of `step` that add to 1."""
    formula: Expression | None = Field(None, alias="is")
    """Compute the value from earlier givens."""
    count: int | None = Field(None, ge=1, le=MAX_ENTRIES)
    """Draw a list this long, repeats allowed."""
    distinct: int | None = Field(None, ge=1, le=MAX_ENTRIES)
    """Draw a list this long, with no repeats."""
    order: Literal["ascending", "descending"] | None = None
    """Sort a drawn list."""
    places: int | None = Field(None, ge=0, le=12)
    """Round to this many decimals, and always show them."""
    measured: bool = False
    """The value is a rounded measurement: half a unit in its last place widens the accepted ranges."""
    book: Data = None
    """The value in the book variant."""

    @property
    def choices(self) -> int:
        """How many values one entry can take."""
        if self.low is not None and self.high is not None:
            return int((self.high - self.low) / self.step) + 1
        return len(self.one_of or ())

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.low is None) != (self.high is None):
            raise ValueError("needs both `from` and `to`.")
        if sum(each is not None for each in (self.low, self.one_of, self.shares, self.formula)) != 1:
            raise ValueError("needs exactly one of: `from` and `to`, `one_of`, `shares`, `is`.")
        if self.low is not None and self.high is not None and self.low > self.high:
            raise ValueError("has `from` above `to`. Swap them.")
        if self.measured and self.places is None:
            raise ValueError("is measured, so it needs `places`.")
        return self

    @model_validator(mode="after")
    def _can_fill_its_list(self) -> Self:
        if self.count and self.distinct:
            raise ValueError("has both `count` and `distinct`. Keep one.")
        if (self.count or self.distinct) and not self.choices:
            raise ValueError("can take `count` or `distinct` only with `from` and `to`, or `one_of`.")
        if self.distinct and self.distinct > self.choices:
            raise ValueError(f"asks for {self.distinct} different values out of {self.choices}. Allow more.")
        if self.shares and (1 / self.step % 1 or 1 / self.step < self.shares):
            raise ValueError("needs a `step` that goes into 1 at least once for each share, such as 0.01.")
        if self.order and not (self.count or self.distinct or self.shares):
            raise ValueError("has `order` but draws no list. Add `count` or `distinct`.")
        if self.order and not all(isinstance(each, int | float) for each in self.one_of or ()):
            raise ValueError("has `order`, but only numbers can be sorted. Remove it.")
        return self


class Drawn(Definition):
    givens: dict[Name, Given] = {}
    """The values that differ from student to student."""
    require: Expressions = []
    """Conditions on the givens. A draw that fails one is made again."""


class LineChart(Definition):
    title: Text
    x: Name
    """The given that runs along the bottom."""
    y: Name
    """The given that is plotted."""
    log: bool = False
    """Use a logarithmic vertical axis."""


class Shared(Drawn):
    """Givens that several problems read, as `block.name`."""

    title: Text | None = None
    """With a title, the block is shown once on the sheet, ahead of the problems."""
    text: Text | None = None
    table: dict[Text, Name] = {}
    """Column headings, and the list that fills each column."""
    charts: list[LineChart] = []
