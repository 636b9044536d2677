"""The book variants give the course's own figures, under the names that scripts rely on."""

import json
from collections import Counter

import pytest
from isolation import require_isolation

from workings.autograder.direct_answers import run_and_mark
from workings.autograder.marking.engine import mark
from workings.autograder.sandbox.runner import Sandbox
from workings.generators.draw import Drawer
from workings.solutions.definition.catalog import Catalog
from workings.solutions.graph import graph_of
from workings.solutions.parts import parts_of

CATALOG = Catalog()
BOOK = Drawer.for_book()
# Each variant of these is a run of Python, and their answers are code that must be run too.
IN_PYTHON = [name for name, each in CATALOG.problems.items() if graph_of(each).code]
ON_PAPER = [name for name in CATALOG.problems if name not in IN_PYTHON]
SOFTMAX = "scaled[] exps[] total p[]"

# Parts are numbers to 4 decimals unless marked: [] a list, % in percent, :n places, ~n significant figures,
# or a kind in brackets.
TEMPERATURE = {
    1: ({"scores": [6, 3, 0], "T": 3}, "scaled[]"),
    2: ({"scores": [6, 3, 0], "T": 0.5}, "scaled[] why(choice) explain(text)"),
    3: ({"x": [2, 1, 0]}, "values[]:6"),
    4: ({"scores": [1, 0], "T": 1}, SOFTMAX),
    5: ({"scores": [1, 0], "T": 0.5}, SOFTMAX),
    6: ({"scores": [1, 0], "T": 2, "settings": [1, 0.5, 2]}, f"{SOFTMAX} flattest(choice)"),
    7: ({"x": [16, 1, 0.5, 0.125]}, "logs[]:0"),
    8: ({"x": 20}, "log10_x log10_2 log2_x"),
    9: ({"p": [0.5, 0.5]}, "logs[] products[] total H"),
    10: ({"n": 8}, "log product total H"),
    11: (
        {"first": [0.95, 0.03, 0.02], "second": [0.5, 0.45, 0.05]},
        "totals_first[] k_first:0 totals_second[] k_second:0",
    ),
    12: ({"proportion": 0.302188, "percent": 96.799}, "as_percent%:3 as_proportion:5"),
    13: ({"p_cold": 96.799, "p_hot": 2.447}, "points:3 times:2 explain(text)"),
    14: ({"ceiling": 17.213, "H_hot": 13.367, "H_cold": 0.237}, "share_hot%:2 share_cold%:2"),
    15: ({"k_low": 4612, "k_high": 41274}, "times:2 explain(text)"),
    16: (
        {"gap": 0.897654, "T": 0.25, "p_first": 96.799, "p_second": 2.670},
        "predicted:3 direct:3 why(choice) explain(text)",
    ),
    17: ({"p": [0.665241, 0.244728, 0.090031], "T": 0.5}, "power powered[] total q[]"),
    18: ({"scores": [2, 1, 0], "T": 4}, "p[] H share%:2 explain(text)"),
    19: ({"percent": 30.219, "draws": 100}, "expected:2 surprising(choice) explain(text)"),
    20: ({"top_mass": 72.056, "V": 151936}, "rest%:3 explain(text)"),
    21: ({}, "why(choice) instead(choice) explain(text)"),
    22: ({}, "claim(choice) explain(text)"),
    23: ({}, "ratio(formula) order(order) explain(text)"),
    24: (
        {"H_low": 4.450, "H_high": 9.031, "k_low": 25, "k_high": 4612},
        "H_times:2 k_times:2 why(choice) explain(text)",
    ),
    25: ({"p_top": 30.219, "top_mass": 72.056}, "renormalised%:3 which(choice) explain(text)"),
    26: ({"V": 151936}, "p_limit~3 H_limit:3 k_limit:0"),
    27: ({"tied": 1}, "p_top p_other H_limit k_limit:0 explain(text)"),
    28: ({}, "fixed(choices) varied(choice) explain(text)"),
    29: ({"k": 41274, "V": 151936}, "share%:2 measurable(choice) explain(text)"),
    30: ({"H_a": 0.237, "H_b": 4.450}, "riskier(choice) explain(text)"),
}  # fmt: skip

