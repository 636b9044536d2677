"""Hands the freehand student's work to the engine. This is the only module here that imports workings."""

from contextlib import suppress
from pathlib import Path

from oracle.formulas import Term, Unknown, rounded
from oracle.freehand import BREAKDOWNS, Problem, altered, near_misses, places_asked
from workings.autograder.marking.engine import mark
from workings.solutions.definition.catalog import Catalog, ProblemSet
from workings.solutions.graph import graph_of
from workings.solutions.parts import parts_of

NEWCOMER = ProblemSet.from_folder(Path(__file__).parent / "newcomer")
# The freehand student has a calculator, and cannot work a step in Python.
PROBLEMS = [each for each in (*Catalog().problems.values(), *NEWCOMER.problems) if not graph_of(each).code]
# A miss by this many units of the last place, or fewer, cannot be told from rounding.
NEAR = 3
WRONG_KEYS = [
    lambda x: x * x,
    lambda x: Term("sqrt", Term("abs", x)),
    lambda x: 1 / x,
    lambda x: x / 2,
    lambda x: 1 - x,
]


def as_student_sees(key, source=None):
    """None for a problem with no numbers to find, or one that is beyond the student."""
    with suppress(Unknown):
        printed = {part.name: part.form for part in parts_of(key)}
        problem = Problem(source or source_of(key.problem), key.variant.givens, key.variant.shared, printed)
        return problem if problem.exact else None
    return None


def source_of(problem):
    return problem.set.files[problem.path.name]


def refused(key, answers):
    """The parts that are not marked correct."""
    parts = mark(key, answers).parts
    return [name for name in answers if parts[name].verdict != "correct"]


def earns_credit(key, name, attempt):
    """Given alone, as it would otherwise follow through."""
    return bool(mark(key, {name: attempt.answers[name]}).parts[name].score)


def last_changed(problem, steps, units):
    """The last part whose exact value these steps move by more than so many units of its last place."""
    changed = [
        name
        for name, right in problem.exact.items()
        if len(found := [each.value for each in steps[name][1]]) == len(right)
        and problem.units_off(name, found) > units
    ]
    return changed[-1] if changed else None


def wrong_attempts(problem, ways, dice, units):
    """For each wrong way that changes an answer: its label, the last part changed, and an attempt."""
    for label, make in ways:
        # Where the working breaks down, the student has no answer.
        with suppress(*BREAKDOWNS):
            if name := last_changed(problem, steps := make(), units):
                # A table can give a wrong method the very entry that a right one has.
                yield label, name, problem.attempt(dice, steps, with_tables=0)


def declared(problem, dice):
    ways = [(name, lambda steps=steps: steps) for name, steps in problem.mistakes()]
    return wrong_attempts(problem, ways, dice, 1e-6)


def slips(problem, dice):
    for label, name, attempt in wrong_attempts(problem, near_misses(problem, dice), dice, NEAR):
        if problem.units_off(name, attempt.numbers[name]) > NEAR:
            yield label, name, attempt


def after_a_slip(problem, dice):
    """One part is wrong for no reason, and the rest follow honestly. Yields it with the later parts."""
    *earlier, _ = names = list(problem.exact)
    for position, name in enumerate(earlier):
        settings, (wrong, *_) = problem.steps[name]
        number = rounded(wrong.value * dice.uniform(0.7, 0.95), places_asked(settings, wrong.value))
        if settings.get("places") != "0" and abs(number) not in (0, 1):
            with suppress(*BREAKDOWNS):
                steps = altered(
                    problem.steps, {wrong: lambda _, number=number: Term("step", number, value=number)}
                )
                yield problem.attempt(dice, steps), names[position + 1 :]


def uncredited(key, attempt, names):
    parts = mark(key, attempt.answers).parts
    return [name for name in names if parts[name].verdict not in ("correct", "follow_through")]


def wrong_keys(problem, dice):
    """One step's result is squared, rooted, inverted, halved or taken from 1."""
    press = dice.choice(WRONG_KEYS)

    def pressed(inner):
        return Term("step", press(inner), value=press(inner).value)

    ways = [
        (name, lambda terms=terms: altered(problem.steps, dict.fromkeys(terms, pressed)))
        for name, (_, terms) in problem.steps.items()
    ]
    return wrong_attempts(problem, ways, dice, NEAR)
