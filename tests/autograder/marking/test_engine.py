"""The verdicts, and how one answer bears on the next."""

import re

import pytest

from workings.autograder.marking.computed_answers import Computed
from workings.autograder.marking.engine import mark
from workings.generators.draw import Drawer
from workings.solutions.definition.catalog import Catalog
from workings.solutions.key import Key
from workings.solutions.parts import parts_of
from workings.solutions.variant import Variant

CATALOG = Catalog()


def key_of(problem, **givens):
    problem = CATALOG.problem(f"temperature-{problem:02}" if isinstance(problem, int) else problem)
    return Key(problem, Variant(givens)) if givens else Drawer.for_book().key(problem)


def verdicts(key, **answers):
    parts = mark(key, answers).parts
    return " ".join(parts[name].verdict for name in answers)


@pytest.fixture
def written(tmp_path):
    """Makes the key of a problem whose one given is x."""

    def write(steps, x, given="", decimals=4):
        (tmp_path / "own.yaml").write_text(
            f"title: t\nstatement: s\ngivens:\n  x: {{is: 1{given}}}\nsteps:\n{steps}"
        )
        return Key(
            Catalog(tmp_path).problem("own"), Variant({"x": x}, orders={"c": ["big", "small"]}), decimals
        )

    return write


@pytest.mark.parametrize(
    ("answer", "verdict", "score", "mistake"),
    [
        (None, "blank", 0, None),
        ("lots", "unreadable", 0, None),
        ("0.8808, 0.1192", "correct", 1, None),
        ("0.8807, 0.1192", "correct", 1, None),
        ("0.880797078, 0.119202922", "correct", 1, None),
        ("0.881, 0.119", "imprecise", 0.5, None),
        ("0.88, 0.12", "imprecise", 0.5, None),
        ("88%, 12%", "imprecise", 0.5, None),
        ("0.9, 0.1", "incorrect", 0, None),
        ("0.8800, 0.1200", "incorrect", 0, None),
        ("0.8810, 0.1190", "correct", 1, None),
        ("0.8812, 0.1188", "incorrect", 0, None),
        ("0.7311, 0.2689", "mistake", 0, "skipped_temperature"),
        ("0.73, 0.27", "mistake", 0, "skipped_temperature"),
        ("0.6225, 0.3775", "mistake", 0, "multiplied_by_temperature"),
        ("88.08, 11.92", "mistake", 0, "percent_for_proportion"),
        ("-0.8808, -0.1192", "mistake", 0, "flipped_sign"),
    ],
)
def test_verdicts(answer, verdict, score, mistake):
    result = mark(key_of(5), {"p": answer}).parts["p"]
    assert (result.verdict, result.score, result.mistake) == (verdict, score, mistake)


def test_skipping_the_temperature_costs_one_mark_and_is_explained():
    result = mark(key_of(5), {"scaled": "1, 0", "exps": "2.7183, 1", "total": 3.7183, "p": "0.7311, 0.2689"})
    assert [part.verdict for part in result.parts.values()] == ["mistake", *["follow_through"] * 3]
    assert (result.score, result.max_score) == (3, 4)
    assert "left out the temperature" in result.parts["scaled"].message


def test_earlier_answers_decide_between_mistakes_that_end_alike():
    alone = mark(key_of(5), {"p": "0.7311, 0.2689"}).parts["p"]
    assert "left out the temperature" in alone.message
    assert "divided by T afterwards" in alone.message
    shown = mark(key_of(5), {"scaled": "2, 0", "exps": "5.4366, 2"}).parts["exps"]
    assert shown.mistake == "divided_after_exponentiating"


