"""A student who rewrites formulas and rounds anywhere. benchmarks/fairness.py is the long run of this."""

from functools import cache
from random import Random

import pytest
from oracle import trials
from oracle.freehand import places_asked, terms_in, typed

from workings.generators.draw import Drawer
from workings.solutions.ranges.allowance import RoundingAllowance

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_diagnosis")]

SEEDS, ATTEMPTS = range(2), 40
drawer = cache(Drawer.for_seed)


@cache
def worked(definition):
    """Each variant that the student can work, with their attempts at it."""
    dice, keys = Random(definition.id), [drawer(seed).key(definition) for seed in SEEDS]
    return [
        (key, problem, [problem.attempt(dice) for _ in range(ATTEMPTS)])
        for key in keys
        if (problem := trials.as_student_sees(key))
    ]


def everything():
    return [variant for definition in trials.PROBLEMS for variant in worked(definition)]


def test_honest_work_is_accepted():
    outcomes = [
        (key.problem.id, attempt.answers, trials.refused(key, attempt.answers))
        for key, _, attempts in everything()
        for attempt in attempts
    ]
    refused = [each for each in outcomes if each[-1]]
    assert len(outcomes) >= 47 * len(SEEDS) * ATTEMPTS
    assert len(refused) <= len(outcomes) / 500, refused


def test_no_declared_mistake_earns_credit_however_it_is_rounded():
    dice = Random(0)
    outcomes = {
        (key.problem.id, str(key.variant.givens), mistake): trials.earns_credit(key, name, attempt)
        for key, problem, _ in everything()
        for mistake, name, attempt in trials.declared(problem, dice)
    }
    assert len(outcomes) > 300
    assert [case for case, is_credited in outcomes.items() if is_credited] == []


def test_near_misses_are_refused():
    dice = Random(0)
    credited = [
        trials.earns_credit(key, name, attempt)
        for key, problem, _ in everything() * 3
        for _, name, attempt in trials.slips(problem, dice)
    ]
    assert len(credited) > 400
    assert sum(credited) < 0.02 * len(credited)


def probes(definition):
    """Whether answers a little beyond every attempt, and beyond the stated margin, are refused."""
    for key, problem, attempts in worked(definition):
        for name, exact in problem.exact.items():
            settings, terms = problem.steps[name]
            places = places_asked(settings, exact[0])
            unit, errors = 10.0**-places, [attempt.numbers[name][0] - exact[0] for attempt in attempts]
            if not places or "tolerance" in settings or max(map(abs, errors)) < unit / 1000:
                continue
            operations = [
                each for each in terms_in(terms[:1]) if each.parts and each.op not in ("step", "neg")
            ]
            for sign in (-1, 1):
                reach = max(1.5 * max(sign * error for error in errors), 3 * unit * (len(operations) > 1))
                answer = typed(
                    [exact[0] + sign * (reach + unit / 20), *exact[1:]], [places + 4] * len(exact), settings
                )
                yield bool(trials.refused(key, {name: answer}))


def is_tight(definition):
    refused = list(probes(definition))
    return sum(refused) >= len(refused) / 4


def test_ranges_are_little_wider_than_honest_work_reaches():
    loose = [each.id for each in trials.PROBLEMS if not is_tight(each)]
    assert len(loose) <= len(everything()) / len(SEEDS) / 4, loose


def test_doubling_every_range_would_show_on_most_problems(monkeypatch):
    tight, holds = list(filter(is_tight, trials.PROBLEMS)), RoundingAllowance.holds

    def doubled(allowance, numbers, with_margin=True):
        halfway = [
            (number + float(each.value)) / 2 for number, each in zip(numbers, allowance.coarse, strict=False)
        ]
        return holds(allowance, halfway, with_margin)

    monkeypatch.setattr(RoundingAllowance, "holds", doubled)
    assert sum(not is_tight(each) for each in tight) > len(everything()) / len(SEEDS) / 2
