"""Prints one tree as LaTeX for a whole class, and fills in each student's numbers."""

from collections.abc import Mapping

from workings.solutions.formulas.trees import uses
from workings.solutions.language.expression import Node
from workings.solutions.language.printing import as_latex
from workings.solutions.rendering.gaps import as_format, stand_ins

_MAX_PATTERNS = 64


class LatexOutline:
    def __init__(self, tree: Node) -> None:
        # How a complex number is printed depends on its digits, as 1i is written i.
        self._tree, self._has_complex = tree, uses(tree, "complex")
        self._formats: dict[tuple[object, ...], str] = {}

    def filled(self, numbers: Mapping[str, str]) -> str:
        """The same as `as_latex(tree, numbers)`."""
        texts = numbers.values()
        joined = "".join(texts)
        if self._has_complex or "×" in joined:
            return as_latex(self._tree, numbers)
        # A negative number may need brackets, so each pattern of signs is printed once.
        pattern = (*numbers, *[each[0] == "-" for each in texts]) if "-" in joined else (*numbers,)
        if not (form := self._formats.get(pattern)):
            pairs = zip(texts, stand_ins(len(texts)), strict=True)
            marks = [f"-{mark}" if text[0] == "-" else mark for text, mark in pairs]
            form = as_format(as_latex(self._tree, dict(zip(numbers, marks, strict=True))), marks)
            if len(self._formats) < _MAX_PATTERNS:
                self._formats[pattern] = form
        return form.format(*texts)
