"""Each wrong answer here is worked out in plain Python, as the student would have."""

import math
import random
import re
import statistics
from collections import Counter
from unittest import mock

import pytest
from own_problems import key_of, last_result, problem_of, told

from workings.autograder.diagnosis import candidates, edits, float_program, operation_edits
from workings.autograder.diagnosis.slip_kinds import KINDS
from workings.autograder.marking.engine import mark
from workings.generators.draw import Drawer
from workings.solutions.definition.catalog import Catalog
from workings.solutions.key import Key
from workings.solutions.language.expression import parse
from workings.solutions.parts import parts_of
from workings.solutions.variant import Variant

SLOPE = {
    "squares": {"is": "a^2 + b^2", "note": "Add the squares."},
    "length": "sqrt(squares)",
    "height": "length * sin(radians(angle))",
}
SIDES = {"a": 37, "b": 12.5, "angle": 28}
LENGTH = math.hypot(37, 12.5)
DATA = [4, 8, 15, 16, 23, 42]


def four(number):
    return f"{number:.4f}"


@pytest.mark.parametrize(
    ("formula", "typed", "words"),
    [
        ("sqrt(a^2 + b^2)", 37**2 + 12.5**2, "without the square root"),
        ("sqrt(a^2 + b^2)", math.sqrt(37**2 + 12.5), "without squaring 12.5"),
        ("sqrt(a^2 + b^2)", math.hypot(73, 12.5), "with 37 copied as 73"),
        ("a * b / angle", 37 / 28, "without multiplying by 12.5"),
        ("a / (b * angle)", 37 / 28, "without dividing by 12.5"),
        ("a^2 / (2 * 9.81)", 37**2 / 9.81, "without dividing by 2"),
        ("ln(a) / b", math.log(37) * 12.5, "multiplying by 12.5, where you should divide"),
        ("a / angle + 1", 28 / 37 + 1, "dividing the wrong way round"),
        ("sqrt(a) / b", math.sqrt(28) / 12.5, "with 28 where 37 belongs"),
        ("b / sqrt(angle)", 12.5 / math.sqrt(27), "with 27 where 28 belongs"),
        ("a * sin(radians(angle))", 37 * math.sin(28), "an angle in degrees to be in radians"),
        ("degrees(atan(b / a))", math.atan(12.5 / 37), "in radians, where degrees are needed"),
        ("log2(a) * b", math.log(37) * 12.5, "with ln, where the logarithm to base 2 is needed"),
        ("(a + b) / angle", 37 + 12.5 / 28, "brackets"),
        ("9.81 * sqrt(a)", 9.18 * math.sqrt(37), "with 9.81 copied as 9.18"),
        ("choose(a, 4)", 37 * 36 * 35 * 34, "each order is counted"),
        ("1 - normal_cdf(b / a)", statistics.NormalDist().cdf(12.5 / 37), "the area on the other side"),
    ],
)
def test_a_slip_is_named_in_the_students_numbers(formula, typed, words):
    result = last_result(key_of(SIDES, {"x": formula}), four(typed))
    assert (result.verdict, result.score, result.mistake) == ("incorrect", 0, None)
    assert result.diagnosis.says.startswith("This looks like")
    assert words in result.diagnosis.says
    assert result.as_json()["diagnosis"] == {"step": "x", "says": result.diagnosis.says}


def test_a_slip_in_an_unasked_step_is_placed_by_its_note():
    found = mark(key_of(SIDES, SLOPE), {"length": four(math.sqrt(37**2 - 12.5**2))}).parts["length"].diagnosis
    assert found.step == "squares"
    assert found.says.endswith("by subtracting where you should add, in the step “Add the squares”.")


def test_earlier_answers_rule_a_slip_out_or_are_built_on():
    key, sine, cosine = key_of(SIDES, SLOPE), math.sin(math.radians(28)), math.cos(math.radians(28))
    by_subtracting = four(math.sqrt(37**2 - 12.5**2) * sine)
    assert "by subtracting" in told(key, by_subtracting)
    assert not told(key, four(LENGTH), by_subtracting)
    assert "sine, cosine and tangent" in told(key, "51.3", four(51.3 * cosine))
    assert "by stopping at the result of part 1" in told(key, four(LENGTH), four(LENGTH))


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (statistics.pstdev(DATA), "not by one fewer"),
        (statistics.variance(DATA), "without the square root"),
        (statistics.stdev([4, 8, 15, 16, 32, 42]), "with 23 copied as 32"),
    ],
)
def test_a_slip_inside_a_function_that_is_worked_by_hand(typed, words):
    assert words in told(key_of({"data": DATA}, {"s": "stdev(data)"}), four(typed))


def softmax(scores):
    return [round(math.exp(each) / sum(map(math.exp, scores)), 4) for each in scores]


