"""The YAML fields of a step with `function:` and `python:`."""

import ast
from decimal import Decimal
from textwrap import indent
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from workings.autograder.kinds.function.fields import FunctionStep
from workings.autograder.kinds.python.fields import PythonStep
from workings.solutions.definition.fields import Definition, Name, Text
from workings.solutions.definition.yaml_source import Source
from workings.solutions.python_names import parse_python

MAX_CASES = 50


class Case(Definition):
    call: Text
    """Python that calls the function. It has `np`, `pd`, the setup and the givens."""
    raises: Name | None = None
    """The error that it must raise, such as ValueError."""
    points: Decimal = Field(Decimal(1), gt=0, le=1000)
    """Its share of the step's points, against the other cases."""
    hidden: bool = False
    """Feedback does not show the call."""


def _as_case(case: Any) -> Any:
    return {"call": case} if isinstance(case, Source) else case


class FunctionInPython(PythonStep, FunctionStep):
    """A function that the student writes, which earns marks for each case that it gets right."""

    ask: Text
    function: Text
    """Its name and its parameters: `heaviest(table, n)`."""
    python: Text
    """The model: an expression, lines with `return`, or a whole `def`."""
    cases: list[Annotated[Case, BeforeValidator(_as_case, json_schema_input_type=Case | str)]] = Field(
        min_length=1, max_length=MAX_CASES
    )

    @property
    def code(self) -> Source:
        return self.in_source_form(self.python)

    def in_source_form(self, change: Source) -> Source:
        """As a whole definition."""
        match parse_python(change).body:
            case [*_, ast.FunctionDef(name)] if name == self.function_name:
                return change
            case [ast.Expr()] if "\n" not in change.strip():
                body = f"return {change.strip()}"
            case [*_, ast.Expr(lineno=line)]:
                lines = change.strip().split("\n")
                body = "\n".join([*lines[: line - 1], f"return {lines[line - 1]}", *lines[line:]])
            case _:
                body = change.strip()
        return Source(f"def {self.function.strip()}:\n{indent(body, '    ')}", change.where)

    @model_validator(mode="after")
    def _can_be_called(self) -> Self:
        try:
            ast.parse(f"def {self.function.strip()}: pass")
        except (SyntaxError, ValueError):
            raise ValueError(
                'needs a name and parameters, such as `function: "heaviest(table, n)"`.'
            ) from None
        if any(f"{self.function_name}(" not in each.call.replace(" ", "") for each in self.cases):
            raise ValueError(f"has a case that does not call {self.function_name}. Write it as a call.")
        return self


FIELDS = FunctionInPython
POSITION = 150
