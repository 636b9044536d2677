"""The arithmetic that a worked solution shows at each calculation, as Markdown."""

import math

from workings.solutions.exact_form import exact_forms, exact_latex
from workings.solutions.key import Key
from workings.solutions.language.expression import Call, Node, names_in
from workings.solutions.language.library import compiled
from workings.solutions.language.per_entry import entry_trees, named_entries
from workings.solutions.language.printing import as_latex, number_as_latex
from workings.solutions.language.quantity import Real
from workings.solutions.language.rounding import round_half_up, show_briefly
from workings.solutions.language.shapes import flat

# Longer sums and lists are shown by their result alone.
_MAX_TERMS = 12


class Working:
    def __init__(self, key: Key) -> None:
        self.key, self._exact = key, exact_forms(key)
        self._numbers = {
            name: key.everything.style(name)(each.value) for name, each in named_entries(key.values)
        }
        self._rounded = {
            entry
            for name in key.graph.calculations
            for entry, number in named_entries({name: key.values[name]})
            if self._is_rounded(name, number.value)
        }

    def _is_rounded(self, name: str, number: Real) -> bool:
        return round_half_up(number, self.key.precision(name).places_at(float(number))) != number

    def is_rounded(self, name: str) -> bool:
        return any(self._is_rounded(name, each.value) for each in flat(self.key.values[name]))

    def lines(self, name: str) -> list[str]:
        lines = self.each_entry(name)
        return lines if len(lines) <= _MAX_TERMS else [f"{len(lines)} values, from {lines[0]} to {lines[-1]}"]

    def each_entry(self, name: str) -> list[str]:
        key = self.key
        trees = entry_trees(compiled(key.graph.calculations[name].formula), key.values)
        style = key.everything.style(name)
        lines = []
        for tree, result in zip(trees, flat(key.values[name]), strict=True):
            shown = number_as_latex(style(result.value))
            if isinstance(tree, Call) and _depth(tree) <= _MAX_TERMS:
                is_near = self._is_rounded(name, result.value) or not self._rounded.isdisjoint(names_in(tree))
                sign = r"\approx" if is_near else "="
                shown = f"{as_latex(tree, self._numbers)} {sign} {shown}"
            lines.append(f"${shown}$")
        return lines

    def exact(self, name: str) -> str:
        """The step's exact forms. Empty if the decimals say as much, or if an entry has no short form."""
        forms = [exact_latex(each) for each in self._exact[name]]
        numbers = [each.value for each in flat(self.key.values[name])]
        # The test allows for float error, which makes sin(π/6) slightly less than 0.5.
        is_short_decimal = [math.isclose(round_half_up(each, 6), each, rel_tol=1e-12) for each in numbers]
        if (
            not any(forms)
            or all(is_short_decimal)
            or not all(map(any, zip(forms, is_short_decimal, strict=True)))
        ):
            return ""
        return ", ".join(f"${form or show_briefly(each)}$" for form, each in zip(forms, numbers, strict=True))


def _depth(tree: Node) -> int:
    depth, level = 0, [tree]
    while level:
        depth, level = (
            depth + 1,
            [each for node in level if isinstance(node, Call) for each in node.arguments],
        )
    return depth
