"""Draws the inputs that a student's function is called on, and works out the key for each."""

import secrets
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from workings.autograder.kinds.function.fields import PythonFunction
from workings.generators.certify import Rejected
from workings.generators.dice import Dice
from workings.generators.draw import Drawer
from workings.generators.givens import draw_givens
from workings.solutions.definition.catalog import Problem
from workings.solutions.definition.fields import Datum
from workings.solutions.definition.givens import Drawn
from workings.solutions.key import Key
from workings.solutions.language.evaluate import calculate
from workings.solutions.language.quantity import Undefined, single
from workings.solutions.language.shapes import items

Inputs = dict[str, Datum]

DRAWS = 20
# A class's inputs come from this many variants, so that each is drawn and certified only once.
_POOL = 200
# The secret is new in each run and is never stored, so that no student can foresee the inputs.
_SECRET = secrets.token_hex()
_NUDGE = 1e-11


def draw_inputs(problem: Problem, step: PythonFunction) -> list[Inputs]:
    """The author's cases, and then fresh draws."""
    found: list[Inputs] = step.fixed_inputs
    for number in secrets.SystemRandom().sample(range(_POOL), DRAWS):
        if (inputs := {name: _pooled(problem, number)[name] for name in step.inputs}) not in found:
            found.append(inputs)
    return found


@lru_cache(maxsize=64 * _POOL)
def _pooled(problem: Problem, number: int) -> Inputs:
    return Drawer(("calls", _SECRET, number)).key(problem).variant.givens


def key_at(key: Key, inputs: Mapping[str, Datum]) -> Key:
    """The student's own key with these inputs in place of their own. Raises Undefined if there is none."""
    definition, variant = key.graph.definition, key.variant
    held = {name: variant.givens[name] for name, given in definition.givens.items() if not given.formula}
    # Every random given is fixed as a book value, so drawing only recomputes those that have a formula.
    fixed = {
        name: given.model_copy(update={"book": inputs.get(name, held.get(name))})
        for name, given in definition.givens.items()
    }
    try:
        givens = draw_givens(Drawn.model_construct(givens=fixed), Dice(), key.givens.values, book=True)
    except Rejected as rejected:
        raise Undefined(rejected.rule) from None
    return Key(key.problem, replace(variant, givens=givens), key.decimals, key.convention)


def meets_requirements(key: Key) -> bool:
    conditions = (calculate(each, key.givens.values) for each in key.graph.definition.require)
    return all(single(each).value for condition in conditions for each in items(condition))


def nearby(inputs: Inputs) -> Iterator[Inputs]:
    """The inputs with each decimal nudged up and then down, as float error might move it."""
    for name, datum in inputs.items():
        for factor in (1 + _NUDGE, 1 - _NUDGE):
            if (moved := _scaled(datum, factor)) != datum:
                yield inputs | {name: moved}


def _scaled(datum: Datum, factor: float) -> Datum:
    if isinstance(datum, list):
        return [_scaled(each, factor) for each in datum]
    if isinstance(datum, dict):
        return {field: _scaled(each, factor) for field, each in datum.items()}
    return datum * factor if isinstance(datum, float) else datum
