"""Drawing certified variants."""

import hashlib
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workings.autograder.marking.engine import mark
from workings.errors import DefinitionError
from workings.generators.dice import Dice
from workings.generators.draw import Drawer
from workings.solutions.definition.catalog import Catalog, ProblemSet

TEMPERATURE = Catalog().set("temperature").problems


def test_dice_are_sha256_in_counter_mode():
    key = hashlib.sha256(b'["seed", 7]').digest()
    expected = [int(hashlib.sha256(key + bytes(7) + bytes([n])).hexdigest(), 16) % 1000 for n in (1, 2, 3)]
    dice = Dice("seed", 7)
    assert [dice.below(1000) for _ in range(3)] == expected


def test_every_shuffle_is_about_as_likely():
    dice = Dice("shuffles")
    counts = Counter(tuple(dice.shuffled("abc")) for _ in range(6000))
    # Five standard deviations of a count of 1000.
    assert len(counts) == 6
    assert all(abs(count - 1000) < 145 for count in counts.values())


@settings(derandomize=True, deadline=None, max_examples=15)
@given(st.integers(0, 10**9), st.lists(st.sampled_from(TEMPERATURE), min_size=1, max_size=4, unique=True))
def test_the_choice_and_order_of_problems_change_no_numbers(seed, chosen):
    whole = dict(zip(TEMPERATURE, Drawer.for_seed(seed).keys(TEMPERATURE), strict=True))
    assert [key.variant for key in Drawer.for_seed(seed).keys(chosen)] == [
        whole[each].variant for each in chosen
    ]


def _negated(final, ask=", ask: Find it."):
    text = f"""
title: A sign
givens: {{x: {{from: 2, to: 90}}, n: {{from: 2, to: 3}}}}
statement: "{{{{ x }}}} and {{{{ n }}}}"
steps:
  double: {{is: 2 * x{ask}}}
  last: {{is: {final}, ask: Go on.}}
mistakes:
  negated: {{double: -double, say: Mind the sign.}}
"""
    return ProblemSet("signs", TEMPERATURE[0].set.folder, {"a.yaml": text.encode()}).problems[0]


def test_a_mistake_that_always_cancels_at_the_end_is_named_where_it_shows():
    key = Drawer.for_seed(0).key(_negated("double^2"))
    x = key.variant.givens["x"]
    parts = mark(key, {"double": -2 * x, "last": 4 * x * x}).parts
    assert (parts["double"].mistake, parts["last"].verdict) == ("negated", "correct")


def test_a_mistake_that_cancels_for_some_givens_is_drawn_again():
    problem = _negated("double^n")
    assert {Drawer.for_seed(seed).key(problem).variant.givens["n"] for seed in range(12)} == {3}


def test_a_mistake_that_never_shows_is_a_fault():
    with pytest.raises(DefinitionError, match="`negated` gives a right answer at `last`"):
        Drawer.for_seed(0).key(_negated("double^2", ask=""))
