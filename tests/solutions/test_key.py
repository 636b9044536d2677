"""Ranges carried through the steps, and the rules that certify a variant."""

import pytest

from workings.autograder.marking.engine import mark
from workings.generators.certify import Rejected, certify
from workings.solutions.definition.catalog import Catalog
from workings.solutions.key import Key, UndefinedStep
from workings.solutions.key_cache import key_for
from workings.solutions.variant import Variant


@pytest.fixture
def key(tmp_path):
    def write(x, steps, mistake=None):
        mistakes = f"mistakes: {{slip: {{{mistake}, say: s}}}}" if mistake else ""
        (tmp_path / "own.yaml").write_text(
            f"title: t\nstatement: s\ngivens: {{x: {{is: 1}}}}\nsteps: {{{steps}}}\n{mistakes}"
        )
        return Key(Catalog(tmp_path).problem("own"), Variant({"x": x}))

    return write


def span(key):
    [[number]] = key.accepted("y")
    return number.low, number.high


def test_an_early_rounding_is_carried_on(key):
    # 0.6666 gives 19.998 and 0.6667 gives 20.001. The margin of 1 part in 10,000 reaches 20.002.
    assert span(key(2, "third: {is: x / 3}, y: {is: third * 30, ask: a}")) == (19.998, 20.002)


def test_an_unasked_step_is_rounded_at_its_own_places(key):
    assert span(key(2, "third: {is: x / 3, places: 2}, y: {is: third * 300, ask: a}")) == (198, 201)


def test_a_rough_earlier_answer_counts_only_for_the_student_who_gave_it(key):
    own = key(2, "third: {is: x / 3, ask: a, places: 2}, y: {is: third * 300, ask: a}")
    assert mark(own, {"third": "0.67", "y": "201"}).parts["y"].verdict == "correct"
    assert mark(own, {"third": "0.67", "y": "199"}).parts["y"].verdict == "incorrect"


def test_log2_allows_for_change_of_base_unless_it_leads_to_a_count(key):
    # 0.9031 / 0.3010 is 3.00033.
    assert 3.00033 < span(key(8, "y: {is: log2(x), ask: a}"))[1] < 3.0005
    assert span(key(8, "bits: {is: log2(x)}, y: {is: floor(bits), ask: a, places: 0}")) == (3, 3)


def test_an_undefined_step_is_named(key):
    with pytest.raises(UndefinedStep, match="`y` has no value"):
        key(0, "y: {is: 1 / x, ask: a}")


@pytest.mark.parametrize(
    ("steps", "mistake", "fair", "unfair", "rule"),
    [
        ("y: {is: x * x, ask: a}", "y: 2 * x", 3, 2, "right answer at `y`"),
        ("y: {is: '[x * x, 1]', ask: a}", "y: '[2 * x, 1]'", 3, 2, "right answer at `y`"),
        ("s: {is: x + 1, ask: a}, y: {is: s^2, ask: a}", "s: x - 1", 1, 0, "right answer at `y`"),
        ("s: {is: x / 3}, y: {is: s * 3, ask: a}", "y: x * 0.9999", 100, 1, "right answer at `y`"),
        ("y: {is: x, ask: a}", "y: 1 / x", 2, 0, "has no value"),
        ("s: {is: 1 / x}, y: {is: 1 / s, ask: a}", None, 3, 700, "moves `y` too far"),
        ("s: {is: x / 3}, y: {is: floor(3 * s), ask: a, places: 0}", None, 1.5, 1, "moves `y` too far"),
    ],
)
def test_certification_tells_a_fair_draw_from_an_unfair_one(key, steps, mistake, fair, unfair, rule):
    certify(key(fair, steps, mistake))
    with pytest.raises(Rejected, match=rule):
        certify(key(unfair, steps, mistake))


def test_keys_are_shared_only_while_a_problem_has_few_variants(key):
    own = key(1, "y: {is: 2 * x, ask: a}").problem

    def shared(x, decimals=4):
        return key_for(own, Variant({"x": x}), decimals)

    assert shared(3) is shared(3) and shared(3, decimals=2).decimals == 2
    assert [shared(x).values["y"].value for x in range(200)] == list(range(0, 400, 2))
    assert shared(3) is not shared(3)
