"""What a figure shows, as data of a small and bounded size. A student's code may have written it."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, FiniteFloat, ValidationError, model_validator

from workings.autograder.data_values.decoding import Plain
from workings.autograder.reading.notation.characters import Unreadable

# A longer list is sorted, and kept as the means of this many runs of equal length.
MAX_NUMBERS = 48
MAX_BARS = 300
MAX_LAYERS = 40
MAX_PANELS = 25
MAX_WORDS = 200

Words = Annotated[str, Field(max_length=MAX_WORDS)]
Numbers = Annotated[list[FiniteFloat], Field(max_length=MAX_BARS + 1)]
Kind = Literal["scatter", "line", "reference", "bar", "histogram", "box", "pie", "other"]
Measure = Literal["numbers", "dates", "names"]

NAMES: dict[Kind, str] = {
    "scatter": "a scatter plot",
    "line": "a line",
    "reference": "a reference line",
    "bar": "a bar chart",
    "histogram": "a histogram",
    "box": "a box plot",
    "pie": "a pie chart",
    "other": "something that the checks do not know",
}


class Layer(BaseModel):
    """One thing that is drawn: all the points, one line, all the bars, or one histogram."""

    kind: Kind
    # Of the points, the bars, or the values behind a histogram.
    count: int = Field(default=0, ge=0, le=10**12)
    # Each is sorted. A histogram has only `x`, and a reference line has one or the other.
    x: Numbers = []
    y: Numbers = []
    # The sorted sums of each point's two standard scores, which tell whether x and y are paired alike.
    pairing: Numbers = []
    measures: tuple[Measure, Measure] = ("numbers", "numbers")
    # The slope and the intercept of a line that is straight.
    straight: tuple[FiniteFloat, FiniteFloat] | None = None
    doubles_back: bool = False
    colours: int = 1
    # For bars, boxes and slices in the order drawn: a name, and a height, three quartiles or a share.
    entries: list[tuple[Words, Annotated[list[FiniteFloat], Field(min_length=1, max_length=3)]]] = Field(
        default=[], max_length=MAX_BARS
    )
    # Of a histogram's bins, or of bars that touch.
    edges: Numbers = []
    is_horizontal: bool = False
    is_stacked: bool = False
    is_density: bool = False
    is_cumulative: bool = False

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        length = min(self.count, MAX_NUMBERS)
        if self.kind in ("scatter", "line"):
            is_whole = len(self.x) == len(self.y) == len(self.pairing) == length > 0
        elif self.kind == "histogram":
            is_whole = len(self.x) == length > 0
        elif self.kind in ("bar", "box", "pie"):
            sizes = {len(numbers) for _, numbers in self.entries}
            is_whole = sizes == {3 if self.kind == "box" else 1} and len(self.entries) == self.count
            is_whole = is_whole and len(self.edges) in (0, self.count + 1)
        else:
            is_whole = True
        if not is_whole:
            raise ValueError
        return self


class Panel(BaseModel):
    """One pair of axes."""

    layers: list[Layer] = Field(min_length=1, max_length=MAX_LAYERS)
    xlabel: Words = ""
    ylabel: Words = ""
    title: Words = ""
    has_legend: bool = False
    scales: tuple[Words, Words] = ("linear", "linear")
    # The answer line holds these axes.
    is_chosen: bool = False


class Plot(BaseModel):
    panels: list[Panel] = Field(min_length=1, max_length=MAX_PANELS)
    # As `pictures` has it. Once it is stored beside the answer, only its fingerprint stays here.
    picture: str = ""
    fingerprint: Words = ""
    # The code drew other figures too, and the answer line did not say which is meant.
    has_rivals: bool = False

    @classmethod
    def read(cls, value: Plain) -> Self:
        try:
            return cls.model_validate(value)
        except ValidationError:
            raise Unreadable("Its figure arrived damaged.") from None

    @property
    def in_brief(self) -> str:
        kinds = dict.fromkeys(each.kind for panel in self.panels for each in panel.layers)
        names = " with ".join(NAMES[each] for each in kinds if each != "other") or "a plot"
        return names if len(self.panels) == 1 else f"{names}, in {len(self.panels)} panels"
