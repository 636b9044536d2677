"""The question, key and worked solution for a step in Python."""

from workings.autograder.data_values.decoding import Plain, Table
from workings.autograder.data_values.describing import first_rows, in_brief
from workings.autograder.kinds.python.code_part import CodePart
from workings.autograder.kinds.python.fields import PythonStep
from workings.solutions.definition.fields import Datum
from workings.solutions.parts import Worked
from workings.solutions.python_names import assigned_to
from workings.solutions.worked_arithmetic import Working


class PythonPart(CodePart[PythonStep]):
    kind = "python"

    @property
    def form(self) -> str:
        return "Python that gives the answer"

    @property
    def answer(self) -> Datum:
        value = self.small_value
        return (
            value if isinstance(value, int | float | str) and value == value and value != "" else self.model
        )

    @property
    def small_value(self) -> Plain:
        """None for a large one, which would have to be worked out again."""
        return self.value(self.right) if self.python.is_small(self.right) else None

    @property
    def shown_answer(self) -> str:
        answer = self.answer
        return f"{answer:.10g}" if isinstance(answer, float) else str(answer)

    @property
    def accepted(self) -> str:
        return (
            f"{in_brief(self.value(self.right))}{self.latitude}"
            if self.python.is_small(self.right)
            else "the model's value"
        )

    @property
    def latitude(self) -> str:
        asked = [name for name in ("order", "index", "dtype") if getattr(self.strictness, name)]
        return f", with the same {' and '.join(asked)}" if asked else ""

    def worked(self, working: Working) -> Worked:
        code = assigned_to(self.name, self.step.python)
        if not self.step.ask or not self.python.is_small(self.right):
            return Worked([], "", code=code)
        value = self.value(self.right)
        shown = "".join(f"\n# {line}" for line in first_rows(value)) if isinstance(value, Table) else ""
        return Worked([], "`{}`".format(in_brief(value).replace("`", "'")), code=code + shown)


PART = PythonPart
