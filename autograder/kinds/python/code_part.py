"""`CodePart`, the base of the kinds whose key is the author's Python."""

import re
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Any, Generic, TypeVar

from workings.autograder.data_values.comparing import difference
from workings.autograder.data_values.decoding import Array, Plain
from workings.autograder.data_values.describing import in_brief
from workings.autograder.data_values.strictness import Strictness
from workings.autograder.kinds.fairness import mistake_that_passes
from workings.autograder.kinds.python.evaluation import AuthorsPython
from workings.autograder.kinds.python.recipes import Recipe, as_literal
from workings.errors import DefinitionError
from workings.solutions.definition.givens import MAX_ENTRIES
from workings.solutions.definition.step import Step
from workings.solutions.definition.yaml_source import Source
from workings.solutions.explaining.clues import Clues
from workings.solutions.explaining.wording import in_a_list, quoted_ask
from workings.solutions.key import AUTHORS_PYTHON
from workings.solutions.language.evaluate import Values
from workings.solutions.language.expression import Node
from workings.solutions.language.quantity import Undefined, Value, exactly
from workings.solutions.name_checker import Checker, Names
from workings.solutions.parts import BasePart, Unfair, parts_of
from workings.solutions.python_names import IMPORTS, assigned_to, calls_in, names_bound, names_read

AnyPythonStep = TypeVar("AnyPythonStep", bound=Step)
_ASKS_FOR_AN_ORDER = re.compile(
    r"\b(?:sort|order|rank|ascending|descending|(?:most|least)(?: \w+)? first)|est first|est to \w+est", re.I
)


def python_in(values: Values) -> AuthorsPython:
    python: Any = values[AUTHORS_PYTHON]
    assert isinstance(python, AuthorsPython)
    return python


def for_expressions(recipe: Recipe, python: AuthorsPython) -> Value:
    """The value as a formula or a note sees it: a number, a list of them, or else a text."""
    value = python.value(recipe)
    entries = value.column.as_list() if isinstance(value, Array) and len(value.shape) == 1 else value
    numbers = entries if isinstance(entries, list | tuple) else [entries]
    if 0 < len(numbers) <= MAX_ENTRIES and all(
        isinstance(each, int | float) and each == each for each in numbers
    ):
        found = tuple(
            python.as_written(exactly(each if isinstance(each, float) else Fraction(each)))
            for each in numbers
        )
        return found if numbers is entries else found[0]
    return recipe.shown_as(value if isinstance(value, str) else in_brief(value))


