"""Students with their own arithmetic work every numeric problem, and the marks must be fair to them.

FAIRNESS_SEEDS=1000 makes this a long sweep. Add `-s` to see how many sheets each test marked.
"""

import os
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from functools import cache
from itertools import product

import pytest
from oracle.calculator import Row, listed, ln, log10
from oracle.methods import METHODS, work
from oracle.student import CUT, EXACT, ROUND, Student

from workings.autograder.diagnosis.mistake_messages import plainly
from workings.autograder.marking.engine import mark
from workings.generators.draw import Drawer
from workings.solutions.definition.catalog import Catalog
from workings.solutions.parts import parts_of

CATALOG = Catalog()
SEEDS = range(int(os.environ.get("FAIRNESS_SEEDS", 8)))
CREDITED = ("correct", "follow_through")

STEP_BY_STEP = [
    EXACT,
    *(Student(decimals, mode) for decimals in (4, 5, 6) for mode in (ROUND, CUT)),
    *(Student(mode=mode, keeps_to_asked_places=True) for mode in (ROUND, CUT)),
    *(Student(mode=mode, keeps_to_asked_places=True, carries_digits=True) for mode in (ROUND, CUT)),
    *(Student(whim=whim, keeps_to_asked_places=whim % 2 == 0) for whim in range(4)),
]
HONEST = [
    *STEP_BY_STEP,
    *(Student(mode=mode, changes_base_with=key) for mode in (ROUND, CUT) for key in (ln, log10)),
    *(Student(whim=whim, changes_base_with=log10) for whim in range(4, 8)),
    *(Student(mode=mode, takes_other_route=True) for mode in (ROUND, CUT)),
]
# These mistakes put down a bare 1, from which nothing is left to work out.
TRIVIAL = {("temperature-17", "skipped_temperature"), ("temperature-27", "ignored_tie")}

every_problem = pytest.mark.parametrize("problem", METHODS)


@cache
def drawer(seed):
    return Drawer.for_book() if seed == "book" else Drawer.for_seed(seed)


def variants(problem, book=True):
    for seed in [*(["book"] if book else []), *SEEDS]:
        yield seed, drawer(seed).key(CATALOG.problem(problem))


def habits(seed):
    """A different way of rounding for each seed."""
    return Student() if seed == "book" else STEP_BY_STEP[2 * seed % len(STEP_BY_STEP)]


def honest_pages(problem, key):
    """Every honest student, and those who start from the far ends of what a measured given could be."""
    givens = key.variant.givens
    yield from (work(problem, givens, student) for student in HONEST)
    halves = {
        name: Decimal(5).scaleb(-given.places - 1)
        for name, given in key.problem.definition.givens.items()
        if given.measured
    }
    for signs in product((-1, 1), repeat=len(halves)) if halves else ():
        moved = {
            name: _moved(givens[name], sign * halves[name]) for name, sign in zip(halves, signs, strict=True)
        }
        yield work(problem, givens | moved, Student(mode=CUT))


def _moved(given, amount):
    return (
        [_moved(each, amount) for each in given] if isinstance(given, list) else Decimal(str(given)) + amount
    )


@pytest.fixture(scope="module")
def tally():
    counts = Counter()
    yield counts
    print(f"\n{dict(counts)}")


def test_every_numeric_part_is_worked_by_hand():
    # The data set's numbers come from a table, so test_data.py works every part of it in pandas.
    for problem in (each for each in CATALOG.problems.values() if each.set.name != "data"):
        key = drawer("book").key(problem)
        numeric = {part.name for part in parts_of(key) if part.kind in ("number", "numbers")}
        by_hand = work(problem.id, key.variant.givens, EXACT).answers if problem.id in METHODS else {}
        assert set(by_hand) == numeric, problem.id


