"""Each kind of answer, from what is typed to its verdict."""

import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workings.autograder.marking.engine import mark
from workings.generators.draw import Drawer
from workings.solutions.definition.catalog import Catalog
from workings.solutions.key import Key
from workings.solutions.worked_solution import solve

CATALOG = Catalog()
BOOK = Drawer.for_book()


def marked(number, part, answer):
    """Marks a part of a book variant whose options are lettered in the order of its file."""
    key = BOOK.key(CATALOG.problem(f"temperature-{number:02}" if isinstance(number, int) else number))
    steps = key.graph.steps
    orders = {
        name: list(getattr(steps[name], "options", None) or steps[name].lines) for name in key.variant.orders
    }
    return mark(Key(key.problem, replace(key.variant, orders=orders)), {part: answer}).parts[part]


@pytest.mark.parametrize(
    "answer", [8.3891, "8,3891", "e^2 + 1", [8.3891], np.array([8.3891]), np.float32(8.3891)]
)
def test_a_number(answer):
    assert marked(5, "total", answer).verdict == "correct"


@pytest.mark.parametrize("answer", [[8.3891, 1], float("nan"), float("inf"), True, "9**9**9"])
def test_what_is_not_one_number(answer):
    assert marked(5, "total", answer).verdict == "unreadable"


@pytest.mark.parametrize(
    ("number", "part", "answer", "read_as"),
    [(26, "k_limit", "136,743", "136743"), (26, "H_limit", "17,213", "17.213")],
)
def test_of_two_readings_the_one_in_range_is_taken_and_shown(number, part, answer, read_as):
    result = marked(number, part, answer)
    assert (result.verdict, result.read_as) == ("correct", read_as)
    assert f"was read as {read_as}" in result.message


@pytest.mark.parametrize(
    "answer",
    [
        "0.8808, 0.1192", "0.8808,0.1192", "0.8808 0.1192", "[0.8808 0.1192]", "(0.8808, 0.1192)",
        "{.8808; .1192}", "0,8808; 0,1192", "0,8808 0,1192", "0,8808, 0,1192", "0.8808\n0.1192",
        "0.8808\t0.1192", "0.8808 and 0.1192.", "0.8808, 0.1192,", "p = [0.8808, 0.1192]",
        "p1 = 0.8808, p2 = 0.1192", "first: 0.8808, second: 0.1192", "88.08 %, 11.92 %", "88.08% 11.92%",
        "array([0.8808, 0.1192])", "[[0.8808, 0.1192]]", "e^2/(e^2 + 1), 1/(e^2 + 1)", "(0.8808), (0.1192)",
        [0.8808, 0.1192], ("0,8808", "11.92%"), ["0.8808, 0.1192"], np.array([0.8808, 0.1192]),
    ],
    ids=str,
)  # fmt: skip
def test_a_list(answer):
    result = marked(5, "p", answer)
    assert (result.verdict, result.message) == ("correct", "Correct.")


@pytest.mark.parametrize("answer", ["4 0 -1 -3", "4,0,-1,-3", "4, 0, −1, −3"])
def test_a_minus_in_a_list_is_no_subtraction(answer):
    assert marked(7, "logs", answer).verdict == "correct"


@pytest.mark.parametrize(
    ("answer", "count"), [("0.8808", 1), (0.8808, 1), ("0.8, 0.1, 0.1", 3), ([1, 2, 3, 4], 4)]
)
def test_a_list_of_the_wrong_length_is_named(answer, count):
    result = marked(5, "p", answer)
    assert result.verdict == "unreadable"
    assert f"You gave {count} number" in result.message
    assert "2 are asked for" in result.message


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("0.5, 0.95", "correct"),
        ("0.5, 0.95, 1", "correct"),
        ("0.5", "incorrect"),
        ("0.5, 0.95, 1, 1", "unreadable"),
    ],
)
def test_running_totals_may_stop_at_k(answer, verdict):
    assert marked(11, "totals_second", answer).verdict == verdict


@pytest.mark.parametrize(
    "answer", ["c", "C)", "(c)", "c.", "'c'", "[C]", "Option C", ["c"], "T = 2", "t=2", "2", 2.0, "c) T = 2"]
)
def test_a_choice(answer):
    assert marked(6, "flattest", answer).verdict == "correct"


@pytest.mark.parametrize("answer", ["d", "b, c", "b or c", "not c", "a) T = 2", "3", "the last one"])
def test_an_unclear_choice_is_not_guessed(answer):
    assert marked(6, "flattest", answer).verdict == "unreadable"


def test_a_wrong_option_is_a_named_mistake():
    result = marked(6, "flattest", "b")
    assert (result.verdict, result.mistake, result.score) == ("mistake", "cold_is_flat", 0)


