"""The worked solution of a variant, derived from its steps. All text here is Markdown."""

from dataclasses import dataclass, field

from workings.solutions.explaining.layout import parsed
from workings.solutions.explaining.wording import quoted_ask
from workings.solutions.key import Key
from workings.solutions.language.expression import Call
from workings.solutions.language.library import NAMED
from workings.solutions.language.quantity import Quantity
from workings.solutions.parts import part_of, parts_of
from workings.solutions.worked_arithmetic import Working

_ACTIONS = {"+": "Add", "-": "Subtract", "*": "Multiply", "/": "Divide", "^": "Raise to the power"}


@dataclass(frozen=True)
class WorkedStep:
    name: str
    ask: str
    note: str
    lines: list[str]
    exact: str = ""
    # Empty for an unasked step.
    answer: str = ""
    rubric: list[str] = field(default_factory=list)
    # This is Python source, not Markdown.
    code: str = ""


@dataclass(frozen=True)
class Solution:
    steps: list[WorkedStep]
    check: str

    @property
    def is_rounded(self) -> bool:
        """More than one step shows a rounded result."""
        return sum(any(r"\approx" in line for line in step.lines) for step in self.steps) > 1


def solve(key: Key) -> Solution:
    working, steps = Working(key), []
    for name, step in key.graph.steps.items():
        part = part_of(key, name)
        note = key.everything.fill(step.note) if step.note else ""
        note = note or ("" if step.ask else _default_note(key, name))
        lines, answer, exact, code = part.worked(working)
        steps.append(WorkedStep(name, part.ask, note, lines, exact, answer, list(part.rubric), code))
    return Solution(steps, _closing_check(key))


def _default_note(key: Key, name: str) -> str:
    """Says what an unasked step does. Its id is the author's shorthand, which no student has seen."""
    source = key.graph.sources.get(name)
    tree = parsed(source) if source else None
    if isinstance(tree, Call) and tree.function in NAMED and (noun := NAMED[tree.function].noun):
        return f"Find the {noun}."
    if name not in key.graph.calculations:
        return "Write down the formula."
    if not isinstance(tree, Call):
        return "Note this value." if isinstance(key.values[name], Quantity) else "Note these values."
    action = (
        _ACTIONS.get(tree.function)
        if not any(isinstance(each, Call) and each.function != tree.function for each in tree.arguments)
        else None
    )
    users = (each for each in key.graph.asked if name in key.graph.behind.get(each, ()))
    goal = next(users, None)
    return f"{action or 'Work this out'}{f', on the way to {quoted_ask(key, goal)}' if goal else ''}."


def _closing_check(key: Key) -> str:
    if key.graph.definition.check:
        return key.everything.fill(key.graph.definition.check)
    for part in reversed(parts_of(key)):
        if rules := [rule for rule in part.rules if rule.name != "whole"]:
            is_list = isinstance(key.values[part.name], tuple)
            wording = ", and ".join(
                rule.wording(is_list, "it" if place else "the answer") for place, rule in enumerate(rules)
            )
            leeway = ", up to rounding" if any(rule.name.startswith("sums_to") for rule in rules) else ""
            return f"In {quoted_ask(key, part.name)}, {wording}. That holds for {part.shown_answer}{leeway}."
    return ""
