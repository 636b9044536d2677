"""The tables at the back of a statistics book, and how a student reads them."""

from itertools import pairwise
from statistics import NormalDist

from oracle.formulas import rounded, t_inv

Z_TABLE = {hundredths / 100: round(NormalDist().cdf(hundredths / 100), 4) for hundredths in range(-349, 350)}
T_ROWS = [*range(1, 31), 40, 50, 60, 80, 100, 120]
# The upper tails that head the columns.
LEVELS = {
    "chi2_cdf": [0.005, 0.01, 0.025, 0.05, 0.1, 0.9, 0.95, 0.975, 0.99, 0.995],
    "f_cdf": [0.001, 0.01, 0.025, 0.05, 0.1],
}


def look_up(function, arguments, cuts):
    """None where the book has no such entry."""
    if function == "normal_cdf":
        return Z_TABLE.get(rounded(arguments[0], 2, cuts) + 0)
    if function == "normal_inv":
        return min(Z_TABLE, key=lambda z: abs(Z_TABLE[z] - arguments[0]))
    if function == "t_inv" and (rows := [row for row in T_ROWS if row <= arguments[1]]):
        return round(t_inv(arguments[0], rows[-1]), 3)
    return None


def between_levels(term, found):
    """How an upper tail is reported from a table of critical values. None for any other step."""
    inner = term.parts[0]
    if inner.op != "-" or inner.parts[0].value != 1 or not (levels := LEVELS.get(inner.parts[1].op)):
        return None
    low, high = next(pair for pair in pairwise([0, *levels, 1]) if found <= pair[1])
    return f"p < {high}" if not low else f"p > {low}" if high == 1 else f"{low} < p < {high}"
