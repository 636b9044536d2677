"""Takes out of worked solutions, hints and results whatever would show the answer to a withheld part."""

import re
from collections.abc import Collection
from dataclasses import replace
from decimal import Decimal

from workings.autograder.marking.results import PartResult, Verdict
from workings.solutions.graph import Graph
from workings.solutions.key import Key
from workings.solutions.language.quantity import as_float
from workings.solutions.language.shapes import flat
from workings.solutions.worked_solution import Solution

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_LEFT_OUT = "Its working is left out, as it uses a part that is kept back."
_MATHS = re.compile("[$`]")


def _uses(graph: Graph, name: str) -> set[str]:
    """The steps whose values its working shows."""
    reused = set(graph.behind[name]) if name in graph.reusers else set()
    return {*graph.needs.get(name, ()), *reused} & graph.steps.keys()


def secret_steps(graph: Graph, withheld: Collection[str]) -> set[str]:
    """The withheld parts, and the unasked steps that lead to them or follow from them."""
    before, after = set(withheld), set(withheld)
    for name in reversed(graph.steps):
        if name in before:
            before |= _uses(graph, name) - graph.asked.keys()
    for name in graph.steps:
        if name not in graph.asked and _uses(graph, name) & after:
            after.add(name)
    return before | after


def _reached(graph: Graph, secret: set[str]) -> set[str]:
    reached = set(secret)
    for name in graph.steps:
        if _uses(graph, name) & reached:
            reached.add(name)
    return reached


def solution_without(key: Key, whole: Solution, withheld: Collection[str]) -> Solution:
    graph, secret = key.graph, secret_steps(key.graph, withheld)
    reached, steps = _reached(graph, secret), []
    # The notes and the closing check often say in words what a withheld part asks.
    for step in (replace(each, note="") for each in whole.steps if each.name not in secret):
        if _uses(graph, step.name) & secret:
            step = replace(step, lines=[], note=_LEFT_OUT if step.lines else "")
        # An exact form has all the earlier steps written into it.
        steps.append(replace(step, exact="") if step.name in reached else step)
    return Solution(steps, "")


def hints_without(key: Key, name: str, hints: list[str], withheld: Collection[str]) -> list[str]:
    """A part's hints, but not those that may show what is kept back."""
    graph, secret = key.graph, secret_steps(key.graph, withheld)
    behind = {each for each in secret if name in _reached(graph, {each})}
    # A whole number in a hint that does not build on these steps is there by chance.
    values = _numbers_of(key, behind) + [each for each in _numbers_of(key, secret) if not each.is_integer()]
    printed = {number for text in key.shown_texts for number in _NUMBER.findall(text)}

    def is_safe(hint: str) -> bool:
        # A formula can be written in too many ways to look for it.
        if behind - graph.calculations.keys() and _MATHS.search(hint):
            return False
        numbers = set(_NUMBER.findall(hint)) - printed
        return not any(_is_rounding_of(number, value) for number in numbers for value in values)

    return list(filter(is_safe, hints))


def result_without(key: Key, name: str, result: PartResult, withheld: Collection[str]) -> PartResult:
    """A wrong answer's result, without a diagnosis that would confirm a guess at what is kept back."""
    if result.verdict not in (Verdict.MISTAKE, Verdict.INCORRECT, Verdict.PARTIAL):
        return result
    secret = secret_steps(key.graph, withheld)
    values = _numbers_of(key, secret)
    is_guess = any(_is_rounding_of(f"{abs(each):.10g}", value) for each in result.numbers for value in values)
    if name not in _reached(key.graph, secret) or not (is_guess or result.diagnosis):
        return result
    message = "This is not right."
    return replace(result, verdict=Verdict.INCORRECT, message=message, mistake=None, diagnosis=None)


def _numbers_of(key: Key, steps: set[str]) -> list[float]:
    names = steps & key.graph.calculations.keys()
    return [abs(as_float(each.value)) for name in names for each in flat(key.values[name])]


def _is_rounding_of(number: str, value: float) -> bool:
    places = -int(Decimal(number).as_tuple().exponent)
    return abs(float(number) - value) <= (10.0**-places if places > 0 else 1e-9 * value)