def test_lists_and_matrices():
    key = key_of({"z": [1, 0.5, -2], "T": 0.4}, {"p": "softmax(z / T)"})
    first, second, third = softmax([2.5, 1.25, -5])
    assert "without dividing by 0.4" in told(key, softmax([1, 0.5, -2]))
    assert "in the wrong places" in told(key, [second, first, third])
    assert told(key, [first, 0.1357, third]) == "Your other entries look right, so look again at 0.1357."
    key = key_of({"A": [[1, 2], [3, 4]], "B": [[5, 6], [7, 9]]}, {"C": "A @ B"})
    assert "in the other order" in told(key, [[5 + 18, 10 + 24], [7 + 27, 14 + 36]])
    assert "entry by entry" in told(key, [[5, 12], [21, 36]])


def test_a_set_is_compared_in_any_order():
    key = key_of(SIDES, {"x": {"set": "[a + sqrt(b), a - sqrt(b)]", "ask": "Solve it."}})
    assert "without the square root" in told(key, "49.5, 24.5")


@pytest.mark.parametrize(
    ("step", "typed", "words"),
    [
        (
            {"formula": "derivative(sin(a * x) * x^n)"},
            "cos(3x)x^4 + 4x^3 sin(3x)",
            "without multiplying by 3",
        ),
        ({"formula": "derivative(sin(a * x) * x^n)"}, "3cos(3x)x^4", "a term of a sum left out"),
        ({"formula": "derivative(sin(a * x) * x^n)"}, "12cos(3x)x^3", "cos(3 × x) and x^3 look like right"),
        ({"formula": "(x + a) * (x - n)"}, "x^2 - 12", "without the middle terms"),
        ({"formula": "(x + a) * (x - n)"}, "x^2 - 9x - 12", "check the size and the sign of 9 × x"),
        ({"formula": "(x + a) * (x - n)"}, "x^2 - x + 17", "Check the constant term"),
        (
            {"formula": "a * x^(n + 1) / (n + 1)", "up_to": "constant"},
            "3x^5 + C",
            "without dividing by 5",
        ),
        ({"formula": "a * exp(n * x)"}, "7x + 1", None),
    ],
)
def test_formulas(step, typed, words):
    result = last_result(
        key_of({"a": 3, "n": 4}, {"f": step | {"variables": ["x"], "ask": "Find it."}}), typed
    )
    assert (result.verdict, result.score) == ("incorrect", 0)
    assert words in result.diagnosis.says if words else not result.diagnosis


@pytest.mark.parametrize(
    ("formula", "typed", "says"),
    [
        ("6 * 6 - 5 * 5", "6*6 - 6*2", "Your 6 × 6 looks like a right piece"),
        ("6 * 6 - 5 * 5", "6*6 - 6*2 = 24", "Your 6 × 6 looks like a right piece"),
        ("13 * 48 / choose(52, 5)", "37 * 29 / C(52,5)", "Your C(52, 5) looks like a right piece"),
        ("26^6 - 25^6", "25^6 / 26^6", "Look again at how they are put together"),
        ("26^6 - 25^6", "26^6 - 25^5", "check the 5 in 25^5"),
        ("0.05 / sqrt(0.16 / 200)", "50 - 40 / sqrt(32)", "check the brackets in 50 - 40/sqrt(32)"),
    ],
)
def test_the_right_pieces_of_an_expression(formula, typed, says):
    assert says in told(key_of({}, {"x": formula}), typed)


@pytest.mark.parametrize(
    "typed", ["26^4 * 5", "26^4 + 17*19", "456976 * 7 / 11", "26^4 - 1", "456975", "456977"]
)
def test_a_piece_that_is_the_whole_answer_is_never_called_right(typed):
    says = told(key_of({}, {"x": "26^4"}), typed)
    assert "26^4 look" not in says
    assert "456976" not in says


@pytest.mark.parametrize(
    ("formula", "typed"), [("a - 30", "8"), ("a - 30", "6"), ("2 * 3", "5"), ("41", "14"), ("a / 74", "0.25")]
)
def test_a_small_number_could_be_chance(formula, typed):
    assert not told(key_of(SIDES, {"x": formula}), typed)


def test_a_hidden_given_or_a_note_with_numbers_is_not_quoted():
    steps = {"root": {"is": "sqrt(a) * secret", "note": "This is {{ root }}."}, "x": "root / b"}
    says = told(key_of(SIDES | {"secret": 7.3}, steps, hidden=["secret"]), four(math.sqrt(37) / 12.5))
    assert says == "This looks like what you get with a factor left out, along the way."


def test_a_given_that_equals_the_answer_is_not_named():
    key = key_of({"a": 1234.5, "b": 7.7}, {"x": "a * b / b"})
    assert "1234.5" not in told(key, four(1)).replace(",", "") + told(key, four(7.7 / 7.7 / 1234.5))


