"""Work that was done by hand for these tests, on routes that the problems' authors did not write."""

import math
import statistics
from random import Random

import pytest

from workings.autograder.marking.engine import mark
from workings.generators.certify import Rejected, certify, check_margins
from workings.generators.draw import Drawer
from workings.solutions.definition.catalog import Catalog
from workings.solutions.key import Key
from workings.solutions.parts import parts_of
from workings.solutions.variant import Variant

CATALOG = Catalog()


@pytest.fixture
def problem(tmp_path):
    def write(steps, givens, mistakes=""):
        text = f"title: t\nstatement: s\ngivens: {{{givens}}}\nsteps: {{{steps}}}\nmistakes: {{{mistakes}}}"
        (tmp_path / "own.yaml").write_text(text)
        return Catalog(tmp_path).problem("own")

    return write


@pytest.fixture
def key(problem):
    def make(steps, mistakes="", **givens):
        declared = ", ".join(f"{name}: {{is: {value}}}" for name, value in givens.items())
        return Key(problem(steps, declared, mistakes), Variant(givens))

    return make


def verdicts(key, **answers):
    parts = mark(key, answers).parts
    return " ".join(parts[name].verdict for name in answers)


def cut(number):
    return math.trunc(number * 10**4 + 1e-9) / 10**4


def by_sigmoid(scores, r):
    return [r(1 / sum(r(math.exp(r(other - own))) for other in scores)) for own in scores]


def by_remainder(scores, r):
    *others, _ = by_typing_e(scores, r)
    return [*others, 1 - sum(others)]


def by_typing_e(scores, r):
    powers = [r(r(math.e) ** r(each)) for each in scores]
    return [r(each / sum(powers)) for each in powers]


def by_shifting(scores, r):
    powers = [r(math.exp(r(each - max(scores)))) for each in scores]
    return [r(each * r(1 / sum(powers))) for each in powers]


def by_logarithms(scores, r):
    log_total = r(math.log(sum(r(math.exp(r(each))) for each in scores)))
    return [r(math.exp(r(each) - log_total)) for each in scores]


ENTROPIES = [
    lambda ps, r: -sum(r(p * r(math.log(p))) for p in ps) / r(math.log(2)),
    lambda ps, r: -sum(r(p * r(math.log10(p))) for p in ps) / r(math.log10(2)),
    lambda ps, r: -sum(r(p * r(math.log(p))) for p in ps) * r(math.log2(math.e)),
    lambda ps, r: sum(r(p * r(math.log2(r(1 / p)))) for p in ps),
    lambda ps, r: -math.log2(math.prod(r(p**p) for p in ps)),
]


@pytest.mark.parametrize("softmax", [by_sigmoid, by_remainder, by_typing_e, by_shifting, by_logarithms])
@pytest.mark.parametrize("r", [cut, lambda number: round(number, 4)], ids=["cut", "rounded"])
def test_softmax_and_entropy_by_other_routes(softmax, r):
    for seed in range(12):
        drawer = Drawer.for_seed(seed)
        key = drawer.key(CATALOG.problem("temperature-18"))
        ps = softmax([each / key.variant.givens["T"] for each in key.variant.givens["scores"]], r)
        for entropy in ENTROPIES:
            answers = {"p": ", ".join(f"{p:.4f}" for p in ps), "H": f"{r(entropy(ps, r)):.4f}"}
            assert verdicts(key, **answers) == "correct correct", (seed, answers)


def test_the_last_probability_as_one_minus_the_rest():
    key = Drawer.for_seed(9000).key(CATALOG.problem("temperature-06"))
    assert verdicts(key, p="0.6218, 0.3782") == "correct"


