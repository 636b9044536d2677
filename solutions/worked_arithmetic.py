"""The arithmetic that a worked solution shows at each calculation, as Markdown."""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from workings.solutions.caching import cached_on_first
from workings.solutions.exact_form import exact_forms, exact_latex
from workings.solutions.explaining.figures import Figure, Figures
from workings.solutions.explaining.layout import Layout, has_arithmetic, listed
from workings.solutions.explaining.plain_steps import MAX_TERMS, plain_step
from workings.solutions.explaining.question_text import shown_givens
from workings.solutions.explaining.true_lines import filled_in
from workings.solutions.graph import Graph
from workings.solutions.key import Key
from workings.solutions.language.expression import (
    Call,
    ExpressionError,
    Name,
    Node,
    names_in,
    parsed,
    substitute,
)
from workings.solutions.language.quantity import Quantity, Real, Undefined, as_float
from workings.solutions.language.rounding import show_briefly
from workings.solutions.language.shapes import flat


class Arithmetic(NamedTuple):
    # The lines that work out what the step's functions would hide, such as a mean or a derivative.
    stages: list[str]
    # For each entry of the step's value, its arithmetic or else just the number.
    entries: list[str]


def _is_short_decimal(number: Real) -> bool:
    # This allows for float error, which makes sin(π/6) slightly less than 0.5.
    millionths = as_float(number) * 1e6
    return abs(millionths) > 1e12 or math.isclose(round(millionths), millionths, rel_tol=1e-12)


@cached_on_first
def _about_known_values(graph: Graph, name: str, *conditions: str) -> list[Node]:
    """The conditions that use only printed givens and calculations."""
    known = {*shown_givens(graph, name), *graph.calculations}
    return [tree for tree in map(parsed, conditions) if names_in(tree) <= known]


class Working:
    def __init__(self, key: Key) -> None:
        self.key = key
        self._figures = Figures(key)

    def _layout(self, name: str) -> Layout:
        return Layout(self.key, name, self._figures)

    @cached_property
    def _exact(self) -> dict[str, list[Node | None]]:
        return exact_forms(self.key)

    def arithmetic(self, name: str) -> Arithmetic:
        source = self.key.graph.calculations[name].formula
        if (plain := plain_step(source, self.key.values)) and not plain.has_stages:
            return Arithmetic([], [f"${each}$" for each in filled_in(plain.lines, name, self._figures)])
        layout = self._layout(name)
        try:
            tree = layout.unfolded_step(source)
            entries = [] if layout.ends_with(tree) else layout.entries(tree, name)
        except (Undefined, ExpressionError):
            # A method may divide by a number whose range holds 0, where the key's own route does not.
            layout = self._layout(name)
            entries = layout.entries(parsed(source), name)
        return Arithmetic(layout.lines, [f"${each}$" for each in entries])

    def lines(self, name: str) -> list[str]:
        stages, entries = self.arithmetic(name)
        if len(entries) > MAX_TERMS:
            return [*stages, f"{len(entries)} values: {listed(entries, MAX_TERMS, '; ')}"]
        if has_arithmetic("".join(entries)):
            return [*stages, *entries]
        # A part's answer follows its lines, so bare numbers would only repeat it.
        return stages if not entries or self.key.graph.steps[name].ask else [*stages, ", ".join(entries)]

    def list_inside(self, name: str) -> tuple[list[str], list[Figure]]:
        """For a step that is one function of a list, the lines that work out the list, and its entries."""
        layout, tree = self._layout(name), parsed(self.key.graph.calculations[name].formula)
        assert isinstance(tree, Call)
        figures = layout.worked_out(tree.arguments[0])
        return layout.lines, figures

    def reasons(self, name: str, conditions: Iterable[str]) -> list[str]:
        """How the conditions of this step turn out, where they compare numbers that a student has."""
        trees = _about_known_values(self.key.graph, name, *conditions)
        if not trees:
            return []
        layout, values = self._layout(name), self.key.values
        found = [
            layout.reason(tree)
            for tree in trees
            if all(isinstance(values[each], Quantity) for each in names_in(tree))
        ]
        reasons = " and ".join(filter(None, dict.fromkeys(found)))
        return [*layout.lines, f"Here {reasons}."] if reasons else []

    def check_of(self, name: str, condition: str, alias: str) -> list[str]:
        """The lines that test a step's own value against a condition, which knows it as `alias`."""
        layout = self._layout(name)
        reason = layout.reason(substitute(parsed(condition), {alias: Name(name)}))
        return [*layout.lines, f"Here {reason}, as required."] if reason else []

    def exact(self, name: str) -> str:
        """The step's exact forms. Empty if the decimals say as much, or if an entry has no short form."""
        numbers = [each.value for each in flat(self.key.values[name])]
        is_short_decimal = list(map(_is_short_decimal, numbers))
        # What is worked from a table of measurements, such as atomic weights, has no exact value.
        if all(is_short_decimal) or self.key.graph.lookups:
            return ""
        forms = [exact_latex(each) for each in self._exact[name]]
        if not any(forms) or not all(map(any, zip(forms, is_short_decimal, strict=True))):
            return ""
        return ", ".join(f"${form or show_briefly(each)}$" for form, each in zip(forms, numbers, strict=True))
