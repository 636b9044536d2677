"""Telling a sheet that was worked from someone else's numbers from one with honest slips."""

from random import Random

import pytest
from oracle.methods import METHODS
from oracle.sheets import careful, invented_chain, with_a_slip

from workings.autograder.marking.borrowed_numbers import judge_sheet
from workings.autograder.marking.sheet_result import mark_sheet
from workings.generators.draw import Drawer
from workings.generators.handouts.sheet import Question, Sheet
from workings.solutions.definition.catalog import Catalog

PROBLEMS = {each.number: each for each in Catalog().set("temperature").problems}
SOFTMAX, WHOLE = [4, 5, 6], list(PROBLEMS)
CHAIN_MARKS = tuple(f"q{number}_{part}" for number in SOFTMAX for part in ("exps", "total", "p"))


def worked(drawer, numbers, method=careful):
    return {
        number: method(PROBLEMS[number].id, drawer.key(PROBLEMS[number]).variant.givens)
        for number in numbers
        if PROBLEMS[number].id in METHODS
    }


def marked(drawer, numbers, work):
    sheet = Sheet([Question(number, drawer.key(PROBLEMS[number])) for number in numbers])
    answers = {f"q{number}_{name}": each for number in work for name, each in work[number].items()}
    return mark_sheet(sheet, answers)


def followed(sheet):
    return tuple(each.variable for each in sheet.parts if each.result.verdict == "follow_through")


def softmax_from(*scaled):
    return careful("temperature-04", {"scores": list(scaled), "T": 1})


@pytest.mark.parametrize("numbers", [SOFTMAX, WHOLE])
@pytest.mark.parametrize("source", [Drawer.for_seed(77), Drawer.for_book()])
def test_anothers_answers_wait(numbers, source):
    sheet = marked(Drawer.for_seed(1), numbers, worked(source, numbers))
    assert len(followed(sheet)) >= 8
    assert judge_sheet(sheet).waiting == followed(sheet)


@pytest.mark.parametrize("numbers", [SOFTMAX, WHOLE])
def test_an_invented_chain_waits_for_everyone_who_pastes_it(numbers):
    chain = invented_chain(Random(5))
    for seed in range(10):
        own = Drawer.for_seed(seed)
        found = judge_sheet(marked(own, numbers, worked(own, numbers) | dict.fromkeys(SOFTMAX, chain)))
        assert found.waiting == CHAIN_MARKS
        assert found.note.startswith("Problems 4, 5 and 6 seem to start from numbers that are not on this")


def test_a_problem_that_starts_from_the_students_own_numbers_keeps_its_marks():
    work = dict.fromkeys(SOFTMAX, softmax_from(3.7, 2.9))
    work[8] = {"log10_x": "1.3010", "log10_2": "0.5", "log2_x": "2.602"}
    sheet = marked(Drawer.for_book(), [*SOFTMAX, 8], work)
    assert "q8_log2_x" in followed(sheet)
    assert judge_sheet(sheet).waiting == CHAIN_MARKS


# The book's divided scores are 1, 0 and 2, 0 and 0.5, 0.
@pytest.mark.parametrize(
    "starts",
    [
        [(1.7, 0), (2.9, 0), (0.8, 0)],
        [(1.3, 0.3), (2.3, 0.3), (0.8, 0.3)],
        [(3.7, 2.9), (2, 0.4), (2.6, 1.4)],
    ],
    ids=["one entry", "one offset", "only two strange"],
)
def test_a_slip_at_the_start_of_every_problem_keeps_its_marks(starts):
    work = {number: softmax_from(*start) for number, start in zip(SOFTMAX, starts, strict=True)}
    sheet = marked(Drawer.for_book(), SOFTMAX, work)
    assert len(followed(sheet)) >= 6
    assert judge_sheet(sheet) is None


def test_honest_students_with_five_slips_keep_their_marks():
    marks = 0
    for seed in range(25):
        own, random = Drawer.for_seed(seed), Random(seed)
        slips = worked(own, random.sample(range(3, 19), 5), lambda *given, r=random: with_a_slip(*given, r))
        sheet = marked(own, WHOLE, worked(own, WHOLE) | slips)
        marks += len(followed(sheet))
        assert judge_sheet(sheet) is None
    assert marks > 25
