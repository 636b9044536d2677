"""Draws one student's sheet: which problems of each pool, and their numbers."""

import json
from collections.abc import Iterator

from workings.common.times import now
from workings.errors import DefinitionError, WorkingsError, counted
from workings.generators.dice import Dice
from workings.generators.draw import Drawer
from workings.solutions.definition.catalog import Problem
from workings.solutions.definition.files import DATA_SEED
from workings.solutions.key import Key
from workings.solutions.language.rounding import DEFAULT_DECIMALS
from workings.solutions.parts import parts_of
from workings.store.assignment import Assignment
from workings.store.records import Issued
from workings.store.secret import sheet_code

_MAX_DRAWS_OF_DATA = 5


def draw(assignment: Assignment, secret: str, student: str, issue: int) -> Issued:
    blank = Issued(code="", student=student, issue=issue, issued_at=now(), givens={}, orders={}, shared={})
    sheet = fitted(assignment, secret, blank)
    # The problems are in the code, so a handout from before --start-over is not taken for a new one.
    subject = json.dumps([assignment.id, student, issue, list(sheet.givens.values())])
    return sheet.model_copy(update={"code": sheet_code(secret, subject)})


def fitted(assignment: Assignment, secret: str, sheet: Issued) -> Issued:
    """The sheet with the assignment's present problems. Those that it has already keep their numbers."""
    source = ("student", secret, assignment.id, sheet.student, sheet.issue)
    problems = _problems_for(assignment, source, sheet)
    givens = {each.id: sheet.givens.get(each.id, {}) for each in problems}
    orders = {id_: each for id_, each in sheet.orders.items() if id_ in givens}
    stored = {id_: each for id_, each in sheet.stored.items() if id_ in givens}
    kept_blocks = {each.block for each in problems if each.id in sheet.givens}
    shared = {block: each for block, each in sheet.shared.items() if block in kept_blocks}
    added = [each for each in problems if each.id not in sheet.givens]
    for key in _keys(added, source, assignment.contents.decimals, sheet):
        problem, variant = key.problem, key.variant_to_store
        if variant.stored:
            stored[problem.id] = dict(variant.stored)
        givens[problem.id] = variant.givens
        if variant.orders:
            orders[problem.id] = variant.orders
        if variant.shared and shared.setdefault(problem.block, variant.shared) != variant.shared:
            raise WorkingsError(
                f"{problem.id} shares its numbers with problems that are on the sheets already, and would "
                "need other numbers for them. Put it in another assignment."
            )
    return sheet.model_copy(update={"givens": givens, "orders": orders, "shared": shared, "stored": stored})


def _problems_for(assignment: Assignment, source: tuple[str | int, ...], sheet: Issued) -> list[Problem]:
    left_out: set[int] = set()
    for pool in assignment.contents.pools:
        shuffled = Dice(*source, "pool", *pool.numbers).shuffled(pool.numbers)
        # What a student has been working on stays theirs.
        shuffled.sort(key=lambda number: assignment.problems[number].id not in sheet.givens)
        left_out.update(shuffled[pool.pick :])
    return [each for number, each in assignment.problems.items() if number not in left_out]


def _keys(problems: list[Problem], source: tuple[str | int, ...], decimals: int, sheet: Issued) -> list[Key]:
    """One seed draws all of a sheet's data. If the data cannot be marked fairly, another seed is tried."""
    for seed in _data_seeds(source, sheet):
        drawer = Drawer(source, decimals, data_seed=seed)
        keys = [_key(drawer, each) for each in problems]
        # A problem in Python settles for an unfair draw once it has turned several down.
        doubtful = (x for x in keys if DATA_SEED in x.variant.givens and drawer.rejections.get(x.problem))
        if not any(part.unfairness() for key in doubtful for part in parts_of(key)):
            break
    return keys


def _data_seeds(source: tuple[str | int, ...], sheet: Issued) -> Iterator[int | None]:
    """Data that has been handed out stays as it is."""
    kept = next((each[DATA_SEED] for each in sheet.givens.values() if DATA_SEED in each), None)
    if isinstance(kept, int):
        yield kept
    else:
        yield None
        yield from (Dice(*source, "files", turn).below(10**12) for turn in range(1, _MAX_DRAWS_OF_DATA))


def _key(drawer: Drawer, problem: Problem) -> Key:
    try:
        return drawer.key(problem)
    except DefinitionError:
        if drawer.decimals >= DEFAULT_DECIMALS:
            raise
        # If this fails too, the fault is in the problem and not in the decimals.
        Drawer(drawer.source).key(problem)
        raise WorkingsError(
            f"{problem.id} cannot be marked fairly with {counted(drawer.decimals, 'decimal')} in each step. "
            "Ask for more decimals, or leave that problem out.",
            remedy="--decimals sets them.",
        ) from None