@every_problem
def test_every_declared_mistake_is_made_by_hand(problem):
    key = drawer("book").key(CATALOG.problem(problem))
    mistakes = key.problem.definition.mistakes
    others = {part.name for part in parts_of(key) if part.kind not in ("number", "numbers")}
    numeric = {name for name, each in mistakes.items() if each.changes.keys() - others}
    assert numeric <= work(problem, key.variant.givens, EXACT).known_mistakes


@every_problem
def test_honest_rounding_is_always_correct(problem, tally):
    for seed, key in variants(problem):
        for page in honest_pages(problem, key):
            answers = page.answers
            parts = mark(key, answers).parts
            assert {name: parts[name].verdict for name in answers} == dict.fromkeys(answers, "correct"), (
                seed, page.student, answers,
            )  # fmt: skip
            tally["honest"] += 1


def mistaken_pages(problem, seed, key):
    """Each mistake's page, with the parts at which it gives a different answer."""
    givens = key.variant.givens
    right = work(problem, givens, EXACT).written
    for mistake in key.problem.definition.mistakes:
        wrong = work(problem, givens, replace(EXACT, mistake=mistake))
        differing = [
            name for name, value in wrong.written.items() if _differs(value, right[name], wrong.units[name])
        ]
        if differing:
            yield mistake, work(problem, givens, replace(habits(seed), mistake=mistake)), differing


def _differs(one, other, unit):
    return any(abs(a - b) > unit / 10**6 for a, b in zip(listed(one), listed(other), strict=True))


def is_named(key, mistake, parts, name):
    result = parts[name]
    # Where entries earn their share, a mistake loses only those that it spoils.
    loses = result.score < result.max_score if key.graph.steps[name].partial else result.score == 0
    said = plainly(key, key.graph.advice[mistake].say)
    return result.verdict == "mistake" and loses and said in result.message


@every_problem
def test_a_declared_mistake_is_named_where_it_first_shows_and_then_followed_through(problem, tally):
    for seed, key in variants(problem):
        for mistake, page, differing in mistaken_pages(problem, seed, key):
            parts = mark(key, page.answers).parts
            case = seed, mistake, page.answers
            assert is_named(key, mistake, parts, differing[0]), case
            for name in page.answers.keys() - {differing[0]}:
                if name not in differing:
                    assert parts[name].verdict in CREDITED, (name, case)
                elif (problem, mistake) in TRIVIAL:
                    assert is_named(key, mistake, parts, name), (name, case)
                elif name in page.slipped_at:
                    assert parts[name].verdict == "follow_through" or is_named(key, mistake, parts, name), (
                        name,
                        case,
                    )
                else:
                    assert parts[name].verdict in CREDITED, (name, case)
            tally["mistaken"] += 1
            tally["named second"] += parts[differing[0]].mistake != mistake


@every_problem
def test_a_declared_mistake_is_named_from_the_final_part_alone(problem, tally):
    for seed, key in variants(problem):
        for mistake, page, differing in mistaken_pages(problem, seed, key):
            if (final := differing[-1]) in page.answers:
                parts = mark(key, {final: page.answers[final]}).parts
                assert is_named(key, mistake, parts, final), (seed, mistake, page.answers[final])
                tally["final part alone"] += 1


@pytest.mark.slow
@every_problem
def test_a_mistyped_digit_costs_one_mark(problem, tally, no_diagnosis):
    for seed, key in variants(problem):
        for step in work(problem, key.variant.givens, EXACT).steps:
            page = work(problem, key.variant.givens, replace(habits(seed), mistypes=step))
            if step in page.written and is_trivial(page.written[step]):
                continue
            parts = mark(key, page.answers).parts
            lost = [name for name in page.answers if parts[name].verdict not in CREDITED]
            # A slip in a step that is not asked for can be too small to show.
            assert lost == [step] if step in page.answers else len(lost) <= 1, (seed, step, page.answers)
            tally["mistyped"] += 1


def is_trivial(written):
    return set(listed(written)) <= {0, 1, -1} or (isinstance(written, Row) and len(set(written)) == 1)
