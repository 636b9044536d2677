"""What an answer is held to, and when two numbers count as the same."""

from dataclasses import dataclass
from typing import Any

import numpy as np

# A share of the value, for sums that are taken in another order or in single precision.
_FLOAT_ERROR = 1e-6
_LEAST_ERROR = 1e-11
_MOST_PLACES = 11


def are_equal(one: Any, other: Any) -> Any:
    """For each entry of two arrays of floats. Missing equals missing."""
    return (one == other) | (np.isnan(one) & np.isnan(other))


@dataclass(frozen=True)
class Strictness:
    # A number may be rounded or cut off at this many decimals, or more.
    places: int = 4
    # None leaves it to the value: numbers in a list or an array have an order, and rows and names have none.
    order: bool | None = None
    index: bool = False
    dtype: bool = False
    # An author's own tolerance, which is allowed as well.
    absolute: float = 0
    relative: float = 0

    def agree(self, theirs: Any, ours: Any) -> Any:
        """For each entry of two arrays of floats, whether the student's passes. Missing equals missing."""
        with np.errstate(all="ignore"):
            gap, size = np.abs(theirs - ours), np.abs(ours)
            is_whole = ours == np.round(ours)
            # Counts and ids are large and exact.
            error = np.where(is_whole & (theirs == np.round(theirs)), 0, _FLOAT_ERROR * size + _LEAST_ERROR)
            allowed = np.maximum(error, np.maximum(self.absolute, self.relative * size))
            same = are_equal(theirs, ours) | ((gap <= allowed) & np.isfinite(gap))
            for places in () if same.all() else range(self.places, max(self.places, _MOST_PLACES) + 1):
                is_rounded = np.abs(theirs - np.round(theirs, places)) <= 1e-13 * np.abs(theirs)
                is_cut = (np.abs(theirs) < size) & (places > 0)
                same |= is_rounded & (gap <= 10.0**-places * np.where(is_cut, 0.999999, 0.500001))
        return same
