"""The question, key and worked solution for a plot."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from workings.autograder.kinds.plot.comparing import Finding, Match, compare
from workings.autograder.kinds.plot.description import Plot
from workings.autograder.kinds.plot.details import asked_in, faults
from workings.autograder.kinds.plot.fields import PlotStep
from workings.autograder.kinds.python.code_part import CodePart
from workings.autograder.kinds.python.recipes import Recipe
from workings.autograder.pictures import is_picture
from workings.errors import DefinitionError
from workings.solutions.definition.yaml_source import Source
from workings.solutions.key import Key
from workings.solutions.language.evaluate import Values
from workings.solutions.language.quantity import Undefined
from workings.solutions.name_checker import Checker, Names
from workings.solutions.parts import Worked
from workings.solutions.python_names import names_read
from workings.solutions.rendering.filled_text import Filled
from workings.solutions.worked_arithmetic import Working

PROBES = "workings.autograder.kinds.plot.probes"


def _described(drawing: Recipe, with_picture: bool = False) -> Recipe:
    # The comment names the tables that the code reads, so that it is given its own copies of them.
    code = (
        f"from {PROBES} import drawn_by  # {' '.join(sorted(names_read(drawing.code)))}\n"
        f"drawn_by({drawing.code!r}, globals(), {with_picture})"
    )
    return Recipe.of_code(drawing.digest, code, drawing.inputs)


class PlotPart(CodePart[PlotStep]):
    kind = "plot"
    control = "plot"
    # In a notebook this shows the figure, and leaves an empty page for the next plot.
    blank = "plt.show()"
    quoting = ", on as many lines as you need. Put it here, and leave the line below as it is"

    def __init__(self, key: Key, name: str, step: PlotStep) -> None:
        super().__init__(key, name, step)
        self.is_prose = bool(step.rubric)  # type: ignore[misc]

    @classmethod
    def check(cls, step: PlotStep, checker: Checker, names: Names) -> None:
        checker.python(step.plot, {*names.earlier, "plt"})
        checker.texts(step.rubric, names.everything)

    @classmethod
    def check_change(cls, change: Source, checker: Checker, names: set[str]) -> None:
        checker.python(change, {*names, "plt"})

    @property
    def form(self) -> str:
        return "Python that draws the plot"

    @property
    def answer(self) -> str:
        return self.model

    @property
    def rubric(self) -> list[Filled]:
        return [self.key.everything.fill(item) for item in self.step.rubric]

    @property
    def details(self) -> dict[str, Any]:
        return {"rubric": self.rubric} if self.step.rubric else {}

    @property
    def accepted(self) -> str:
        return "the model's kind of plot, with its data" + "".join(f", {each}" for each in sorted(self.asked))

    @cached_property
    def asked(self) -> set[Any]:
        return asked_in(self.ask) if self.step.details is None else set(self.step.details)

    def expected(self, values: Values, change: Source | None = None) -> Recipe:
        return _described(super().expected(values, change))

    def plot(self, recipe: Recipe) -> Plot:
        return Plot.read(self.value(recipe))

    @property
    def picture(self) -> str:
        """Of the model. It is drawn only when it is to be shown, and is empty if it cannot be."""
        with suppress(Undefined, ArithmeticError):
            picture = self.plot(_described(super().expected(self.key.values), with_picture=True)).picture
            return picture if is_picture(picture) else ""
        return ""

    def compared(self, theirs: Plot, expected: Recipe) -> tuple[Finding, list[str]]:
        """The finding on its kind and data, and the faults in its details. Raises Undefined."""
        finding, pairs = compare(theirs, self.plot(expected), self.key.decimals)
        return finding, faults(pairs, self.asked, self.ask) if finding.match is not Match.DIFFERENT else []

    def alike(self, one: Recipe, other: Recipe) -> bool:
        try:
            finding, lacking = self.compared(self.plot(one), other)
        except Undefined:
            return False
        return finding.match is Match.SAME and lacking == self.compared(self.plot(other), other)[1]

    def verify(self) -> None:
        super().verify()
        finding, lacking = self.compared(self.plot(self.right), self.right)
        if lacking:
            raise DefinitionError(
                self.step.plot.where,
                f"the model of `{self.name}` lacks what its question asks for. {' '.join(lacking)} "
                "Add that to the model, or list what is to be checked under `details`.",
            )
        if finding.match is not Match.SAME and not self.step.rubric:
            raise DefinitionError(
                self.step.plot.where,
                f"the checks cannot read the kind of plot that `{self.name}` draws. Give it a `rubric`.",
            )

    def worked(self, working: Working) -> Worked:
        return Worked([], "", code=self.step.plot.strip())

    @property
    def general_hint(self) -> str:
        return "Decide what goes on each axis, and which kind of plot shows that. Add the labels last."


PART = PlotPart