@pytest.mark.parametrize(
    ("formula", "honest", "wrong"),
    [
        # The root of 7 is 2.6457 cut off, and 2.65 is too coarse.
        ("98.6 / sqrt(7)", 98.6 / 2.6457, 98.6 / 2.65),
        ("pi * 12^2", 3.1416 * 144, 3.14 * 144),
        ("exp(4.2)", 2.7183**4.2, 2.72**4.2),
        ("50 * max(sqrt([2, 7]))", 50 * 2.6457, 50 * 2.645),
        ("5 * 1.05^4", 5 * 1.2154, 5 * 1.216),
        ("sqrt(0.35 * 0.65 / 180)", math.sqrt(0.0012), math.sqrt(0.001)),
        ("stdev([171, 168, 180])", math.sqrt(78 / 2), math.sqrt(78 / 3)),
        ("variance([21, 22, 24])", (1501 - 3 * 22.3333**2) / 2, (1501 - 3 * 22.33**2) / 2),
    ],
)
def test_rounding_inside_a_step(key, formula, honest, wrong):
    own = key(f"y: {{is: '{formula}', ask: a}}", x=1)
    assert [verdicts(own, y=f"{each:.4f}") for each in (honest, wrong)] == ["correct", "incorrect"]


LINE = (
    "b: {is: 'slope(x, y)', ask: a%s}, a: {is: 'intercept(x, y)', ask: a},"
    " ssr: {is: sum((y - (a + b * x))^2), ask: a}"
)


@pytest.mark.parametrize("seed", range(8))
def test_a_line_worked_by_hand_is_right_and_a_sum_of_squares_that_is_a_tenth_off_is_not(key, seed):
    dice = Random(seed)
    x = dice.sample(range(1, 101), 7)
    y = [round(5 + 0.8 * each + dice.uniform(-25, 25), 1) for each in x]
    own, exact = key(LINE % "", x=x, y=y), statistics.linear_regression(x, y)
    b = cut(exact.slope)
    a = cut(cut(statistics.mean(y)) - b * cut(statistics.mean(x)))
    ssr = sum(cut((v - a - b * u) ** 2) for u, v in zip(x, y, strict=True))
    # Where the mean of x magnifies the slope's rounding, the part asks for more figures, or the slope itself.
    alone = cut(exact.intercept) if own.figures_to_keep("a") else a
    assert verdicts(own, a=f"{alone:.4f}", ssr=f"{ssr:.4f}") == "correct correct"
    assert verdicts(own, b=b, a=f"{a:.4f}", ssr=f"{ssr + 0.1:.4f}") == "correct correct incorrect"


def test_an_intercept_is_worked_from_the_students_own_slope(key):
    # The means are 30 and 20, and the slope is 9/14.
    own = key(LINE % ", places: 2", x=[10, 20, 60], y=[8, 12.5, 39.5])
    assert verdicts(own, b="0.64", a="0.8000") == "correct correct"
    assert verdicts(own, b="0.5", a="5.0000") == "incorrect follow_through"
    assert verdicts(own, a="5.0000") == "incorrect"


def newton(steps):
    return ", ".join(f"x{n + 1}: {{is: x{n} - (x{n}^2 - c) / (2 * x{n}), ask: a}}" for n in range(steps))


def test_newtons_method_ends_in_a_narrow_range(key):
    own = key(newton(6), x0=3, c=2)
    assert [verdicts(own, x6=each) for each in ("1.4142", "1.4143", "1.4147")] == [
        "correct",
        "correct",
        "incorrect",
    ]


def test_a_problem_whose_errors_cancel_can_be_drawn(problem):
    own = problem(newton(12), "x0: {from: 3, to: 6}, c: {one_of: [2, 3, 5]}")
    drawn = Drawer.for_seed(1).key(own)
    with pytest.raises(Rejected, match="too far"):
        certify(drawn)
    assert verdicts(drawn, x12=f"{math.sqrt(drawn.variant.givens['c']):.4f}") == "correct"


def test_a_draw_that_an_earlier_release_turned_down_does_not_displace_a_seeds_numbers(problem):
    # As release 0.1 drew them. For seed 2 it turned down 8, whose accepted ranges are narrow.
    own = problem(newton(10), "x0: {from: 3, to: 9}, c: {from: 2, to: 60}")
    assert [Drawer.for_seed(seed).key(own).variant.givens["c"] for seed in range(4)] == [54, 44, 34, 36]


def test_errors_are_propagated_through_a_long_running_total(key):
    own = key("y: {is: 'cumsum(sequence(1, 1000) / x)[1000]', ask: a}", x=7)
    assert [verdicts(own, y=each) for each in ("71499.9571", "71501")] == ["correct", "incorrect"]


