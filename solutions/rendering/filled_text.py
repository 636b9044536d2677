"""Fills `{{ expression }}`, `{{ expression:places }}` and `{{= formula }}` into an author's Markdown."""

import operator
import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple, Self

from workings.errors import DefinitionError
from workings.solutions.definition.attachments import PICTURE, file_name
from workings.solutions.definition.yaml_source import Source
from workings.solutions.language.evaluate import Values, calculate
from workings.solutions.language.expression import Call, Name, Node, Number, parse
from workings.solutions.language.library import resolve
from workings.solutions.language.printing import as_latex, as_text
from workings.solutions.language.quantity import Quantity, Real, Undefined, Value
from workings.solutions.language.rounding import Precision, show_briefly
from workings.solutions.language.shapes import (
    Complex,
    complex_text,
    is_matrix,
    is_of_numbers,
    matrix_latex,
    rows_of,
)
from workings.solutions.language.tidy_formula import tidy
from workings.solutions.rendering.mhchem import without_mhchem
from workings.solutions.rendering.sign_cleanup import GAP, MATHS, tidied

Style = Callable[[Real], str]

SLOT = re.compile(r"\{\{(?!\{)\s*([^{}]+?)\s*(?::\s*(\d{1,2})\s*)?\}\}")


class Filled(str):
    """Filled Markdown that keeps its outline, the text with gaps for numbers.

    The outline is the same for a whole class, so it is typeset only once.
    """

    outline: str
    numbers: list[str]

    def __new__(cls, outline: str, numbers: list[str]) -> Self:
        filled = super().__new__(cls, fill_gaps(outline, numbers) if numbers else outline)
        filled.outline, filled.numbers = outline, numbers
        return filled

    @classmethod
    def number(cls, shown: str) -> Self:
        return cls(GAP, [shown])

    def __getnewargs__(self) -> tuple[str, list[str]]:  # type: ignore[override]
        return self.outline, self.numbers


def fill_gaps(outline: str, numbers: list[str]) -> str:
    return "".join(map(operator.add, outline.split(GAP), [*numbers, ""]))


class Slot(NamedTuple):
    expression: str
    # This is None unless the author gives the places.
    style: Style | None
    # The text between it and the next slot.
    after: str
    # It is printed as a formula with the givens written in, and not worked out.
    is_formula: bool
    is_in_maths: bool


@cache
def split_at_slots(text: str) -> tuple[Filled, list[Slot]]:
    """The text before the first slot, and the slots."""
    opening, *rest = SLOT.split(text.strip())
    # Marks each gap that is inside maths.
    marked = re.sub(
        f"(?s){MATHS}", lambda maths: maths[0].replace(GAP, "\0"), GAP.join([opening, *rest[2::3]])
    )
    return Filled(opening, []), [
        Slot(
            source.lstrip("= "),
            Precision(int(places)).show if places else None,
            after,
            source[0] == "=",
            gap != GAP,
        )
        for source, places, after, gap in zip(
            rest[::3], rest[1::3], rest[2::3], re.findall(f"[{GAP}\0]", marked), strict=False
        )
    ]


@cache
def _without_slots(text: str) -> Filled:
    return Filled(*without_mhchem(text.strip(), []))


class Scope(NamedTuple):
    """The values that a text can show, and how each named one is printed."""

    values: Values
    styles: Mapping[str, Style]
    # The data URI of each picture in the set.
    pictures: Mapping[str, str] = {}

    def fill(self, text: Source) -> Filled:
        """Fills in the values, and embeds the pictures so that the Markdown needs no other file."""
        filled = self._with_values(text) if "{{" in text else _without_slots(text)
        if self.pictures and "![" in filled:
            return Filled(self.with_pictures(filled.outline), filled.numbers)
        return filled

    def with_pictures(self, markdown: str) -> str:
        return PICTURE.sub(self._embedded, markdown)

    def _embedded(self, picture: re.Match[str]) -> str:
        uri = self.pictures.get(file_name(picture[2]))
        return f"![{picture[1]}]({uri})" if uri else picture[0]

    def _with_values(self, text: Source) -> Filled:
        opening, slots = split_at_slots(text)
        outline, numbers = [opening.outline], []
        for expression, style, after, is_formula, is_in_maths in slots:
            try:
                if is_formula:
                    value: Value = self._formula(expression, style, is_in_maths)
                else:
                    value = self.values.get(expression) or calculate(expression, self.values)
            except Undefined as error:
                message = f"`{{{{ {expression} }}}}` has no value: {error}. Correct it."
                raise DefinitionError(text.where, message) from None
            if isinstance(value, str):
                outline += value, after
            elif is_in_maths and is_matrix(value) and is_of_numbers(value):
                rows = rows_of(value)
                outline += matrix_latex([GAP] * len(row) for row in rows), after
                numbers += [show(each, style or self.style(expression)) for row in rows for each in row]
            else:
                outline += GAP, after
                numbers.append(show(value, style or self.style(expression)))
        return Filled(*tidied(*without_mhchem("".join(outline).strip(), numbers)))

    def _formula(self, expression: str, style: Style | None, is_in_maths: bool) -> str:
        # A number with its own spelling, such as 2.50, is kept as a name so that tidying leaves it alone.
        spellings: dict[str, str] = {}

        def written_in(node: Node) -> Node:
            if isinstance(node, Call) and node.function not in ("at", "if"):
                return Call(node.function, tuple(map(written_in, node.arguments)))
            if not isinstance(node, Call) and not (isinstance(node, Name) and node.name in self.values):
                return node
            value, name = calculate(resolve(node), self.values), as_text(node)
            if isinstance(value, str):
                return Name(value)
            if not isinstance(value, Quantity):
                raise Undefined("a formula can hold only single, real numbers")
            shown = (style or self.style(name))(value.value)
            if not value.value or shown == show_briefly(value.value):
                return Number(value.value)
            spellings[name] = shown.lstrip("-")
            return Call("negate", (Name(name),)) if shown[0] == "-" else Name(name)

        latex = as_latex(tidy(written_in(parse(expression))), spellings)
        return latex if is_in_maths else f"${latex}$"

    def style(self, expression: str) -> Style:
        name = expression.partition("[")[0] if expression[-1] == "]" else expression
        return self.styles.get(name, show_briefly)


def show(value: Value, style: Style) -> str:
    if isinstance(value, Quantity):
        shown = _ungrouped(value, style)
        return f"{int(shown):,}" if len(shown) > 4 and shown.isdecimal() else shown
    if isinstance(value, str):
        return value
    if isinstance(value, Complex):
        return complex_text(style(value.real.value), style(value.imag.value))
    return ", ".join([_ungrouped(each, style) for each in value])


def _ungrouped(value: Value, style: Style) -> str:
    # In a list, a comma between thousands would read as a separator.
    if isinstance(value, Quantity):
        return style(value.value) if value.origin else _styled_given(value, style)
    return value if isinstance(value, str) else f"({show(value, style)})"


# Equal givens are one object for a whole class, and each is printed many times.
@lru_cache(maxsize=8192)
def _styled_given(number: Quantity, style: Style) -> str:
    return style(number.value)
