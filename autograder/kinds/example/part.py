"""The question, key and worked solution for an example that meets a condition."""

from functools import partial
from typing import NamedTuple, Self

from workings.autograder.kinds.example.fields import ANSWER, Example
from workings.autograder.kinds.matrix.part import as_typed_matrix, as_typeset_matrix, shown_rows
from workings.autograder.kinds.number.part import as_json
from workings.errors import DefinitionError
from workings.solutions.definition.fields import Datum
from workings.solutions.definition.yaml_source import Source
from workings.solutions.explaining.clues import Clues
from workings.solutions.formulas.trees import uses
from workings.solutions.language.evaluate import Values, calculate
from workings.solutions.language.expression import Call, Node, Number
from workings.solutions.language.library import compiled, names_used
from workings.solutions.language.quantity import Undefined, Value, exactly
from workings.solutions.language.rounding import Precision
from workings.solutions.language.shapes import Complex, flat, is_matrix, reshaped, size_of
from workings.solutions.name_checker import Checker, Names
from workings.solutions.parts import BasePart, Unfair, Worked
from workings.solutions.rendering.filled_text import show
from workings.solutions.worked_arithmetic import Working


class Condition(NamedTuple):
    tree: Node
    values: Values

    def holds_for(self, answer: Value) -> bool:
        """An equation holds if honest rounding can explain the difference. All else must hold as written."""
        values = {**self.values, ANSWER: answer}

        def with_equations_settled(node: Node) -> Node:
            if not isinstance(node, Call) or node.function == "not":
                return node
            if node.function != "==":
                return Call(node.function, tuple(map(with_equations_settled, node.arguments)))
            sides = calculate(node, values)
            return _as_tree(reshaped((Number(exactly(int(each.high)).value) for each in flat(sides)), sides))

        try:
            return all(each.value for each in flat(calculate(with_equations_settled(self.tree), values)))
        except Undefined:
            return False


def _as_tree(nested: Node | tuple[Node, ...]) -> Node:
    return Call("[]", tuple(map(_as_tree, nested))) if isinstance(nested, tuple) else nested


class ExamplePart(BasePart[Example]):
    kind = "example"
    quoting = ""
    shows_earlier_mistakes = False

    @classmethod
    def fits(cls, step: Example, value: Value | None) -> bool:
        return not isinstance(value, Complex)

    @classmethod
    def check(cls, step: Example, checker: Checker, names: Names) -> None:
        checker.expressions([step.example], names.earlier | step.own_names)
        checker.expressions([step.such_as], names.earlier)
        if ANSWER not in names_used(step.example):
            raise DefinitionError(step.example.where, f"this must be a condition on `{ANSWER}`. Correct it.")

    @classmethod
    def value_of(cls, step: Example, source: Source, values: Values) -> Value:
        value = calculate(source, values)
        flat(value)
        return value

    @property
    def model(self) -> Value:
        return self.key.values[self.name]

    @property
    def form(self) -> str:
        may_round = uses(compiled(self.step.example), "==")
        return self._shape + (f"; exact, or to {Precision(self.key.decimals)}" if may_round else "")

    @property
    def _shape(self) -> str:
        if is_matrix(self.model):
            return f"any {size_of(self.model)} matrix that fits, as in [[1, 2], [3, 4]]"
        if isinstance(self.model, tuple):
            return f"any {len(self.model)} numbers that fit, with commas between"
        return "any number that fits"

    def expected(self, values: Values, change: Source | None = None) -> Condition:
        return Condition(compiled(change or self.step.example), values)

    def alike(self, one: Condition, other: Condition) -> bool:
        return one.tree == other.tree

    @property
    def answer(self) -> Datum:
        return as_json(self.model)

    def _shown(self, is_typeset: bool) -> str:
        style = partial(Precision(self.key.decimals).show, trim=True)
        if is_matrix(self.model):
            return (as_typeset_matrix if is_typeset else as_typed_matrix)(shown_rows(self.model, style))
        return show(self.model, style)

    @property
    def shown_answer(self) -> str:
        return self._shown(is_typeset=False)

    @property
    def latitude(self) -> str:
        return f"any for which {self.step.example}"

    @property
    def accepted(self) -> str:
        return f"{self.latitude}, such as {self.shown_answer}"

    def worked(self, working: Working) -> Worked:
        check = working.check_of(self.name, self.step.example, ANSWER)
        return Worked(["Many answers fit, and this is one of them.", *check], self._shown(is_typeset=True))

    @property
    def trees(self) -> list[Node]:
        return [compiled(self.step.example)]

    def hints(self, clues: Clues) -> list[str]:
        return [clues.rule(clues.tree(self.step.example), "Your answer must satisfy"), self.general_hint]

    @property
    def general_hint(self) -> str:
        if len(flat(self.model)) == 1:
            return "Many numbers fit. Try a simple one, see which condition it misses, and adjust it."
        return "Many answers fit. Choose simple values for all but one entry, and then solve for that one."

    def unfairness(self) -> Unfair | None:
        if self.expected(self.key.values).holds_for(self.model):
            return None
        return Unfair(
            self.step.such_as.where, f"`such_as` does not fit `{self.name}`", "Correct one of the two."
        )

    def misfit(self, issued: Self) -> str:
        return "" if self._shape == issued._shape else f"`{self.name}` now has another shape"


PART = ExamplePart