def test_no_shipped_option_ends_in_a_letter_that_names_another():
    for problem in CATALOG.problems.values():
        for step in problem.definition.steps.values():
            options = getattr(step, "options", {}).values()
            assert not [each.text for each in options if each.text.split()[-1] in tuple("ABCDE")]


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        *(
            (text, "correct")
            for text in ("a, b, c", "CAB", "a b and c", "(a), (b), (c)", "a+b+c", {"a", "b", "c"})
        ),
        ("The model; the wording of the prompt; the way that outputs are scored", "correct"),
        ("a, b", "incorrect"),
        ("a, b, c, d", "mistake"),
        ("a-c", "unreadable"),
        ("a, z", "unreadable"),
    ],
)
def test_several_choices(answer, verdict):
    assert marked(28, "fixed", answer).verdict == verdict


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        *(
            (text, "correct")
            for text in ("a, b, c, d, e", "ABCDE", "a -> b -> c -> d -> e", "a-b-c-d-e", list("abcde"))
        ),
        ("b a c d e", "incorrect"),
        ("e d c b a", "mistake"),
        ("a b c d", "unreadable"),
        ("a a b c d e", "unreadable"),
    ],
)
def test_an_order(answer, verdict):
    assert marked(23, "order", answer).verdict == verdict


@pytest.mark.parametrize(
    "answer",
    [
        "exp((a - b) / T)", "e^((a−b)/t)", "e^(a/T) / e^(b/T)", "exp(a/T)exp(-b/T)", "exp(a-b)^(1/T)",
        "1/exp((b-a)/T)", "p_a / p_b = e**(a/T - b/T)", r"e^{\frac{a-b}{T}}", "np.exp((a-b)/T)",
    ],
)  # fmt: skip
def test_any_equivalent_formula(answer):
    assert marked(23, "ratio", answer).verdict == "correct"


@pytest.mark.parametrize(
    ("problem", "part", "answer", "mistake"),
    [
        (23, "ratio", "e^a / e^b", "skipped_temperature"),
        (23, "ratio", "e^(T(a - b))", "multiplied_by_temperature"),
        (23, "ratio", "e^(a-b)/T", "divided_after_exponentiating"),
        (23, "ratio", "e^(b/T) / e^(a/T)", "divided_upside_down"),
        (23, "ratio", "a/T - b/T", "skipped_exponential"),
        (23, "ratio", "-exp((a - b) / T)", "flipped_sign"),
        ("classification-10", "sigmoid", "1 - e^z / (e^z + 1)", "other_class"),
        ("classification-10", "sigmoid", "1/1+e^-z", "missing_brackets"),
        ("classification-10", "sigmoid", "e^z", "not_renormalised"),
    ],
)
def test_a_mistaken_formula_is_named(problem, part, answer, mistake):
    assert marked(problem, part, answer).mistake == mistake


@pytest.mark.parametrize(
    "answer",
    [
        "2.718^((a-b)/T)", "exp((a-b)/T) + 1e-12", "a^9^9^9", "factorial(a)", "exp(exp(exp(exp(a))))",
        "1/(a-a)", "[a, b]", "sqrt(b - a)", "exp(exp((1 + 1e-20)^1e300))", "sin((1 + 1e-20)^1e300)",
        "floor(1/0.5^(9^99))", "(0.5^1e300)^1e300", "factorial(floor((1 + 1e-17)^1e20))",
        "choose(floor((1 + 1e-17)^1e19), floor((1 + 1e-17)^5e18))",
        "round(a, floor((1 + 1e-17)^1e19))",
    ],
)  # fmt: skip
def test_a_near_or_monstrous_formula_is_simply_wrong(answer):
    assert marked(23, "ratio", answer).verdict == "incorrect"


@pytest.mark.parametrize("answer", ["exp((x - y) / T)", "exp(a/2T)", "exp(a", "log(a)"])
def test_a_formula_that_cannot_be_read(answer):
    assert marked(23, "ratio", answer).verdict == "unreadable"


def test_prose_waits_for_a_person():
    result = marked(23, "explain", "Use the ratio form. " * 100)
    assert (result.verdict, result.score, result.max_score) == ("needs_review", None, 3)
    assert marked(23, "explain", "word " * 5000).verdict == "unreadable"


EVERY_KIND = [
    (5, "total"),
    (5, "p"),
    (26, "p_limit"),
    (11, "totals_first"),
    (6, "flattest"),
    (28, "fixed"),
    (23, "order"),
    (23, "ratio"),
]


@pytest.mark.parametrize(
    "piece", ["1 ", "1,", "1.", "(", " ", "a ", "a=", "ln 1", "\\frac{", "1e", "½", ",000", "\n;"]
)
def test_a_long_repetition_earns_nothing(piece):
    for number, part in EVERY_KIND:
        assert marked(number, part, f"7{piece * (990 // len(piece))}?").score == 0


SCALARS = (
    st.none()
    | st.booleans()
    | st.floats()
    | st.integers()
    | st.text(max_size=12)
    | st.text("01.,-e^/()ab T", max_size=12)
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.sampled_from(EVERY_KIND), SCALARS | st.lists(SCALARS | st.lists(SCALARS, max_size=2), max_size=3))
def test_any_answer_gets_a_result_that_can_be_stored(where, answer):
    result = marked(*where, answer)
    assert json.loads(json.dumps(result.as_json(), allow_nan=False))["message"]


@pytest.mark.parametrize(
    ("settings", "answer"),
    [
        ("is: 3 - 2, unit: bits", "1 bit"),
        ("is: 3 - 1, unit: bits", "2 bits"),
        ("is: 3 - 2, unit: ms", "1 ms"),
    ],
)
def test_a_solution_names_one_of_a_unit_in_the_singular(question, settings, answer):
    assert solve(question(settings).key).steps[0].answer == answer