class CodePart(BasePart[AnyPythonStep], Generic[AnyPythonStep]):
    """What it expects of an answer is a `Recipe`."""

    control = "python"
    needs_room = False
    quoting = ""

    @classmethod
    def check(cls, step: AnyPythonStep, checker: Checker, names: Names) -> None:
        checker.python(step.code, names.earlier)

    @classmethod
    def check_change(cls, change: Source, checker: Checker, names: set[str]) -> None:
        checker.python(change, names)

    @classmethod
    def value_of(cls, step: AnyPythonStep, source: Source, values: Values) -> Value:
        """It runs nothing, unless a formula or a text needs the value."""
        python = python_in(values)
        recipe = python.recipe(source, values, step)
        return for_expressions(recipe, python) if python.is_mentioned(step) else recipe

    @property
    def python(self) -> AuthorsPython:
        found: AuthorsPython = self.key.python
        return found

    def expected(self, values: Values, change: Source | None = None) -> Recipe:
        assert self.step.code
        right = self.python.recipe(self.step.code, values, self.step)
        if not change:
            return right
        return self.python.recipe(self.step.in_source_form(change), {**values, self.name: right}, self.step)

    @cached_property
    def right(self) -> Recipe:
        return self.expected(self.key.values)

    @cached_property
    def strictness(self) -> Strictness:
        step: Any = self.step
        order = _ASKS_FOR_AN_ORDER.search(self.ask) is not None or None
        return Strictness(
            self.key.decimals if step.places is None else step.places,
            order if step.order is None else step.order,
            step.index,
            step.dtype,
            *((float(step.tolerance.absolute), float(step.tolerance.relative)) if step.tolerance else ()),
        )

    def value(self, recipe: Recipe) -> Plain:
        return self.python.value(recipe)

    def alike(self, one: Recipe, other: Recipe) -> bool:
        try:
            if self.python.digest(one) == self.python.digest(other):
                return True
            self.python.fetch([one, other], in_full=True)
            return not self.differs(self.value(one), self.value(other))
        except Undefined:
            return False

    def differs(self, theirs: Plain, ours: Plain) -> str:
        """How, or empty if the first passes for the second."""
        return difference(theirs, ours, self.strictness)

    def _foreseen(self, only_mentioned: bool) -> list[Recipe]:
        """The problem's right values, and what its mistakes lead to."""
        found = [each.right for each in parts_of(self.key) if isinstance(each, CodePart)]
        for changes in self.key.mistakes.values():
            with suppress(Undefined):
                wrong = self.python.following(self.key.values, {}, changes)
                found += self.python.mentioned(wrong) if only_mentioned else wrong.values()
        return found

    def _own_mistakes(self) -> list[Recipe]:
        """What the mistakes that are declared at this part give."""
        changes = [each[self.name] for each in self.key.mistakes.values() if self.name in each]
        return [self.expected(self.key.values, each) for each in changes]

    def unfairness(self) -> Unfair | None:
        """The first part to be asked works out all the problem's values, in one run."""
        assert self.step.code
        wrong = [x for part in parts_of(self.key) if isinstance(part, CodePart) for x in part._own_mistakes()]
        kept = self._foreseen(only_mentioned=True)
        self.python.not_to_store = {each.digest for each in wrong} - {each.digest for each in kept}
        self.python.fetch([*kept, *wrong], in_full=bool(wrong))
        try:
            self.python.digest(self.right)
        except Undefined as cause:
            # Drawing again seldom helps, and each try is a run.
            raise DefinitionError(self.step.code.where, f"`{self.name}` has no value, as {cause}.") from None
        return mistake_that_passes(self)

    def indistinguishable(self) -> list[tuple[str, str]]:
        self.python.fetch(self._foreseen(only_mentioned=False), in_full=True)
        return super().indistinguishable()

    def verify(self) -> None:
        self.python.fetch(self._foreseen(only_mentioned=False), in_full=True)
        wrong = dict(self.mistaken())
        for mistake, recipe in wrong.items():
            if change := self.key.mistakes[mistake].get(self.name):
                try:
                    self.python.digest(recipe)
                except Undefined as cause:
                    raise DefinitionError(change.where, f"`{mistake}` has no value, as {cause}.") from None
        super().verify()

    @property
    def trees(self) -> list[Node]:
        return []

    @property
    def model(self) -> str:
        """Python that gives the answer after the setup alone."""
        graph, needed, lines = self.key.graph, {self.name}, list[str]()
        for name in reversed([*self.key.variant.givens, *graph.worked]):
            if name in needed and name in graph.code:
                needed |= graph.needs[name]
                lines.append(
                    graph.code[name].strip() if name == self.name else assigned_to(name, graph.code[name])
                )
            elif name in needed:
                datum = self.key.variant.givens.get(name)
                lines.append(
                    f"{name} = {as_literal(self.key.values[name]) if datum is None else repr(datum)}"
                )
        return "\n".join(reversed(lines))

    def needs(self, clues: Clues) -> str:
        graph = self.key.graph
        earlier = [
            f"your answer to {quoted_ask(self.key, each)}"
            for each in graph.asked
            if each in graph.needs[self.name]
        ]
        tables = sorted(names_read(graph.code[self.name]) & (names_bound(graph.setup) - names_bound(IMPORTS)))
        start = [*earlier, *(f"`{each}`" for each in tables if re.search(rf"(?m)^{each} *=", graph.setup))]
        return f"Start from {in_a_list(start)}." if start else ""

    def hints(self, clues: Clues) -> list[str]:
        calls = calls_in(self.key.graph.code[self.name])
        return [
            self.general_hint,
            f"One way uses {in_a_list(f'`{each}`' for each in calls)}." if calls else "",
        ]

    @property
    def general_hint(self) -> str:
        return "Do one operation at a time, and look at what each gives before you go on."
