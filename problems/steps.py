"""The steps of a problem. A step with `ask` is a part that the student answers."""

from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import Discriminator, Field, Tag, model_validator

from workings.problems.fields import Definition, Expression, Expressions, Name, Text
from workings.problems.source import Source

MAX_OPTIONS = 12


class _Step(Definition):
    points: Decimal = Field(Decimal(1), ge=0, le=1000)
    hint: Text | None = None
    """A nudge after a wrong answer. It can show givens, but no step."""
    note: Text | None = None
    """What the worked solution says at this step."""


class Tolerance(Definition):
    absolute: Decimal = Field(Decimal(0), ge=0)
    relative: Decimal = Field(Decimal(0), ge=0, lt=1)
    """A proportion of the value: 0.01 is 1%."""


class Calculation(_Step):
    """A number, or a list of numbers."""

    formula: Expression = Field(alias="is")
    """The value, from givens and earlier steps."""
    ask: Text | None = None
    """The question. Without it the step is unasked, but students may still round there."""
    unit: Text | None = None
    """`proportion`, `percent`, or any other unit."""
    places: int | None = Field(None, ge=0, le=12)
    """Decimals to ask for, in place of the assignment's. 0 is a whole number."""
    figures: int | None = Field(None, ge=1, le=12)
    """Significant figures to ask for."""
    tolerance: Tolerance | None = None
    """Replaces the range that rounding gives."""
    also: Expression | None = None
    """A second answer that is right too."""
    may_stop_at: Expression | None = None
    """The student may leave out the entries after this position."""
    plain: bool = False
    """Refuse arithmetic: the student must give plain numbers."""
    sanity: Expressions = []
    """Rules that a student can check without the key, such as `sums_to_one, at_most(V)`."""

    @model_validator(mode="after")
    def _has_one_precision(self) -> Self:
        if self.places is not None and self.figures is not None:
            raise ValueError("has both `places` and `figures`. Keep one.")
        return self


class Option(Definition):
    text: Text
    right: Expression | None = None
    """`true`, or the condition under which this option is right."""
    say: Text | None = None
    """What to tell a student who picks it wrongly. This makes it a named mistake."""


class Choice(_Step):
    """Options to pick from, shuffled for each student."""

    ask: Text
    options: dict[Name, Option] = Field(min_length=2, max_length=MAX_OPTIONS)
    pick: Literal["one", "several"] = "one"

    @model_validator(mode="after")
    def _has_a_right_option(self) -> Self:
        if not any(option.right for option in self.options.values()):
            raise ValueError("has no right option. Add `right: true` to one.")
        return self


class Ordering(_Step):
    """Lines to put in order."""

    ask: Text
    lines: dict[Name, Text] = Field(min_length=2, max_length=MAX_OPTIONS)
    """The lines, in the right order."""


class Formula(_Step):
    """A formula. Any equivalent one is right."""

    ask: Text
    formula: Expression
    variables: dict[Name, tuple[Decimal, Decimal]] = Field(min_length=1)
    """Each letter, and a span `[low, high]` of values on which formulas are compared."""


class Prose(_Step):
    """Sentences, marked by a person. The points are shared equally among the rubric's items."""

    ask: Text
    rubric: list[Text] = Field(min_length=1)
    model: Text
    """A model answer."""

    @model_validator(mode="before")
    @classmethod
    def _is_worth_a_point_an_item(cls, step: Any) -> Any:
        if isinstance(step.get("rubric"), list):
            return {Source("points"): len(step["rubric"]), **step}
        return step


_TELLTALES = {"options": "Choice", "lines": "Ordering", "formula": "Formula", "variables": "Formula"}
_TELLTALES |= {"rubric": "Prose", "model": "Prose"}


def _tag(step: Any) -> str:
    keys = step if isinstance(step, dict) else ()
    return next((_TELLTALES[key] for key in keys if key in _TELLTALES), "Calculation")


Step = Annotated[
    Annotated[Calculation, Tag("Calculation")]
    | Annotated[Choice, Tag("Choice")]
    | Annotated[Ordering, Tag("Ordering")]
    | Annotated[Formula, Tag("Formula")]
    | Annotated[Prose, Tag("Prose")],
    Discriminator(_tag),
]
