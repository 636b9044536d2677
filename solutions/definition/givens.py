"""The YAML fields of givens and shared blocks, which say how a variant's values are drawn."""

import re
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PositiveInt, PrivateAttr, WithJsonSchema, model_validator

from workings.errors import DefinitionError
from workings.solutions.data_files.rows import Cell, Table, read_rows
from workings.solutions.definition.attachments import file_name, why_absent
from workings.solutions.definition.displays import Display, Displays
from workings.solutions.definition.fields import Data, Datum, Definition, Expression, Expressions, Name, Text
from workings.solutions.definition.yaml_source import Source

MAX_ENTRIES = 1000

_PADDED = re.compile(r"-?\d+\.\d*0")


def _named_by_heading(columns: Any) -> Any:
    headings = [columns] if isinstance(columns, str) else columns
    is_listed = isinstance(headings, list) and all(isinstance(each, str) for each in headings)
    return {each: each for each in headings} if is_listed else columns


Columns = Annotated[
    dict[Name, Text],
    BeforeValidator(_named_by_heading),
    WithJsonSchema({"type": ["object", "array", "string"]}),
]


def _padded_numbers(written: Any, field: str = "") -> Iterator[tuple[str, Decimal]]:
    if isinstance(written, dict):
        for key, each in written.items():
            yield from _padded_numbers(each, key)
    elif isinstance(written, list):
        for each in written:
            yield from _padded_numbers(each, field)
    elif _PADDED.fullmatch(text := str(written)):
        yield field, Decimal(text)


@lru_cache(maxsize=1024)
def _count_from(low: Decimal, high: Decimal, step: Decimal) -> int:
    return (Fraction(high) - Fraction(low)) // Fraction(step) + 1