@pytest.mark.parametrize(
    ("problem", "answers", "expected"),
    [
        (5, {"scaled": "3, 0", "p": "0.9526, 0.0474"}, "incorrect follow_through"),
        (5, {"scaled": "3, 0", "p": "0.95, 0.05"}, "incorrect imprecise"),
        (5, {"scaled": "3, 0", "exps": "7.3891, 1", "total": "8.3891"}, "incorrect correct correct"),
        (5, {"scaled": "3, 0", "exps": "7.3891, 1", "total": "21.0855"}, "incorrect correct incorrect"),
        (5, {"exps": "7.39, 1", "total": "8.39", "p": "0.8808, 0.1192"}, "imprecise follow_through correct"),
        (5, {"exps": "what", "total": "8.3891"}, "unreadable correct"),
        (5, {"scaled": "3, 0", "exps": "25, 1", "total": "26"}, "incorrect incorrect follow_through"),
        (11, {"totals_second": "0.5, 0.85, 1", "k_second": 3}, "incorrect follow_through"),
        ("classification-11", {"prediction": 3, "greedy": "3, 3"}, "incorrect follow_through"),
        ("classification-11", {"prediction": 1, "greedy": "1, 1"}, "mistake follow_through"),
        ("classification-02", {"surprises": "0.7, 1.5", "together": "2.2"}, "incorrect follow_through"),
    ],
)
def test_follow_through(problem, answers, expected):
    assert verdicts(key_of(problem), **answers) == expected


@pytest.mark.parametrize(
    ("problem", "answers"),
    [
        (5, {"scaled": "0, 0", "exps": "1, 1", "total": "2", "p": "0.5, 0.5"}),
        (5, {"exps": "3, 3", "p": "0.5, 0.5"}),
        (9, {"logs": "0, 0", "products": "0, 0", "total": 0, "H": 0}),
        (11, {"totals_second": "0.99", "k_second": 1}),
        (26, {"p_limit": 1, "H_limit": 0}),
        (17, {"power": 1, "powered": "0.6652, 0.2447, 0.0900", "total": 1, "q": "0.6652, 0.2447, 0.0900"}),
        ("classification-01", {"W": 1, "S": 0}),
    ],
)
def test_a_trivial_answer_is_not_followed_through(problem, answers):
    assert mark(key_of(problem), answers).score == 0


def test_a_position_of_one_is_not_trivial():
    key = key_of("classification-11", scores=[0.5, 1, 2.5, -1], T=[0.5, 2])
    assert verdicts(key, prediction=1, greedy="1, 1") == "incorrect follow_through"


def test_a_slip_in_one_entry_does_not_blur_the_others():
    key = key_of(11, first=[0.95, 0.05], second=[0.6, 0.3, 0.1])
    assert verdicts(key, totals_second="0.63, 0.9, 1", k_second=3) == "incorrect mistake"


def test_an_entry_that_is_right_by_chance_may_hide_digits_of_its_own(written):
    key = written("  y: {is: '[1, x] / 3', ask: a}\n  z: {is: y * 100, ask: a}", x=2)
    assert verdicts(key, y="0.3333, 0.9", z="33.338, 90") == "incorrect follow_through"


def test_a_second_slip_is_named_on_top_of_the_first():
    parts = mark(key_of(5), {"scaled": "3, 0", "exps": "1000, 1", "total": 1001}).parts
    assert (parts["exps"].mistake, parts["total"].verdict) == ("ten_for_e", "follow_through")


def test_a_choice_follows_the_students_own_number(written):
    options = "{big: {text: Big, right: y > 5}, small: {text: Small, right: y <= 5}}"
    key = written(f"  y: {{is: 2 * x, ask: a}}\n  c: {{ask: a, options: {options}}}", x=2)
    assert verdicts(key, y=8, c="a") == "incorrect follow_through"
    assert verdicts(key, y=4, c="a") == "correct incorrect"


@pytest.mark.parametrize(
    ("problem", "part", "answer", "mistake"),
    [
        (20, "rest", "0.27944", "proportion_for_percent"),
        (12, "as_proportion", "96.799", "percent_for_proportion"),
        (12, "as_proportion", "96.799%", "wrong_unit"),
        (8, "log2_x", "-4.3219", "flipped_sign"),
        (3, "values", "1, 2.718282, 7.389056", "reversed_list"),
        (10, "H", "3 nats", "wrong_unit"),
        (10, "H", "2.0794 nats", "ln_for_log2"),
    ],
)
def test_slips_that_need_no_declaring(problem, part, answer, mistake):
    result = mark(key_of(problem), {part: answer}).parts[part]
    assert (result.verdict, result.mistake) == ("mistake", mistake)