ANSWERS = {
    "temperature-01": {"scaled": "2, 1, 0"},
    "temperature-02": {"scaled": "12, 6, 0"},
    "temperature-03": {"values": "7.389056, 2.718282, 1"},
    "temperature-04": {"exps": "2.7183, 1", "total": "3.7183", "p": "0.7311, 0.2689"},
    "temperature-05": {"exps": "7.3891, 1", "total": "8.3891", "p": "0.8808, 0.1192"},
    "temperature-06": {"exps": "1.6487, 1", "total": "2.6487", "p": "0.6225, 0.3775"},
    "temperature-07": {"logs": "4, 0, -1, -3"},
    "temperature-08": {"log10_x": "1.3010", "log10_2": "0.3010", "log2_x": "4.3219"},
    "temperature-09": {"logs": "-1, -1", "products": "-0.5, -0.5", "total": "-1", "H": "1"},
    "temperature-10": {"log": "-3", "product": "-0.375", "total": "-3", "H": "3"},
    "temperature-11": {"totals_first": "0.95, 0.98, 1", "k_first": "1", "k_second": "2"},
    "temperature-12": {"as_percent": "30.219", "as_proportion": "0.96799"},
    "temperature-13": {"points": "94.352", "times": "39.56"},
    "temperature-14": {"share_hot": "77.66", "share_cold": "1.38"},
    "temperature-15": {"times": "8.95"},
    "temperature-16": {"predicted": "36.256", "direct": "36.254"},
    "temperature-17": {"power": "2", "q": "0.8668, 0.1173, 0.0159"},
    "temperature-18": {"p": "0.4192, 0.3265, 0.2543", "H": "1.5554", "share": "98.13"},
    "temperature-19": {"expected": "30.22"},
    "temperature-20": {"rest": "27.944"},
    "temperature-24": {"H_times": "2.03", "k_times": "184.48"},
    "temperature-25": {"renormalised": "41.938"},
    "temperature-26": {"p_limit": "6.58 × 10⁻⁶", "H_limit": "17.213", "k_limit": "136,743"},
    "temperature-27": {"p_top": "1", "p_other": "0", "H_limit": "0", "k_limit": "1"},
    "temperature-29": {"share": "27.17"},
    "classification-12": {"tokens": "1, 2, 3, 1, 2"},
}


def book(number):
    return BOOK.key(CATALOG.problem(f"temperature-{number:02}"))


def spelled(part):
    if part.kind not in ("number", "numbers"):
        return f"{part.name}({part.kind})"
    precision = part.key.precision(part.name)
    digits = f"~{precision.digits}" if precision.significant else f":{precision.digits}".replace(":4", "")
    return (
        part.name
        + ("[]" if part.kind == "numbers" else "")
        + ("%" if part.step.unit == "percent" else "")
        + digits
    )


def test_the_sets_have_their_30_and_12_problems():
    assert [each.id for each in CATALOG.select(["classification", "temperature"], "")] == [
        *(f"classification-{number:02}" for number in range(1, 13)),
        *(f"temperature-{number:02}" for number in range(1, 31)),
    ]


@pytest.mark.parametrize("number", TEMPERATURE)
def test_givens_and_parts(number):
    givens, parts = TEMPERATURE[number]
    assert {name: book(number).variant.givens[name] for name in givens} == givens
    assert " ".join(map(spelled, parts_of(book(number)))) == parts


@pytest.mark.parametrize("problem", ANSWERS)
def test_answers(problem):
    shown = {part.name: part.shown_answer for part in parts_of(BOOK.key(CATALOG.problem(problem)))}
    assert {name: shown[name] for name in ANSWERS[problem]} == ANSWERS[problem]