@pytest.mark.parametrize(
    ("formula", "cases"),
    [
        ("x * 4.23e-9", {"0": "incorrect", "4.23e-9": "correct", "4e-9": "correct", "1e-9": "incorrect"}),
        ("1 - normal_cdf(5 * x)", {"0.0000": "incorrect", "2.87e-7": "correct", "0.0001": "incorrect"}),
        ("sqrt(2 * x)^2 - 2", {"0": "correct"}),
        ("[1, 3e-6] * x", {"1, 0": "correct"}),
        ("sqrt(2 * x) / 7000", {"0": "incorrect", "0.0002": "correct"}),
    ],
)
def test_zero_is_right_only_where_it_says_something(key, formula, cases):
    own = key(f"y: {{is: '{formula}', ask: a}}", x=1)
    assert {answer: verdicts(own, y=answer) for answer in cases} == cases


def test_a_tiny_answer_is_asked_and_shown_to_figures(key):
    [part] = parts_of(key("y: {is: x * 4e-9, ask: a}", x=1))
    assert (part.form, part.shown_answer) == ("a number, to 3 significant figures", "4.00 × 10⁻⁹")


NEAR = "y: {is: sqrt(x) / 3, ask: a}", "slip: {y: sqrt(x + 0.002) / 3, say: s}"


def test_a_mistake_inside_the_margin_of_an_issued_variant_earns_nothing(key):
    # 0.47140 is right, and the mistake gives 0.47164.
    own = key(*NEAR, x=2)
    checkpoints = certify(own)
    with pytest.raises(Rejected, match="gives a right answer"):
        check_margins(own, checkpoints)
    assert [verdicts(own, y=each) for each in ("0.4712", "0.4714", "0.4716")] == [
        "correct",
        "correct",
        "mistake",
    ]


def test_a_problem_with_no_variant_clear_of_its_mistakes_keeps_its_numbers(problem):
    givens = "x: {from: 2, to: 2.02, step: 0.001}"
    with_mistake = Drawer.for_seed(3).key(problem(NEAR[0], givens, NEAR[1]))
    assert with_mistake.variant == Drawer.for_seed(3).key(problem(NEAR[0], givens)).variant


def test_the_range_that_was_applied_is_kept_for_staff():
    key = Drawer.for_book().key(CATALOG.problem("temperature-05"))
    parts = mark(key, {"scaled": "3, 0", "total": "21.0855", "p": "0.9, 0.2"}).parts
    low, _, high = parts["total"].accepted.split()[:3]
    assert 21.08 < float(low) < math.exp(3) + 1 < float(high) < 21.09
    assert all(each in parts["p"].accepted for each in ("0.880", "0.952", "own earlier answers"))
    assert "0.880" not in str(parts["p"].as_json())


def test_a_right_answer_rules_out_the_mistakes_that_would_have_changed_it():
    key = Drawer.for_seed(567264).key(CATALOG.problem("temperature-18"))
    assert mark(key, {"H": "1.2"}).parts["H"].mistake
    assert verdicts(key, p=parts_of(key)[0].shown_answer, H="1.2") == "correct incorrect"


def test_a_mistake_that_was_avoided_once_is_still_named_where_it_is_made():
    key = Drawer.for_book().key(CATALOG.problem("classification-02"))
    parts = mark(key, {"surprises": "0.6931, 1.3863", "together": "0.9031"}).parts
    assert parts["together"].mistake == "log10_for_ln"


def test_a_natural_logarithm_given_alone_is_the_wrong_base():
    result = mark(Drawer.for_book().key(CATALOG.problem("temperature-08")), {"log2_x": "2.9957"}).parts[
        "log2_x"
    ]
    assert (result.mistake, "wrong base" in result.message) == ("ln_for_log2", True)


def test_a_right_answer_is_not_taken_for_a_mistake_on_top_of_an_earlier_slip(key):
    own = key(
        "x: {is: a * 3, ask: x}, y: {is: sqrt(x) / 0.7, ask: y}",
        "halved: {y: sqrt(x) / 0.35, say: Halved.}",
        a=10,
    )
    # The key is 7.82461. By chance, the mistake would give 7.82482 after this slip.
    assert mark(own, {"x": "7.5004", "y": "7.8248"}).parts["y"].verdict == "correct"
    assert mark(own, {"x": "9", "y": "8.5714"}).parts["y"].mistake == "halved"
