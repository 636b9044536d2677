"""A step with `is:`. Its value decides the kind of answer."""

from workings.solutions.definition.calculation import Calculation

FIELDS = Calculation
POSITION = 40
