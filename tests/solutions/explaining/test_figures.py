"""The digits that a worked solution prints, against long division."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workings.solutions.explaining.figures import Figure


@settings(deadline=None)
@given(
    st.integers(1, 10**8), st.sampled_from([1, 2, 3, 7, 8, 40, 200, 2000]), st.integers(1, 6), st.booleans()
)
def test_a_fraction_is_rounded_half_away_from_zero(top, bottom, places, is_negative):
    units, left_over = divmod(top * 10**places, bottom)
    digits = f"{units + (2 * left_over >= bottom):0{places + 1}}"
    sign = "-" if is_negative and int(digits) else ""
    value = Fraction(-top if is_negative else top, bottom)
    figure = Figure.at(value, places, trim=False)
    assert (figure.text, figure.is_exact) == (f"{sign}{digits[:-places]}.{digits[-places:]}", not left_over)
    assert figure.is_rounding_of(value) and not figure.is_rounding_of(value + Fraction(2, 10**places))


@pytest.mark.parametrize(
    ("value", "places", "text", "kept"),
    [(Fraction(100), 4, "100", 0), (2.5, 4, "2.5", 1), (2.675, 2, "2.68", 2), (0.99999, 2, "1.00", 2)],
)
def test_only_an_exact_number_loses_its_zeros(value, places, text, kept):
    figure = Figure.at(value, places)
    assert (figure.text, figure.places) == (text, kept)