def test_a_declared_mistake_keeps_its_own_words():
    mistakes = {"no_root": {"x": "a^2 + b^2", "say": "You forgot the root."}}
    result = last_result(key_of(SIDES, {"x": "sqrt(a^2 + b^2)"}, mistakes=mistakes), "1525.25")
    assert (result.mistake, result.diagnosis, result.slips) == ("no_root", None, ())


def test_a_right_answer_starts_no_search():
    key = key_of(SIDES, {"x": "a * normal_cdf(b / angle)"})
    with mock.patch.object(float_program.Program, "run", side_effect=AssertionError):
        # The second is from a printed table, which is found to be right only on a second look.
        for area in (statistics.NormalDist().cdf(12.5 / 28), 0.6736):
            assert last_result(key, four(37 * area)).verdict == "correct"


def test_the_search_is_bounded_by_a_count():
    givens = {f"g{each}": each + 2.5 for each in range(30)} | {
        "data": [each % 17 + 0.5 for each in range(150)]
    }
    long = " + ".join(f"g{each} * sqrt(g{29 - each})" for each in range(30))
    key = key_of(givens, {"s": {"is": long}, "x": "t_inv(0.975, s) * median(data * s)"})
    with (
        mock.patch.object(float_program, "calculate", wraps=float_program.calculate) as slow,
        mock.patch.object(candidates, "Candidate", wraps=candidates.Candidate) as made,
    ):
        assert last_result(key, "1234.5678").verdict == "incorrect"
    assert 0 < made.call_count <= candidates.MAX_CANDIDATES
    assert 0 < slow.call_count < 200


def test_simulated_slips_are_named_and_noise_is_not():
    dice, counts = random.Random(1), Counter()
    steps = {"energy": {"is": "mass * speed^2 / 2"}, "x": "sqrt(energy / stiffness)"}
    problem = problem_of({"mass": 1, "speed": 1, "stiffness": 1}, steps)
    for _ in range(60):
        m, v, k = dice.randrange(21, 99) / 10, dice.randrange(11, 40), dice.randrange(41, 95)
        key, right = (
            Key(problem, Variant({"mass": m, "speed": v, "stiffness": k})),
            math.sqrt(m * v * v / 2 / k),
        )
        slips = {
            "without the square root": right**2,
            "without dividing by 2": math.sqrt(m * v * v / k),
            f"without squaring {v}": math.sqrt(m * v / 2 / k),
            "dividing the wrong way round": 1 / right,
        }
        counts["named"] += sum(words in told(key, four(typed)) for words, typed in slips.items())
        for places in (0, 1, 2, 4):
            counts["false"] += bool(told(key, f"{right * dice.uniform(0.3, 3):.{places}f}"))
    assert counts["named"] >= 0.95 * 240
    assert counts["false"] <= 0.03 * 240


def test_no_shipped_part_is_told_its_answer_or_an_id():
    dice, diagnosed = random.Random(2), 0
    for problem in Catalog().problems.values():
        key = Drawer.for_seed(3).key(problem)
        for part in parts_of(key):
            if part.kind == "number":
                right = float(part.numbers[0].value)
                typed = dice.choice([right**2, right * 2, right / 10])
                result = mark(key, {part.name: f"{typed:.6f}"}).parts[part.name]
                says = result.diagnosis.says if result.diagnosis else ""
                diagnosed += bool(says)
                assert part.shown_answer not in re.findall(r"[\d.]*\d", re.sub(r"part \d", "", says))
                assert "_" not in says
    assert diagnosed > 40


def test_odd_answers_never_break_the_search():
    """A fault in it would only warn, and the tests' settings turn that warning into an error."""
    dice, odd = random.Random(4), ["1e300", "1e-300", "170!", "0", "-1", "2^1000 / 3", "1/0 = 3", "5%"]
    for problem in Catalog().problems.values():
        key = Drawer.for_seed(1).key(problem)
        answers = {
            part.name: re.sub(
                r"\d+\.?\d*", lambda number: dice.choice([number[0], "7", *odd]), part.shown_answer
            )
            for part in parts_of(key)
            if not part.starter
        }
        assert mark(key, answers).max_score == key.graph.total_points


def test_every_rule_has_wording_with_a_gap_for_each_operand():
    for rules in operation_edits._rules_by_operation().values():
        for _, change in rules:
            assert not change.about or KINDS[change.kind].specific.count("{}") == len(change.about)


@pytest.mark.parametrize(
    "source",
    [
        "(A + B) @ transpose(C) * 2",
        "[a, -b^2, at(c, [1, 2])]",
        "a if unit == 'kg' else a - (b - -1)",
        "(-a)^2 / (b * c)",
    ],
)
def test_a_formula_is_printed_as_an_author_could_type_it(source):
    assert parse(edits.as_source(parse(source))) == parse(source)
