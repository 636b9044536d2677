"""The question, rubric and model answer for a cell that a person marks."""

from typing import Any

from workings.autograder.kinds.manual.fields import ManualStep
from workings.autograder.kinds.tests.cell_part import CellPart
from workings.solutions.rendering.filled_text import Filled


class ManualPart(CellPart[ManualStep]):
    kind = "manual"
    is_prose = True

    @property
    def rubric(self) -> list[Filled]:
        return [self.markdown(item) for item in self.step.rubric]

    @property
    def details(self) -> dict[str, Any]:
        return {"rubric": self.rubric}

    @property
    def general_hint(self) -> str:
        return "Answer every clause of the question."


PART = ManualPart
