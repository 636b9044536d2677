"""A part that leaves nothing to round does not ask for decimals."""

import pytest


@pytest.mark.parametrize(
    ("formula", "form"),
    [
        ("median(times)", "a number"),
        ("times * price / 100", "4 numbers, with commas between"),
        ("sum(times^2) - max(times)", "a number"),
        ("ticket.cost - price", "a number"),
        ('molar_mass("H2SO4")', "a number"),
        # These end too, but only by the luck of the numbers, which a student must not be told.
        ("times[2] / times[1]", "a number, to 4 decimals"),
        ("sqrt(times[1])", "a number, to 4 decimals"),
        ("times[2] / 3", "a number, to 4 decimals"),
        ("0", "a number, to 4 decimals"),
        # 2.35^3 is 12.977875, which has more than 4.
        ("price^3", "a number, to 4 decimals"),
        ("price * g", "a number, to 4 decimals"),
    ],
)
def test_decimals_are_asked_for_only_where_something_may_need_rounding(problem, formula, form):
    givens = "givens: {times: {is: [4, 12, 31, 35]}, price: {is: 2.35}, ticket: {one_of: [{cost: 7.5}]}}"
    assert problem(f"{givens}\nsteps:\n  x: {{ask: Answer., is: '{formula}'}}").part().form == form


@pytest.mark.parametrize(
    ("first", "form"),
    [
        ("is: price * 3", "a number"),
        ("is: price / price", "a number, to 4 decimals"),
        ("is: 'ceil(price)', places: 0", "a number"),
    ],
)
def test_an_earlier_step_passes_on_its_need_for_rounding(problem, first, form):
    steps = f"steps:\n  first: {{{first}}}\n  x: {{ask: Answer., is: first + price}}"
    assert problem(f"givens: {{price: {{is: 2.35}}}}\n{steps}").part().form == form


def test_the_authors_own_precision_is_always_stated(problem):
    steps = "steps:\n  x: {ask: Answer., is: price * 3, places: 2}"
    assert problem(f"givens: {{price: {{is: 2.35}}}}\n{steps}").part().form == "a number, to 2 decimals"
