"""A step with `options:` and `pick: several`."""

from workings.autograder.kinds.choice.fields import Choice

FIELDS = Choice
POSITION = 80
