"""Declares softmax and entropy.

The grouped functions hold very many outcomes as falling score levels, with a count at each level. Each takes
a list of temperatures and gives a list with an entry for each.
"""

import math
from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias

from workings.solutions.language.functions.declaration import Function, Groups, Method, Stage
from workings.solutions.language.quantity import Undefined, Value, as_float, entries, exactly, single, whole

if TYPE_CHECKING:
    from numpy import float64
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[float64]"


# A problem usually asks several things of the same scores.
@lru_cache(maxsize=2)
def _softmax(scores: Value, counts: Value, temperatures: Value) -> tuple[Array, Array, Array]:
    """The probability of one outcome and its log in bits, by temperature and level, and the counts."""
    import numpy as np

    levels, sizes, divisors = (
        np.array([as_float(each.value) for each in entries(values)])
        for values in (scores, counts, temperatures)
    )
    if levels.shape != sizes.shape or (np.diff(levels) > 0).any() or sizes.min() < 1 or divisors.min() <= 0:
        raise Undefined("falling scores, a positive count for each, and positive temperatures are needed")
    scaled = (levels - levels[0]) / divisors[:, None]
    logs = scaled - np.log(np.exp(scaled) @ sizes)[:, None]
    return np.exp(logs), logs / math.log(2), sizes


def _share(scores: Value, counts: Value, temperatures: Value, rank: Value) -> Value:
    """The probability that the top `rank` outcomes hold together."""
    probabilities, _, sizes = _softmax(scores, counts, temperatures)
    taken = (whole(rank) - (sizes.cumsum() - sizes)).clip(0, sizes)
    return tuple(exactly(float(each)) for each in probabilities @ taken)


def _entropy(scores: Value, counts: Value, temperatures: Value) -> Value:
    probabilities, logs, sizes = _softmax(scores, counts, temperatures)
    return tuple(exactly(-float(each)) for each in (probabilities * logs) @ sizes)


def _count(scores: Value, counts: Value, temperatures: Value, mass: Value) -> Value:
    """The fewest top outcomes that hold at least `mass`."""
    target = float(single(mass).value)
    if not 0 < target < 1:
        raise Undefined("a mass between 0 and 1 is needed")
    probabilities, _, sizes = _softmax(scores, counts, temperatures)
    found = []
    for row in probabilities:
        totals = (row * sizes).cumsum()
        level = int(totals.searchsorted(target - 1e-12))
        spare = math.floor((totals[level] - target) / row[level] + 1e-9)
        found.append(exactly(int(sizes[: level + 1].sum()) - spare))
    return tuple(found)


GROUPS: Groups = {
    "Tokens": [
        Function(
            "softmax(list)",
            "exp(list) / row_sums(exp(list))",
            noun="softmax",
            rule="For softmax, raise $e$ to each score, and divide each result by their total.",
            methods=(
                Method(
                    "powers / total",
                    (
                        Stage("Raise $e$ to each", "powers", "exp(list)"),
                        Stage("Total", "total", "row_sums(powers)"),
                    ),
                ),
            ),
        ),
        Function(
            "entropy(p)",
            "-sum(p * log2(p + (p == 0)))",
            noun="entropy",
            rule=r"The entropy is $-\sum p \log_2 p$, over the probabilities $p$.",
            methods=(
                Method(
                    "-sum(terms)",
                    (Stage("Each probability times its logarithm", "terms", "p * log2(p)"),),
                    "all(p > 0)",
                ),
            ),
        ),
        Function("grouped_share(scores, counts, temperatures, rank)", _share, on_lists=True),
        Function("grouped_entropy(scores, counts, temperatures)", _entropy, on_lists=True),
        Function("grouped_count(scores, counts, temperatures, mass)", _count, on_lists=True),
    ]
}
