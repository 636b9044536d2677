import operator
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workings.solutions.language import quantity
from workings.solutions.language.quantity import exactly

FRACTIONS = st.fractions(-(10**9), 10**9, max_denominator=10**6).filter(bool)


@pytest.mark.parametrize(
    ("ours", "pythons"),
    [
        (quantity.add, operator.add),
        (quantity.subtract, operator.sub),
        (quantity.multiply, operator.mul),
        (quantity.divide, operator.truediv),
    ],
)
@settings(derandomize=True, max_examples=40, deadline=None)
@given(*[FRACTIONS | FRACTIONS.map(float)] * 2)
def test_arithmetic_is_exact_until_a_float_comes_in(ours, pythons, one, other):
    value, expected = ours(exactly(one), exactly(other)).value, pythons(one, other)
    assert (value, type(value)) == (expected, type(expected))


def test_a_very_long_fraction_becomes_a_float():
    near_one = exactly(Fraction(3**1000 + 1, 3**1000))
    assert repr(quantity.multiply(near_one, near_one).value) == "1.0"
