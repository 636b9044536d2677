"""Draws a bank of different variants of each problem, for a quiz to pick from."""

import json
from collections.abc import Container, Mapping
from itertools import count

from workings.generators.draw import Drawer
from workings.generators.handouts.sheet import Question
from workings.solutions.definition.catalog import Problem
from workings.solutions.variant import Variant

# A problem that gives nothing new this many times running is taken to have no more variants.
_MAX_REPEATS = 40


def numbers_of(problem: Problem, variant: Variant) -> str:
    """A variant's identity, which ignores the order of its options."""
    return json.dumps([problem.id, variant.givens, variant.shared], sort_keys=True)


def draw_banks(
    problems: Mapping[int, Problem], source: tuple[str, ...], decimals: int, size: int, taken: Container[str]
) -> dict[int, list[Question]]:
    """Up to `size` for each problem, none with numbers that are `taken`, as `numbers_of` gives them."""
    banks: dict[int, dict[str, Question]] = {number: {} for number in problems}
    last_new = dict.fromkeys(problems, 0)
    for turn in count():
        wanting = [each for each in banks if len(banks[each]) < size and turn - last_new[each] < _MAX_REPEATS]
        if not wanting:
            break
        drawer = Drawer((*source, turn), decimals)
        for number in wanting:
            key = drawer.key(problems[number])
            numbers = numbers_of(key.problem, key.variant)
            # A problem with no random givens varies only in the order of its options, which students may
            # share.
            is_common = all(each.formula for each in key.graph.givens.values())
            name = json.dumps(key.variant.orders) if is_common else numbers
            if name not in banks[number] and (is_common or numbers not in taken):
                banks[number][name], last_new[number] = Question(number, key), turn
    return {number: list(bank.values()) for number, bank in banks.items()}
