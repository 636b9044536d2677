"""An author's Markdown, with `{{ expression }}` or `{{ expression:places }}` filled in."""

import operator
import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple, Self

from workings.problems.errors import DefinitionError
from workings.problems.source import Source
from workings.solutions.evaluate import Values, calculate
from workings.solutions.quantity import Quantity, Real, Undefined, Value
from workings.solutions.rounding import Precision, show_briefly

Style = Callable[[Real], str]

# A private-use character, which stands in the outline of a text where each number goes.
GAP = "\ue000"
_SLOT = re.compile(r"\{\{(?!\{)\s*([^{}]+?)\s*(?::\s*(\d{1,2})\s*)?\}\}")


class Filled(str):
    """Markdown that remembers its outline, so that a class's variants of it are typeset only once."""

    outline: str
    numbers: list[str]

    def __new__(cls, outline: str, numbers: list[str]) -> Self:
        filled = super().__new__(cls, fill_gaps(outline, numbers) if numbers else outline)
        filled.outline, filled.numbers = outline, numbers
        return filled

    def __getnewargs__(self) -> tuple[str, list[str]]:  # type: ignore[override]
        return self.outline, self.numbers


def fill_gaps(outline: str, numbers: list[str]) -> str:
    return "".join(map(operator.add, outline.split(GAP), [*numbers, ""]))


class Slot(NamedTuple):
    expression: str
    # Set where the author gives the places.
    style: Style | None
    # The text between it and the next slot.
    after: str


@cache
def split_at_slots(text: str) -> tuple[Filled, list[Slot]]:
    """The text before the first slot, and the slots."""
    opening, *rest = _SLOT.split(text.strip())
    return Filled(opening, []), [
        Slot(expression, Precision(int(places)).show if places else None, after)
        for expression, places, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True)
    ]


class Scope(NamedTuple):
    """The values that a text can show, and how each named one is printed."""

    values: Values
    styles: Mapping[str, Style]

    def fill(self, text: Source) -> Filled:
        opening, slots = split_at_slots(text)
        if not slots:
            return opening
        outline, numbers = [opening.outline], []
        for expression, style, after in slots:
            try:
                value = self.values.get(expression) or calculate(expression, self.values)
            except Undefined as error:
                message = f"`{{{{ {expression} }}}}` has no value: {error}. Correct it."
                raise DefinitionError(text.where, message) from None
            if isinstance(value, str):
                outline += value, after
            else:
                outline += GAP, after
                numbers.append(show(value, style or self.style(expression)))
        return Filled("".join(outline).strip(), numbers)

    def style(self, expression: str) -> Style:
        name = expression.partition("[")[0] if expression[-1] == "]" else expression
        return self.styles.get(name, show_briefly)


def show(value: Value, style: Style) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, tuple):
        return ", ".join([_ungrouped(each, style) for each in value])
    shown = style(value.value)
    return f"{int(shown):,}" if len(shown) > 4 and shown.isdecimal() else shown


def _ungrouped(value: Value, style: Style) -> str:
    # In a list, a comma between thousands would read as a separator.
    if isinstance(value, Quantity):
        return style(value.value)
    return value if isinstance(value, str) else f"({show(value, style)})"
