import hashlib
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from workings.generators.dice import Dice
from workings.generators.draw import Drawer
from workings.problems.catalog import Catalog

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
