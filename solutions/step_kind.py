"""What a kind of answer tells the definition checks and the key about a step, before any part exists."""

from functools import cache
from typing import Any, ClassVar, Generic, TypeVar

from workings.solutions.definition.kind_registry import kind_module, kinds_with
from workings.solutions.definition.step import Step
from workings.solutions.definition.yaml_source import Source
from workings.solutions.language.evaluate import Values
from workings.solutions.language.quantity import Value
from workings.solutions.name_checker import Checker, Names

AnyStep = TypeVar("AnyStep", bound=Step)


class StepKind(Generic[AnyStep]):
    """The class-level half of `parts.BasePart`. It stands apart because a part needs a finished key."""

    # A declared mistake can give an expression for the step.
    takes_mistakes: ClassVar[bool] = True

    @classmethod
    def check(cls, step: AnyStep, checker: Checker, names: Names) -> None:
        """Hands the checker each of the step's own expressions and texts."""
        raise NotImplementedError

    @classmethod
    def check_change(cls, change: Source, checker: Checker, names: set[str]) -> None:
        """Hands the checker the expression that a mistake gives for the step."""
        checker.expressions([change], names)

    @classmethod
    def value_of(cls, step: AnyStep, source: Source, values: Values) -> Value:
        """The value that later steps see, for a step that has a `source` but is not a calculation."""
        raise NotImplementedError


def kind_of(step: Step) -> type[StepKind[Any]]:
    """Kinds that share their fields, as a number and a matrix do, check and work their steps alike."""
    return _first_kind_with(type(step))


@cache
def _first_kind_with(model: type[Step]) -> type[StepKind[Any]]:
    found: type[StepKind[Any]] = kind_module(kinds_with(model)[0], "part").PART
    return found
