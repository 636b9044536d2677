"""The question, key and worked solution for a complex number."""

from typing import Any

from workings.autograder.kinds.number.part import NumberPart, as_json
from workings.solutions.definition.calculation import Calculation
from workings.solutions.language.evaluate import calculate
from workings.solutions.language.expression import Call, Name, Node, parse
from workings.solutions.language.library import resolve
from workings.solutions.language.printing import as_latex, as_text
from workings.solutions.language.quantity import Value
from workings.solutions.language.shapes import Complex
from workings.solutions.parts import Worked
from workings.solutions.rendering.filled_text import show
from workings.solutions.worked_arithmetic import Working


class ComplexPart(NumberPart):
    kind = "complex"
    quoting = ", in quotes"

    @classmethod
    def fits(cls, step: Calculation, value: Value | None) -> bool:
        return isinstance(value, Complex) and not step.may_stop_at and step.form in (None, "any")

    @property
    def description(self) -> str:
        return f"a {'plain ' if self.wanted else ''}complex number a + bi{self.measure}"

    @property
    def self_check(self) -> dict[str, Any]:
        return {}

    @property
    def answer(self) -> str:
        if self.step.unit_required or self.step.figures_required:
            return self.shown_answer
        real, imaginary = map(as_json, self.numbers)
        return f"{real} + {imaginary}i".replace("+ -", "- ")

    def worked(self, working: Working) -> Worked:
        numbers: dict[str, str] = {}

        def written_in(node: Node) -> Node:
            if isinstance(node, Call) and node.function not in ("complex", "at", "if"):
                return Call(node.function, tuple(map(written_in, node.arguments)))
            if not isinstance(node, Call) and not (isinstance(node, Name) and node.name in self.key.values):
                return node
            name, value = as_text(node), calculate(resolve(node), self.key.values)
            shown = show(value, self.key.everything.style(name))
            numbers[name] = rf"\left({shown}\right)" if isinstance(value, Complex) else shown
            return Name(name)

        tree, result = written_in(parse(self.step.formula)), self._shown_numbers
        sign = r"\approx" if working.is_rounded(self.name) else "="
        line = f"${as_latex(tree, numbers)} {sign} {result}$" if isinstance(tree, Call) else f"${result}$"
        return Worked([line], result + self.unit_after if self.step.ask else "")


PART = ComplexPart
