"""The YAML fields of a choice of several options, which are those of `choice`."""

from workings.autograder.kinds.choice.fields import Choice

FIELDS = Choice
POSITION = 80
