"""Ranges against rounding done by brute force."""

from decimal import ROUND_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from workings.solutions.language.quantity import Quantity, exactly
from workings.solutions.language.rounding import Precision, show_briefly

seeded = settings(derandomize=True, deadline=None, max_examples=200)
NUMBERS = st.decimals(-1000, 1000, places=8) | st.decimals(-2, 2, places=5)


def roundings(number, fewest):
    return [
        float(number.quantize(Decimal(1).scaleb(-places), mode))
        for places in range(fewest, fewest + 15)
        for mode in (ROUND_DOWN, ROUND_HALF_UP, ROUND_HALF_EVEN)
    ]


@seeded
@given(NUMBERS, st.integers(0, 6))
@example(Decimal("0.00015"), 4)
@example(Decimal("1.005"), 2)
@example(Decimal("0.29"), 2)
@example(Decimal("0.99995"), 4)
@example(Decimal("-0.00004999"), 4)
def test_a_range_runs_from_the_least_rounding_to_the_greatest(number, places):
    widened, reached = Precision(places).widen(exactly(Fraction(number))), roundings(number, places)
    assert (widened.low, widened.high) == pytest.approx((min(reached), max(reached)), rel=1e-14, abs=0)


@seeded
@given(st.integers(1, 10**7), st.integers(-30, 20), st.integers(1, 6))
def test_the_same_holds_for_significant_figures(digits, exponent, figures):
    number = Decimal(digits).scaleb(exponent)
    widened = Precision(figures, significant=True).widen(exactly(Fraction(number)))
    reached = roundings(number, figures - 1 - number.adjusted())
    assert (widened.low, widened.high) == pytest.approx((min(reached), max(reached)), rel=1e-14, abs=0)


@seeded
@given(st.lists(NUMBERS, min_size=3, max_size=3).map(sorted), st.integers(0, 6))
def test_a_widened_interval_holds_the_roundings_of_any_number_in_it(numbers, places):
    low, inside, high = numbers
    widened = Precision(places).widen(Quantity(Fraction(low), float(low), float(high)))
    assert all(map(widened.holds, roundings(inside, places)))


@pytest.mark.parametrize(
    ("precision", "number", "shown"),
    [
        (Precision(4), Fraction(1, 32), "0.0313"),
        (Precision(2), 2.675, "2.68"),
        (Precision(4), -0.00001, "0.0000"),
        (Precision(0), Fraction(-5, 2), "-3"),
        (Precision(3, significant=True), 6.5817e-6, "6.58 × 10⁻⁶"),
        (Precision(3, significant=True), 4666.7, "4670"),
    ],
)
def test_numbers_are_shown_as_people_round_them(precision, number, shown):
    assert precision.show(number) == shown


def test_a_huge_number_is_shown_without_a_row_of_zeros():
    assert [show_briefly(Fraction(each)) for each in ("6.022e23", "3e11", "-0")] == [
        "6.022 × 10²³",
        "300000000000",
        "0",
    ]
