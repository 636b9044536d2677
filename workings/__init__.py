"""Homework with different numbers for each student, marked as a fair teacher would."""

import os

# Installed, `solutions` and the other top folders lie inside this one. In a clone, they lie beside it.
if not os.path.isdir(os.path.join(__path__[0], "solutions")):  # noqa: PTH112, PTH118
    __path__.append(os.path.dirname(__path__[0]))  # noqa: PTH120