class Given(Definition):
    """A value that the student is given. Use `from` and `to`, `one_of`, `shares`, `mean`, `rows` or `is`."""

    low: Decimal | None = Field(None, alias="from")
    """The smallest value."""
    high: Decimal | None = Field(None, alias="to")
    """The largest value."""
    step: Decimal = Field(Decimal(1), gt=0)
    """The spacing of the values."""
    prime: bool = False
    """Draw only the primes between `from` and `to`."""
    one_of: list[Data] | None = Field(None, min_length=1)
    """Numbers, words, lists or records to pick from."""
    shares: int | None = Field(None, ge=2, le=MAX_ENTRIES)
    """Draw this many positive multiples of `step` that add to 1."""
    mean: Expression | None = None
    """Draw from a normal distribution with this mean, within `from` and `to` if they are given."""
    sd: Expression | None = None
    """The standard deviation of that distribution."""
    rows: Text | None = None
    """Draw rows of this CSV file, which is in the set's folder."""
    columns: Columns = {}
    """The columns to read: their headings, or a name for each heading."""
    formula: Expression | None = Field(None, alias="is")
    """Compute the value from earlier givens."""
    count: int | None = Field(None, ge=1, le=MAX_ENTRIES)
    """Draw a list this long, repeats allowed."""
    distinct: int | None = Field(None, ge=1, le=MAX_ENTRIES)
    """Draw a list this long, with no repeats."""
    shape: tuple[PositiveInt, PositiveInt] | None = None
    """Draw a matrix with this many rows and columns."""
    order: Literal["ascending", "descending"] | None = None
    """Sort a drawn list."""
    places: int | None = Field(None, ge=0, le=12)
    """Round to this many decimals, and always show them."""
    figures: int | None = Field(None, ge=1, le=12)
    """Round to this many significant figures, and always show them."""
    measured: bool = False
    """The value is a rounded measurement: half a unit in its last place widens the accepted ranges."""
    book: Data = None
    """The value in the book variant."""

    _written: Any = PrivateAttr(None)
    _folder: Path = PrivateAttr(Path())
    _files: Mapping[str, bytes] = PrivateAttr({})

    @property
    def expressions(self) -> list[Source]:
        return list(filter(None, [self.formula, self.mean, self.sd]))

    @property
    def fields(self) -> list[str]:
        """The names of its fields, if the value is a record."""
        sample = self.one_of[0] if self.one_of else self.columns
        return list(sample) if isinstance(sample, dict) else []

    @cached_property
    def records(self) -> list[dict[str, Cell]]:
        """The rows of the data file."""
        return self.table.records

    @cached_property
    def table(self) -> Table:
        if not self.rows:
            return Table([], {})
        if (name := file_name(self.rows)) not in self._files:
            raise DefinitionError(self.rows.where, why_absent(self._folder, name))
        columns = {str(field): str(heading) for field, heading in self.columns.items()}
        records, summaries = read_rows(str(self._folder / name), self._files[name], columns)
        if (self.distinct or 0) > len(records):
            message = f"asks for {self.distinct} different rows, but `{name}` has {len(records)} whole ones."
            raise DefinitionError(self.rows.where, f"{message} Ask for fewer.")
        return Table(records, summaries)

    @cached_property
    def spellings(self) -> dict[str, dict[Decimal, str]]:
        """The numbers that were written with trailing zeros, as 2.50 is, by field."""
        found: dict[str, dict[Decimal, str]] = {}
        for field, number in _padded_numbers(self.records or self._written):
            found.setdefault(field, {})[number] = f"{number:f}"
        return found

    @property
    def choices(self) -> int:
        """How many values one entry can take."""
        if self.low is not None and self.high is not None:
            return _count_from(self.low, self.high, self.step)
        return len(self.one_of or self.records)

    def can_draw(self, entry: Datum) -> bool:
        """Whether this is among the values that one entry can take."""
        if self.one_of or not isinstance(entry, int | float):
            return entry in (self.one_of or ())
        number, low = Decimal(str(entry)), self.low or Decimal(0)
        is_on_a_step = not (Fraction(number) - Fraction(low)) % Fraction(self.step)
        return low <= number <= (1 if self.high is None else self.high) and is_on_a_step

    def changed(self, changes: Mapping[str, Any]) -> "Given":
        """A copy with other settings. Raises ValueError if they do not go together."""
        settings = {name: getattr(self, name) for name in self.model_fields_set}
        given = Given.model_construct(**settings | dict(changes))
        given._check_source()
        given._check_list()
        return given

    def fixed_at(self, datum: Datum) -> "Given":
        """A given that always draws this value, and is as precise as this one."""
        kept = {"places": self.places, "figures": self.figures, "measured": self.measured}
        return Given.model_construct(one_of=[datum]).model_copy(update=kept)

    def beside(self, folder: Path, files: Mapping[str, bytes]) -> None:
        """Tells it where its data file is."""
        self._folder, self._files = folder, files

    @model_validator(mode="wrap")
    @classmethod
    def _remembers_its_spelling(cls, written: Any, validate: Callable[[Any], Self]) -> Self:
        given = validate(written)
        if given.one_of and isinstance(written, dict):
            given._written = written["one_of"]
        elif given.measured and given.low is not None and given.places is None and not given.figures:
            places = max(-int(each.as_tuple().exponent) for each in (given.low, given.step))
            given = given.model_copy(update={"places": max(places, 0)})
        return given

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        self._check_source()
        return self

    def _check_source(self) -> None:
        if (self.low is None) != (self.high is None):
            raise ValueError("needs both `from` and `to`.")
        if (self.mean is None) != (self.sd is None):
            raise ValueError("needs both `mean` and `sd`.")
        if bool(self.rows) != bool(self.columns):
            raise ValueError("needs both `rows` and `columns`, as in {rows: data.csv, columns: [age, mass]}.")
        sources = (self.mean or self.low, self.one_of, self.shares, self.rows, self.formula)
        if sum(each is not None for each in sources) != 1:
            raise ValueError(
                "needs exactly one of: `from` and `to`, `one_of`, `shares`, `mean`, `rows`, `is`."
            )
        if self.prime and (self.low is None or self.mean):
            raise ValueError("has `prime`, which goes only with `from` and `to`.")
        if self.low is not None and self.high is not None and self.low > self.high:
            raise ValueError("has `from` above `to`. Swap them.")

    @model_validator(mode="after")
    def _has_its_precision(self) -> Self:
        if self.places is not None and self.figures:
            raise ValueError("has both `places` and `figures`. Keep one.")
        if self.mean and "step" in self.model_fields_set:
            raise ValueError("is drawn from a normal distribution, so it takes `places` and no `step`.")
        if self.places is None and not self.figures:
            if self.mean:
                raise ValueError("is drawn from a normal distribution, so it needs `places` or `figures`.")
            if self.measured and self.low is None:
                raise ValueError("is measured, so it needs `places` or `figures`.")
        return self

    @model_validator(mode="after")
    def _can_fill_its_list(self) -> Self:
        self._check_list()
        return self

    def _check_list(self) -> None:
        if self.shape and (self.count or self.distinct or self.shares or self.formula or self.rows):
            raise ValueError(
                "can take `shape` only with `from` and `to`, `one_of` or `mean`, and no `count`."
            )
        if self.shape and self.shape[0] * self.shape[1] > MAX_ENTRIES:
            raise ValueError(f"has a `shape` of more than {MAX_ENTRIES} entries. Make it smaller.")
        if self.count and self.distinct:
            raise ValueError("has both `count` and `distinct`. Keep one.")
        if (self.count or self.distinct) and (self.shares or self.formula):
            raise ValueError("cannot take `count` or `distinct` with `shares` or `is`. Remove it.")
        if self.distinct and not (self.mean or self.rows) and self.distinct > self.choices:
            raise ValueError(f"asks for {self.distinct} different values out of {self.choices}. Allow more.")
        if self.shares and (1 / self.step % 1 or 1 / self.step < self.shares):
            raise ValueError("needs a `step` that goes into 1 at least once for each share, such as 0.01.")
        if self.order and not (self.count or self.distinct or self.shares):
            raise ValueError("has `order` but draws no list. Add `count` or `distinct`.")
        if self.order and not all(isinstance(each, int | float) for each in self.one_of or ()):
            raise ValueError("has `order`, but only numbers can be sorted. Remove it.")


class Drawn(Definition):
    givens: dict[Name, Given] = {}
    """The values that differ from student to student."""
    require: Expressions = []
    """Conditions on the givens. A draw that fails one is made again."""

    def beside(self, folder: Path, files: Mapping[str, bytes]) -> Self:
        """Tells the givens where their data files are."""
        for given in self.givens.values():
            given.beside(folder, files)
        return self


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
    show: Displays = []
    """Tables and plots, as in a problem."""

    @property
    def displays(self) -> list[Display]:
        return [Display.model_construct(table=dict(self.table)), *self.show] if self.table else [*self.show]
