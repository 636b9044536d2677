"""The YAML fields of a list of numbers, which are those of any step with `is:`."""

from workings.solutions.definition.calculation import Calculation

FIELDS = Calculation
POSITION = 20
