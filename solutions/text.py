"""An author's Markdown, with `{{ expression }}` or `{{ expression:places }}` filled in."""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Self

from workings.problems.errors import DefinitionError
from workings.problems.source import Source
from workings.solutions.evaluate import Values, calculate
from workings.solutions.quantity import Real, Undefined, Value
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


def fill_gaps(outline: str, numbers: list[str]) -> str:
    return "".join(map(operator.add, outline.split(GAP), [*numbers, ""]))


@cache
def slots(text: str) -> list[re.Match[str]]:
    return list(_SLOT.finditer(text))


@cache
def _fixed(text: str) -> Filled | None:
    """A text that is the same for everyone."""
    return None if slots(text) else Filled(text.strip(), [])


@dataclass(frozen=True)
class Scope:
    """The values that a text can show, and how each named one is printed."""

    values: Values
    styles: Mapping[str, Style]

    def fill(self, text: Source) -> Filled:
        if fixed := _fixed(text):
            return fixed
        outline, numbers, position = [], [], 0
        for slot in slots(text):
            try:
                value = calculate(slot[1], self.values)
            except Undefined as error:
                raise DefinitionError(text.where, f"`{slot[0]}` has no value: {error}. Correct it.") from None
            outline.append(text[position : slot.start()])
            position = slot.end()
            if isinstance(value, str):
                outline.append(value)
            else:
                outline.append(GAP)
                numbers.append(show(value, Precision(int(slot[2])).show if slot[2] else self.style(slot[1])))
        return Filled("".join([*outline, text[position:]]).strip(), numbers)

    def style(self, expression: str) -> Style:
        name = expression.partition("[")[0] if expression.endswith("]") else expression
        return self.styles.get(name, show_briefly)


def show(value: Value, style: Style) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, tuple):
        return ", ".join(each if isinstance(each, str) else _ungrouped(each, style) for each in value)
    shown = style(value.value)
    return f"{int(shown):,}" if len(shown) > 4 and shown.isdecimal() else shown


def _ungrouped(value: Value, style: Style) -> str:
    # In a list, a comma between thousands would read as a separator.
    return f"({show(value, style)})" if isinstance(value, tuple | str) else style(value.value)
