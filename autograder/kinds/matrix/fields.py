"""The YAML fields of a matrix, which are those of any step with `is:`."""

from workings.solutions.definition.calculation import Calculation

FIELDS = Calculation
POSITION = 30
