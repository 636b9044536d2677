"""The errors for a score or an email that did not reach another server."""

from workings.errors import WorkingsError


class Undelivered(WorkingsError):
    """It may get through later."""


class Refused(Undelivered):
    """The other side has read it and said no, so only a person can mend it."""