@pytest.mark.parametrize(
    ("problem", "part", "answer", "message"),
    [
        (5, "p", "1.3, 0.2", "each number must lie between 0 and 1"),
        (5, "p", "0.8, 0.3", "must add to 1"),
        (5, "p", "0.3, 0.7", "same order as 1, 0"),
        (5, "p", "0.6001, 0.4", "This is not right."),
        (18, "H", "1.9", "at most 1.58496"),
        (18, "H", "-0.2", "at least 0"),
        (11, "k_first", "1.5", "whole number"),
        (11, "k_first", "7", "at most 3"),
        (11, "totals_first", "0.95, 0.03, 0.02", "never fall"),
        (11, "totals_first", "0.95, 0.98, 1.2", "at most 1"),
    ],
)
def test_an_unexplained_answer_is_told_the_rule_that_it_breaks(problem, part, answer, message):
    result = mark(key_of(problem), {part: answer}).parts[part]
    assert result.verdict == "incorrect"
    assert message in result.message


def test_change_of_base_with_rounded_logarithms_is_honest():
    # -1.3010 / 0.3010 and -0.0223 / 0.3010, where the true values are -4.3219 and -0.0740.
    assert verdicts(key_of(9, p=[0.05, 0.95]), logs="-4.3223, -0.0741") == "correct"
    assert verdicts(key_of(9, p=[0.05, 0.95]), logs="-4.3230, -0.0741") == "incorrect"


def test_the_error_of_float_arithmetic_is_forgiven():
    key = key_of("classification-07", scores=[1002.1, 1002, 1000], right=2)
    assert verdicts(key, shifted=[0, 1002 - 1002.1, 1000 - 1002.1]) == "correct"
    assert verdicts(key, shifted=[0, -0.1000001, -2.1]) == "incorrect"


def test_a_mistake_that_gives_a_short_number_is_not_merely_imprecise(written):
    key = written("  y: {is: x * 1.001, ask: a}\nmistakes:\n  skipped: {y: x, say: s}", x=25)
    assert verdicts(key, y=25) == "mistake"


def test_an_expected_count_may_be_whole():
    assert [verdicts(key_of(19), expected=each) for each in (30.22, 30, 30.2, 31)] == [
        "correct", "correct", "imprecise", "incorrect",
    ]  # fmt: skip


THIRD = "  y: {is: x / 3, ask: a%s}"


@pytest.mark.parametrize(
    ("fields", "x", "cases"),
    [
        ("", 2, {"0.6666": "correct", "0.6667": "correct", "0.6668": "incorrect", "0.66659": "incorrect"}),
        ("", -2, {"-0.6666": "correct", "-0.6667": "correct", "-0.6665": "incorrect"}),
        ("", 1, {"0.3333": "correct", "0.3334": "incorrect", "0.33": "imprecise", "0.3": "incorrect"}),
        # 1.5 times 0.3333 is 0.49995.
        ("", 1.5, {"0.5": "correct", "0.5001": "incorrect", "0.4999": "correct", "0.4998": "incorrect"}),
        (", places: 0", 12, {"4": "correct", "4.0": "correct", "4.0001": "incorrect", "5": "incorrect"}),
        (", places: 6", 2, {"0.666667": "correct", "0.6667": "imprecise"}),
        (
            ", figures: 3",
            2e-20,
            {"6.67e-21": "correct", "6.7e-21": "imprecise", "6.68e-21": "incorrect", "0": "incorrect"},
        ),
        (", figures: 3", 14000, {"4670": "correct", "4700": "imprecise", "5000": "incorrect"}),
        (", tolerance: {absolute: 0.1}", 3, {"1.1": "correct", "0.9": "correct", "1.1001": "incorrect"}),
        (", tolerance: {relative: 0.01}", 300, {"99": "correct", "101": "correct", "101.0100": "incorrect"}),
        (", tolerance: {relative: 0.01}", 3e-20, {"1.01e-20": "correct", "0": "incorrect"}),
    ],
)
def test_the_edges_of_a_range(written, fields, x, cases):
    key = written(THIRD % fields, x)
    assert {answer: verdicts(key, y=answer) for answer in cases} == cases


