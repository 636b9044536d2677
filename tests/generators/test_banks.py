"""Drawing banks of variants for a quiz."""

from pathlib import Path

from workings.generators.quiz_banks import draw_banks, numbers_of
from workings.solutions.definition.catalog import ProblemSet
from workings.solutions.variant import Variant


def problem(text):
    return ProblemSet("sums", Path("sums"), {"sums-01.yaml": f"title: T\n{text}".encode()}).problems[0]


def test_a_bank_has_no_twins_and_no_numbers_that_are_taken():
    few = problem(
        "givens: {n: {from: 11, to: 16}}\nstatement: Take {{ n }}.\nsteps: {x: {is: 3 * n, ask: Treble it.}}"
    )
    taken = {numbers_of(few, Variant({"n": each}, {}, {})) for each in (11, 13)}
    bank = draw_banks({1: few}, ("test",), 4, 20, taken)[1]
    assert sorted(each.key.variant.givens["n"] for each in bank) == [12, 14, 15, 16]


def test_a_problem_without_numbers_is_nobodys_own():
    fixed = problem(
        "statement: S\nsteps: {x: {ask: Pick., options: {a: {text: A, right: true}, b: {text: B}}}}"
    )
    assert len(draw_banks({1: fixed}, ("test",), 4, 20, {numbers_of(fixed, Variant({}, {}, {}))})[1]) == 2
