"""The YAML fields of the tables and plots that follow a statement."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, PlainValidator, WithJsonSchema, model_validator

from workings.solutions.definition.fields import Definition, Expression, Name, Text, as_list
from workings.solutions.definition.yaml_source import Source

_KINDS = ("table", "scatter", "graph", "histogram", "box", "bars", "text")
_PLOTS = _KINDS[1:-1]
# For each optional setting, the kinds of display that it can be used with.
_SETTINGS = {
    "across": ("table",),
    "over": ("graph",),
    "between": ("graph", "scatter"),
    "width": ("histogram",),
    "start": ("histogram",),
    "axis": ("graph", "box", "histogram"),
    "alt": _PLOTS,
    "title": (*_PLOTS, "table"),
}


def _column(value: Any) -> Source | list[Source]:
    if not all(isinstance(each, Source) for each in as_list(value)):
        raise ValueError("must be an expression or a list of cells. Put quotes round a cell that is text.")
    column: Source | list[Source] = value
    return column


# A heading can be empty, as in the corner of a two-way table.
Heading = Annotated[Source, PlainValidator(lambda value: value), WithJsonSchema({"type": "string"})]
Column = Annotated[
    Source | list[Source], PlainValidator(_column), WithJsonSchema({"type": ["string", "number", "array"]})
]
Span = Annotated[list[Expression], Field(min_length=2, max_length=2)]


class Display(Definition):
    """A table, a plot or more text. It can show only givens."""

    table: dict[Heading, Column] = {}
    """Each heading with its list, or with its cells: expressions, and text in quotes."""
    across: bool = False
    """Lay the lists out in rows, not in columns."""
    scatter: dict[Text, Expression] = Field({}, min_length=2, max_length=2)
    """The label and list along the bottom, then those up the side."""
    graph: dict[Text, Expression] = Field({}, min_length=1, max_length=3)
    """A label and a formula for each curve. It can be drawn over a scatter plot."""
    over: dict[Name, Span] = Field({}, min_length=1, max_length=1)
    """The graph's variable, with its least and greatest value."""
    between: Span | None = None
    """The least and greatest value on the vertical axis."""
    histogram: dict[Text, Expression] = Field({}, min_length=1, max_length=1)
    """The label and the list of values."""
    width: Expression | None = None
    """The width of a histogram's bins."""
    start: Expression | None = None
    """An edge of one of the bins; 0 unless given."""
    box: dict[Text, Expression] = Field({}, min_length=1, max_length=6)
    """A label and a list of values for each box."""
    bars: dict[Text, Column] = Field({}, min_length=2, max_length=2)
    """The label and list of the categories, then those of the heights."""
    axis: Text | None = None
    """The label of the axis that has none yet."""
    title: Text | None = None
    alt: Text | None = None
    """Describes the plot to someone who cannot see it, in place of its data."""
    text: Text | None = None
    """More of the statement."""

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        kinds = [kind for kind in _KINDS if getattr(self, kind)]
        if len(kinds) != 1 and kinds != ["scatter", "graph"]:
            names = ", ".join(f"`{kind}`" for kind in _KINDS)
            raise ValueError(f"needs exactly one of {names} in each entry. Start each entry with `- `.")
        for setting, suited in _SETTINGS.items():
            if getattr(self, setting) and not set(kinds) & set(suited):
                raise ValueError(f"has `{setting}`, which does not go with `{kinds[0]}`. Remove it.")
        if self.graph and not self.over:
            raise ValueError("has a `graph` but not its variable. Add, say, `over: {x: [-3, 3]}`.")
        return self

    @property
    def _cells(self) -> list[Source]:
        columns = [*self.table.values(), *self.bars.values()]
        return [cell for column in columns if isinstance(column, list) for cell in column]

    @property
    def texts(self) -> list[Source]:
        labels = [*self.table, *self.scatter, *self.graph, *self.histogram, *self.box, *self.bars]
        cells = [cell for cell in self._cells if cell.quoted]
        return list(filter(None, [*labels, *cells, self.axis, self.title, self.alt, self.text]))

    @property
    def expressions(self) -> list[Source]:
        """Every expression but the graph's formulas, which have a variable of their own."""
        columns = [each for each in (*self.table.values(), *self.bars.values()) if isinstance(each, Source)]
        lists = [*self.scatter.values(), *self.histogram.values(), *self.box.values()]
        ends = [end for span in (*self.over.values(), self.between or []) for end in span]
        cells = [cell for cell in self._cells if not cell.quoted]
        return list(filter(None, [*columns, *cells, *lists, *ends, self.width, self.start]))


Displays = Annotated[list[Display], BeforeValidator(as_list, json_schema_input_type=list[Display] | Display)]
