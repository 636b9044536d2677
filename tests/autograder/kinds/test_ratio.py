"""Ratios, up to a common factor."""

import math
import random

import pytest

from workings.autograder.marking.engine import mark

LOWEST = r"7:32|7 : 32|7 to 32|(7:32)|7/32|7, 32|14:64 = 7:32|a:b = 7:32|The ratio is 7:32.|$7 \colon 32$"
LOWEST += "|7\u223632"
EQUAL = "14:64|3.5 : 16|1 : 32/7|1/32 : 1/7|1 : 4.57|1:4,57|1 : 4.5714|0.219 : 1|0.218 : 1|0.21875:1|-7:-32"
OTHERS = {
    "reversed_ratio": "32:7|64 to 14|4.57 : 1",
    "part_to_whole": "7:39|32:39",
    "part_to_part": "7:25",
    "incorrect": "7:33|1:4|1:5|2:9|1 : 4.58|1 : 4.56|100:457|0:0|7:0|-7:32|7000001:32000000",
    "unreadable": "7|0.21875|7:|7:32:39|7 cm : 32 m|a:b|7::32|1:inf|1 : 10^10^10",
}


def test_spellings(question):
    question("ratio: [14, 64]").check({"correct": f"{LOWEST}|{EQUAL}", "imprecise": "1 : 4.6", **OTHERS})
    for lowest in (
        question("ratio: [14, 64], form: lowest_terms"),
        question("ratio: [14, 64]", "Simplify it."),
    ):
        lowest.check({"correct": LOWEST, "wrong_form": EQUAL, **OTHERS})
        assert (lowest.part().answer, lowest.verdict([7, 32])) == ("7 : 32", "correct")


def test_the_question_may_ask_for_a_term_of_1(question):
    written = question("ratio: [14, 64], places: 3", "Give it in the form $1 : n$.")
    written.check({"correct": "1 : 4.571|1 : 32/7", "imprecise": "1 : 4.57", "wrong_form": "7:32"})
    assert written.part().answer == "1 : 4.571"
    assert written.part().form.startswith("a ratio 1 : n,")
    question("ratio: [1000, 3]", "As n : 1.").check({"correct": "333 : 1|333.3 : 1", "incorrect": "334 : 1"})


def test_three_terms_and_terms_that_are_not_whole(question):
    question("ratio: [1 / 2, 1 / 3, 1.25]").check(
        {"correct": "6:4:15|1.5 : 1 : 3.75", "reversed_ratio": "15:4:6", "wrong_order": "4:6:15"}
    )
    question('ratio: "[3, sqrt(18)]"').check(
        {"correct": "1 : √2|1 : 1.41|√2 : 2", "incorrect": "2:3|1 : 1.43"}
    )


def test_follow_through_and_mistakes(problem):
    written = problem("""
steps:
  blue: {is: 78 - 14, places: 0, ask: a}
  x: {ratio: [14, blue], ask: a}
  y: {is: "390 * x[1] / sum(x)", ask: a}
mistakes: {added: {blue: 78 + 14, say: s}}
""")
    assert (written.verdict("7:31", blue=62), written.verdict("7:46")) == ("follow_through", "added")
    for ratio, share, verdict in [
        ("32:7", 320, "follow_through"),
        ("1 : 4.57", 390 / 5.57, "correct"),
        ("1 : 4.57", 70, "correct"),
        ("7:32", 390 / 5.57, "incorrect"),
    ]:
        assert mark(written.key, {"x": ratio, "y": share}).parts["y"].verdict == verdict


@pytest.mark.parametrize("seed", range(15))
def test_a_multiple_is_right_and_a_neighbour_is_not(question, seed):
    dice = random.Random(seed)
    terms = [dice.randint(1, 10 ** dice.randint(1, 6)) for _ in range(dice.randint(2, 4))]
    written, common = question(f"ratio: {terms}"), math.gcd(*terms)
    rounded = " : ".join(["1", *(f"{each / terms[0]:#.3g}" for each in terms[1:])])
    for right in ([each // common * 3 for each in terms], rounded, written.part().answer):
        assert written.verdict(right) == "correct", right
    assert written.marked([terms[0] * 7 + 1, *(each * 7 for each in terms[1:])]).score == 0
