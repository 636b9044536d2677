"""The YAML fields that kinds compared by value share. Settings such as `unit` and `tolerance` are refused."""

from typing import Any, ClassVar

from pydantic import Field, model_validator

from workings.solutions.definition.calculation import Calculation


class ExactStep(Calculation):
    unused: ClassVar[tuple[str, ...]] = (
        "unit", "unit_required", "figures_required", "tolerance", "also", "may_stop_at", "partial", "sanity",
        "up_to",
    )  # fmt: skip

    @model_validator(mode="before")
    @classmethod
    def _has_no_unused_setting(cls, written: Any) -> Any:
        if isinstance(written, dict) and (name := next(filter(written.__contains__, cls.unused), None)):
            raise ValueError(f"has `{name}`, which this kind of answer does not take. Remove it.")
        return written


class WholeNumber(ExactStep):
    unused = (*ExactStep.unused, "figures", "form")

    places: int = Field(0, ge=0, le=0)
    """It is a whole number."""
