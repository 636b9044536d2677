"""The YAML fields of a step with `function:`."""

import keyword
import re
from typing import Any, Self

from pydantic import Field, model_validator

from workings.solutions.definition.fields import Data, Name, Text
from workings.solutions.definition.step import Step
from workings.solutions.definition.yaml_source import Source

# Ends the comment above a function's starter in a notebook.
HOW_TO_ANSWER = ".\n# Fill it in, and then type its name in place of the dots on the line below it."
_NAME = r"[A-Za-z]\w*"
_SIGNATURE = re.compile(rf"{_NAME} *\( *{_NAME}(?: *, *{_NAME})* *\)", re.ASCII)


class FunctionStep(Step):
    """A step whose answer is a function that the student defines."""

    function: Text

    @property
    def function_name(self) -> str:
        return self.function.partition("(")[0].strip()


class PythonFunction(FunctionStep):
    """A function that the student writes in Python. It is called on freshly drawn givens."""

    ask: Text
    function: Text
    """Its name, and the givens that are its inputs: `softmax(scores, T)`."""
    returns: Name
    """The earlier step whose value it must return."""
    cases: list[dict[Name, Data]] = Field([], max_length=20)
    """Inputs that are always tried, such as an edge case or a list of another length."""
    arrays: bool = False
    """Hand it numpy arrays in place of lists."""
    model: Text | None = None
    """A model answer in Python. Without it, one is written from the steps."""

    @property
    def inputs(self) -> list[str]:
        return re.findall(r"\w+", self.function)[1:]

    @property
    def signature(self) -> str:
        return f"{self.function_name}({', '.join(self.inputs)})"

    @property
    def fixed_inputs(self) -> list[dict[str, Any]]:
        return [{name: case[Source(name)] for name in self.inputs} for case in self.cases]

    @model_validator(mode="after")
    def _can_be_called(self) -> Self:
        is_signature = _SIGNATURE.fullmatch(self.function) and not keyword.iskeyword(self.function_name)
        if not is_signature or len(set(self.inputs)) < len(self.inputs):
            raise ValueError('needs a name and different inputs, such as `function: "area(width, height)"`.')
        if any(set(case) != set(self.inputs) for case in self.cases):
            raise ValueError(f"has a case that does not give exactly {', '.join(self.inputs)}. Correct it.")
        return self


FIELDS = PythonFunction
POSITION = 130
