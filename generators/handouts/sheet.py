"""A sheet: one person's variants, laid out as the templates need them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from workings.errors import DefinitionError
from workings.generators.handouts.displays import illustrated
from workings.solutions.definition.cells import CellStep
from workings.solutions.definition.givens import Shared
from workings.solutions.definition.yaml_source import Source
from workings.solutions.key import Key
from workings.solutions.language.evaluate import calculate
from workings.solutions.language.quantity import Undefined, entries
from workings.solutions.parts import Part, parts_of
from workings.solutions.rendering.charts import Chart, bar_chart, line_chart
from workings.solutions.rendering.filled_text import Scope
from workings.solutions.rendering.markup import as_plain
from workings.solutions.variant import styles_of, values_of
from workings.solutions.worked_solution import Solution, solve


def _numbers(expression: Source, scope: Scope) -> list[float]:
    try:
        return [float(each.value) for each in entries(calculate(expression, scope.values))]
    except Undefined as cause:
        raise DefinitionError(
            expression.where, f"`{expression}` cannot be drawn, as {cause}. Correct it."
        ) from None


def files_for(keys: Iterable[Key]) -> dict[str, bytes]:
    """The data files of several problems, which share one folder."""
    owners: dict[str, Key] = {}
    for key in keys:
        for name in key.graph.files:
            other = owners.setdefault(name, key)
            if other is not key and other.python.file_digest(name) != key.python.file_digest(name):
                raise DefinitionError(
                    str(key.problem.path),
                    f"its `{name}` differs from {other.problem.id}'s, in the same folder. Rename one.",
                )
    return {name: key.python.file(name) for name, key in owners.items()}


@dataclass(frozen=True)
class Question:
    """One problem on a sheet."""

    number: int
    key: Key

    @property
    def title(self) -> str:
        return self.key.graph.definition.title

    @property
    def statement(self) -> str:
        """With its tables, plots and pictures."""
        definition = self.key.graph.definition
        return illustrated(definition.statement, definition.show, self.key.givens)

    @property
    def file_names(self) -> list[str]:
        return list(self.key.graph.files)

    @cached_property
    def parts(self) -> list[Part]:
        return parts_of(self.key)

    @property
    def points(self) -> float:
        return self.key.graph.total_points

    def variable(self, part: Part) -> str:
        return f"q{self.number}_{part.name}"

    def hidden_steps(self, part: Part) -> int:
        """How many unasked steps lead up to this part, which says how much room its working needs."""
        return sum(name != part.name for name in self.key.graph.lead_up[part.name])

    @cached_property
    def solution(self) -> Solution:
        return solve(self.key, self.parts)

    @property
    def picture(self) -> Chart | None:
        picture, scope = self.key.graph.definition.picture, self.key.everything
        if not picture:
            return None
        series = {
            as_plain(scope.fill(label)): _numbers(values, scope) for label, values in picture.bars.items()
        }
        length = max(map(len, series.values()))
        categories = [f"{picture.entry or ''} {position + 1}".strip() for position in range(length)]
        return bar_chart(as_plain(scope.fill(picture.title)), categories, series)


@dataclass(frozen=True)
class Exhibit:
    """A shared block that is shown once, ahead of the problems."""

    block: Shared
    scope: Scope

    @property
    def title(self) -> str:
        return self.scope.fill(self.block.title) if self.block.title else ""

    @property
    def text(self) -> str:
        return illustrated(self.block.text, self.block.displays, self.scope)

    @property
    def charts(self) -> list[Chart]:
        scope = self.scope
        return [
            line_chart(
                as_plain(scope.fill(each.title)),
                each.x,
                _numbers(each.x, scope),
                _numbers(each.y, scope),
                each.log,
            )
            for each in self.block.charts
        ]


@dataclass(frozen=True)
class Sheet:
    questions: list[Question]

    def only(self, question: Question) -> "Sheet":
        return Sheet([question])

    @cached_property
    def parts(self) -> dict[str, Part]:
        """By their names on the handout."""
        return {question.variable(part): part for question in self.questions for part in question.parts}

    @property
    def files(self) -> dict[str, bytes]:
        return files_for(each.key for each in self.questions)

    @property
    def decimals(self) -> int:
        return self.questions[0].key.decimals

    @cached_property
    def points(self) -> float:
        return sum(question.points for question in self.questions)

    @cached_property
    def controls(self) -> set[str]:
        return {part.control for each in self.questions for part in each.parts}

    @property
    def has_code(self) -> bool:
        return not self.controls.isdisjoint(("python", "code"))

    @property
    def has_rounding(self) -> bool:
        """False if all is code that an author's own tests mark, or that a person does."""
        return not all(isinstance(part.step, CellStep) for part in self.parts.values())

    @property
    def has_working(self) -> bool:
        return "lines" in self.controls

    @cached_property
    def formulas(self) -> dict[Source, Source]:
        found: dict[Source, Source] = {}
        for each in self.questions:
            found |= each.key.graph.common.formulas
        return found

    @property
    def exhibits(self) -> list[Exhibit]:
        found: list[Exhibit] = []
        shown: list[tuple[int, object]] = []
        for key in (each.key for each in self.questions):
            # Tries that are joined into one sheet each have their own shared numbers.
            if (block := key.graph.block) and block.title and (id(block), key.variant.shared) not in shown:
                shown.append((id(block), key.variant.shared))
                givens = {str(name): given for name, given in block.givens.items()}
                scope = Scope(values_of(key.variant.shared, givens), styles_of(givens), key.givens.pictures)
                found.append(Exhibit(block, scope))
        return found
