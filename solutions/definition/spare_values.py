"""The YAML fields under `practice:`, which give a problem values that no sheet is ever issued with."""

import re
from decimal import Decimal
from typing import Self

from pydantic import Field, model_validator

from workings.solutions.definition.fields import Data, Definition, Text

_BLOCK = re.compile(rb"(?m)^practice:.*\n?(?:(?:\r?\n)*[ \t].*\n?)*")


class SpareValues(Definition):
    """Other values for a given, in practice only. Those that a sheet could have are left out."""

    low: Decimal | None = Field(None, alias="from")
    """The smallest value. The default is the given's own."""
    high: Decimal | None = Field(None, alias="to")
    """The largest value. The default is the given's own."""
    step: Decimal | None = Field(None, gt=0)
    """The spacing of the values. The default is the given's own."""
    one_of: list[Data] | None = Field(None, min_length=1)
    """Numbers, words, lists or records to pick from."""
    rows: Text | None = None
    """Another CSV file, with the given's columns."""

    @property
    def is_range(self) -> bool:
        return any(each is not None for each in (self.low, self.high, self.step))

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if self.is_range + bool(self.one_of) + bool(self.rows) != 1:
            raise ValueError("needs exactly one of: `from`, `to` or `step`; `one_of`; `rows`.")
        return self


def without_practice(content: bytes) -> bytes:
    """A problem file without its `practice:`, which no sheet or mark depends on."""
    return _BLOCK.sub(b"", content)