def test_a_measured_given_brings_its_half_unit(written):
    steps = "  y: {is: 10 * x, ask: a}"
    assert verdicts(written(steps, 2.5), y="25.5") == "incorrect"
    measured = written(steps, 2.5, given=", places: 1, measured: true")
    assert [verdicts(measured, y=each) for each in ("24.5", "25.5", "25.5001")] == [
        "correct",
        "correct",
        "incorrect",
    ]


@pytest.mark.parametrize(("decimals", "verdict"), [(2, "correct"), (4, "incorrect")])
def test_an_assignment_sets_the_decimals_of_every_step(written, decimals, verdict):
    key = written("  third: {is: x / 3}\n  y: {is: third * 30, ask: a}", x=1, decimals=decimals)
    assert verdicts(key, y="9.9000") == verdict


@pytest.mark.parametrize(
    ("answer", "verdict", "score"),
    [
        (Computed("f()", value="8.3891"), "correct", 1),
        (Computed("f()", failure="It raised."), "unreadable", 0),
        (Computed("f()", failure="It could not be run.", awaits_review=True), "needs_review", None),
    ],
)
def test_an_answer_that_is_code(answer, verdict, score):
    result = mark(key_of(5), {"total": answer}).parts["total"]
    assert (result.verdict, result.score, result.typed) == (verdict, score, "f()")


def numbers_in(text):
    return {abs(float(each)) for each in re.findall(r"\d+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d{3})", "", text))}


@pytest.fixture(scope="module")
def drawers():
    return [Drawer.for_seed(seed) for seed in range(3)]


@pytest.mark.parametrize("problem", CATALOG.problems)
@pytest.mark.slow
def test_no_message_or_hint_shows_a_value_from_the_key(drawers, problem):
    for key in (drawer.key(CATALOG.problem(problem)) for drawer in drawers):
        public = numbers_in(f"{key.variant.givens} {key.problem.definition.statement}")
        parts = [part for part in parts_of(key) if part.kind in ("number", "numbers")]
        # Small whole numbers and halves turn up in any advice.
        secrets = {
            each for part in parts for each in numbers_in(part.shown_answer) if each > 12 or 2 * each % 1
        }
        for part in parts:
            right = [float(each.value) for each in part.numbers]
            wrong = [[each * factor + 0.0123 for each in right] for factor in (0, -1, 1.3, 100, 10**6)]
            for mistake in key.mistakes:
                if value := key.mistaken(mistake, part.name):
                    wrong.append(
                        [float(each.value) for each in (value if isinstance(value, tuple) else [value])]
                    )
            for answer in [None, *wrong]:
                typed = f"{answer} {part.step.unit}" if answer and part.step.unit_required else answer
                result = mark(key, {part.name: typed}).parts[part.name]
                assert not numbers_in(f"{result.message} {result.hint}") & secrets - public, result


def test_what_follows_from_a_huge_answer_is_still_judged():
    key = Drawer.for_book().key(Catalog().problem("classification-04"))
    parts = mark(key, {"weights": "exp(709), 2, 3", "Z": 0.5, "p": "5, 6, 7"}).parts
    assert parts["p"].verdict == "incorrect"


def test_a_fault_in_judging_one_part_leaves_it_pending_and_the_rest_marked(monkeypatch):
    monkeypatch.setattr("workings.autograder.kinds.number.marker.MARKER.judge", lambda *_: 1 / 0)
    key = Drawer.for_book().key(Catalog().problem("temperature-05"))
    parts = mark(key, {"total": 8.3891, "p": [0.8808, 0.1192]}).parts
    assert [(parts[name].verdict, parts[name].score) for name in ("total", "p")] == [
        ("needs_review", None),
        ("correct", 1),
    ]