def test_the_sampling_example():
    assert BOOK.key(CATALOG.problem("classification-12")).variant.givens == {
        "p": [0.665241, 0.244728, 0.090031],
        "draws": [0.37, 0.84, 0.96, 0.12, 0.71],
    }


def test_the_measured_run():
    run = book(13).variant.shared
    assert run["T"] == [0.25, 0.5, 1, 1.5, 2]
    assert run["top"] == [96.799, 73.430, 30.219, 9.949, 2.447]
    assert run["second"] == [2.670, 12.195, 12.315]
    assert run["H"] == [0.237, 1.568, 4.450, 9.031, 13.367]
    assert run["k"] == [1, 4, 25, 4612, 41274]
    assert run["scores"] == [17.217289, 16.319635, 15.695457, 15.5711, 15.3869, 15.3036, 15.2772, 15.0482]
    assert (run["V"], run["top_eight"]) == (151936, 72.056)
    assert run["scene"] == {"prompt": "The capital of France is", "top": "Paris", "second": "______"}
    assert "**measured**" in run["origin"]


@pytest.fixture(scope="module")
def a_class():
    return [Drawer.for_seed(seed) for seed in range(60)]


@pytest.mark.parametrize("numbers", [(1, 2), (4, 5, 6)])
def test_problems_that_share_their_scores(a_class, numbers):
    for drawer in a_class:
        keys = drawer.keys(CATALOG.problem(f"temperature-{number:02}") for number in numbers)
        assert len({tuple(key.variant.givens["scores"]) for key in keys}) == 1


@pytest.mark.parametrize(
    "problem", [name for name in ON_PAPER if name not in ("temperature-10", "temperature-27")]
)
@pytest.mark.slow
def test_two_students_seldom_share_their_numbers(a_class, problem):
    keys = [drawer.key(CATALOG.problem(problem)) for drawer in a_class]
    numeric = [part.name for part in parts_of(keys[0]) if part.kind in ("number", "numbers")]
    # Without numbers, it is the scenario and the order of the options that vary.
    seen = Counter(
        repr(key.variant.givens if numeric else (key.variant.givens, key.variant.orders)) for key in keys
    )
    assert sum(count * (count - 1) for count in seen.values()) < 0.01 * len(keys) * (len(keys) - 1)


@pytest.mark.parametrize("problem", IN_PYTHON)
def test_no_two_students_share_their_answers_in_python(a_class, problem):
    parts = [parts_of(drawer.key(CATALOG.problem(problem))) for drawer in a_class[:4]]
    values = {tuple(x.python.digest(x.right) for x in each if x.step.code) for each in parts}
    assert len(values) == len(parts)


@pytest.fixture(scope="module")
def sandbox():
    require_isolation()
    with Sandbox() as made:
        yield made


@pytest.mark.parametrize("problem", IN_PYTHON)
def test_each_part_in_python_accepts_its_own_answer(a_class, sandbox, problem):
    for drawer, form in ((BOOK, "answer"), (a_class[0], "shown_answer")):
        parts = parts_of(key := drawer.key(CATALOG.problem(problem)))
        given = json.loads(json.dumps({part.name: getattr(part, form) for part in parts}))
        results = run_and_mark(key, given, sandbox).parts
        assert {name: each.verdict for name, each in results.items()} == {
            part.name: "needs_review" if part.kind == "text" else "correct" for part in parts
        }, results


@pytest.mark.parametrize("problem", ON_PAPER)
def test_each_part_accepts_its_own_answer(a_class, problem):
    for drawer in [BOOK, *a_class[:6]]:
        key = drawer.key(CATALOG.problem(problem))
        parts = parts_of(key)
        # A function is run only by a sandbox.
        expected = {
            part.name: "needs_review" if part.kind in ("text", "function") else "correct" for part in parts
        }
        answers = {part.name: part.answer for part in parts}
        for given in (
            answers,
            json.loads(json.dumps(answers)),
            {part.name: part.shown_answer for part in parts},
        ):
            assert {name: result.verdict for name, result in mark(key, given).parts.items()} == expected, (
                given
            )
